"""What signalling has its page do. Each one's tag is its class's name."""

from msgspec import Struct

from game.net.signalling.notes import Bundle


class _Command(Struct, frozen=True, tag=True):
    pass


class OpenRelay(_Command, frozen=True):
    url: str
    topic: str


class CloseRelay(_Command, frozen=True):
    url: str


class Publish(_Command, frozen=True):
    url: str
    content: str


class SendNotes(_Command, frozen=True):
    peer: str
    bundle: Bundle


class Deliver(_Command, frozen=True):
    """Give Trystero a note that is for this page."""

    topic: str
    text: str


Command = OpenRelay | CloseRelay | Publish | SendNotes | Deliver
