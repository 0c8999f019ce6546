"""The messages that the game sends to its host."""

from typing import Any, Literal

from msgspec import Struct


class _HostMessage(Struct, frozen=True, tag=str.lower):
    pass


class Sound(_HostMessage, frozen=True):
    name: str
    gain: float  # from 0 to 1
    pan: float = 0.0  # from -1 at the left to 1 at the right


class Notice(_HostMessage, frozen=True):
    text: str


class ResultRow(Struct, frozen=True):
    name: str
    team: int
    color: str  # the team's, for the name
    own: bool
    stats: tuple[int, ...]  # one for each of the columns


class Results(_HostMessage, frozen=True):
    headline: str
    score: tuple[int, ...]  # empty in a free-for-all, whose scores are a column
    columns: tuple[str, ...]
    lines: tuple[ResultRow, ...]
    winner: int = 0  # a team
    stars: tuple[tuple[str, bool], ...] = ()  # each goal of a ladder match, and whether it was met
    notes: tuple[str, ...] = ()  # new records and hats
    next_rival: str = ""
    awards: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        return f"{self.headline}  {' : '.join(map(str, self.score))}".strip()


class SaveProgress(_HostMessage, frozen=True):
    text: str


class SaveReplay(_HostMessage, frozen=True):
    title: str
    data: bytes


class ReplayMark(Struct, frozen=True):
    frame: int
    is_catch: bool  # or else an out
    text: str
    color: str


class ReplayOpened(_HostMessage, frozen=True):
    title: str
    length: int  # in frames, of which a second has 60
    marks: tuple[ReplayMark, ...]


class ReplayStatus(_HostMessage, frozen=True):
    frame: int
    playing: bool
    speed: float
    camera: str
    player: str  # the name of whoever the camera follows
    filming: bool  # whether it is playing a clip for the host to record
    clip: tuple[int, int]  # the first frame and the seat of what would be shared. Its link changes whenever they do.


class ClipLink(_HostMessage, frozen=True):
    code: str  # the link's fragment
    first: int  # This and the next are frames of the whole replay.
    end: int


class Teaching(_HostMessage, frozen=True):
    on: bool  # whether the first lesson is running, so that the host can offer to skip it


class Lobby(_HostMessage, frozen=True):
    room: dict[str, Any]  # the fields of a RoomState
    seat_status: str  # this and `remark` come from RoomStatus
    remark: str


class Started(_HostMessage, frozen=True):
    """A match has started in the player's room."""


class Left(_HostMessage, frozen=True):
    text: str  # why the player is no longer in a room


class Departed(_HostMessage, frozen=True):
    """Another activity has replaced the room."""


class Editing(_HostMessage, frozen=True):
    on: bool  # False during a playtest, which needs the mouse locked


class Autosave(_HostMessage, frozen=True):
    key: str  # identifies the autosave
    name: str
    text: str
    opened: bool = False  # just opened from a file or link, so an identical autosave can be reused
    from_link: bool = False  # whether it is as a friend sent it, and so not the player's own latest


class FileRequest(_HostMessage, frozen=True):
    """Asks the host to do something that the editor cannot do itself."""

    what: Literal["leave", "open", "heights", "save", "share"]
    name: str = ""  # the name of the file to save
    text: str = ""  # the file's contents, or the link's fragment


RoomMessage = Lobby | Started | Left | Departed
ReplayMessage = SaveReplay | ReplayOpened | ReplayStatus | ClipLink
EditorMessage = Editing | Autosave | FileRequest
HostMessage = Sound | Notice | Results | SaveProgress | Teaching | RoomMessage | ReplayMessage | EditorMessage
