"""What a page reports about Trystero and the relays. Each one's tag is its class's name."""

from msgspec import Struct


class _Event(Struct, frozen=True, tag=True):
    pass


class Announced(_Event, frozen=True):
    """Trystero is ready. `text` is its call to the other pages, and the topics are the addresses that it listens at."""

    room_topic: str
    own_topic: str
    text: str


class Signalled(_Event, frozen=True):
    """Trystero has an offer, an answer or an ICE candidate for another page."""

    topic: str
    text: str


class RelayOpened(_Event, frozen=True):
    url: str


class RelayClosed(_Event, frozen=True):
    url: str


class RelayRefused(_Event, frozen=True):
    url: str


class RelayCarried(_Event, frozen=True):
    """A relay has passed on one of the room's events, which may be this page's own."""

    url: str
    content: str


RelayEvent = RelayOpened | RelayClosed | RelayRefused | RelayCarried
Event = Announced | Signalled | RelayEvent
