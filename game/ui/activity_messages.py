"""What an activity tells the application, which takes these messages after each frame."""

from typing import Literal

from msgspec import Struct


class Sound(Struct, frozen=True):
    name: str
    gain: float  # from 0 to 1
    pan: float = 0.0  # from -1 at the left to 1 at the right


class Notice(Struct, frozen=True):
    text: str


class ResultRow(Struct, frozen=True):
    name: str
    team: int
    color: str  # the team's, for the name
    own: bool
    stats: tuple[int, ...]  # one for each of the columns


class Results(Struct, frozen=True):
    headline: str
    score: tuple[int, ...]  # empty in a free-for-all, whose scores are a column
    columns: tuple[str, ...]
    lines: tuple[ResultRow, ...]
    winner: int = 0  # a team
    stars: tuple[tuple[str, bool], ...] = ()  # each goal of a ladder match, and whether it was met
    notes: tuple[str, ...] = ()  # new records and hats
    next_rival: str = ""
    awards: tuple[str, ...] = ()
    replay: str = ""  # its key in the store, if it has one


class Started(Struct, frozen=True):
    """A match has started in the player's room."""


class Left(Struct, frozen=True):
    text: str  # why the player is no longer in a room


class EditorRequest(Struct, frozen=True):
    """A button of the editor's whose work is the application's."""

    what: Literal["leave", "open", "heights", "save", "share"]


ActivityMessage = Sound | Notice | Results | Started | Left | EditorRequest
