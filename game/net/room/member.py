"""A member of a room, who may be disconnected."""

from dataclasses import dataclass, field
from hashlib import sha256
from secrets import token_urlsafe
from typing import Annotated, Protocol

from msgspec import Meta

from game.content.cast import NAMES, Look
from game.net.messages import SEAT_TIMEOUT, Disconnect, Hello, Person, Reply, Team
from game.net.room.model_upload import StoredUpload
from game.physics.units import TICK_RATE
from game.problems import Code, Problem

AWAY_TICKS, RESERVED_TICKS = TICK_RATE, SEAT_TIMEOUT * TICK_RATE  # ticks of silence

Digest = Annotated[bytes, Meta(max_length=32)]
Counter = Annotated[int, Meta(ge=0, lt=2**30)]  # a number in a checkpoint, which can go on growing and still be sent


class Connection(Protocol):
    """The server's end of a connection to a client. `post` never blocks."""

    def post(self, message: Reply) -> None: ...


def digest(secret: str) -> bytes:
    """A room compares and hands on only these, so that a checkpoint lets nobody take another's seat."""
    return sha256(secret.encode()).digest()[:12] if secret else b""


@dataclass(eq=False)
class Member:
    number: int
    name: str
    device_digest: bytes
    plays: bool  # False for a spectator
    connection: Connection | None = None
    silent_ticks: int = 0  # ticks since the member's last message
    team: Team = None
    lost_seat: bool = False
    site: str = ""  # the server's LAN address, if the member's own address for it works only locally
    seat: int | None = None
    ping: int = 0
    idle: bool = False
    token: str = ""  # A member who was restored from a checkpoint has none until they return.
    token_digest: bytes = b""
    ready: bool = False
    vote: str = ""  # an arena
    wins: int = 0
    called_at: int = -TICK_RATE  # the room's tick
    model: StoredUpload = field(default_factory=StoredUpload)
    chosen_look: Look | None = None

    @property
    def look(self) -> Look:
        return self.chosen_look or Look(NAMES[(self.number - 1) % len(NAMES)])

    def connect(self, hello: Hello, connection: Connection, site: str) -> None:
        self.post(Disconnect(Problem(Code.JOINED_ELSEWHERE)))
        if not self.token:
            self.token = hello.token if hello.token and digest(hello.token) == self.token_digest else token_urlsafe(24)
            self.token_digest = digest(self.token)
        self.connection, self.site, self.silent_ticks = connection, site, 0
        self.idle, self.chosen_look = hello.idle, hello.look

    @property
    def away(self) -> bool:
        return self.connection is None or self.silent_ticks > AWAY_TICKS

    @property
    def timed_out(self) -> bool:
        """Whether the member has been silent for so long that their seat and the role of host may pass to others."""
        return self.silent_ticks > RESERVED_TICKS

    def describe(self) -> Person:
        return Person(
            number=self.number,
            name=self.name,
            team=self.team,
            seat=self.seat,
            ping=self.ping,
            away=self.away,
            plays=self.plays,
            lost_seat=self.lost_seat,
            ready=self.ready,
            vote=self.vote,
            wins=self.wins,
            model=self.model.digest,
        )

    def post(self, message: Reply) -> None:
        if self.connection:
            self.connection.post(message)
