"""The part of a match that all modes share and a client can predict: teams, the countdown and picking up balls."""

from __future__ import annotations

import struct
from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import TYPE_CHECKING, Final, NamedTuple

from game.physics.balls.state import NOBODY, SLEEP_TICKS, Ball
from game.physics.collision.line_of_sight import in_sight
from game.physics.collision.scene import StepReport
from game.physics.units import TICK_RATE
from game.sim.ball_effects import effect_of
from game.sim.catches import LateCommand
from game.sim.characters.player import BLUE, FASTEST_THROW, PICK_UP, PICK_UP_ABOVE, PICK_UP_BELOW, Bounds, Player
from game.sim.characters.poses import AnimationState
from game.sim.command import Absent, Command
from game.sim.events import Event, EventKind
from game.sim.match.court_layout import MatchLayout
from game.sim.throws import nearest_to_crosshair, range_to
from game.sim.world import USUAL_RANGE, World
from game.sim.zone import Zone
from game.state_schema import INT, SMALL_INT, Encoding, VariableEncoding, mutable, nested, synced
from game.vector import Vec3, length

if TYPE_CHECKING:
    from game.sim.match.mode import Mode

MAX_TEAM_SIZE: Final = 6
COUNTDOWN: Final = 3 * TICK_RATE
_LATER_COUNTDOWN: Final = 40  # before each round but the first
BREAK: Final = 70
CELEBRATION: Final = 2 * TICK_RATE  # between the last out and the results
_TIME_TO_BACK_OFF: Final = 2.2  # seconds of the opening shield that are left after the race for the balls
_MAX_OPENING_SHIELD: Final = 250  # ticks
_MAX_PICK_UP_SPEED: Final = 13.0  # metres per second
_HIGH_GROUND: Final = 1.5  # metres above an opponent, which is more than a jump gives
_FROM_ABOVE: Final = 14.0  # metres per second that a full wind-up gains from there
_AIM_ASSIST_COSINE: Final = 0.88  # the cosine of the aim-assist angle, wide enough to lead a running target


class Phase(IntEnum):
    COUNTDOWN = 0
    PLAY = 1
    BREAK = 2  # between rounds
    OVER = 3


class Stats(NamedTuple):
    throws: int = 0
    hits: int = 0
    catches: int = 0
    blocks: int = 0
    passes: int = 0
    outs: int = 0  # times that it was put out


def _pack_score(score: tuple[int, ...]) -> bytes:
    return struct.pack(f"<B{len(score)}i", len(score), *score)


def _unpack_score(data: bytes, offset: int) -> tuple[tuple[int, ...], int]:
    teams = data[offset]
    return struct.unpack_from(f"<{teams}i", data, offset + 1), offset + 1 + 4 * teams


def _pack_seats(seats: tuple[int, ...]) -> tuple[int]:
    return (sum([1 << seat for seat in seats]),)


def _unpack_seats(bits: int) -> tuple[int, ...]:
    return tuple([seat for seat in range(2 * MAX_TEAM_SIZE) if bits >> seat & 1])


def _view_only(command: Command) -> Command:
    return Command(yaw=command.yaw, pitch=command.pitch)


