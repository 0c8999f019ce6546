"""A room: who is in it, who sits where, what the host has chosen, and when a match starts and ends.

It knows nothing of sockets, and counts time in its own ticks.
"""

from functools import cache
from hmac import compare_digest
from itertools import count

from game.content.setup import ArenaName, Setup, shipped
from game.errors import UserError
from game.net import messages
from game.net.messages import SEAT_KEPT, Begin, Bye, Hello, Person, Pong, Refusal, Request, RoomView, Team
from game.physics.units import TICK_RATE
from game.server.contest import Contest
from game.server.member import Line, Member, plain_name
from game.sim.arena import Arena
from game.sim.field import Field
from game.sim.match import Phase
from game.sim.player import BLUE, ORANGE

MOST_PEOPLE = 20
# In ticks of silence. A lobby waits longer, because sending an invitation from a phone closes the connection.
_AWAY, _KEPT, _KEPT_IN_LOBBY, _FORGOTTEN = (TICK_RATE * seconds for seconds in (1, SEAT_KEPT, 120, 600))
_RESULTS, _INTERVAL = 3 * TICK_RATE, 12 * TICK_RATE  # from a match's end to the lobby, or to an open room's next match
_PINGS = 2 * TICK_RATE


@cache
def shipped_field(name: ArenaName) -> Field:
    return Field(Arena(shipped(name)))


