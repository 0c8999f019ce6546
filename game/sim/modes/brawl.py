"""Brawl: the whole arena, two hits to put a player out, and quick respawns."""

from dataclasses import dataclass
from math import ceil
from typing import ClassVar, Final

from mypy_extensions import mypyc_attr

from game.physics.balls.state import NOBODY
from game.physics.collision.scene import Impact
from game.physics.units import TICK_RATE
from game.sim.catches import LiveBall
from game.sim.characters.player import Player
from game.sim.events import Event, EventKind
from game.sim.match.attacks import warn_of_stall
from game.sim.match.match import Phase
from game.sim.match.mode import Mode
from game.sim.match.referee import RefereedMatch
from game.state_schema import SHORT, SMALL_INT, synced
from game.translation import N_, _
from game.vector import ZERO, dot, length

STALL: Final = 10 * TICK_RATE  # for which the leaders may go without attacking
_SLOWNESS_WHILE_TRYING: Final = 4  # of that clock, since it can take a long run to reach a ball or an opponent
_CLOSING: Final = 0.5  # of the walking speed
_WASTED_THROW: Final = 2 * TICK_RATE  # is added to it for a throw that does not set out as an attack
_TIME_TO_ARRIVE: Final = TICK_RATE  # is left on it even so, since a lob becomes an attack as it comes down
_AT_HAND: Final = 3.0  # metres to a ball


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False)
class BrawlState(Mode):
    leader: int = synced(NOBODY, others=SMALL_INT)  # the only team with the highest score
    stall: int = synced(0, others=SHORT)  # ticks on its stall clock


@mypyc_attr(allow_interpreted_subclasses=True)
class Brawl(BrawlState):
    name: ClassVar[str] = "brawl"
    title: ClassVar[str] = N_("Brawl")
    goals: ClassVar[tuple[int, ...]] = (6, 8, 10, 15, 20, 25)
    time_limit: ClassVar[int] = 240 * TICK_RATE
    time_out: ClassVar[int] = 3 * TICK_RATE
    hearts: ClassVar[int] = 2
    description: ClassVar[str] = N_(
        "Go anywhere. Two hits are out, and you are back after 3 seconds. Every out scores."
    )
    objective: ClassVar[str] = N_("Every out scores. First team to {goal}")

    def on_hit(self, match: RefereedMatch, seat: int, ball: LiveBall, impact: Impact) -> None:
        match.take_hearts(seat, ball, impact)

    def on_tick(self, match: RefereedMatch) -> None:
        for event in match.events.copy():
            if event.kind == EventKind.OUT and match.phase == Phase.PLAY:
                self.on_out(match, event)
        for seat, player in enumerate(match.players):
            if player.out >= self.time_out and seat != match.vacant:
                match.respawn_player(seat)
        if match.phase == Phase.PLAY and match.clock >= match.time_limit:
            match.end(match.break_tie(match.score))
        if match.phase == Phase.PLAY:
            self.run_stall_clock(match)

    def run_stall_clock(self, match: RefereedMatch) -> None:
        """Leaders who could attack and do not lose two points, and the team that attacked last gains one.

        If nobody attacks, the clock is half as fast and they lose only one, or else to hide would pay those who trail.
        """
        best = max(match.score)
        leader = match.score.index(best) if match.score.count(best) == 1 else NOBODY
        is_idle = leader != NOBODY and match.ticks_since_attack(leader) > 0 and match.standing(leader) > 0
        if leader != self.leader or not is_idle:
            self.leader, self.stall = leader, 0
            return
        for event in match.events:
            if event.kind == EventKind.THROW and match.team_of(event.who) == leader:
                self.stall = max(self.stall, min(self.stall + _WASTED_THROW, STALL - _TIME_TO_ARRIVE))
        is_quiet, has_ball = match.tick - max(match.attacked_at) >= STALL, _has_ball_at_hand(match, leader)
        is_trying = not has_ball or _is_closing_in(match, leader)
        slowness = (2 if is_quiet else 1) * (_SLOWNESS_WHILE_TRYING if is_trying else 1)
        could_attack = _has_target(match, leader) and (has_ball or any(not ball.held for ball in match.balls))
        if match.tick % slowness or not could_attack:
            return
        self.stall += 1
        warn_of_stall(match, leader, STALL - self.stall)
        if self.stall >= STALL:
            self.stall = 0
            match.award(leader, -min(best, 1 if is_quiet else 2))
            if not is_quiet:
                match.award(min(range(match.team_count), key=match.ticks_since_attack))
            match.call_stall(leader)

    def ticks_to_throw(self, team: int) -> int | None:
        return STALL - self.stall if team == self.leader else None

    def stall_warning(self) -> str:
        return _("Throw at someone, or lose points: {seconds}")

    def announcement(self, event: Event) -> tuple[str, str] | None:
        return (
            (_("Too slow!"), _("A lead cannot be sat on. It costs points")) if event.kind == EventKind.STALL else None
        )

    def on_out(self, match: RefereedMatch, out: Event) -> None:
        match.award(1 - match.players[out.who].team)

    def respawn_hint(self, player: Player) -> str:
        return _("Back in {seconds}").format(seconds=max(ceil((self.time_out - player.out) / TICK_RATE), 1))


def _has_target(match: RefereedMatch, team: int) -> bool:
    return any(player.is_in and player.team != team for player in match.players)


def _is_closing_in(match: RefereedMatch, team: int) -> bool:
    """Whether one of its players is carrying a ball toward the nearest opponent."""
    for player in match.players:
        if player.is_in and player.team == team and player.armed:
            offsets = [each.chest - player.chest for each in match.players if each.is_in and each.team != team]
            way = min(offsets, key=length, default=ZERO).horizontal()
            if dot(player.controller.velocity, way) > _CLOSING * match.arena.physics.walk_speed * length(way):
                return True
    return False


def _has_ball_at_hand(match: RefereedMatch, team: int) -> bool:
    for player in match.players:
        if player.is_in and player.team == team and (player.armed or has_ball_near(match, player)):
            return True
    return False


def has_ball_near(match: RefereedMatch, player: Player) -> bool:
    return any(not ball.held and length(ball.position - player.chest) < _AT_HAND for ball in match.balls)