@dataclass(eq=False, kw_only=True)
class Match(World):
    """The first `size` players start on the blue side, and the rest on the orange. RefereedMatch adds the outs."""

    mode: Mode = nested()
    size: int
    specials: bool = True  # or else every ball is plain
    phase: Phase = synced(Phase.COUNTDOWN, others=Encoding("B", from_numbers=Phase))
    clock: int = synced(0, others=INT)  # ticks since the phase began
    score: tuple[int, ...] = synced((), others=VariableEncoding(_pack_score, _unpack_score))  # by team
    winner: int = synced(NOBODY, others=SMALL_INT)  # of the last round, and in the end of the match
    stats: list[Stats] = mutable(list)  # for each seat
    vacant: int = synced(NOBODY, others=SMALL_INT)  # a seat that stays empty, so that an odd number can play
    # The seats that are not played by bots.
    people: tuple[int, ...] = synced((), others=Encoding("H", _pack_seats, _unpack_seats))
    # The seats that have not attacked for a while. Their opponents see where they are.
    exposed: tuple[int, ...] = synced((), others=Encoding("H", _pack_seats, _unpack_seats))

    def __post_init__(self) -> None:
        self.stats, self.score = [Stats()] * (2 * self.size), tuple([0] * self.team_count)
        super().__post_init__()

    @property
    def layout(self) -> MatchLayout:
        return self.arena.layout

    @property
    def team_count(self) -> int:
        return self.mode.team_count(self.size)

    @property
    def goal(self) -> int:
        return self.arena.rules.score or self.mode.goal(self.size)

    @property
    def hearts(self) -> int:
        """The hits that put a player out."""
        return self.arena.rules.hearts or self.mode.hearts

    @property
    def countdown(self) -> int:
        """The ticks that the countdown before this round takes."""
        return _LATER_COUNTDOWN if any(self.score) else COUNTDOWN

    @property
    def time_limit(self) -> int:
        """The ticks of play on a round's clock."""
        return self.arena.rules.time * TICK_RATE or self.mode.time_limit

    def team_of(self, seat: int) -> int:
        return self.mode.team_of(seat, self.size)

    def step(self, commands: list[Command | Absent], late: Sequence[LateCommand] = ()) -> StepReport:
        if self.phase == Phase.COUNTDOWN:
            commands = [_view_only(each) if isinstance(each, Command) else each for each in commands]
        report = super().step(commands, late)
        self.clock += 1
        if self.phase == Phase.COUNTDOWN:
            self._count_down()
        elif self.phase == Phase.PLAY:
            self._pick_up(self._acting)
        return report

    def bounds(self, player: Player) -> Bounds | None:
        return self.mode.player_bounds(self, player) or self.layout.walls

    def zones(self) -> list[Zone]:
        return self.mode.zones(self)[: self.mode.max_zones]

    def aim_range(self, player: Player) -> float:
        target = self._aimed_at(player)
        return USUAL_RANGE if target is None else range_to(player, target)

    def throw_speed(self, player: Player, speed: float) -> float:
        """A throw from the high ground is faster."""
        if not self._has_high_ground(player):
            return speed
        return min(speed + _FROM_ABOVE * player.power, FASTEST_THROW + _FROM_ABOVE)

    def can_smash(self, player: Player) -> bool:
        return player.armed and player.power >= 1 and self._has_high_ground(player)

    def standing(self, team: int) -> int:
        return sum(player.team == team and player.is_in for player in self.players)

    def is_celebrating(self, player: Player) -> bool:
        return self.phase in (Phase.BREAK, Phase.OVER) and player.team == self.winner

    def arrival_yaw(self, player: Player) -> float:
        """The way that a player faces who has just been put where they stand."""
        if player.outfield:
            return 180.0 if player.team == BLUE else 0.0
        return self.layout.spawn_yaw(player.controller.feet)

    def loose_balls(self) -> list[int]:
        return [index for index, ball in enumerate(self.balls) if not (ball.held or ball.fuse or index in self.live)]

    def nearest_ball(self, player: Player) -> int | None:
        """The nearest loose ball that a player is allowed to fetch. The HUD points to it."""
        bounds, balls, feet = self.bounds(player), self.balls, player.controller.feet
        allowed = [ball for ball in self.loose_balls() if player.may_pick_up(ball)]
        if bounds:
            allowed = [i for i in allowed if length(bounds.nearest(balls[i].position) - balls[i].position) < PICK_UP]
        return min(allowed, key=lambda ball: length(balls[ball].position - feet), default=None)

    def enter(self, phase: Phase) -> None:
        self.phase, self.clock = phase, 0

    def _aimed_at(self, player: Player) -> Vec3 | None:
        targets = [other.controller.feet for other in self.players if other.team != player.team and other.is_in]
        return nearest_to_crosshair(player, targets, _AIM_ASSIST_COSINE)

    def _has_high_ground(self, player: Player) -> bool:
        target = self._aimed_at(player)
        return target is not None and player.controller.feet.y - target.y >= _HIGH_GROUND

    def _run_late_command(self, late: LateCommand) -> None:
        if self.phase == Phase.COUNTDOWN or (self.phase == Phase.PLAY and late.tick < self.tick - self.clock):
            late = late._replace(command=_view_only(late.command))
        super()._run_late_command(late)
        if self.phase == Phase.PLAY:
            self._pick_up([late.seat])

    def _apply_command(self, index: int, command: Command) -> Vec3:
        self.mode.before_command(self, self.players[index])
        return super()._apply_command(index, command)

    def _populate(self) -> None:
        """Begin a round."""
        self.enter(Phase.COUNTDOWN)
        self.players = [
            self._spawn_player(index, index // self.size, index % self.size) for index in range(2 * self.size)
        ]
        self.balls, self.live = self._new_balls(), {}
        self.mode.begin_round(self)

    def _new_balls(self) -> list[Ball]:
        """The level's balls, and then the fragments, which all the balls of one kind share."""
        spawns, has_kinds = self.layout.ball_spawns(self.size), self.specials or self.arena.rules.ball_kind
        balls = [Ball(each.position, radius=each.radius, kind=each.kind if has_kinds else 0) for each in spawns]
        for ball in {ball.kind: ball for ball in balls}.values():
            for _ in range(effect_of(ball).fragments):
                fragment = Ball(ball.position, radius=ball.radius, kind=ball.kind, fragment=True)
                fragment.held, fragment.sleep_timer = True, SLEEP_TICKS
                balls.append(fragment)
        return balls

    def _spawn_player(self, index: int, side: int, spawn: int) -> Player:
        feet, yaw = self.layout.spawn(side, spawn)
        return self._place_player(index, feet, yaw)

    def _place_player(self, index: int, feet: Vec3, yaw: float) -> Player:
        player = self._new_player(index, (feet.x, feet.y, feet.z), yaw)
        player.team, player.hearts = self.team_of(index), self.mode.full_hearts(self, index)
        player.motion = AnimationState(clock=1.3 * index)  # offset, so idle cycles differ
        return player

    def _count_down(self) -> None:
        if self.clock >= self.countdown:
            self.enter(Phase.PLAY)
            self.events.append(Event(EventKind.GO))
            self._raise_opening_shields()
        elif self.clock % TICK_RATE == 1:
            self.events.append(Event(EventKind.COUNT))

    def _raise_opening_shields(self) -> None:
        """Nobody can be hit until they throw, for long enough to fetch a ball and get away from the line."""
        race = min([length(ball.position - each.controller.feet) for ball in self.balls for each in self.players])
        seconds = max(race - PICK_UP, 0.0) / (self.arena.physics.walk_speed or 1.0) + _TIME_TO_BACK_OFF
        for player in self.players:
            player.shield = min(round(seconds * TICK_RATE), _MAX_OPENING_SHIELD)

    def _pick_up(self, seats: list[int]) -> None:
        """The nearest player with empty hands gets a loose ball."""
        free = {index: player for index in seats if not ((player := self.players[index]).out or player.armed)}
        for ball in self.loose_balls() if free else []:
            position, nearest, least_gap = self.balls[ball].position, NOBODY, PICK_UP
            for index, player in free.items():
                offset = position - player.controller.feet
                if (
                    -PICK_UP_BELOW < offset.y < PICK_UP_ABOVE
                    and (gap := length(offset.horizontal())) < least_gap
                    and player.may_pick_up(ball)
                ):
                    nearest, least_gap = index, gap
            if nearest == NOBODY or length(self.balls[ball].velocity) > _MAX_PICK_UP_SPEED:
                continue
            if in_sight(self.scene, position, free[nearest].chest):
                self._give_ball(ball, free.pop(nearest))
                self._emit(EventKind.PICK_UP, nearest)
