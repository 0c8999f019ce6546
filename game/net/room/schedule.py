"""Decides when a room's matches start and end: at the host's word, for a rematch, or by themselves in a public room."""

from math import ceil

from msgspec.structs import replace

from game.match_setup import Setup
from game.net.messages import RequestRefused
from game.net.room.levels import RoomLevel
from game.net.room.lobby import Lobby
from game.net.room.matches import Matches
from game.net.room.member import Member
from game.net.room.roster import Roster
from game.physics.units import TICK_RATE
from game.problems import Code, ProblemError
from game.sim.match.match import Phase

REMATCH_DELAY = 6 * TICK_RATE  # from the host's click, so that the others can still vote
_RESULTS_TIME, _INTERMISSION = 3 * TICK_RATE, 15 * TICK_RATE  # ticks from a match's end to the lobby, or the next match


class Schedule:
    def __init__(self, roster: Roster, matches: Matches, lobby: Lobby) -> None:
        self._roster, self._matches, self._lobby = roster, matches, lobby
        self.closing = False  # While this is set, no new match starts.
        self.ticks_to_rematch: int | None = None
        self._awaited: RoomLevel | None = None  # A match starts as soon as this has loaded.

    @property
    def seconds_to_next_match(self) -> int | None:
        match = self._matches.current
        if match and match.phase == Phase.OVER and self._plays_on:
            return ceil((_INTERMISSION - match.clock) / TICK_RATE)
        return None if self.ticks_to_rematch is None else ceil(self.ticks_to_rematch / TICK_RATE)

    @property
    def _plays_on(self) -> bool:
        return self._lobby.public and not self.closing

    def on_join(self) -> None:
        if self._plays_on and not self._matches.current:
            self._start(self._lobby.setup)

    def start_when_ready(self) -> None:
        """Start a match now, or when its level has loaded. Raise ProblemError if that cannot be done."""
        if loading := self._matches.levels.loading:
            self._awaited = loading
        elif self._matches.can_start(self._lobby.setup):
            self._start(self._lobby.setup)
        else:
            raise ProblemError(Code.TOO_BUSY_TO_START)

    def ask_for_rematch(self, member: Member) -> None:
        """It starts at once if everyone who is here wants it, and otherwise soon after a private room's host does."""
        if not self._matches.is_between_matches:
            return
        member.ready, host = True, None if self._lobby.public else self._roster.host
        voters = [each for each in self._roster.members if not each.away and (each.plays or each is host)]
        if voters and all(each.ready for each in voters):
            self.ticks_to_rematch = 0
        elif member is host and self.ticks_to_rematch is None:
            self.ticks_to_rematch = REMATCH_DELAY

    def tick(self) -> None:
        self._move_on_from_results()
        if self._count_down_to_rematch() or self._awaited_level_has_loaded():
            try:
                self.start_when_ready()
            except ProblemError as error:
                self._roster.host.post(RequestRefused(error.problem))

    def _move_on_from_results(self) -> None:
        match, setup = self._matches.current, self._lobby.setup
        if not match or self._matches.in_play:
            return
        if self._plays_on:
            if match.clock >= _INTERMISSION:  # The teams grow only if there is capacity for that.
                self._start(setup if self._matches.can_start(setup) else replace(setup, size=match.start.setup.size))
        elif match.clock >= _RESULTS_TIME:
            self._matches.end()
            self._lobby.assign_seats()

    def _count_down_to_rematch(self) -> bool:
        """Return whether it is due."""
        if self.ticks_to_rematch is None:
            return False
        self.ticks_to_rematch = self.ticks_to_rematch - 1 if self.ticks_to_rematch else None
        return self.ticks_to_rematch is None

    def _awaited_level_has_loaded(self) -> bool:
        """A level that fails to load, or that the host replaces, starts nothing."""
        levels, awaited = self._matches.levels, self._awaited
        if awaited is not levels.loading:
            self._awaited = None
        return awaited is levels.chosen

    def _start(self, setup: Setup) -> None:
        if self.closing:
            raise ProblemError(Code.ABOUT_TO_RESTART)
        self._matches.start(setup)
        self.ticks_to_rematch = self._awaited = None
        self._roster.forget_former_members_without_wins()
        for member in self._roster.members:
            member.seat, member.ready, member.vote = None, False, ""
        self._lobby.assign_seats()
