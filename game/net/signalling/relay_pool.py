"""The relays that one room uses. Each room has the list in its own order, and its pages use the first few that work.

A page still listens to a relay that it has stopped sending to, because a page on another network may not have stopped.
"""

from collections import deque
from dataclasses import dataclass, field
from hashlib import sha256
from math import inf
from random import Random

from game.net.signalling import commands as do
from game.net.signalling import events as on

# All times are in seconds.
WIDTH = 4  # relays that a page keeps ready to send to
_SLOW = 2.0  # After this, the next relay is tried beside one that has not opened.
_OPEN_TIMEOUT, _ECHO_TIMEOUT = 10.0, 3.0
_RETRY, _RETRY_OFFLINE = 60.0, 2.0  # before a relay that has failed is tried again
_REST = 90.0  # for which a relay that has refused an event is sent none
# Some relays take no more than this from one address at once, and a room's people may all share an address.
_BURST, _BURST_TIME = 5, 180.0
_CALL_TIME = 20.0  # for which the next call goes elsewhere, in case the others cannot reach that relay
_STALE = 15.0  # after which an event that has had no relay to try is dropped


@dataclass(eq=False)
class _Relay:
    url: str
    has_socket: bool = False
    is_open: bool = False
    tried_at: float = -inf
    failed_at: float = -inf
    refused_at: float = -inf
    called_at: float = -inf
    carried_at: deque[float] = field(default_factory=lambda: deque(maxlen=_BURST))  # the room's events, from anyone

    def is_resting(self, now: float) -> bool:
        return now < self.refused_at + _REST

    def is_spent(self, now: float) -> bool:
        is_busy = len(self.carried_at) == _BURST and now < self.carried_at[0] + _BURST_TIME
        return is_busy or self.is_resting(now) or now < self.called_at + _CALL_TIME


@dataclass
class _Outgoing:
    content: str
    reply_to: str | None
    tried_at: float  # when it was queued, or last sent
    relay: _Relay | None = None  # the one that it has been sent to


class RelayPool:
    def __init__(self, urls: list[str], topic: str, random: Random) -> None:
        in_order = sorted(urls, key=lambda url: sha256(f"{topic} {url}".encode()).digest())
        self._relays = {url: _Relay(url) for url in in_order}
        self._topic, self._random = topic, random
        self._outbox: deque[_Outgoing] = deque()  # Only the first is on its way.
        self._commands: list[do.Command] = []

    def is_usable(self, now: float) -> bool:
        return bool(self._usable(now))

    def publish(self, content: str, reply_to: str | None, now: float) -> None:
        """`reply_to` is the relay on which the page that it is for was heard. Without one, it is a call."""
        self._outbox.append(_Outgoing(content, reply_to, now))

    def handle(self, event: on.RelayEvent, now: float) -> None:
        relay = self._relays[event.url]
        sent = self._outbox[0] if self._outbox and self._outbox[0].relay is relay else None
        match event:
            case on.RelayOpened() if relay.has_socket:
                self._on_opened(relay)
            case on.RelayClosed() if relay.has_socket:
                self._close(relay, failed_at=now)
            case on.RelayRefused() if sent:
                relay.refused_at, sent.relay = now, None
            case on.RelayCarried():
                relay.carried_at.append(now)
                if sent and sent.content == event.content:  # The proof that it was passed on is that it comes back.
                    self._outbox.popleft()
                    if not sent.reply_to:
                        relay.called_at = now

    def step(self, is_wanted: bool, now: float) -> list[do.Command]:
        if is_wanted:
            self._close_the_silent(now)
            if any(relay.is_open for relay in self._relays.values()):
                self._go_down_the_list(now)
            else:
                self._try_each_in_turn(now)
            self._send(now)
        else:
            self._outbox.clear()
            for relay in self._relays.values():
                self._close(relay)
        commands, self._commands = self._commands, []
        return commands

    def _usable(self, now: float) -> list[_Relay]:
        return [relay for relay in self._relays.values() if relay.is_open and not relay.is_resting(now)]

    def _on_opened(self, opened: _Relay) -> None:
        """If no other is open, this page's own network may be what failed, so the earlier tries are made again."""
        if not any(relay.is_open for relay in self._relays.values()):
            for relay in self._relays.values():
                if relay.tried_at < opened.tried_at:
                    self._close(relay)
        opened.is_open = True

    def _open(self, relay: _Relay, now: float) -> None:
        relay.has_socket, relay.tried_at = True, now
        self._commands.append(do.OpenRelay(relay.url, self._topic))

    def _close(self, relay: _Relay, failed_at: float = -inf) -> None:
        if relay.has_socket:
            self._commands.append(do.CloseRelay(relay.url))
        relay.has_socket, relay.is_open, relay.failed_at = False, False, failed_at
        if self._outbox and self._outbox[0].relay is relay:
            self._outbox[0].relay = None

    def _close_the_silent(self, now: float) -> None:
        for relay in self._relays.values():
            if relay.has_socket and not relay.is_open and now >= relay.tried_at + _OPEN_TIMEOUT:
                self._close(relay, failed_at=now)
        if self._outbox and (sent := self._outbox[0]).relay and now >= sent.tried_at + _ECHO_TIMEOUT:
            self._close(sent.relay, failed_at=now)

    def _go_down_the_list(self, now: float) -> None:
        """Open relays until enough are ready, or may soon be, and close the unused ones beyond those."""
        ready = expected = 0
        for relay in self._relays.values():
            if ready >= WIDTH and relay.has_socket and not relay.carried_at and not relay.is_resting(now):
                self._close(relay)
            elif ready + expected < WIDTH and not relay.has_socket and now >= relay.failed_at + _RETRY:
                self._open(relay, now)
            if relay.has_socket and not relay.is_spent(now):
                if relay.is_open:
                    ready += 1
                elif now < relay.tried_at + _SLOW:
                    expected += 1

    def _try_each_in_turn(self, now: float) -> None:
        """While none is open, failed relays are tried again soon, but not before the rest of the list."""
        relays = self._relays.values()
        expected = sum(relay.has_socket and now < relay.tried_at + _SLOW for relay in relays)
        idle = [relay for relay in relays if not relay.has_socket and now >= relay.failed_at + _RETRY_OFFLINE]
        for relay in sorted(idle, key=lambda relay: relay.failed_at)[: max(WIDTH - expected, 0)]:
            self._open(relay, now)

    def _send(self, now: float) -> None:
        while self._outbox and not self._outbox[0].relay and now >= self._outbox[0].tried_at + _STALE:
            self._outbox.popleft()
        if self._outbox and not (first := self._outbox[0]).relay and (usable := self._usable(now)):
            first.relay, first.tried_at = self._choose(usable, first.reply_to, now), now
            self._commands.append(do.Publish(first.relay.url, first.content))

    def _choose(self, usable: list[_Relay], reply_to: str | None, now: float) -> _Relay:
        """A call goes to any of the first relays, so that people who come together do not all use one."""
        if reply_to:
            return next((relay for relay in usable if relay.url == reply_to), usable[0])
        fresh = [relay for relay in usable if not relay.is_spent(now)]
        return self._random.choice((fresh or usable)[:WIDTH])
