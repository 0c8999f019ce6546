"""What can go wrong in a room, as codes. A room sends a code, and each player's game words it in their language."""

from collections import defaultdict
from collections.abc import Sequence
from enum import Enum
from typing import Annotated, Self

from msgspec import Meta, Struct

from game.errors import UserError, printable
from game.translation import N_, _

_MAX_FIELD, _MAX_CAUSES = 200, 3
_TERMS = "mode", "team"  # These fields hold words of the game's own, which are translated as well.


class Code(Enum):
    """Each is declared with its sentence. Its value is its place in this list."""

    sentence: str

    def __new__(cls, sentence: str) -> Self:
        code = object.__new__(cls)
        code._value_, code.sentence = len(cls.__members__), sentence
        return code

    # A message is at fault.
    OTHER_VERSION = N_("This game and the room are different versions: reload the page, or update the game")
    UNREADABLE = N_("A message could not be read: {detail}")
    NO_GREETING = N_("The first message must be a greeting")
    REQUEST_TOO_LARGE = N_("A message may be at most {limit} kB")
    TOO_MANY_REQUESTS = N_("Your game has sent too many messages")
    REPLY_TOO_LARGE = N_("The room sent a message of over {limit} kB")
    TOO_MANY_REPLIES = N_("The room sent too many messages")

    # A player cannot get in.
    UNREACHABLE = N_("The server cannot be reached")
    WRONG_ORIGIN = N_("This server does not take players from {origin}: it needs --origin")
    TOO_MANY_ATTEMPTS = N_("There have been too many attempts from your address: wait a minute")
    TOO_MANY_CONNECTIONS = N_("There are too many connections from your address")
    TOO_MANY_ROOMS = N_("Too many rooms have been opened from your address")
    SERVER_FULL = N_("The server is full. Try again later")
    SERVER_BUSY = N_("The server is too busy for another player. Try again in a minute")
    NO_SPACE = N_("The server has no space for another room. Try again in a few minutes")
    RESTARTING = N_("The server is restarting. Try again in a moment")
    NO_SUCH_ROOM = N_("There is no room {room}. It may have ended, or the code may be wrong")
    ROOM_ENDED = N_("Room {room} has ended: its server restarted, or everyone left. Make a new room")
    ROOM_FULL = N_(
        "The room is full: it holds {limit} people, watchers included. "
        "Try again when someone has left, or make a room of your own"
    )
    TOO_BUSY_TO_JOIN = N_(
        "Every seat in this room is taken, and the server is too busy for a watcher. Try again in a minute"
    )

    # A player is out of the room.
    LEFT = N_("You have left the room")
    REMOVED = N_("The host has removed you from the room")
    AWAY_TOO_LONG = N_("You were away for too long")
    JOINED_ELSEWHERE = N_("You have joined this room from somewhere else")
    CONNECTION_LOST = N_("The connection to the room was lost")
    ROOM_CLOSED = N_("The room was closed")
    ROOM_FAILED = N_("The room has stopped with an error")
    REQUEST_FAILED = N_("The room could not do that")
    LEVEL_TOO_COSTLY = N_("The room was closed, because its level is too much work for the server")
    LEVEL_FAILED = N_("The server could not run this level")
    DAMAGED_CHECKPOINT = N_("The room's last state could not be read")
    LEVEL_LOST = N_("The room's level did not arrive from its last host")

    # A request is refused.
    HOST_ONLY = N_("Only the host can do that")
    TEAM_FULL = N_("That team is full")
    STILL_OUT = N_("You can change sides once you are back in")
    SHUFFLE_IN_PLAY = N_("The teams can be shuffled between matches")
    PUBLIC_ROOM_LEVEL = N_("Only a private room can have a level of its own")
    PUBLIC_ROOM_MODELS = N_("Only a private room can show people's own models")
    TOO_BUSY_TO_START = N_("The server is too busy to start this match. Try again in a minute, or with smaller teams")
    ABOUT_TO_RESTART = N_("The server is about to restart, so no new match can begin")
    LEVEL_REFUSED = N_("The level cannot be read, or is past a room's limits")
    NO_MODE_PLAYABLE = N_("This level cannot be played: {causes}")
    MODE_UNPLAYABLE = N_("{mode} cannot be played in this level: {causes}")

    # The causes of those last two.
    NO_SPAWN = N_("the {team} team has no spawn")
    SPAWN_IN_WALL = N_("spawn {number} ({team}) is inside a wall")
    SPAWN_IN_AIR = N_("spawn {number} ({team}) has nothing to stand on")
    SPAWN_OUTSIDE_HALF = N_("spawn {number} ({team}) is outside its team's half of the court, which Classic needs")
    BALL_RADIUS = N_("ball {number} has a `radius` of {radius}, and a match takes {least} to {most}")
    NO_WALKING = N_("`walk_speed` is 0, so nobody can fetch a ball")


_Field = Annotated[str, Meta(max_length=_MAX_FIELD)]


class Problem(Struct, frozen=True, array_like=True):
    """A code, with what fills in its sentence. As a string it is that sentence, in the player's language."""

    code: Code
    fields: Annotated[dict[_Field, _Field], Meta(max_length=8)] = {}
    causes: Annotated[tuple["Problem", ...], Meta(max_length=_MAX_CAUSES)] = ()

    def __post_init__(self) -> None:
        if any(cause.causes for cause in self.causes):
            raise ValueError("a cause has causes")

    @classmethod
    def of(cls, code: Code, causes: Sequence["Problem"] = (), **fields: object) -> Self:
        texts = {key: printable(str(value)[:_MAX_FIELD]) for key, value in fields.items()}
        return cls(code, texts, tuple(causes[:_MAX_CAUSES]))

    def __str__(self) -> str:
        fields = {key: _(value) if key in _TERMS else value for key, value in self.fields.items()}
        fields["causes"] = "; ".join(map(str, self.causes))
        return _(self.code.sentence).format_map(defaultdict(str, fields))  # Another page may have left a field out.


class ProblemError(UserError):
    """An error that can be sent to a player over the network."""

    def __init__(self, problem: Problem | Code) -> None:
        self.problem = Problem(problem) if isinstance(problem, Code) else problem
        super().__init__(str(self.problem))
