"""A room that a player's page hosts. It does for links to peers what game/server does for WebSockets."""

from collections.abc import Callable
from dataclasses import dataclass
from secrets import randbelow
from time import monotonic
from traceback import print_exc
from typing import Protocol

import msgspec
from msgspec.structs import replace

from game.net.election.messages import Handover
from game.net.messages import Disconnect, Hello, Reply, Request, Unreliable, encode
from game.net.room.checkpoint import decode_checkpoint
from game.net.room.member import Member
from game.net.room.request_reader import RequestReader
from game.net.room.room import Room
from game.problems import Code, Problem, ProblemError


class Link(Protocol):
    """A reliable channel and an unreliable one to one peer."""

    def send(self, data: bytes, reliable: bool) -> None: ...
    def close(self) -> None: ...


@dataclass(eq=False)
class _Guest:
    link: Link
    reader: RequestReader
    member: Member | None = None
    ended: bool = False

    def post(self, message: Reply) -> None:
        if not self.ended:
            self.link.send(encode(message), not isinstance(message, Unreliable))
            if isinstance(message, Disconnect):
                self.ended = True
                self.link.close()


class PeerHost:
    def __init__(self, code: str, own_peer: str, clock: Callable[[], float] = monotonic) -> None:
        # A client takes a match with a serial that it knows for the one that it is in, so no two hosts may share one.
        self.room = Room(code, public=False, seed=randbelow(10**6), first_serial=randbelow(2**30))
        self._own_peer, self._clock = own_peer, clock
        self._guests: dict[str, _Guest] = {}  # by peer id. This page's own player is one of them.
        self._reported: Handover | None = None

    def restore(self, checkpoint: bytes, level: bytes) -> None:
        saved = decode_checkpoint(checkpoint)
        last_host, others = saved.members[:1], saved.members[1:]
        self.room.restore(replace(saved, members=others + last_host), level)

    def connect(self, peer: str, link: Link) -> None:
        self.disconnect(peer)
        self._guests[peer] = _Guest(link, RequestReader(self._clock))

    def disconnect(self, peer: str) -> None:
        if (guest := self._guests.pop(peer, None)) and guest.member:
            self.room.drop(guest.member, guest)

    def receive(self, peer: str, data: bytes) -> None:
        """A bad message ends its sender's link, and touches nobody else."""
        if not (guest := self._guests.get(peer)) or guest.ended:
            return
        try:
            self._handle(peer, guest, guest.reader.read(data))
        except Exception as error:
            if not isinstance(error, ProblemError):
                print_exc()
            guest.post(Disconnect(error.problem if isinstance(error, ProblemError) else Problem(Code.REQUEST_FAILED)))
            self.disconnect(peer)

    def handover(self) -> Handover:
        peers = {guest.member: peer for peer, guest in self._guests.items() if not guest.ended}
        heirs = [peers[each] for each in self.room.members if peers.get(each, self._own_peer) != self._own_peer]
        return Handover(tuple(heirs), msgspec.msgpack.encode(self.room.checkpoint()), self.room.level)

    def changed_handover(self) -> Handover | None:
        """Return what the guests are to be sent, if anything has changed since the last call."""
        old, new = self._reported, self.handover()
        if new == old:
            return None
        self._reported = new
        return replace(new, level=None) if old and old.level == new.level else new

    def _handle(self, peer: str, guest: _Guest, request: Request) -> None:
        if isinstance(request, Hello):
            self._greet(peer, guest, request)
        elif guest.member:  # An unreliable message can overtake the greeting.
            self.room.handle_request(guest.member, request)

    def _greet(self, peer: str, guest: _Guest, hello: Hello) -> None:
        """A client greets again when it has heard nothing for a while. One link never gets a second seat."""
        if guest.member:
            self.room.drop(guest.member, guest)
            hello = replace(hello, token=guest.member.token)
        guest.member = self.room.join(hello, guest)
        if peer == self._own_peer:  # The room's host is its first member.
            self.room.members.sort(key=lambda each: each is not guest.member)
