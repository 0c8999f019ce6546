"""Someone in a room, connected or not."""

from dataclasses import dataclass, field
from secrets import token_urlsafe
from typing import Protocol

from game.net.messages import Reply, Team


class Line(Protocol):
    """The way to a client. Posting never waits."""

    def post(self, message: Reply) -> None: ...


@dataclass(eq=False)
class Member:
    number: int
    name: str
    team: Team
    line: Line | None
    heard: int  # the room's tick when it last said anything
    seat: int | None = None
    ping: int = 0
    idle: bool = False
    token: str = field(default_factory=lambda: token_urlsafe(24))

    def post(self, message: Reply) -> None:
        if self.line:
            self.line.post(message)


def plain_name(name: str, number: int) -> str:
    """On one line, with nothing that cannot be seen."""
    return " ".join("".join(letter for letter in name if letter.isprintable()).split()) or f"Player {number}"
