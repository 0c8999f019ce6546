"""Sends each of Trystero's notes over a relay, or through a page that both ends have already met.

Only a newcomer and the host meet over a relay, so a newcomer costs the relays a few events in a room of any size.
"""

from collections.abc import Collection, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

import msgspec
from msgspec.structs import replace

from game.net.signalling import commands as do
from game.net.signalling import events as on
from game.net.signalling.notes import MAX_NOTES, Bundle, Note
from game.net.signalling.relay_pool import RelayPool

# All times are in seconds.
_GATHER = 0.2  # for which notes wait at least, so that an offer and its ICE candidates travel as one
_REPEAT = 2.5  # within which the same note is not sent again. Trystero repeats an offer after 2 s.
_STALL = 1.0  # A longer gap between steps counts as this long, so that a busy page does not blame the relays.
_MAX_TEXT = 12 * 1024  # characters in a bundle's notes. Relays limit an event's size.
_MAX_ROUTES = 200


class _Route(NamedTuple):
    """With neither a peer nor a relay, it is any relay."""

    peer: str | None = None
    relay: str | None = None


class Router:
    def __init__(self, relay_urls: list[str], now: float) -> None:
        self.is_listening = self.is_hosting = False  # The election sets these.
        self._relay_urls = relay_urls
        self._pool = RelayPool([], "", Random())  # The relays' order is not known until Trystero is ready.
        self._call = Note("", "", "")  # from this page's topic to the room's
        self._routes: dict[str, _Route] = {}  # by a page's topic, where it was last heard
        self._gathering: dict[_Route, tuple[float, list[Note]]] = {}  # each with the time at which it is due
        self._posted_at: dict[tuple[_Route, Note], float] = {}
        self._stepped_at, self._now = now, 0.0
        self._commands: list[do.Command] = []

    @property
    def has_relay(self) -> bool:
        return self._pool.is_usable(self._now)

    def call(self, through: str | None) -> None:
        self._post(self._call, _Route(peer=through))

    def handle(self, event: on.Event) -> None:
        match event:
            case on.Announced():
                if not self._call.text:
                    self._pool = RelayPool(self._relay_urls, event.room_topic, Random(event.own_topic))
                self._call = Note(event.own_topic, event.room_topic, event.text)
            case on.Signalled():
                if route := self._routes.get(event.topic):
                    self._post(Note(self._call.sender, event.topic, event.text), route, _GATHER)
            case _:
                self._pool.handle(event, self._now)
                if isinstance(event, on.RelayCarried):
                    self._read_event(event)

    def receive(self, bundle: Bundle, sender: str, peers: Collection[str]) -> None:
        """Take a peer's notes. Those that it wrote itself, and that are for others among `peers`, are passed on."""
        for note in bundle.notes:
            self._accept(note, _Route(peer=sender))
            if note.forwarded:
                continue
            is_call, next_peer = note.to == self._call.to, self._routes.get(note.to, _Route()).peer
            for peer in peers:
                if peer != sender and (is_call or peer == next_peer):
                    self._post(replace(note, forwarded=True), _Route(peer=peer))

    def step(self, now: float) -> list[do.Command]:
        """Call this after each of the other methods, and a few times a second."""
        self._now += min(now - self._stepped_at, _STALL)
        self._stepped_at = now
        self._posted_at = {key: at for key, at in self._posted_at.items() if self._now < at + _REPEAT}
        for route, (due, notes) in list(self._gathering.items()):
            if self._now >= due:
                del self._gathering[route]
                self._send(notes, route)
        commands, self._commands = self._commands, []
        return commands + self._pool.step(self.is_listening, self._now)

    def _read_event(self, event: on.RelayCarried) -> None:
        with suppress(ValueError, RecursionError):  # Anyone can write to a relay.
            bundle = msgspec.json.decode(event.content, type=Bundle)
            if bundle.hosting or self.is_hosting:
                for note in bundle.notes:
                    self._accept(note, _Route(relay=event.url))

    def _accept(self, note: Note, route: _Route) -> None:
        is_for_this_page = note.to in (self._call.sender, self._call.to)
        if note.sender == self._call.sender or not (is_for_this_page or route.peer):
            return
        self._routes.pop(note.sender, None)
        self._routes[note.sender] = route
        if len(self._routes) > _MAX_ROUTES:
            del self._routes[next(iter(self._routes))]
        if is_for_this_page:
            self._commands.append(do.Deliver(note.to, note.text))

    def _post(self, note: Note, route: _Route, wait: float = 0.0) -> None:
        if (route, note) not in self._posted_at:
            self._posted_at[route, note] = self._now
            self._gathering.setdefault(route, (self._now + wait, []))[1].append(note)

    def _send(self, notes: list[Note], route: _Route) -> None:
        for part in _split(notes):
            bundle = Bundle(part, self.is_hosting)
            if route.peer:
                self._commands.append(do.SendNotes(route.peer, bundle))
            else:
                self._pool.publish(msgspec.json.encode(bundle).decode(), route.relay, self._now)


def _split(notes: list[Note]) -> Iterator[tuple[Note, ...]]:
    part: list[Note] = []
    for note in notes:
        if part and (len(part) == MAX_NOTES or sum(len(each.text) for each in [*part, note]) > _MAX_TEXT):
            yield tuple(part)
            part = []
        part.append(note)
    yield tuple(part)
