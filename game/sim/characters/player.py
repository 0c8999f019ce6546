"""A player's state, and how a command changes it. The world handles what the player's moves do to balls."""

from dataclasses import dataclass
from enum import IntEnum
from typing import Final, final

from game.physics.balls.candidate_pairs import CharacterBody
from game.physics.balls.state import NOBODY
from game.physics.character.controller import JUMP_BUFFER_TICKS
from game.physics.character.update import box_of
from game.physics.collision.box_cast import CENTER_OFFSET, HALF_EXTENTS
from game.physics.trig import facing
from game.physics.units import TICK
from game.sim.characters.active_ragdoll import Character
from game.sim.command import Command
from game.sim.events import EventKind
from game.state_schema import BYTE, FLAG, FLOAT, HORIZONTAL, SHORT, SMALL_INT, Encoding, synced
from game.translation import N_, _
from game.vector import ZERO, Vec3, clamp, length, maximum, minimum, splat

BLUE: Final = 0
ORANGE: Final = 1
SIDES: Final = (N_("blue"), N_("orange"))  # the two ends of an arena, and the teams of most modes
TEAMS: Final = (*SIDES, "green", "purple", "red", "teal", "lime", "brown", "navy", "cyan", "maroon", "olive")

BALL_RADIUS: Final = 0.2
# A ball starts at the eye, where it fits inside the thrower's box and so cannot be inside a wall.
EYE: Final = Vec3(0, 2 * HALF_EXTENTS.y - BALL_RADIUS, 0)
CHEST: Final = Vec3(0, 1.15, 0)
PICK_UP: Final = 1.1  # This and the next two are the metres across, up and down from the feet to a ball in reach.
PICK_UP_ABOVE: Final = 1.9
PICK_UP_BELOW: Final = 0.7
MAX_PITCH: Final = 89.0
SLOWEST_THROW: Final = 12.0  # metres per second
FASTEST_THROW: Final = 24.0
PASSED_THROW: Final = 29.0

# Durations in ticks. A shorter catch window would need luck, and a shorter recovery would reward spamming catch.
FULL_CHARGE: Final = 45
PERFECT_WINDOW: Final = 5
CATCH_WINDOW: Final = 17
LOW_CATCH_WINDOW: Final = 3  # for a ball below the hips, which is the answer to a player who catches everything
RECOVERY: Final = 36
DODGE: Final = 11
DODGE_COOLDOWN: Final = 90
BOOST: Final = 240  # how long a pass or a perfect catch keeps the ball charged
REBOUND_BAN: Final = 120  # or else one hit from close up would hand the thrower a second
OUT_VISIBLE_TICKS: Final = 140  # how long a player who is out stays visible

_DODGE_SCALE: Final = 2.2  # this and the next two are multiples of the walking speed
_FUMBLE_SCALE: Final = 0.45
_WIND_UP_SCALE: Final = 0.8
_RETURN_SPEED: Final = 3.0  # metres per second, at which someone who has been pushed out of bounds is walked back
_PITCH_STEP: Final = MAX_PITCH / 127  # degrees
_PITCH_8: Final = Encoding("b", lambda pitch: (round(pitch / _PITCH_STEP),), lambda steps: steps * _PITCH_STEP)


def team_title(team: int) -> str:
    """What players call one of the two sides. In a free-for-all they use the player's name."""
    return _("Blue") if team == BLUE else _("Orange")


class Boost(IntEnum):
    NONE = 0
    CAUGHT = 1
    PASSED = 2


@final
class Bounds:
    """The horizontal rectangle that a player's feet stay in. Both corners have a height of 0."""

    def __init__(self, low: Vec3, high: Vec3) -> None:
        self.low: Final = low
        self.high: Final = high

    def nearest(self, point: Vec3, margin: float = 0.0) -> Vec3:
        """The nearest point that is at least `margin` inside, or midway where the bounds are too narrow for that."""
        inset = minimum(splat(margin), (self.high - self.low) / 2)
        inside = clamp(point, self.low + inset, self.high - inset)
        return Vec3(inside.x, point.y, inside.z)

    def limit(self, feet: Vec3, velocity: Vec3) -> Vec3:
        """Clamp a horizontal velocity so that the feet do not leave the bounds within a tick."""
        lowest = minimum((self.low - feet).horizontal() / TICK, splat(_RETURN_SPEED))
        return clamp(velocity, lowest, maximum((self.high - feet).horizontal() / TICK, splat(-_RETURN_SPEED)))


