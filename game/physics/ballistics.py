"""One tick for all the balls: air, resting contacts, impacts, then sleep."""

from collections.abc import Sequence

import numpy as np
from pyglm import glm
from pyglm.glm import dvec3, length

from game.physics.balls import NOBODY, SLEEP_TICKS, Balls
from game.physics.impacts import Impacts
from game.physics.resting import CALM_SPEED, Resting
from game.physics.rolling import roll_on_level_floors
from game.physics.rows import row_cross, row_dot
from game.physics.stage import Stage
from game.physics.terrain import Terrain
from game.physics.traffic import Body, Traffic
from game.physics.units import SKIN, TICK, Tuning

FASTEST = 1000.0  # metres per second. Only a ball trapped by a mover with no loss of energy gets near it.
LIFT = 2.0  # the sideways force on a spinning ball, over the drag at the speed of its rim
_SPIN_DRAG = 0.5  # how fast the air slows spin, over how fast it slows flight


def step_balls(balls: Balls, stage: Stage, bodies: Sequence[Body], tuning: Tuning) -> None:
    _release_from_throwers(balls, bodies)
    _push_through_air(balls, tuning.drag)

    traffic = Traffic(balls, stage, bodies, tuning)
    roll_on_level_floors(traffic, tuning)
    pairs = traffic.converging()
    resting = Resting(traffic, tuning)
    resting.find(pairs)
    redirected = dict.fromkeys(resting.solve())

    impacts = Impacts(traffic, resting.pairs, tuning)
    for flight in list(traffic.values()):
        woken = flight.asleep == traffic.awake.item(flight.index)
        if woken or flight in redirected or flight.position is not flight.origin:
            impacts.foresee(flight)
        elif traffic.near_solids.item(flight.index):
            impacts.foresee_solids(flight)
    for first, second in pairs:
        if traffic[first] not in redirected and traffic[second] not in redirected:
            impacts.foresee_pair(traffic[first], traffic[second])
    impacts.run()
    _finish(balls, traffic, tuning)


def _release_from_throwers(balls: Balls, bodies: Sequence[Body]) -> None:
    for index in (balls.thrower != NOBODY).nonzero()[0].tolist():
        center, radius = dvec3(*balls.position[index].tolist()), balls.radius[index]
        solids = [solid for body in bodies if body.key == balls.thrower[index] for solid in body.solids()]
        if all(solid.nearest(center, 0.0)[0] > radius for solid in solids):
            balls.thrower[index] = NOBODY


def _push_through_air(balls: Balls, drag: float) -> None:
    """Drag slows a ball, and spin turns it without changing its speed."""
    velocity, rim = balls.velocity, balls.rim
    speed = np.sqrt(row_dot(velocity, velocity))
    if drag:
        loss = speed * (drag * TICK)
        velocity += row_cross(rim, velocity) * (LIFT * drag * TICK)
        velocity *= (speed / ((1 + loss) * np.sqrt(row_dot(velocity, velocity)) + 1e-300))[:, None]
        rim /= (1 + _SPIN_DRAG * loss)[:, None]
    if speed.max() > FASTEST:
        velocity *= (FASTEST / np.maximum(speed, FASTEST))[:, None]


def unearth(balls: Balls, terrain: Terrain) -> None:
    """Bring balls that a level puts under the ground up until their centres show; contact does the rest."""
    x, y, z = balls.position.T
    surface = terrain.height_at(x, z) + SKIN
    under = (y < surface) & (abs(x) <= terrain.half_x) & (abs(z) <= terrain.half_z)
    balls.position[under, 1] = surface[under]


def _finish(balls: Balls, traffic: Traffic, tuning: Tuning) -> None:
    """Store where every ball has got to, and put the still ones to sleep."""
    calm_before = balls.calm.copy()
    balls.position += traffic.paths * TICK
    balls.velocity += traffic.pull
    calm_speed = CALM_SPEED * max(tuning.gravity / 10, 1.0)
    slow = (
        np.maximum(row_dot(traffic.paths, traffic.paths), row_dot(balls.rim, balls.rim) / 4) < calm_speed * calm_speed
    )
    adrift = traffic.awake & ~(traffic.rolling & slow) if tuning.gravity else balls.velocity.any(axis=1)
    balls.calm[:] = np.where(adrift, 0, np.minimum(calm_before + 1, SLEEP_TICKS))

    positions, velocities, rims = (
        glm.array.as_reference(array) for array in (balls.position, balls.velocity, balls.rim)
    )
    unchanged = (traffic.rolling | ~traffic.awake).tolist()
    supports = {index: held for index, held in balls.supports.items() if unchanged[index]}
    disturbed: list[int] = []
    for index, flight in traffic.items():
        if flight.met:
            balls.met[index] = flight.met
        if flight.asleep or not (flight.leg or flight.supports or flight.position is not flight.origin):
            continue
        positions[index], velocities[index], rims[index] = flight.end(), flight.final, flight.rim
        supports.pop(index, None)
        if flight.supports:
            supports[index] = flight.supports
        if flight.supports and max(length(flight.final), length(flight.rim) / 2, length(flight.nudge) / 4) < calm_speed:
            balls.calm[index] = calm_before.item(index) % SLEEP_TICKS + 1
        else:
            balls.calm[index] = 0
            if calm_before.item(index):  # it has begun to move, and others may have lain on it
                disturbed += flight.neighbours
    for index in disturbed:
        balls.calm[index] = min(balls.calm[index], 1)
    asleep = balls.calm == SLEEP_TICKS
    balls.velocity[asleep] = balls.rim[asleep] = 0
    balls.supports = supports
