"""Animates players after each step. No rule depends on the result, so a server skips it."""

from math import sqrt
from typing import Final

from game.physics.collision.box_cast import CENTER_OFFSET, HALF_EXTENTS
from game.physics.collision.scene import Impact
from game.physics.ragdoll.skeleton import MASS
from game.physics.ragdoll.solver import Ragdoll
from game.physics.shapes.convex_solid import SurfaceKind
from game.sim.characters.active_ragdoll import Stance
from game.sim.characters.player import FASTEST_THROW, FULL_CHARGE, OUT_VISIBLE_TICKS, SLOWEST_THROW, Player
from game.sim.characters.poses import AnimationState
from game.sim.events import Event, EventKind
from game.sim.world import World
from game.vector import UP, Vec3, clamp, length, normalize

# The impulse as a multiple of the ball's velocity, exaggerated so that an out is easy to see.
_KNOCK_DOWN_SCALE: Final = 2.0
# The metres that a fallen player is sent, by the slowest throw and by the fastest. Tumbling takes about a tenth off.
_SHORTEST_FLIGHT: Final = 3.6
_LONGEST_FLIGHT: Final = 5.1
_FLIGHT_SECONDS: Final = 0.8  # which is over before Classic sends them to the back line
_DROP: Final = 0.8  # metres from a standing body's centre of mass to a lying one's
_SLIDE: Final = 0.2  # the length of a slide, over the square of its first speed and times the gravity
_CHEER_RATE: Final = 0.06  # of the full gesture, per tick
_PROBE_INTERVAL: Final = 3  # ticks between probes of the ground under a player's feet


def animate_players(players: list[Player], events: list[Event], world: World) -> None:
    """Advance the players' animation by one tick. `events` are those since the last call."""
    hits = {}
    for event in events:
        if 0 <= event.who < len(players):
            players[event.who].motion = _with_gesture(players[event.who].motion, event.kind)
        if event.kind == EventKind.HIT:
            hits[event.who] = event
    scene = world.scene
    for seat, player in enumerate(players):
        if player.out and player.stance != Stance.DOWN:
            _fall(player, hits.get(seat), world.arena.physics.gravity)
        elif not player.out and (world.tick - seat) % _PROBE_INTERVAL == 0:
            player.plant_feet(scene)
    visible = [player for player in players if player.out < OUT_VISIBLE_TICKS]
    fallen = [ragdoll for player in visible if (ragdoll := player.limp_ragdoll()) is not None]
    for player in visible:
        if world.is_celebrating(player) and player.motion.cheer < 1:
            player.motion = player.motion._replace(cheer=min(player.motion.cheer + _CHEER_RATE, 1.0))
        elif player.motion.cheer and not world.is_celebrating(player):
            player.motion = player.motion._replace(cheer=0.0)
        player.step_skeleton(scene, world.arena.physics.gravity, [], fallen, player.charge / FULL_CHARGE)


def _with_gesture(motion: AnimationState, kind: EventKind) -> AnimationState:
    if kind in (EventKind.THROW, EventKind.PASS, EventKind.FAKE):
        return motion._replace(throw=1.0)
    if kind == EventKind.GUARD:
        return motion._replace(catch=1.0)
    return motion._replace(flinch=1.0) if kind == EventKind.HIT else motion


def _fall(player: Player, hit: Event | None, gravity: float) -> None:
    if hit is None:
        player.collapse(player.controller)
        return
    center = player.controller.feet + CENTER_OFFSET
    point = clamp(hit.position, center - HALF_EXTENTS, center + HALF_EXTENTS)  # online, it is drawn in the past
    normal = -hit.ball_velocity / (length(hit.ball_velocity) + 1e-9)
    impact = Impact(0, SurfaceKind.BODY, 0, point, normal, hit.ball_velocity, hit.ball_velocity * -_KNOCK_DOWN_SCALE)
    player.take_hit(impact, knock_down=True)
    if ragdoll := player.ragdoll:
        change = _launch_velocity(hit.ball_velocity, gravity) - ragdoll.momentum() / MASS
        player.ragdoll = Ragdoll(ragdoll.joints, [velocity + change for velocity in ragdoll.velocities])


def _launch_velocity(ball_velocity: Vec3, gravity: float) -> Vec3:
    """It carries a body along the throw by the same distance under any gravity."""
    power = min(max((length(ball_velocity) - SLOWEST_THROW) / (FASTEST_THROW - SLOWEST_THROW), 0.0), 1.15)
    distance = _SHORTEST_FLIGHT + (_LONGEST_FLIGHT - _SHORTEST_FLIGHT) * power
    gravity = min(max(gravity, 0.5), 30.0)
    seconds = max(_FLIGHT_SECONDS, sqrt(2 * _DROP / gravity))
    return normalize(ball_velocity.horizontal()) * _speed_to_cover(distance, seconds, gravity) + UP * (
        gravity * seconds / 2 - _DROP / seconds
    )


def _speed_to_cover(distance: float, seconds: float, gravity: float) -> float:
    """A body slides on after it lands, and the further the lighter it is."""
    slide = _SLIDE / gravity
    return (sqrt(seconds * seconds + 4 * slide * distance) - seconds) / (2 * slide)
