"""What an activity tells the application, which takes these messages after each frame."""

from typing import Literal

from msgspec import Struct

from game.content.cast import Look


class Sound(Struct, frozen=True):
    name: str
    gain: float  # from 0 to 1
    pan: float = 0.0  # from -1 at the left to 1 at the right


class Vibration(Struct, frozen=True):
    milliseconds: int


class Notice(Struct, frozen=True):
    text: str


class ResultRow(Struct, frozen=True):
    name: str
    team: int
    color: str  # the team's, for the name
    own: bool
    stats: tuple[int, ...]  # one for each of the columns


class Earnings(Struct, frozen=True):
    """The player's experience."""

    before: int
    after: int


class Remark(Struct, frozen=True):
    """A rival's last word."""

    look: Look
    has_won: bool
    text: str


class Dare(Struct, frozen=True):
    """What a player sends to a friend, after a daily challenge."""

    line: str
    address: str  # what follows the site's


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
    tie_break: str = ""  # the headline, if that says what decided a tie
    earnings: Earnings | None = None
    remark: Remark | None = None
    drill: str = ""  # the rival whose drill is offered
    dare: Dare | None = None


class Started(Struct, frozen=True):
    """A match has started in the player's room."""


class Left(Struct, frozen=True):
    text: str  # why the player is no longer in a room


class EditorRequest(Struct, frozen=True):
    """A button of the editor's whose work is the application's."""

    what: Literal["leave", "open", "heights", "save", "share"]


ActivityMessage = Sound | Vibration | Notice | Results | Started | Left | EditorRequest