@dataclass(eq=False)
class Player(Character):
    team: int = BLUE
    pitch: float = synced(0.0, others=_PITCH_8, owner=FLOAT)
    ball: int = synced(NOBODY, others=SMALL_INT)  # the index of the held ball
    endless: bool = False  # it has a ball to throw even when it holds none
    hearts: int = synced(1, others=BYTE)  # hits that it can still take
    must_release: bool = synced(False, owner=FLAG)  # it has faked, and must let go before it winds up again
    boost: Boost = synced(Boost.NONE, others=Encoding("B", from_numbers=Boost))
    dodge_direction: Vec3 = synced(ZERO, owner=HORIZONTAL)  # the direction of its last dodge
    outfield: bool = synced(False, others=FLAG)  # it is out, and plays on from the opponents' back line
    rebound: int = synced(NOBODY, owner=SMALL_INT)  # the ball with which it last hit someone
    # The rest count ticks.
    rebound_ban: int = synced(0, owner=BYTE)  # until it may pick that ball up again
    charge: int = synced(0, others=BYTE)
    boost_left: int = synced(0, owner=SHORT)
    guard: int = synced(0, owner=BYTE)  # since it started a catch or a block
    dodge_cooldown: int = synced(0, owner=BYTE)  # until it can dodge again
    shield: int = synced(0, others=BYTE)  # of invulnerability left
    out: int = synced(0, others=Encoding("B", lambda ticks: (min(ticks, 255),)))  # since it was knocked down

    @property
    def armed(self) -> bool:
        return self.endless or self.ball != NOBODY

    @property
    def is_in(self) -> bool:
        """Whether it counts for its team, and so is a target for the others."""
        return not (self.out or self.outfield)

    @property
    def guarding(self) -> bool:
        return 0 < self.guard <= CATCH_WINDOW

    @property
    def fumbling(self) -> bool:
        """Whether it is recovering from a mistimed catch, and so cannot catch, throw or dodge."""
        return self.guard > CATCH_WINDOW

    @property
    def power(self) -> float:
        """The strength of a throw made now, from 0 to 1."""
        return 1.0 if self.boost != Boost.NONE else self.charge / FULL_CHARGE

    @property
    def chest(self) -> Vec3:
        return self.controller.feet + CHEST

    def may_pick_up(self, ball: int) -> bool:
        return not (self.rebound_ban and ball == self.rebound)

    def rises(self) -> bool:
        return False

    def apply_command(
        self, command: Command, walk_speed: float, bounds: Bounds | None, actions: list[EventKind]
    ) -> Vec3:
        """Apply all of a command but the throw. Returns the movement input, and appends to `actions`."""
        self.yaw, self.pitch = command.yaw, min(max(command.pitch, -MAX_PITCH), MAX_PITCH)
        self.dodge_cooldown, self.shield = max(self.dodge_cooldown - 1, 0), max(self.shield - 1, 0)
        self.rebound_ban = max(self.rebound_ban - 1, 0)
        self._update_guard(command, actions)
        controller, wish = self.controller, Vec3(command.move[0], 0, command.move[1])
        if command.jump:
            controller.jump_buffer = JUMP_BUFFER_TICKS + 1
        if controller.jump_buffer and (controller.ground_normal or controller.coyote_ticks):
            actions.append(EventKind.JUMP)
        if command.dodge and not self.dodge_cooldown and not self.fumbling:
            self.dodge_cooldown = DODGE_COOLDOWN
            self.dodge_direction = wish / length(wish) if length(wish) > 0.1 else facing(self.yaw - 90)
            actions.append(EventKind.DODGE)
        if self.dodge_cooldown > DODGE_COOLDOWN - DODGE:
            wish, controller.walk_velocity = self.dodge_direction, self.dodge_direction * (walk_speed * _DODGE_SCALE)
        scale = _FUMBLE_SCALE if self.fumbling else _WIND_UP_SCALE if self.charge else 1.0
        wish = wish * (scale / max(length(wish), 1.0))
        if bounds and walk_speed:
            controller.walk_velocity = bounds.limit(controller.feet, controller.walk_velocity)
            wish = bounds.limit(controller.feet, wish * walk_speed) / walk_speed
        return wish / max(length(wish), 1.0) if bounds else wish

    def wind_up(self, command: Command, actions: list[EventKind]) -> float | None:
        """Charge a throw. Returns the ball's speed if it is released on this tick."""
        self.boost_left = max(self.boost_left - 1, 0)
        if not self.boost_left:
            self.boost = Boost.NONE
        can_throw = self.armed and not self.must_release and not self.fumbling
        self.must_release = self.must_release and command.charge
        if can_throw and command.throw:
            fastest = PASSED_THROW if self.boost == Boost.PASSED else FASTEST_THROW
            return SLOWEST_THROW + (fastest - SLOWEST_THROW) * self.power
        before, self.charge = self.charge, min(self.charge + 1, FULL_CHARGE) if can_throw and command.charge else 0
        if self.charge > before and self.charge in (1, FULL_CHARGE):
            actions.append(EventKind.WIND_UP if self.charge == 1 else EventKind.CHARGED)
        return None

    def release_ball(self) -> None:
        self.ball, self.charge, self.guard, self.boost, self.boost_left = NOBODY, 0, 0, Boost.NONE, 0

    def take(self, ball: int, boost: Boost = Boost.NONE) -> None:
        self.ball, self.boost, self.boost_left = ball, boost, BOOST if boost else 0

    def body(self) -> CharacterBody:
        controller, velocity = self.controller, self.controller.velocity
        center, extent = controller.feet + CENTER_OFFSET, HALF_EXTENTS + abs(velocity) * TICK
        return CharacterBody(controller.key, center, extent, lambda: [box_of(controller, velocity)])

    def _update_guard(self, command: Command, actions: list[EventKind]) -> None:
        if self.guard:
            self.guard = (self.guard + 1) % (CATCH_WINDOW + RECOVERY + 1)
            if self.guard == CATCH_WINDOW + 1:
                actions.append(EventKind.FUMBLE)
        elif command.catch and self.charge:
            self.charge, self.must_release = 0, True
            actions.append(EventKind.FAKE)
        elif command.catch:
            self.guard = 1
            actions.append(EventKind.GUARD)