class Room:
    def __init__(self, code: str, public: bool) -> None:
        self.code, self.public, self.setup = code, public, Setup(skill="medium" if public else "easy")
        self.members: list[Member] = []  # in the order of their coming
        self.contest: Contest | None = None
        self.closing = False  # no new match starts
        self.own_level: tuple[Field, bytes] | None = None
        self._ticks, self._numbers, self._serials = 0, count(1), count(1)
        self._changed = False

    @property
    def host(self) -> Member:
        return next((each for each in self.members if self._silence(each) < _KEPT), self.members[0])

    @property
    def free_seats(self) -> int:
        return max(2 * self.setup.size - sum(each.team is not None for each in self.members), 0)

    def join(self, hello: Hello, line: Line) -> Member:
        token = hello.token.encode()
        member = next((each for each in self.members if compare_digest(each.token.encode(), token)), None)
        if member:
            member.post(Bye("You have joined this room from somewhere else"))
        elif len(self.members) >= MOST_PEOPLE:
            raise UserError(f"Room {self.code} is full")
        else:
            number, team = next(self._numbers), None if hello.watch else self._weaker_team()
            self.members.append(member := Member(number, plain_name(hello.name, number), team, line, self._ticks))
        member.line, member.idle = line, hello.idle
        if self.public and not self.contest and not self.closing:
            self._start()
        self._greet(member)
        return member

    def drop(self, member: Member, line: Line) -> None:
        if member.line is line:
            member.line, self._changed = None, True

    def hear(self, member: Member, message: Request) -> None:
        if self._silence(member) > _AWAY:
            self._greet(member)
        member.heard = self._ticks
        match message:
            case messages.Moves():
                if self.contest and member.seat is not None:
                    self.contest.receive(member.seat, message)
            case messages.Ping():
                member.ping, member.idle = message.last, message.idle
                member.post(Pong(message.stamp))
            case _:
                self._changed = True
                try:
                    self._grant(member, message)
                except UserError as error:
                    member.post(Refusal(str(error)))

    def check_host(self, member: Member) -> None:
        if member not in self.members or member is not self.host:
            raise UserError("Only the host can do that")

    def use_level(self, level: tuple[Field, bytes] | None) -> None:
        self.own_level, self._changed = level, True

    def tick(self) -> None:
        self._ticks += 1
        self._let_go_of_the_silent()
        if self.contest and self.members:
            self._play(self.contest)
        if self.members and (self._changed or self._ticks % _PINGS == 0):
            self._changed = False
            self._show([each for each in self.members if not self._is_away(each)])

    def close(self, words: str) -> None:
        for member in self.members.copy():
            self._remove(member, words)

    def _grant(self, member: Member, message: Request) -> None:
        if isinstance(message, messages.Configure | messages.Start | messages.Remove):
            self.check_host(member)
        match message:
            case messages.Rename():
                member.name = plain_name(message.name, member.number)
            case messages.Side():
                self._change_side(member, message.team)
            case messages.Leave():
                self._remove(member, "You have left the room")
            case messages.Configure():
                self.setup = message.setup
                if not self.contest:
                    self._even_out()
            case messages.Start():
                self._start()
            case messages.Remove():
                for other in [each for each in self.members if each.number == message.number]:
                    self._remove(other, "The host has removed you from the room")

    def _change_side(self, member: Member, team: Team) -> None:
        if (
            team is not None
            and sum(each.team == team and each is not member for each in self.members) >= self.setup.size
        ):
            raise UserError("That team is full")
        match = self.contest and self.contest.match
        if match and match.phase == Phase.PLAY and member.seat is not None and match.players[member.seat].out:
            raise UserError("You can change sides once you are back in")
        member.team, member.seat = team, member.seat if team == member.team else None
        self._seat_everyone()

    def _weaker_team(self) -> Team:
        blue, orange = (sum(each.team == team for each in self.members) for team in (BLUE, ORANGE))
        return None if min(blue, orange) >= self.setup.size else 0 if blue <= orange else 1

    def _even_out(self) -> None:
        """Whoever a smaller team has no place for goes over to the other, if that has one."""
        for member in reversed(self.members):
            crowded = sum(each.team == member.team for each in self.members) > self.setup.size
            if member.team is not None and crowded and (team := self._weaker_team()) is not None:
                member.team = team

    def _seat_everyone(self) -> None:
        """In place of a bot, and of one that is still in if there is any."""
        for member in self.members:
            if self.contest and member.seat is None and member.team is not None:
                players, taken = self.contest.match.players, {each.seat for each in self.members}
                free = [seat for seat, each in enumerate(players) if each.team == member.team and seat not in taken]
                member.seat = min(free, key=lambda seat: players[seat].out, default=None)

    def _start(self) -> None:
        if self.closing:
            raise UserError("The server is about to restart, so no new match can begin")
        field, packed = self.own_level or (shipped_field(self.setup.arena), b"")
        self.contest = Contest(field, Begin(next(self._serials), self.setup, packed))
        for member in self.members:
            member.seat = None
            member.post(self.contest.begin)
        self._even_out()
        self._seat_everyone()
        for member in self.members:
            if member.team is not None and member.seat is None:
                member.post(Refusal("Both teams are full, so you watch until a seat is free"))
        self._changed = True

    def _play(self, contest: Contest) -> None:
        present = [each for each in self.members if not self._is_away(each)]
        seats = [None if each.idle else each.seat for each in present]
        if state := contest.tick(seats):
            for member, seat in zip(present, seats, strict=True):
                member.post(contest.snapshot(state, seat))
        if contest.match.phase != Phase.OVER:
            return
        if self.public and not self.closing:
            if contest.match.clock >= _INTERVAL:
                self._start()
        elif contest.match.clock >= _RESULTS:
            self.contest, self._changed = None, True
            for member in self.members:
                member.seat = None

    def _silence(self, member: Member) -> int:
        return self._ticks - member.heard

    def _is_away(self, member: Member) -> bool:
        return member.line is None or self._silence(member) > _AWAY

    def _let_go_of_the_silent(self) -> None:
        for member in [each for each in self.members if self._silence(each) > _AWAY]:
            silence = self._silence(member)
            self._changed |= silence == _AWAY + 1
            if silence > (_FORGOTTEN if member.line else _KEPT if self.contest else _KEPT_IN_LOBBY):
                self._remove(member, "You were away for too long")
            elif silence > _KEPT and member.seat is not None:
                member.team = member.seat = None
                self._seat_everyone()

    def _remove(self, member: Member, words: str) -> None:
        member.post(Bye(words))
        member.line, self._changed = None, True
        self.members.remove(member)
        self._seat_everyone()

    def _greet(self, member: Member) -> None:
        """Tell someone who has come, or come back, all that they have missed."""
        member.heard, self._changed = self._ticks, True
        self._seat_everyone()
        self._show([member])
        if self.contest:
            member.post(self.contest.begin)

    def _show(self, members: list[Member]) -> None:
        people = tuple(
            Person(each.number, each.name, each.team, each.seat, each.ping, self._is_away(each))
            for each in self.members
        )
        level, host = self.own_level[0].arena.level.name if self.own_level else None, self.host.number
        for each in members:
            playing = self.contest is not None
            each.post(
                RoomView(self.code, self.public, self.setup, level, playing, people, host, each.number, each.token)
            )
