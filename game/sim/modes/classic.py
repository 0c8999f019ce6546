"""Classic: each team keeps to its half, and whoever is hit plays on from behind the opponents."""

from dataclasses import dataclass
from typing import ClassVar, Final

from game.physics.balls.state import NOBODY
from game.physics.collision.scene import Impact
from game.physics.units import TICK_RATE
from game.sim.catches import LiveBall
from game.sim.characters.player import BLUE, ORANGE, Bounds, Player, team_title
from game.sim.events import Event, EventKind
from game.sim.match.attacks import warn_of_stall
from game.sim.match.match import Match, Phase
from game.sim.match.mode import Mode
from game.sim.match.referee import RefereedMatch
from game.state_schema import PAIR, synced
from game.translation import N_, _
from game.vector import Vec3

ROUND: Final = 50 * TICK_RATE
SUDDEN_DEATH: Final = 15 * TICK_RATE
FALL: Final = 70  # ticks from an out until the player is on the back line
STALL: Final = 10 * TICK_RATE
_STALL_RECOVERY: Final = 3  # ticks that a stall clock runs back in each tick, while its team lacks most of the balls
_MAX_DRAWS: Final = 2  # drawn rounds that a match may replay


@dataclass(eq=False)
class _ClassicState(Mode):
    stall: tuple[int, int] = synced((0, 0), others=PAIR)  # ticks that each team has had most balls without attacking
    draws: int = 0
    queue: tuple[int, ...] = ()  # the seats that are out, the longest first


class Classic(_ClassicState):
    name: ClassVar[str] = "classic"
    title: ClassVar[str] = N_("Classic")
    goals: ClassVar[tuple[int, ...]] = (6, 4, 3)
    time_limit: ClassVar[int] = ROUND
    time_out: ClassVar[int] = FALL
    halved: ClassVar[bool] = True
    description: ClassVar[str] = N_(
        "Keep to your half. One hit sends you behind their back line, and a hit from there or a catch brings you back."
    )
    objective: ClassVar[str] = N_("Put them all out. First to {goal} rounds")

    def begin_round(self, match: Match) -> None:
        self.stall, self.queue = (0, 0), ()

    def on_hit(self, match: RefereedMatch, seat: int, ball: LiveBall, impact: Impact) -> None:
        match.take_hearts(seat, ball, impact)
        if match.players[ball.thrower].outfield:
            self._bring_back(match, ball.thrower)

    def on_catch(self, match: RefereedMatch, seat: int, ball: LiveBall) -> None:
        if match.players[ball.thrower].is_in:
            match.put_out(ball.thrower, EventKind.CAUGHT_OUT, seat)
        team = match.players[seat].team
        if waiting := [other for other in self.queue if match.players[other].team == team]:
            self._bring_back(match, waiting[0])

    def on_tick(self, match: RefereedMatch) -> None:
        outs = [event.who for event in match.events if event.kind in (EventKind.OUT, EventKind.CAUGHT_OUT)]
        outs = [seat for seat in outs if seat not in self.queue]  # One who is out already can still fall off.
        self.queue += tuple(outs)
        for seat, player in enumerate(match.players):
            if player.out >= FALL:
                match.send_to_back_line(seat)
        losers = {team for seat in outs if not match.standing(team := match.players[seat].team) or _sudden_death(match)}
        blue, orange, overtime = match.standing(BLUE), match.standing(ORANGE), match.clock - match.time_limit
        if len(losers) == 1:
            _end_round(match, 1 - losers.pop())
        elif losers and self.draws < _MAX_DRAWS:
            self.draws += 1
            _end_round(match, NOBODY)
        elif losers or overtime >= SUDDEN_DEATH or (overtime >= 0 and blue != orange) or _was_one_sided(match):
            _end_round(match, match.break_tie([blue, orange]))
        elif overtime == 0:
            self.stall = (0, 0)
            _share_balls(match)
            match.events.append(Event(EventKind.SUDDEN_DEATH))
        elif not _sudden_death(match):
            self.stall = self._run_stall_clock(match, BLUE), self._run_stall_clock(match, ORANGE)

    def player_bounds(self, match: Match, player: Player) -> Bounds | None:
        if match.phase in (Phase.BREAK, Phase.OVER):
            return None
        if player.outfield:
            return match.layout.back_line(player.team)
        return match.layout.court if _sudden_death(match) else match.layout.halves[player.team]

    def ball_bounds(self, match: Match, ball: Vec3) -> Bounds:
        """A ball that has left the court at an end belongs to the back line there, if anyone is on it."""
        layout, side = match.layout, match.layout.side_of(ball)
        is_behind = not layout.court.low.z <= ball.z <= layout.court.high.z
        is_manned = any(player.outfield and player.team != side for player in match.players)
        return layout.back_line(1 - side) if is_behind and is_manned else layout.halves[side]

    def ticks_to_throw(self, team: int) -> int:
        return STALL - self.stall[team]

    def stall_warning(self) -> str:
        return _("Throw at someone, or they get the balls: {seconds}")

    def ticks_left(self, match: Match) -> int:
        return super().ticks_left(match) + (SUDDEN_DEATH if _sudden_death(match) else 0)

    def announcement(self, event: Event) -> tuple[str, str] | None:
        if event.kind == EventKind.STALL:
            return _("Too slow!"), _("The balls go to {team}").format(team=team_title(1 - event.who))
        if event.kind == EventKind.SUDDEN_DEATH:
            return _("Sudden death"), _("The line is gone, and the next out decides")
        return None

    def respawn_hint(self, player: Player) -> str:
        return _("Hit someone from the back line to get back in")

    def _bring_back(self, match: RefereedMatch, seat: int) -> None:
        self.queue = tuple([other for other in self.queue if other != seat])
        match.respawn_player(seat)

    def _run_stall_clock(self, match: RefereedMatch, team: int) -> int:
        """Run a team's stall clock. When it runs out, all the team's balls go to the other half."""
        if not match.ticks_since_attack(team):
            return 0
        own = _balls_of(match, team)
        if 2 * len(own) <= sum([not ball.fragment for ball in match.balls]):
            return max(self.stall[team] - _STALL_RECOVERY, 0)
        ticks = self.stall[team] + 1
        warn_of_stall(match, team, STALL - ticks)
        if ticks < STALL:
            return ticks
        _hand_over(match, own, 1 - team)
        match.call_stall(team)
        return 0


