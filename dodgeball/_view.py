"""What a bot's player can see, with helpers for the dull parts."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf
from typing import Any

from dodgeball._vector import Vector

CHEST = 1.15  # metres above the feet
_HIGH_GROUND = 1.5  # metres


@dataclass(frozen=True, slots=True)
class Player:
    id: int
    position: Vector  # of the feet
    velocity: Vector
    yaw: float  # degrees. 0 looks along -z, and it grows to the left.
    has_ball: bool
    charge: float  # how far they have wound up, from 0 to 1
    hearts: int
    is_in: bool  # or else they play from the back line, and cannot be hit
    is_shielded: bool
    is_visible: bool  # If not, the rest is as it was when they were last seen.
    is_aiming_at_me: bool


@dataclass(frozen=True, slots=True)
class Ball:
    id: int
    position: Vector
    velocity: Vector
    kind: str  # "plain", "bomb", "bouncer" or "triple"
    is_dangerous: bool  # An opponent has thrown it, and it has not bounced, or it is their bomb and is lit.
    can_take: bool
    arrives_in: float | None  # seconds, if it is flying at the bot


@dataclass(frozen=True, slots=True)
class Zone:
    position: Vector  # its middle, on the floor
    radius: float
    label: str  # such as "Hill" or "King"
    is_ours: bool


def position_of(thing: Player | Ball | Zone | Sequence[float]) -> Vector:
    return thing.position if isinstance(thing, Player | Ball | Zone) else Vector(*thing)


@dataclass(frozen=True, slots=True)
class View:
    me: Player
    pitch: float  # degrees up
    can_catch: bool
    can_dodge: bool
    teammates: list[Player]
    opponents: list[Player]
    balls: list[Ball]  # but for those in someone's hands
    zones: list[Zone]
    area: tuple[Vector, Vector]  # two corners of where the bot may go
    mode: str
    time: float  # seconds since the match began
    time_left: float  # on the clock
    our_score: int
    their_score: int  # the best of the other sides'
    vector: list[float] = field(repr=False)  # the training environments' observation

    def distance_to(self, thing: Player | Ball | Zone | Sequence[float] | None) -> float:
        """In metres from the bot's feet. To None it is infinite."""
        return inf if thing is None else (position_of(thing) - self.me.position).length

    def nearest_ball(self) -> Ball | None:
        """The nearest that the bot can go and take."""
        return min((ball for ball in self.balls if ball.can_take), key=self.distance_to, default=None)

    def nearest_opponent(self) -> Player | None:
        """The nearest who is in. One who is in sight comes before one who is only remembered."""
        targets = [player for player in self.opponents if player.is_in]
        return min(targets, key=lambda player: (not player.is_visible, self.distance_to(player)), default=None)

    def incoming_ball(self) -> Ball | None:
        """The one that will reach the bot first."""
        return min((ball for ball in self.balls if ball.arrives_in is not None), key=self.time_until, default=None)

    def time_until(self, ball: Ball | None) -> float:
        """The seconds until a ball is within the bot's reach. It is infinite for None, or one that will pass by."""
        return inf if ball is None or ball.arrives_in is None else ball.arrives_in

    def aim_at(self, player: Player | None, height: float = CHEST) -> Vector | None:
        """Where to look, so that a throw made now meets a player who keeps running. Shins are at a height of 0.3."""
        if player is None:
            return None
        is_above = self.me.position.y - player.position.y >= _HIGH_GROUND  # Such a throw is faster.
        seconds = min(self.distance_to(player) / (11 + (25 if is_above else 11) * self.me.charge), 0.6)
        return player.position + (player.velocity.x * seconds, height, player.velocity.z * seconds)


def view_from(plain: dict[str, Any]) -> View:
    """`plain` is the JSON that the game sends."""

    def thing(kind: type, fields: dict[str, Any]) -> object:
        return kind(**{name: Vector(*value) if isinstance(value, list) else value for name, value in fields.items()})

    kinds = {"teammates": Player, "opponents": Player, "balls": Ball, "zones": Zone}
    built: dict[str, Any] = {name: [thing(kind, each) for each in plain[name]] for name, kind in kinds.items()}
    built |= {"me": thing(Player, plain["me"]), "area": tuple(Vector(*corner) for corner in plain["area"])}
    return View(**plain | built)
