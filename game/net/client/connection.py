"""The client's connection to a room. It joins, measures the round-trip time and reconnects after a drop."""

from collections import deque
from collections.abc import Callable, Iterator
from math import ceil, inf
from statistics import median_low
from time import monotonic
from typing import Protocol

from msgspec.structs import replace

from game.content.cast import Look
from game.net import messages
from game.net.client.shown_names import shown_result, shown_state
from game.net.messages import (
    SEAT_TIMEOUT,
    Disconnect,
    Dress,
    Hello,
    Leave,
    MatchResult,
    MatchStart,
    Ping,
    Pong,
    Reply,
    Request,
    RoomState,
)
from game.net.token_bucket import TokenBucket
from game.problems import Code, Problem, ProblemError
from game.translation import _, language

_PING_INTERVAL, _RETRY_INTERVAL, _WARN_AFTER, _TIMEOUT, _CONNECT_TIMEOUT = 0.4, 0.7, 1.5, 4.0, 8.0  # seconds
_RATE, _BURST, _START_COST = 400, 3000, 100  # of the room's messages. It sends about 30 a second.
_MAX_ROUND_TRIP = 10.0  # seconds


class Transport(Protocol):
    """A WebSocket or a link to a peer. Reliable data that is sent before it opens is queued."""

    @property
    def closed(self) -> bool: ...
    def send(self, data: bytes, reliable: bool) -> None: ...
    def receive(self) -> list[bytes]: ...
    def close(self) -> None: ...


Connect = Callable[[str], Transport]  # The argument is a room code.


class Client:
    def __init__(self, connect: Connect, room: str, hello: Hello, clock: Callable[[], float] = monotonic) -> None:
        self.clock, self._connect, self._room, self._hello = clock, connect, room, hello
        self.view: RoomState | None = None
        self.hidden: set[int] = set()  # the numbers of those whose names and calls the player does not want to see
        self._state: RoomState | None = None  # as it came
        self._shown_for: object = None  # whom `view` hides, and its language
        self.round_trip = 0.08  # in seconds, and a guess until the first measurement
        self._round_trips: deque[float] = deque(maxlen=7)
        self._created_at = self._polled_at = self._pinged_at = self._received_at = clock()
        self._lost_at: float | None = None  # when the last message arrived before the transport failed
        self._bucket = TokenBucket(_RATE, _BURST, clock)
        self._open()

    @property
    def ping(self) -> int:
        """The round-trip time in milliseconds, for display. It is 0 until one is measured."""
        return min(ceil(1000 * self.round_trip), 9999) if self._round_trips else 0

    @property
    def interrupted(self) -> bool:
        """Whether the server has been silent for too long, although the client is still trying to reach it."""
        return self._lost_at is not None or self._polled_at - self._received_at > _WARN_AFTER

    @property
    def idle(self) -> bool:
        return self._hello.idle

    def take_control(self) -> None:
        self._hello, self._pinged_at = replace(self._hello, idle=False), -inf

    def dress(self, look: Look | None) -> None:
        if look and look != self._hello.look:
            self._hello = replace(self._hello, look=look)
            self.send(Dress(look))

    def send(self, message: Request) -> None:
        self._transport.send(messages.encode(message), not isinstance(message, messages.Unreliable))

    def leave(self) -> None:
        self.send(Leave())
        self._transport.close()

    def poll(self) -> Iterator[Reply]:
        """Yield the messages that have arrived. Call this every frame until it yields a Disconnect."""
        now = self.clock()
        suspended, self._polled_at = now - self._polled_at > 1, now  # A hidden page is not polled.
        self._received_at = now if suspended else self._received_at
        closed = self._transport.closed  # Check this before receiving, so that no final message is missed.
        if self._state and self._shown_for != (self.hidden, language()):
            yield self._show(self._state)
        for data in self._transport.receive():
            message = self._read(data)
            self._received_at, self._lost_at = now, None
            if isinstance(message, Pong) and not suspended:
                self._round_trips.append(min(max(now - self._created_at - message.stamp / 1000, 0), _MAX_ROUND_TRIP))
                self.round_trip = median_low(self._round_trips)
            elif isinstance(message, RoomState):
                self._room, own, message = message.code, message.own, self._show(message)
                self._hello = replace(self._hello, token=message.token, name=own.name, watch=not own.plays)
            elif isinstance(message, MatchResult):
                message = shown_result(message, self.hidden)
            yield message
            if isinstance(message, Disconnect):
                self._transport.close()
                return
        if closed or now - self._received_at > _TIMEOUT:
            yield from self._reconnect(now)
        elif now - self._pinged_at > (_PING_INTERVAL if self._round_trips else _PING_INTERVAL / 4):
            self._pinged_at = now
            self.send(Ping(round(1000 * (now - self._created_at)), self.ping, self.idle))

    def _show(self, state: RoomState) -> RoomState:
        self._state, self._shown_for, self.view = (
            state,
            (self.hidden.copy(), language()),
            shown_state(state, self.hidden),
        )
        return self.view

    def _read(self, data: bytes) -> Reply:
        """Check a message's size, its fields and the rate. The room may be run by another player's page."""
        if len(data) > messages.MAX_BYTES:
            return Disconnect(Problem.of(Code.REPLY_TOO_LARGE, limit=messages.MAX_BYTES >> 10))
        try:
            message = messages.decode(data, messages.REPLIES)
        except ProblemError as error:
            return Disconnect(error.problem)
        in_rate = self._bucket.spend(_START_COST if isinstance(message, MatchStart) else 1)
        return message if in_rate else Disconnect(Problem(Code.TOO_MANY_REPLIES))

    def _open(self) -> None:
        self._transport = self._connect(self._room)
        self._opened_at = self._received_at = self.clock()
        self.send(self._hello)

    def _reconnect(self, now: float) -> Iterator[Disconnect]:
        self._lost_at = self._lost_at or self._received_at
        self._transport.close()
        if now - self._lost_at > (SEAT_TIMEOUT if self.view else _CONNECT_TIMEOUT):
            yield Disconnect(Problem(Code.CONNECTION_LOST if self.view else Code.UNREACHABLE))
        elif now - self._opened_at > _RETRY_INTERVAL:
            self._open()


def format_ping(milliseconds: int) -> str:
    return _("{milliseconds} ms").format(milliseconds=milliseconds or "…")
