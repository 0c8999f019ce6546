"""What a room tells its guests, so that one of them can open it again if the host's page goes."""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.errors import UserError
from game.match_setup import Setup
from game.net.messages import MAX_MEMBERS, Count, MatchId, Name, Progress, Team
from game.net.room.member import Member
from game.sim.modes import MODES

MAX_BANNED = 200
Digest = Annotated[bytes, Meta(max_length=32)]


class SavedMember(Struct, frozen=True, array_like=True):
    number: Annotated[int, Meta(ge=0, lt=2**30)]
    name: Name
    plays: bool
    team: Team
    wins: Annotated[int, Meta(ge=0, lt=2**30)]
    token_digest: Digest
    device_digest: Digest

    @classmethod
    def of(cls, member: Member) -> "SavedMember":
        return cls(*(getattr(member, name) for name in cls.__struct_fields__))

    def restored(self) -> Member:
        return Member(**msgspec.structs.asdict(self))


class SavedMatch(Struct, frozen=True, array_like=True):
    match_id: MatchId
    setup: Setup
    seed: Count
    progress: Progress

    def __post_init__(self) -> None:
        mode, size, score = MODES[self.setup.mode], self.setup.size, self.progress.score
        if len(score) != mode.team_count(size) or max(score) >= mode.goal(size):
            raise ValueError("the match cannot have that score")


class Checkpoint(Struct, frozen=True, array_like=True):
    """The custom level is not part of it, because that is large and seldom changes."""

    setup: Setup
    members: Annotated[list[SavedMember], Meta(max_length=MAX_MEMBERS)]
    banned: Annotated[list[Digest], Meta(max_length=MAX_BANNED)]
    matches: Annotated[int, Meta(ge=0, lt=2**30)]
    models_allowed: bool
    match: SavedMatch | None

    def __post_init__(self) -> None:
        if len({each.number for each in self.members}) < len(self.members):
            raise ValueError("two members have one number")


def decode_checkpoint(data: bytes) -> Checkpoint:
    try:
        return msgspec.msgpack.decode(data, type=Checkpoint)
    except (ValueError, RecursionError) as error:
        raise UserError(f"The room's last state could not be read: {error!s:.200}") from None
