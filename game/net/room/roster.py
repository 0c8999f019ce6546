"""Who is in a room, who has been, and who may not come back. A person keeps their number and wins if they return."""

from collections.abc import Callable, Collection
from hmac import compare_digest

from msgspec import Struct

from game.net.messages import MAX_MEMBERS, MAX_TALLY, Disconnect, Hello, Name, TallyLine
from game.net.player_name import default_name
from game.net.room.member import AWAY_TICKS, RESERVED_TICKS, Counter, Digest, Member, digest
from game.net.room.names import unique_name
from game.physics.units import TICK_RATE
from game.problems import Code, Problem, ProblemError

MAX_FORMER_MEMBERS, MAX_BANNED = 100, 200  # A ban takes two digests.
# These are ticks of silence. A lobby waits longer, because sending an invitation from a phone closes the connection.
_LOBBY_TIMEOUT, _CONNECTED_TIMEOUT = 120 * TICK_RATE, 600 * TICK_RATE


class FormerMember(Struct, array_like=True):
    number: Counter
    name: Name
    wins: Counter
    token_digest: Digest
    device_digest: Digest


class Roster:
    def __init__(self, is_decent: Callable[[str], bool] | None = None) -> None:
        """A name that `is_decent` refuses is taken as none."""
        self._is_decent = is_decent
        self.members: list[Member] = []  # in join order
        self.former: list[FormerMember] = []  # in the order in which they left
        self.banned: list[bytes] = []  # the digests of the tokens and devices of those whom a host has removed
        self.last_number = 0

    @property
    def host(self) -> Member:
        return next((each for each in self.members if not each.timed_out), self.members[0])

    def numbered(self, number: int) -> Member | None:
        return next((each for each in self.members if each.number == number), None)

    def find(self, hello: Hello) -> Member | None:
        """Find a member by token, or by device if they are disconnected. Two open tabs are two members."""
        token, device = digest(hello.token), digest(hello.device)
        by_token = (each for each in self.members if _matches(each.token_digest, token))
        by_device = (each for each in self.members if not each.connection and _matches(each.device_digest, device))
        return next(by_token, None) or next(by_device, None)

    def admit(self, hello: Hello, can_carry_another: Callable[[], bool]) -> Member:
        token, device = digest(hello.token), digest(hello.device)
        if token in self.banned or device in self.banned:
            raise ProblemError(Code.REMOVED)
        if len(self.members) >= MAX_MEMBERS:
            raise ProblemError(Problem.of(Code.ROOM_FULL, limit=MAX_MEMBERS))
        if not can_carry_another():
            raise ProblemError(Code.TOO_BUSY_TO_JOIN)
        by_token = (each for each in self.former if _matches(each.token_digest, token))
        by_device = (each for each in self.former if _matches(each.device_digest, device))
        if former := next(by_token, None) or next(by_device, None):
            self.former.remove(former)
            number, wins = former.number, former.wins
        else:
            self.last_number += 1
            number, wins = self.last_number, 0
        name = unique_name(self._filtered(hello.name), number, (each.name for each in self.members))
        self.members.append(member := Member(number, name, device, plays=not hello.watch, wins=wins))
        return member

    def _filtered(self, name: str) -> str:
        return name if not self._is_decent or self._is_decent(name) else ""

    def rename(self, member: Member, name: str) -> None:
        member.name = unique_name(
            self._filtered(name), member.number, (each.name for each in self.members if each is not member)
        )

    def remove(self, member: Member, reason: Problem) -> None:
        if member not in self.members:
            return
        member.post(Disconnect(reason))
        member.connection = None
        self.members.remove(member)
        self.former.append(
            FormerMember(member.number, member.name, member.wins, member.token_digest, member.device_digest)
        )
        if len(self.former) > MAX_FORMER_MEMBERS:
            self.former.remove(min(self.former, key=lambda each: each.wins))

    def ban(self, member: Member) -> None:
        """Their wins stay in the tally, but not their name, which may be why they were removed."""
        digests = [each for each in (member.token_digest, member.device_digest) if each]
        self.banned = (self.banned + digests)[-MAX_BANNED:]
        member.name = default_name(member.number)
        self.remove(member, Problem(Code.REMOVED))

    def tick(self, in_match: bool) -> bool:
        """Count each member's silence. Return whether anyone has just become away, timed out, or been removed."""
        changed = False
        for member in self.members.copy():
            member.silent_ticks += 1
            if member.silent_ticks <= AWAY_TICKS:  # This is the shortest of the timeouts.
                continue
            offline_timeout = RESERVED_TICKS if in_match else _LOBBY_TIMEOUT
            if member.silent_ticks > (_CONNECTED_TIMEOUT if member.connection else offline_timeout):
                self.remove(member, Problem(Code.AWAY_TOO_LONG))
                changed = True
            changed |= member.silent_ticks in (AWAY_TICKS + 1, RESERVED_TICKS + 1)
        return changed

    def add_win(self, numbers: Collection[int]) -> None:
        for person in self._everyone():
            if person.number in numbers:
                person.wins += 1

    def tally(self) -> tuple[TallyLine, ...]:
        """Those with the most wins, whether or not they are still here."""
        winners = sorted((each for each in self._everyone() if each.wins), key=lambda each: (-each.wins, each.number))
        return tuple(TallyLine(each.name, each.wins, each.number) for each in winners[:MAX_TALLY])

    def forget_former_members_without_wins(self) -> None:
        self.former = [each for each in self.former if each.wins]

    def _everyone(self) -> list[Member | FormerMember]:
        return [*self.members, *self.former]


def _matches(known: bytes, offered: bytes) -> bool:
    return bool(offered) and compare_digest(known, offered)