def _balls_of(match: Match, team: int) -> list[int]:
    """Those in the hands of its players, and those that are loose in its half."""
    line, way = match.layout.center.z, 1 if team == BLUE else -1
    own = [player.ball for player in match.players if player.team == team and player.ball != NOBODY]
    for index, ball in enumerate(match.balls):
        if not (ball.held or ball.fragment) and (ball.position.z - line) * way > 0.1:
            own.append(index)
    own.sort()
    return own


def _hand_over(match: RefereedMatch, balls: list[int], team: int) -> None:
    for player in match.players:
        if player.ball in balls:
            player.release_ball()
    bounds = match.layout.halves[team]
    for i, ball in enumerate(balls):
        match.respawn_ball(ball, (bounds.low + bounds.high) / 2 + Vec3(1.2 * (i - len(balls) / 2), 0, 0), bounds)


def _share_balls(match: RefereedMatch) -> None:
    """Loose ones cross the line until neither team has two more, so that a hoard does not decide sudden death."""
    for team in [BLUE, ORANGE]:
        own, loose = _balls_of(match, team), match.loose_balls()
        excess = max(len(own) - len(_balls_of(match, 1 - team)), 0) // 2
        _hand_over(match, [ball for ball in own if ball in loose][:excess], 1 - team)


def _was_one_sided(match: RefereedMatch) -> bool:
    """Whether time is just up, and one team has stalled more or hardly attacked. It gets no sudden death."""
    if match.clock != match.time_limit:
        return False
    return match.stalls[BLUE] != match.stalls[ORANGE] or not all(match.keener_teams())


def _sudden_death(match: Match) -> bool:
    return match.phase == Phase.PLAY and match.clock >= match.time_limit


def _end_round(match: RefereedMatch, winner: int) -> None:
    match.enter(Phase.BREAK)
    match.winner = winner
    if winner != NOBODY:
        match.award(winner)
    if match.phase == Phase.BREAK:
        match.events.append(Event(EventKind.ROUND_WON, winner))
