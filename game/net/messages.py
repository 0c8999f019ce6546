"""The messages between client and server. Each is encoded as the protocol's version followed by MessagePack."""

from typing import Annotated, Literal, TypeVar

import msgspec
from msgspec import Meta, Struct

from game.content.cast import Look
from game.match_setup import Setup
from game.net.player_name import MAX_NAME
from game.net.version import VERSION_BYTES, derive_version
from game.paths import ROOT
from game.problems import Code, Problem, ProblemError
from game.sim.match.match import MAX_TEAM_SIZE, Stats
from game.translation import N_

VERSION = derive_version(ROOT)
MAX_BYTES = 160 * 1024
MAX_MEMBERS = 20
MAX_TALLY, MAX_RECORDS = 6, 1000  # lines in the tally of wins, and in a match's result
MAX_MODEL, MAX_MODEL_PART = 512 * 1024, 16 * 1024  # bytes of a shared model, and of one message's part of it
CALLS = N_("Pass!"), N_("Nice!"), N_("Sorry!"), N_("Look out!")
QUICK, NEW = "quick", "new"  # A client may request these instead of a room code.
SEAT_TIMEOUT = 30  # seconds for which a disconnected player's seat is reserved

Name = Annotated[str, Meta(max_length=MAX_NAME)]
Secret = Annotated[str, Meta(max_length=64)]
Count = Annotated[int, Meta(ge=0, lt=2**31)]
Team = Literal[0, 1] | None  # None means spectating. In a free-for-all it is only the side that a player starts on.
Seat = Annotated[int, Meta(ge=0, lt=2 * MAX_TEAM_SIZE)]
Label = Annotated[str, Meta(max_length=MAX_NAME + 12)]  # a name, perhaps with a suffix
MatchId = Annotated[str, Meta(pattern="^[0-9a-f]{16}$", max_length=16)]
Text = Annotated[str, Meta(max_length=2000)]
Milliseconds = Annotated[int, Meta(ge=0, le=9999)]
Points = Annotated[int, Meta(ge=-(2**31), lt=2**31)]
Score = Annotated[tuple[Points, ...], Meta(min_length=2, max_length=2 * MAX_TEAM_SIZE)]
StatsRow = Annotated[tuple[Count, ...], Meta(min_length=len(Stats._fields), max_length=len(Stats._fields))]
CallIndex = Annotated[int, Meta(ge=0, lt=len(CALLS))]
ModelBytes = Annotated[int, Meta(ge=0, le=MAX_MODEL)]
ModelData = Annotated[bytes, Meta(max_length=MAX_MODEL_PART)]


class _Message(Struct, frozen=True, array_like=True, forbid_unknown_fields=True):
    pass


class Hello(_Message, frozen=True, tag=0):
    name: Name
    token: Secret = ""  # the reconnection token from an earlier RoomState
    watch: bool = False
    idle: bool = False  # The player has not taken control yet, so a bot keeps playing the seat.
    device: Secret = ""  # Shared by all tabs of one browser, so that it can reconnect without a token.
    look: Look | None = None  # With none, the room picks a character.


class Commands(_Message, frozen=True, tag=1):
    """The newest commands. Each is sent several times over, in case a message is lost."""

    serial: Count
    first: Count  # the tick of the first command
    commands: Annotated[bytes, Meta(max_length=512)]


class Ping(_Message, frozen=True, tag=2):
    stamp: Count
    last: Milliseconds  # the round-trip time, or 0 if it is unknown
    idle: bool = False


class Rename(_Message, frozen=True, tag=3):
    name: Name


class Dress(_Message, frozen=True, tag=18):
    look: Look


class ChooseTeam(_Message, frozen=True, tag=4):
    team: Team


class Leave(_Message, frozen=True, tag=5):
    pass


class SetReady(_Message, frozen=True, tag=10):
    ready: bool


class PlayAgain(_Message, frozen=True, tag=11):
    pass


class Vote(_Message, frozen=True, tag=12):
    arena: Label


class Call(_Message, frozen=True, tag=13):
    call: CallIndex


class UploadModel(_Message, frozen=True, tag=14):
    """The next part of the sender's model. A size of 0 takes the model off."""

    size: ModelBytes
    offset: ModelBytes
    data: ModelData


class FetchModel(_Message, frozen=True, tag=15):
    number: Count  # whose
    offset: ModelBytes


class Configure(_Message, frozen=True, tag=6):
    setup: Setup


class UseLevel(_Message, frozen=True, tag=7):
    packed: bytes  # Empty selects the built-in arena that the set-up names.


class Start(_Message, frozen=True, tag=8):
    pass


class Remove(_Message, frozen=True, tag=9):
    number: Count


class Shuffle(_Message, frozen=True, tag=16):
    pass


class AllowModels(_Message, frozen=True, tag=17):
    allowed: bool


class Person(_Message, frozen=True):
    number: Count
    name: Label
    team: Team
    seat: Seat | None
    ping: Milliseconds
    away: bool
    plays: bool  # False for a spectator. A player who has no team is waiting for a seat.
    lost_seat: bool  # The seat was given to someone else while this player was away.
    ready: bool
    vote: Label  # an arena, or empty
    wins: Count
    model: Secret  # the digest of the model that they wear, or empty


class TallyLine(Struct, frozen=True):
    name: Label
    wins: Count
    number: Count


