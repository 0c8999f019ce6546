"""Tells a room's members its state: soon after it changes, and every so often for the pings."""

from collections.abc import Iterable

from game.net.messages import RoomState
from game.net.room.lobby import Lobby
from game.net.room.matches import Matches
from game.net.room.member import Member
from game.net.room.roster import Roster
from game.net.room.schedule import Schedule
from game.physics.units import TICK_RATE

_INTERVAL = 2 * TICK_RATE


class Publisher:
    def __init__(self, code: str, roster: Roster, matches: Matches, lobby: Lobby, schedule: Schedule) -> None:
        self._code, self._roster, self._matches, self._lobby, self._schedule = code, roster, matches, lobby, schedule
        self.has_news = False  # Set this to have the next tick send the state.
        self._ticks = 0
        self._last_stage: tuple[object, ...] = ()

    def send_everything(self, member: Member) -> None:
        """Bring a member who has joined or returned up to date."""
        self.has_news = True
        self._send_state([member])
        if match := self._matches.current:
            member.post(match.start)
        if self._matches.result:
            member.post(self._matches.result)

    def tick(self) -> None:
        self._ticks += 1
        matches = self._matches
        stage = matches.current, matches.finished, matches.levels.chosen, self._schedule.seconds_to_next_match
        if self.has_news or stage != self._last_stage or self._ticks % _INTERVAL == 0:
            self.has_news, self._last_stage = False, stage
            self._send_state(each for each in self._roster.members if not each.away)

    def _send_state(self, recipients: Iterable[Member]) -> None:
        members, match, level = self._roster.members, self._matches.current, self._matches.levels.chosen.ready
        people, tally = tuple(each.describe() for each in members), self._roster.tally()
        names, looks = (match.names_by_seat(members), match.looks_by_seat(members)) if match else ((), ())
        namesakes = match.namesake_seats(members) if match else ()
        for member in recipients:
            state = RoomState(
                code=self._code,
                public=self._lobby.public,
                setup=self._lobby.setup,
                level=level.name if level else None,
                playing=match is not None,
                people=people,
                host=self._roster.host.number,
                you=member.number,
                token=member.token,
                names=names,
                namesakes=namesakes,
                next_match=self._schedule.seconds_to_next_match,
                site=member.site,
                matches=self._matches.finished,
                models_allowed=self._lobby.models_allowed,
                looks=looks,
                tally=tally,
            )
            member.post(state)
