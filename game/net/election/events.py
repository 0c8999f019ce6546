"""What a page reports to its election. Each one's tag is its class's name."""

from msgspec import Struct

from game.net.election.messages import Handover, Message


class _Event(Struct, frozen=True, tag=True):
    pass


class Tick(_Event, frozen=True):
    """Comes a few times a second, unless the page is suspended."""

    has_relay: bool = False
    heard_link: bool = False  # whether the link to the host has carried anything since the last tick
    hidden: bool = False
    playing: bool = False  # whether the room is in a match


class Introduced(_Event, frozen=True):
    """Another page has answered, and a connection to it is being tried."""


class Unreachable(_Event, frozen=True):
    """An introduction has not led to a connection."""

    peer: str


class Joined(_Event, frozen=True):
    peer: str


class Parted(_Event, frozen=True):
    peer: str


class Received(_Event, frozen=True):
    peer: str
    message: Message | None  # None if it could not be read


class LinkOpened(_Event, frozen=True):
    pass


class LinkClosed(_Event, frozen=True):
    pass


class RoomOpened(_Event, frozen=True):
    """This page's own room has loaded."""


class RoomChanged(_Event, frozen=True):
    handover: Handover


Event = (
    Tick | Introduced | Unreachable | Joined | Parted | Received | LinkOpened | LinkClosed | RoomOpened | RoomChanged
)
