"""What the pages in a room with no server tell one another."""

from typing import Annotated

from msgspec import Meta, Struct

from game.net.messages import MAX_MEMBERS, Count

MAX_HISTORY = 8  # reigns

PeerId = Annotated[str, Meta(max_length=64)]


class Reign(Struct, frozen=True):
    """One page's time as the host."""

    term: Count  # how many hosts came before it
    host: PeerId
    seconds: Count


class Status(Struct, frozen=True, tag="status", omit_defaults=True):
    """Each page sends this to all the others, every second and whenever it changes."""

    version: Annotated[str, Meta(max_length=64)]
    host: PeerId | None = None  # the page that it follows, or itself
    generation: Count = 0  # how many times its room had been opened again from nothing
    term: Count = 0
    place: Count | None = None  # in the line of succession, or None if it has no copy of the room
    counts: bool = False  # whether it counts towards the size of its side
    stream: Count = 0  # the data channel on which a guest asks its host for a link, or 0
    # Only a host sets the rest.
    history: Annotated[tuple[Reign, ...], Meta(max_length=MAX_HISTORY)] = ()  # Its own reign is the last.
    is_open: bool = False  # whether its room has loaded
    away: bool = False  # It may be about to be suspended, as a phone's page is while its owner sends the invite.


class Handover(Struct, frozen=True, tag="handover"):
    """What a host gives its guests, so that one of them can go on with the room."""

    heirs: Annotated[tuple[PeerId, ...], Meta(max_length=MAX_MEMBERS)] = ()  # in the order in which they take over
    checkpoint: bytes = b""
    level: bytes | None = b""  # None if it is the same as in the last handover


Message = Status | Handover
