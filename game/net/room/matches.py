"""Runs a room's matches, one after another, within what its server can carry, and announces their results."""

from collections.abc import Callable
from itertools import count
from secrets import token_hex

from game.match_setup import Setup
from game.net.messages import MatchResult, MatchStart, RequestRefused
from game.net.room.demand import Demand
from game.net.room.levels import Levels, RoomLevel
from game.net.room.match_worker import Failed, OpenMatchWorker, WorkerReply
from game.net.room.roster import Roster
from game.net.room.running_match import RunningMatch
from game.net.room.saved_play import SavedPlay
from game.net.room.tick_messages import BeginMatch, TickResult
from game.problems import Problem, ProblemError
from game.sim.match.match import CELEBRATION, Phase


class Matches:
    def __init__(
        self,
        roster: Roster,
        open_worker: OpenMatchWorker,
        can_carry: Callable[[Demand], bool],
        seed: int,
        first_serial: int,
    ) -> None:
        self._roster, self._can_carry, self._seed, self._serials = roster, can_carry, seed, count(first_serial)
        self.levels = Levels(open_worker, self._on_worker_reply)
        self.current: RunningMatch | None = None  # It runs on for a while after its result.
        self.result: MatchResult | None = None  # the last match's, until the next begins
        self.finished = 0  # how many have been played to their end

    @property
    def in_play(self) -> bool:
        return self.current is not None and self.result is None

    @property
    def is_between_matches(self) -> bool:
        return self.result is not None

    @property
    def demand(self) -> Demand | None:
        return self._demand_of(self.current.start.setup, self.current.level) if self.current else None

    def can_carry_another_person(self) -> bool:
        """A running match has been granted a person for each seat, so only further people are more work."""
        members = self._roster.members
        if not (demand := self.demand) or sum(not each.timed_out for each in members) < demand.seats:
            return True
        return self._can_carry(demand._replace(people=len(members) + 1))

    def can_start(self, setup: Setup) -> bool:
        """A match may always replace a running one that is as large and on the same level."""
        match = self.current
        if match and match.level is self.levels.chosen and setup.size <= match.start.setup.size:
            return True
        return self._can_carry(self._demand_of(setup, self.levels.chosen))

    def start(self, setup: Setup) -> None:
        serial = next(self._serials)
        self._begin(serial, token_hex(8), setup, self._seed + serial, None)

    def resume(self, match_id: str, setup: Setup, seed: int, play: SavedPlay | None) -> RunningMatch:
        """Go on with a match that another host has saved, on the chosen level."""
        return self._begin(next(self._serials), match_id, setup, seed, play)

    def end(self) -> None:
        self.current = None
        self.levels.play_on(None)

    def close(self, reason: Problem) -> None:
        """Send everyone away, and stop the workers."""
        for member in self._roster.members.copy():
            self._roster.remove(member, reason)
        self.levels.close()

    def _begin(self, serial: int, match_id: str, setup: Setup, seed: int, play: SavedPlay | None) -> RunningMatch:
        level = self.levels.chosen
        if level.ready and setup.mode in level.ready.refusals:
            raise ProblemError(level.ready.refusals[setup.mode])
        start = MatchStart(serial=serial, match_id=match_id, setup=setup, level=level.packed, seed=seed)
        level.worker.send(BeginMatch(start, play))
        self.current, self.result = RunningMatch(start, level, [0] * 2 * setup.size, play), None
        self.levels.play_on(level)
        for member in self._roster.members:
            member.post(start)
        return self.current

    def _demand_of(self, setup: Setup, level: RoomLevel) -> Demand:
        return Demand(2 * setup.size, max(2 * setup.size, len(self._roster.members)), bool(level.packed))

    def _on_worker_reply(self, level: RoomLevel, reply: WorkerReply) -> None:
        if isinstance(reply, TickResult):
            if self.current and reply.serial == self.current.start.serial:
                self._on_tick_result(self.current, reply)
        elif level is self.levels.loading:
            self.levels.finish_loading(reply)
            if isinstance(reply, Failed) and self._roster.members:
                self._roster.host.post(RequestRefused(reply.reason))
        elif isinstance(reply, Failed):
            self.close(reply.reason)

    def _on_tick_result(self, match: RunningMatch, tick: TickResult) -> None:
        match.on_tick_result(tick, self._roster.members)
        if tick.phase == Phase.OVER and tick.clock >= CELEBRATION and not self.result:
            self.result = match.final_result(tick)
            self.finished += 1
            self._roster.add_win([each.number for each in self.result.records if each.won and each.number is not None])
            for member in self._roster.members:
                member.post(self.result)
