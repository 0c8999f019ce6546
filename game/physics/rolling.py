"""Balls alone on a level floor, all at once. They are most of any crowd, and obey the law in contact.py."""

import numpy as np

from game.physics.contact import BOUNCE_SPEED, SPIN_EASE, TOUCH, rolling_loss
from game.physics.rows import row_dot
from game.physics.traffic import Traffic
from game.physics.units import SKIN, TICK, Tuning

FEWEST = 6  # balls near a solid. Fewer are quicker one at a time.


def roll_on_level_floors(traffic: Traffic, tuning: Tuning) -> None:
    """Settle this tick's course for those that roll on, and excuse those that fly clear from an exact test."""
    balls = traffic.balls
    if np.count_nonzero(traffic.near_solids) < FEWEST:
        return
    floors, keys = traffic.level_floors()
    gaps = balls.position[:, 1] - balls.radius - floors  # nan, and so never chosen, where there is no such floor
    traffic.near_solids &= ~(np.minimum(gaps, gaps + traffic.paths[:, 1] * TICK) > TOUCH)

    rise = balls.velocity[:, 1]
    pushes = np.maximum(gaps, 0) * -(1 / TICK) - rise - traffic.pull[:, 1]
    lying = (gaps < TOUCH) & (gaps > -SKIN / 1000) & (rise > -BOUNCE_SPEED) & (pushes > 0) & traffic.awake
    alone = (lying & ~traffic.crowded).nonzero()[0]
    # One that has only just landed is a meeting, which may change its colour.
    landings = zip(alone.tolist(), keys.take(alone).tolist(), strict=True)
    chosen = np.array([index for index, key in landings if key in balls.supports.get(index, ())], np.int32)
    if not len(chosen):
        return

    velocity, rim, push = balls.velocity.take(chosen, axis=0), balls.rim.take(chosen, axis=0), pushes.take(chosen)
    change = traffic.pull.take(chosen, axis=0)
    change[:, 1] += push
    if tuning.friction:
        slip_x, slip_z = velocity[:, 0] + rim[:, 2], velocity[:, 2] - rim[:, 0]
        slip = np.sqrt(slip_x * slip_x + slip_z * slip_z) + 1e-300
        grip = -np.minimum(slip / (1 + SPIN_EASE), tuning.friction * push) / slip
        change[:, 0], change[:, 2] = slip_x * grip, slip_z * grip
        rim[:, 0] -= change[:, 2] * SPIN_EASE
        rim[:, 2] += change[:, 0] * SPIN_EASE
        speed = np.sqrt(row_dot(rim, rim)) + 1e-300
        balls.rim[chosen] = rim * (np.maximum(speed - rolling_loss(speed, push, tuning.friction), 0) / speed)[:, None]
    traffic.pull[chosen], traffic.paths[chosen] = change, velocity + change
    traffic.near_solids[chosen] = False
    traffic.rolling[chosen] = True
