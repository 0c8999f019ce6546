"""What signalling sends, to a peer or as the content of a relay's event."""

from typing import Annotated

from msgspec import Meta, Struct

MAX_NOTES = 200

Topic = Annotated[str, Meta(max_length=128)]


class Note(Struct, frozen=True, omit_defaults=True):
    sender: Topic
    to: Topic  # a page's topic, or the room's for a call to everyone
    text: Annotated[str, Meta(max_length=32 * 1024)]  # Trystero's, which encrypts all but a call with the room's code
    forwarded: bool = False


class Bundle(Struct, frozen=True, tag="notes"):
    notes: Annotated[tuple[Note, ...], Meta(max_length=MAX_NOTES)]
    hosting: bool  # whether its sender is the host
