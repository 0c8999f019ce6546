"""What an election has its page do. Each one's tag is its class's name."""

from enum import Enum, auto

from msgspec import Struct

from game.net.election.messages import Handover, Message


class Situation(Enum):
    SEARCHING = auto()
    IN_ROOM = auto()
    HOST_AWAY = auto()
    NO_HOST = auto()
    NO_RELAY = auto()
    NO_PATH = auto()
    OTHER_VERSION = auto()


class _Command(Struct, frozen=True, tag=True):
    pass


class Send(_Command, frozen=True):
    peers: tuple[str, ...]
    message: Message


class HangUp(_Command, frozen=True):
    peer: str


class UseRelays(_Command, frozen=True):
    """Over the relays, two pages meet only if one of them is hosting."""

    listening: bool
    hosting: bool


class Call(_Command, frozen=True):
    """Ask to be introduced to the pages that a peer is connected to, or with None, to those on a relay."""

    through: str | None


class PrepareRoom(_Command, frozen=True):
    """Load a room's worker, so that taking over is quick."""


class OpenRoom(_Command, frozen=True):
    handover: Handover


class CloseRoom(_Command, frozen=True):
    pass


class OpenLink(_Command, frozen=True):
    """Replace the link over which this page's player reaches the room. The host may be this page."""

    host: str
    stream: int


class CloseLink(_Command, frozen=True):
    pass


class Admit(_Command, frozen=True):
    """Give this page's room the other end of a guest's link."""

    peer: str
    stream: int


class Dismiss(_Command, frozen=True):
    peer: str


class Remember(_Command, frozen=True):
    """Store this with the room's code. It is the `last_generation` of an election after a reload."""

    generation: int


class Show(_Command, frozen=True):
    situation: Situation


class ReportLoss(_Command, frozen=True):
    """Tell the player that their copy of the room has given way to another."""


Command = (
    Send
    | HangUp
    | UseRelays
    | Call
    | PrepareRoom
    | OpenRoom
    | CloseRoom
    | OpenLink
    | CloseLink
    | Admit
    | Dismiss
    | Remember
    | Show
    | ReportLoss
)
