"""Live balls, and the tests for whether a player catches, blocks or is hit by one."""

import struct
from typing import Final, NamedTuple

from game.physics.balls.state import NOBODY
from game.physics.character.update import box_of
from game.physics.collision.scene import Impact
from game.physics.collision.sphere_cast import sweep_sphere
from game.physics.shapes.convex_solid import SurfaceKind
from game.physics.trig import facing
from game.physics.units import TICK
from game.sim.characters.player import BALL_RADIUS, CATCH_WINDOW, EYE, LOW_CATCH_WINDOW, Player
from game.sim.command import Command, Style
from game.sim.events import Cause, Miss
from game.state_schema import VariableEncoding
from game.vector import UP, ZERO, Vec3, dot, length

REACH: Final = 0.85  # metres from a player's spine to a ball's centre. The ball hits the body at 0.5 to 0.63.
LOW: Final = 0.7  # metres above the feet, below which a ball that comes within reach is hard to catch
_SPINE_BOTTOM: Final = 0.45  # metres above the feet
_SPINE_TOP: Final = 1.55
_REBOUND: Final = 1.4  # the impulse that a player gives a recorded ball, as a multiple of its speed
_COS_CATCH_ANGLE: Final = 0.4  # the cosine of the widest angle from the view at which a ball can be caught or blocked


class LiveBall(NamedTuple):
    """A thrown ball that has not yet touched the ground, a box or another ball."""

    thrower: int  # an index into the world's characters
    team: int
    throw_tick: int
    receiver: int = NOBODY  # set only for a pass, which hurts nobody
    arrival_tick: int = 0  # the tick on which a pass arrives
    style: int = 0  # a Style


_LIVE_BALL: Final = struct.Struct("<BbBibiB")  # the ball's index, and then the fields of a LiveBall


def _pack_live(live: dict[int, LiveBall]) -> bytes:
    return bytes([len(live)]) + b"".join([_LIVE_BALL.pack(ball, *each) for ball, each in live.items()])


def _unpack_live(data: bytes, offset: int) -> tuple[dict[int, LiveBall], int]:
    end = offset + 1 + data[offset] * _LIVE_BALL.size
    return {ball: LiveBall(*rest) for ball, *rest in _LIVE_BALL.iter_unpack(data[offset + 1 : end])}, end


LIVE_BALLS: Final = VariableEncoding(_pack_live, _unpack_live)


class BallInFlight(NamedTuple):
    live: LiveBall
    position: Vec3
    velocity: Vec3
    radius: float = BALL_RADIUS


class LateCommand(NamedTuple):
    """A command that arrived after its tick, with the live balls as they were when that tick began."""

    seat: int
    command: Command
    tick: int
    flying: dict[int, BallInFlight]


def reach_for(radius: float) -> float:
    return REACH + radius - BALL_RADIUS


def catch_window(height: float) -> int:
    """The ticks for which a press is good, against a ball that comes within reach at this height above the feet."""
    return LOW_CATCH_WINDOW if height < LOW else CATCH_WINDOW


def is_guarded(player: Player, flying: BallInFlight) -> bool:
    """Whether the player has pressed catch at the right time for this ball, and faces it."""
    height = flying.position.y + flying.velocity.y * TICK - player.controller.feet.y
    return 0 < player.guard <= catch_window(height) and faces_ball(player, flying.velocity)


def explain_hit(player: Player, live: LiveBall, ball_kind: int, impact: Impact) -> Cause:
    """What hit a player, and why they did not catch it."""
    facing_it = faces_ball(player, impact.velocity)
    low = impact.point.y - player.controller.feet.y < LOW - 0.1 or (player.guarding and facing_it)
    if not facing_it:
        return Cause(Style(live.style), ball_kind, low, Miss.NOT_FACING)
    if player.guard:
        early = player.guard - (LOW_CATCH_WINDOW if low else CATCH_WINDOW)
        return Cause(Style(live.style), ball_kind, low, Miss.EARLY, max(early, 1))
    return Cause(Style(live.style), ball_kind, low, Miss.WINDING_UP if player.charge else Miss.NO_PRESS)


def within_reach(player: Player, flying: BallInFlight) -> bool:
    """Whether the ball will be within the player's reach at the end of this tick."""
    offset = flying.position + flying.velocity * TICK - player.controller.feet
    return length(offset - UP * min(max(offset.y, _SPINE_BOTTOM), _SPINE_TOP)) < reach_for(flying.radius)


def sweep_against(player: Player, ball: int, flying: BallInFlight) -> Impact | None:
    """The bounce of a recorded ball off a player within one tick, by the same sweep that the ball step uses."""
    box = box_of(player.controller, ZERO)
    if hit := sweep_sphere([box], flying.position, flying.velocity, flying.radius, 0.0):
        time, normal, _ = hit
        point = flying.position + flying.velocity * time - normal * flying.radius
        return Impact(ball, SurfaceKind.BODY, box.key, point, normal, flying.velocity, flying.velocity * -_REBOUND)
    return None


def faces_ball(player: Player, velocity: Vec3) -> bool:
    """Whether the player faces the ball. A steeply dropping one counts with or without looking up at it."""
    pairs = [(facing(player.yaw), velocity.horizontal()), (facing(player.yaw, player.pitch), velocity)]
    return any(-dot(view, incoming) > _COS_CATCH_ANGLE * length(incoming) for view, incoming in pairs)


def block_velocity(player: Player, velocity: Vec3) -> Vec3:
    """The velocity of a ball after it bounces off the one in a player's hands."""
    return facing(player.yaw) * (0.2 * length(velocity)) + UP * 3.5


def pass_target(passer: Player, players: list[Player]) -> int | None:
    """The seat of the empty-handed teammate who is nearest to the crosshair."""

    def alignment(seat: int) -> float:
        offset = players[seat].chest - passer.controller.feet - EYE
        return dot(facing(passer.yaw), offset) / (length(offset.horizontal()) + 1e-9)

    free = [seat for seat, mate in enumerate(players) if mate.team == passer.team and not mate.out and not mate.armed]
    return max(free, key=alignment, default=None)