class RoomState(_Message, frozen=True, tag=20):
    code: Annotated[str, Meta(pattern="^[A-Z0-9]{1,40}$")]
    public: bool
    setup: Setup
    level: Text | None  # the name of the host's custom level
    playing: bool
    people: Annotated[tuple[Person, ...], Meta(max_length=MAX_MEMBERS)]
    host: Count
    you: Count
    token: Secret
    names: Annotated[tuple[Label, ...], Meta(max_length=2 * MAX_TEAM_SIZE)]  # for each seat in the match
    namesakes: Annotated[tuple[Seat, ...], Meta(max_length=2 * MAX_TEAM_SIZE)]  # bots who have a person's name
    next_match: Count | None  # seconds until the next match starts by itself
    site: Text  # the server's LAN address, sent only to a client on the server's machine
    matches: Count  # how many have been played to their end
    models_allowed: bool
    looks: Annotated[tuple[Look, ...], Meta(max_length=2 * MAX_TEAM_SIZE)]  # for each seat in the match
    tally: Annotated[tuple[TallyLine, ...], Meta(max_length=MAX_TALLY)]  # the most wins first, even of those who left

    def __post_init__(self) -> None:
        if not {self.you, self.host} <= {each.number for each in self.people}:
            raise ValueError("the player or the host is not among the people")

    @property
    def own(self) -> Person:
        return next(each for each in self.people if each.number == self.you)


class MatchStart(_Message, frozen=True, tag=21):
    serial: Count  # marks this run of the match's snapshots and commands. A takeover begins another run.
    match_id: MatchId  # unique across rooms, and the same after a takeover, a reconnection or a reload
    setup: Setup
    level: bytes
    seed: Count  # the bots' random seed


class Snapshot(_Message, frozen=True, tag=22):
    """The state of a match after one tick."""

    serial: Count
    tick: Annotated[int, Meta(ge=0, lt=2**30)]
    state: bytes  # the match, packed for "others" and deflated
    events: Annotated[bytes, Meta(max_length=8192)]  # the newest, with some that were sent before, in case of loss
    stats: list[StatsRow]  # one row for each seat, or empty in most snapshots
    first_event: Count = 0  # how many of the match's events came before `events`
    seat: Seat | None = None
    own: bytes = b""  # the seat's player, packed for its "owner"
    behind: Annotated[int, Meta(ge=0, le=60)] = 0  # ticks for which the server still awaits this seat's commands


class Pong(_Message, frozen=True, tag=23):
    stamp: Count


class RequestRefused(_Message, frozen=True, tag=24):
    problem: Problem


class Record(Struct, frozen=True):
    """The statistics of one person or bot over a match, across all the seats that they played."""

    name: Label
    team: Seat  # A free-for-all has as many teams as seats.
    number: Count | None  # the person's member id, or None for a bot
    stats: StatsRow
    score: Points  # their team's, or in a free-for-all their own
    won: bool  # They had a winning seat when the match ended.


class MatchResult(_Message, frozen=True, tag=26):
    match_id: MatchId
    winner: Seat
    score: Score
    records: Annotated[tuple[Record, ...], Meta(max_length=MAX_RECORDS)]


class Disconnect(_Message, frozen=True, tag=25):
    """The server has ended the connection, and the client should not reconnect."""

    problem: Problem


class CallsMade(_Message, frozen=True, tag=27):
    calls: Annotated[list[tuple[Count, CallIndex]], Meta(max_length=MAX_MEMBERS)]  # each with its member id


class ModelPart(_Message, frozen=True, tag=28):
    number: Count
    size: ModelBytes
    offset: ModelBytes
    data: ModelData


HostRequest = Configure | UseLevel | Start | Remove | Shuffle | AllowModels  # Only the room's host may make these.
LobbyRequest = Rename | Dress | ChooseTeam | Leave | SetReady | PlayAgain | Vote | HostRequest
Request = Hello | Commands | Ping | Call | UploadModel | FetchModel | LobbyRequest
Reply = RoomState | MatchStart | Snapshot | Pong | RequestRefused | MatchResult | Disconnect | CallsMade | ModelPart
Unreliable = Commands | Ping | Snapshot | Pong  # A transport may lose or reorder these.

_HEADER = VERSION.to_bytes(VERSION_BYTES)
_ENCODER = msgspec.msgpack.Encoder()
REQUESTS: msgspec.msgpack.Decoder[Request] = msgspec.msgpack.Decoder(Request)
REPLIES: msgspec.msgpack.Decoder[Reply] = msgspec.msgpack.Decoder(Reply)
_Decoded = TypeVar("_Decoded")


def encode(message: Request | Reply) -> bytes:
    return _HEADER + _ENCODER.encode(message)


def decode(data: bytes, decoder: msgspec.msgpack.Decoder[_Decoded]) -> _Decoded:
    if not data.startswith(_HEADER):
        raise ProblemError(Code.OTHER_VERSION)
    try:
        return decoder.decode(data[VERSION_BYTES:])
    except (ValueError, msgspec.DecodeError, RecursionError) as error:
        raise ProblemError(Problem.of(Code.UNREADABLE, detail=error)) from None


def kind_of(data: bytes) -> bytes:
    """Return the prefix that identifies an encoded message's class: its version, field count and tag."""
    return data[: VERSION_BYTES + 2]
