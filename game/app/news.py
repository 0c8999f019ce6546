"""What the game tells its host, apart from the picture."""

from typing import Any

from msgspec import Struct


class _News(Struct, frozen=True, tag=str.lower):
    pass


class Sound(_News, frozen=True):
    name: str
    gain: float  # from 0 to 1
    pan: float = 0.0  # from -1 at the left to 1 at the right


class Notice(_News, frozen=True):
    words: str


class Line(Struct, frozen=True):
    name: str
    team: int
    own: bool
    figures: tuple[int, ...]  # one for each of the columns


class Results(_News, frozen=True):
    headline: str
    score: tuple[int, int]
    columns: tuple[str, ...]
    lines: tuple[Line, ...]


class Lobby(_News, frozen=True):
    room: dict[str, Any]  # the fields of a RoomView


class Started(_News, frozen=True):
    """A room's match has."""


class Left(_News, frozen=True):
    words: str  # why the player is no longer in a room


News = Sound | Notice | Results | Lobby | Started | Left
