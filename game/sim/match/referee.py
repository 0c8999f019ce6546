"""The rulings that only the authoritative match makes: outs, scores, stray balls and statistics."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from game.physics.balls.state import NOBODY, place_ball
from game.physics.collision.scene import Impact, StepReport
from game.physics.units import TICK_RATE
from game.sim.catches import LateCommand, LiveBall
from game.sim.characters.player import BLUE, ORANGE, OUT_VISIBLE_TICKS, PICK_UP, Bounds
from game.sim.command import Absent, Command, Style
from game.sim.events import NO_CAUSE, Event, EventKind, TieBreak
from game.sim.match.attacks import EXPOSED_AFTER, has_reached_someone, threatens
from game.sim.match.match import BREAK, MAX_TEAM_SIZE, Match, Phase
from game.state_schema import mutable
from game.vector import UP, ZERO, Vec3, length

SHIELD: Final = 100  # ticks for which a respawned player cannot be hit, unless they throw
_HIT_SHIELD: Final = 50  # the same after a hit that leaves them in
_KNOCK_BACK: Final = 9.0  # metres per second
_SMASH_HEARTS: Final = 2
_CHECK_INTERVAL: Final = 15  # ticks between checks of each loose ball
OUT_OF_REACH: Final = 90  # ticks out of reach after which a ball respawns
UNTOUCHED: Final = 15 * TICK_RATE  # the same for a ball that nobody touches
_CLEAR_MARGIN: Final = 2  # A team has clearly attacked more if it has made over twice the other's attacks, and these.
_STAT_BY_EVENT: Final = {
    EventKind.THROW: "throws",
    EventKind.HIT: "hits",
    EventKind.CATCH: "catches",
    EventKind.PERFECT_CATCH: "catches",
    EventKind.BLOCK: "blocks",
    EventKind.PASS: "passes",
    EventKind.OUT: "outs",
    EventKind.CAUGHT_OUT: "outs",
}


@dataclass(eq=False, kw_only=True)
class RefereedMatch(Match):
    """The authoritative match. Its mode decides what hits and catches mean, and acts through the public methods."""

    ball_timers: list[tuple[int, int]] = mutable(list)  # for each ball: ticks out of reach, and ticks untouched
    attacks: list[int] = mutable(list)  # each team's, in this round
    stalls: list[int] = mutable(list)  # the times that each team's stall clock has run out, in this round
    attacked_at: list[int] = mutable(list)  # for each seat, the tick of its latest attack
    _counted_throws: list[int] = mutable(list)  # for each seat, the tick of its latest throw that was an attack
    _idle: list[int] = mutable(list)  # for each seat, the ticks that it has been in since then

    def step(self, commands: list[Command | Absent], late: Sequence[LateCommand] = ()) -> StepReport:
        was_playing = self.phase == Phase.PLAY
        report = super().step(commands, late)
        for index, player in enumerate(self.players):
            if not player.out and player.controller.feet.y < self.arena.kill_y:
                self._on_fall(index)
        if self.phase == Phase.PLAY:
            self._respawn_stray_balls()
            self._note_attacks()
            self.mode.on_tick(self)
        elif self.phase == Phase.BREAK and self.clock >= BREAK:
            self._populate()
        if was_playing or self.phase == Phase.PLAY:  # the hit that ends a match counts too
            self._count_stats()
        return report

    def ticks_since_attack(self, team: int) -> int:
        return self.tick - max([tick for seat, tick in enumerate(self.attacked_at) if self.team_of(seat) == team])

    def keener_teams(self) -> list[int]:
        """For each team, 1 unless another has attacked far more in this round, and then 0."""
        most = max(self.attacks)
        return [int(most <= 2 * count + _CLEAR_MARGIN) for count in self.attacks]

    def break_tie(self, leads: Sequence[int]) -> int:
        """The team that wins when play has not decided. `leads` has each team's points by the mode's own count."""
        hits, catches = [0] * self.team_count, [0] * self.team_count
        for seat, stats in enumerate(self.stats):
            hits[self.team_of(seat)] += stats.hits
            catches[self.team_of(seat)] += stats.catches
        teams = [team for team in range(self.team_count) if team != self.vacant]
        for reason, points in [
            (TieBreak.LEAD, list(leads)),
            (TieBreak.ATTACKS, [-count for count in self.stalls]),
            (TieBreak.ATTACKS, self.keener_teams()),
            (TieBreak.HITS, hits),
            (TieBreak.CATCHES, catches),
        ]:
            best = max([points[team] for team in teams])
            teams = [team for team in teams if points[team] == best]
            if len(teams) == 1:
                self.events.append(Event(EventKind.TIE_BREAK, teams[0], reason))
                return teams[0]
        # As good as chance, and the same on every machine.
        team = teams[sum(round(1000 * player.controller.feet.x) for player in self.players) % len(teams)]
        self.events.append(Event(EventKind.TIE_BREAK, team, TieBreak.COIN))
        return team

    def end(self, winner: int) -> None:
        self.winner = winner
        self.enter(Phase.OVER)
        self.events.append(Event(EventKind.MATCH_WON, winner))

    def award(self, team: int, points: int = 1) -> None:
        self.score = tuple([old + points if each == team else old for each, old in enumerate(self.score)])
        self.winner = team
        if self.score[team] >= self.goal:
            self.end(team)

    def call_stall(self, team: int) -> None:
        self.stalls[team] += 1
        self.events.append(Event(EventKind.STALL, team))

    def take_hearts(self, seat: int, ball: LiveBall, impact: Impact) -> None:
        """A hit takes one, and a smash two. A player who has any left is knocked back, and shielded for a moment."""
        player, horizontal = self.players[seat], impact.velocity.horizontal()
        hearts_left = player.hearts - (_SMASH_HEARTS if ball.style == Style.SMASH else 1)
        if hearts_left <= 0:
            self.put_out(seat, EventKind.OUT, ball.thrower)
            return
        player.hearts, player.shield = hearts_left, _HIT_SHIELD
        player.controller.walk_velocity = horizontal * (_KNOCK_BACK / max(length(horizontal), _KNOCK_BACK))

    def put_out(self, index: int, how: EventKind, by: int) -> None:
        self._knock_down(index)
        causes = [event.cause for event in self.events if event.who in (index, by) and event.other in (index, by)]
        self._emit(how, index, by, causes[-1] if causes and by != NOBODY else NO_CAUSE)

    def leave_vacant(self, seat: int) -> None:
        """Take a seat out of the match, or with NOBODY, let the mode bring the vacant one back."""
        if seat not in (NOBODY, self.vacant):
            self.bench(seat)
        self.vacant = seat

    def bench(self, seat: int) -> None:
        """Take a player out of the arena unseen, until the mode respawns them."""
        self._knock_down(seat)
        self.players[seat].out = OUT_VISIBLE_TICKS

    def respawn_player(self, index: int) -> None:
        """Respawn a player at the team's unoccupied spawn that is furthest from any opponent."""
        old, others = self.players[index], [player for player in self.players if player.is_in]
        sides = [BLUE, ORANGE] if self.mode.free_for_all else [old.team]

        def safety(place: tuple[int, int]) -> float:
            feet, _ = self.layout.spawn(place[0], place[1])
            gaps = [(length(other.controller.feet - feet), other.team) for other in others]
            return min([gap for gap, team in gaps if team != old.team or gap < 1], default=0.0)

        side, spawn = max([(side, spawn) for side in sides for spawn in range(MAX_TEAM_SIZE)], key=safety)
        self.players[index] = self._spawn_player(index, side, spawn)
        self.players[index].shield, self.players[index].ball = SHIELD, old.ball
        self._emit(EventKind.BACK_IN, index)

    def send_to_back_line(self, index: int) -> None:
        """Put a player who is out on the opponents' back line, as far as may be from the teammates there."""
        old = self.players[index]
        strip, mates = self.layout.back_line(old.team), [each for each in self.players if each.outfield]
        middle, width = (strip.low + strip.high) / 2, strip.high.x - strip.low.x
        spots = [middle + Vec3(width * share, 0, 0) for share in [0.0, -0.2, 0.2, -0.4, 0.4]]
        spot = max(spots, key=lambda at: min([2.0] + [length((at - m.controller.feet).horizontal()) for m in mates]))
        old.outfield = True
        self.players[index] = self._place_player(index, self.layout.floor_near(spot, strip), self.arrival_yaw(old))
        self.players[index].outfield = True
        self._emit(EventKind.TO_BACK_LINE, index)

    def respawn_ball(self, ball: int, near: Vec3, bounds: Bounds | None) -> None:
        position = self.layout.floor_near(near, bounds) + UP * 1.3
        self.live.pop(ball, None)
        self.balls[ball].fuse = 0
        self.ball_timers[ball] = 0, self.ball_timers[ball][1] % UNTOUCHED
        place_ball(self.balls, ball, position, ZERO)
        self.events.append(Event(EventKind.BALL_BACK, position=position))

    def _knock_down(self, index: int) -> None:
        player = self.players[index]
        if player.ball != NOBODY:
            place_ball(self.balls, player.ball, player.chest, player.controller.velocity / 2 + UP * 2)
        player.release_ball()
        player.out, player.hearts = 1, 0

    def _populate(self) -> None:
        super()._populate()
        self.ball_timers, self.attacks, self.exposed = [(0, 0)] * len(self.balls), [0] * self.team_count, ()
        self.stalls, seats = [0] * self.team_count, len(self.players)
        self.attacked_at, self._counted_throws, self._idle = [self.tick] * seats, [-1] * seats, [0] * seats

    def _note_attacks(self) -> None:
        for ball, live in self.live.items():
            if self._counted_throws[live.thrower] < live.throw_tick and threatens(self, ball):
                self._counted_throws[live.thrower] = live.throw_tick
                self.attacks[live.team] += 1
                self.attacked_at[live.thrower], self._idle[live.thrower] = self.tick, 0
        for event in self.events:
            if has_reached_someone(event):
                self.attacked_at[event.other], self._idle[event.other] = self.tick, 0
        if self.tick % _CHECK_INTERVAL == 0:
            self._idle = [idle + _CHECK_INTERVAL if each.is_in else 0 for idle, each in zip(self._idle, self.players)]
            self.exposed = tuple([seat for seat, idle in enumerate(self._idle) if idle >= EXPOSED_AFTER])

    def _on_hit(self, index: int, live: LiveBall, impact: Impact) -> None:
        if self.phase == Phase.PLAY:
            self.mode.on_hit(self, index, live, impact)

    def _on_fall(self, seat: int) -> None:
        """Where the mode allows it, a player who has a heart to spare loses that, and is put back."""
        hearts = self.players[seat].hearts
        if self.phase == Phase.PLAY and hearts > 1 and self.mode.forgives_fall(self.players[seat]):
            self.respawn_player(seat)
            self.players[seat].hearts = hearts - 1
        else:
            self.put_out(seat, EventKind.OUT, NOBODY)

    def _on_catch(self, index: int, live: LiveBall) -> None:
        if self.phase == Phase.PLAY:
            self.mode.on_catch(self, index, live)

    def _respawn_stray_balls(self) -> None:
        """Respawn balls that are out of reach, or untouched for so long that the grid may be wrong about them."""
        for ball in range(self.tick % _CHECK_INTERVAL, len(self.balls), _CHECK_INTERVAL):
            position, (stray, untouched) = self.balls[ball].position, self.ball_timers[ball]
            is_flying = ball in self.live and self.tick < self.live[ball].throw_tick + UNTOUCHED // 4
            if self.balls[ball].fragment and not is_flying:
                self.live.pop(ball, None)
            if self.balls[ball].held or self.balls[ball].fragment or is_flying:
                self.ball_timers[ball] = 0, 0
                continue
            bounds = self.mode.ball_bounds(self, position) or self.layout.walls
            reachable = self.layout.navigation_grid.pick_up_spot(position, self.scene) is not None
            reachable &= bounds is None or length(bounds.nearest(position) - position) < PICK_UP - 0.05
            stray, untouched = 0 if reachable else stray + _CHECK_INTERVAL, untouched + _CHECK_INTERVAL
            self.ball_timers[ball] = stray, untouched
            if untouched >= UNTOUCHED or (position.y < self.arena.kill_y and not self.mode.halved):
                self.respawn_ball(ball, self.layout.ball_spawns(self.size)[ball].position, None)
            elif stray >= OUT_OF_REACH:
                self.respawn_ball(ball, position, bounds)

    def _count_stats(self) -> None:
        for event in self.events:
            if key := _STAT_BY_EVENT.get(event.kind):
                who = event.other if event.kind == EventKind.HIT else event.who
                self.stats[who] = self.stats[who]._replace(**{key: getattr(self.stats[who], key) + 1})
