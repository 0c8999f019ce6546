"""A room, as its server or its host's page sees it. It passes each request to the part that deals with it.

The roster knows who is here, the lobby what they have chosen, and the schedule when to start and end the matches.
The publisher tells the members about all of those. A room measures time in ticks.
"""

from collections.abc import Callable
from functools import partial

from game.match_setup import Setup
from game.net import messages
from game.net.messages import Hello, HostRequest, LobbyRequest, Request, RequestRefused
from game.net.room.calls import Calls
from game.net.room.checkpoint import Checkpoint, restore_room, save_room
from game.net.room.demand import Demand
from game.net.room.lobby import Lobby
from game.net.room.match_worker import LocalMatchWorker, OpenMatchWorker
from game.net.room.matches import Matches
from game.net.room.member import Connection, Member
from game.net.room.publisher import Publisher
from game.net.room.roster import Roster
from game.net.room.running_match import RunningMatch
from game.net.room.schedule import Schedule
from game.problems import Code, Problem, ProblemError


class Room:
    def __init__(
        self,
        code: str,
        public: bool,
        seed: int = 0,
        open_worker: OpenMatchWorker = LocalMatchWorker,
        can_carry: Callable[["Room", Demand], bool] = lambda room, demand: True,
        first_serial: int = 1,
        is_decent: Callable[[str], bool] | None = None,
    ) -> None:
        """`open_worker` creates the match worker for a custom level, and `is_decent` filters names.

        The room asks `can_carry` before its demand grows, except for a public room's first match, which whoever
        opens the room has agreed to.
        """
        self.code, self.public = code, public
        self._roster, self._calls = Roster(is_decent), Calls()
        self._matches = Matches(self._roster, open_worker, partial(can_carry, self), seed, first_serial)
        self._lobby = Lobby(self._roster, self._matches, public, seed)
        self.schedule = Schedule(self._roster, self._matches, self._lobby)
        self._publisher = Publisher(code, self._roster, self._matches, self._lobby, self.schedule)

    @property
    def members(self) -> list[Member]:
        return self._roster.members

    @property
    def host(self) -> Member:
        return self._roster.host

    @property
    def setup(self) -> Setup:
        return self._lobby.setup

    @property
    def free_seats(self) -> int:
        return self._lobby.free_seats

    @property
    def match(self) -> RunningMatch | None:
        return self._matches.current

    @property
    def demand(self) -> Demand | None:
        """The running match's demand, or None in the lobby."""
        return self._matches.demand

    @property
    def level(self) -> bytes:
        """The custom levels that go with a checkpoint."""
        return self._matches.levels.bundle

    def join(self, hello: Hello, connection: Connection, site: str = "") -> Member:
        if not (member := self._roster.find(hello)):
            member = self._roster.admit(hello, self._matches.can_carry_another_person)
            self._lobby.grow_teams_for(member)
        member.connect(hello, connection, site)
        self.schedule.on_join()
        self._lobby.assign_seats()
        self._publisher.send_everything(member)
        return member

    def drop(self, member: Member, connection: Connection) -> None:
        if member.connection is connection:
            member.connection, self._publisher.has_news = None, True

    def handle_request(self, member: Member, message: Request) -> None:
        was_away, member.silent_ticks = member.away, 0
        if was_away:
            self._lobby.assign_seats()
            self._publisher.send_everything(member)
        match message:
            case messages.Commands():
                if self.match and member.seat is not None:
                    self.match.commands.append((member.seat, message))
            case messages.Ping():
                member.ping, member.idle = message.last, message.idle
                member.post(messages.Pong(message.stamp))
            case messages.Call():
                self._calls.add(member, message.call)
            case messages.UploadModel():
                self._publisher.has_news |= self._lobby.models_allowed and member.model.receive(message)
            case messages.FetchModel():
                if (wearer := self._roster.numbered(message.number)) and wearer.model.digest:
                    member.post(wearer.model.part(wearer.number, message.offset, self._matches.in_play))
            case Hello():
                pass
            case _:
                self._handle_lobby_request(member, message)

    def tick(self) -> None:
        if self._roster.tick(in_match=self.match is not None):
            self._lobby.assign_seats()
            self._publisher.has_news = True
        if self.members and self.match:
            self.match.tick(self.members)
        if self.members:  # A match's worker that fails closes the room.
            self.schedule.tick()
            self._calls.tick(self.members)
            self._publisher.tick()

    def checkpoint(self) -> Checkpoint:
        return save_room(self._roster, self._matches, self._lobby, self.schedule)

    def restore(self, checkpoint: Checkpoint, level: bytes) -> None:
        """Fill an empty room whose levels load at once. Bots stand in until its members return."""
        restore_room(checkpoint, level, self._roster, self._matches, self._lobby, self.schedule)

    def close(self, reason: Problem) -> None:
        self._matches.close(reason)

    def _handle_lobby_request(self, member: Member, message: LobbyRequest) -> None:
        try:
            if isinstance(message, HostRequest) and member is not self.host:
                raise ProblemError(Code.HOST_ONLY)
            if isinstance(message, messages.Start):
                self.schedule.start_when_ready()
            elif isinstance(message, messages.PlayAgain):
                self.schedule.ask_for_rematch(member)
            else:
                self._lobby.apply(member, message)
        except ProblemError as error:
            member.post(RequestRefused(error.problem))
        self._lobby.assign_seats()
        self._publisher.has_news = True
