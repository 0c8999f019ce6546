"""What each special ball does. content/ball_kinds.py lists them, with their looks."""

from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from game.content.ball_kinds import kind_name
from game.physics.balls.state import Ball, place_ball
from game.physics.collision.line_of_sight import in_sight
from game.physics.collision.scene import Impact
from game.physics.rotation import turn
from game.physics.shapes.convex_solid import SurfaceKind
from game.sim.catches import LiveBall
from game.sim.characters.player import CHEST
from game.sim.events import Cause, Event, EventKind, Miss
from game.sim.world_state import WorldState
from game.vector import UP, ZERO, cross, length

FUSE: Final = 78  # ticks
BLAST_RADIUS: Final = 2.5  # metres from a bomb to a player's chest
_BLAST_SPEED: Final = 16.0  # A blast throws a player as a ball of this many metres per second would.
_THUD: Final = 0.12  # the share of its speed that a bomb keeps in a bounce
_REBOUND: Final = 0.9  # the same for a bouncer, off a wall
_REBOUND_LIFT: Final = 2.5  # metres per second, so that it comes back at about the height at which it went
_FLOOR_NORMAL: Final = 0.7  # A surface whose normal points further up than this is a floor.
_SPREAD: Final = 5.0  # degrees between a triple's balls


@mypyc_attr(allow_interpreted_subclasses=True)
class BallEffect:
    """A plain ball's, which is none. Clients predict the hooks, so those may use only replicated state."""

    fragments: ClassVar[int] = 0  # spare balls that a match keeps for it
    aim_height: ClassVar[float] = CHEST.y  # metres above an opponent's feet at which a bot aims it

    def on_throw(self, world: WorldState, ball: int) -> None:
        """Called once the ball is live, but not for a pass."""

    def on_bounce(self, world: WorldState, impact: Impact) -> bool:
        """Called when the live ball meets anything but a character. Returns whether it stays live."""
        return False

    def on_fuse_end(self, world: WorldState, ball: int) -> None:
        """Called when the ball's `fuse` has run down."""


class Bomb(BallEffect):
    """A throw lights it and a catch puts it out. It lies where it lands, and then hits every opponent nearby."""

    aim_height: ClassVar[float] = 0.0

    def on_throw(self, world: WorldState, ball: int) -> None:
        world.balls[ball].fuse, world.balls[ball].lit_by = FUSE, world.live[ball].thrower

    def on_bounce(self, world: WorldState, impact: Impact) -> bool:
        bomb = world.balls[impact.ball]
        if bomb.fuse:
            bomb.velocity, bomb.surface_velocity = bomb.velocity * _THUD, ZERO
        return False

    def on_fuse_end(self, world: WorldState, ball: int) -> None:
        bomb = world.balls[ball]
        live = LiveBall(bomb.lit_by, world.players[bomb.lit_by].team, world.tick)
        world.live.pop(ball, None)
        world.events.append(Event(EventKind.BLAST, bomb.lit_by, position=bomb.position))
        for seat, player in enumerate(world.players):
            offset = player.chest - bomb.position
            if length(offset) < BLAST_RADIUS and in_sight(world.scene, bomb.position, player.chest):
                away = offset / (length(offset) + 1e-9)
                velocity = away * _BLAST_SPEED
                impact = Impact(ball, SurfaceKind.BODY, 0, player.chest, -away, velocity, -velocity)
                world.strike(seat, live, impact, Cause(ball_kind=bomb.kind, miss=Miss.BLAST))


class Bouncer(BallEffect):
    """It stays live off walls, and hardly slows."""

    def on_bounce(self, world: WorldState, impact: Impact) -> bool:
        if impact.kind != SurfaceKind.BOX or impact.normal.y > _FLOOR_NORMAL:
            return False
        if world.arena.colliders.surface_at(impact.key, impact.point).stops_balls:
            return False
        bouncer = world.balls[impact.ball]
        level, arrival = bouncer.velocity.horizontal(), length(impact.velocity.horizontal())
        if length(level) > 0.3 * arrival:  # A ball that has stopped dead has no direction to go on in.
            bouncer.velocity = level * (_REBOUND * arrival / length(level)) + UP * _REBOUND_LIFT
        return True


class Triple(BallEffect):
    """A fragment flies on each side of it. To catch or block any of the three stops them all."""

    fragments: ClassVar[int] = 2

    def on_throw(self, world: WorldState, ball: int) -> None:
        triple = world.balls[ball]
        right = cross(triple.velocity, UP)
        right = right * (2.2 * triple.radius / (length(right) + 1e-9))
        spares = [index for index, each in enumerate(world.balls) if each.fragment and each.kind == triple.kind]
        spares.sort(key=lambda index: index in world.live)
        for spare, side in zip(spares, [-1.0, 1.0]):
            start = triple.position + right * side
            if length(right) > triple.radius and in_sight(world.scene, triple.position, start, 0.1):
                velocity = turn(UP, -side * _SPREAD).matrix() * triple.velocity
                place_ball(world.balls, spare, start, velocity, triple.surface_velocity / triple.radius, triple.thrower)
                world.live[spare], world.thrown[spare] = world.live[ball], world.tick


EFFECTS: Final[dict[str, BallEffect]] = {"bomb": Bomb(), "bouncer": Bouncer(), "triple": Triple()}
_NO_EFFECT: Final = BallEffect()


def effect_of(ball: Ball) -> BallEffect:
    return EFFECTS.get(kind_name(ball.kind), _NO_EFFECT) if ball.kind else _NO_EFFECT
