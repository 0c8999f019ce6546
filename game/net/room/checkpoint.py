"""What a room tells its guests, so that one of them can open it again if the host's page goes.

It has all that the room holds but for three things. Connections are made again, and people send their models again.
Custom levels are large and seldom change, so they travel by themselves.
"""

from typing import Annotated

import msgspec
from msgspec import Meta, Struct

from game.content.arenas import ARENAS
from game.content.cast import Look
from game.match_setup import Setup
from game.net.messages import MAX_MEMBERS, MAX_RECORDS, Count, Label, MatchId, MatchResult, Name, Seat, Team
from game.net.room.levels import Levels, unbundle
from game.net.room.lobby import Lobby
from game.net.room.matches import Matches
from game.net.room.member import Counter, Digest, Member
from game.net.room.roster import MAX_BANNED, MAX_FORMER_MEMBERS, FormerMember, Roster
from game.net.room.saved_play import SavedPlay
from game.net.room.schedule import REMATCH_DELAY, Schedule
from game.problems import Code, ProblemError


class SavedMember(Struct, frozen=True, array_like=True):
    number: Counter
    name: Name
    plays: bool
    team: Team
    seat: Seat | None
    lost_seat: bool
    ready: bool
    vote: Label
    wins: Counter
    chosen_look: Look | None
    token_digest: Digest
    device_digest: Digest

    def __post_init__(self) -> None:
        if self.vote and self.vote not in ARENAS:
            raise ValueError("a vote is for no arena")

    @classmethod
    def of(cls, member: Member) -> "SavedMember":
        return cls(*(getattr(member, name) for name in cls.__struct_fields__))

    def restored(self) -> Member:
        return Member(**msgspec.structs.asdict(self))


class SavedMatch(Struct, frozen=True, array_like=True):
    match_id: MatchId
    setup: Setup
    level: Label  # its key
    seed: Count
    names: Annotated[dict[Count, Name], Meta(max_length=MAX_RECORDS)]
    play: SavedPlay | None  # None before its first tick

    def __post_init__(self) -> None:
        if self.play and not self.play.accounts.people.keys() <= self.names.keys():
            raise ValueError("a player has no name")


class Checkpoint(Struct, frozen=True, array_like=True):
    setup: Setup
    members: Annotated[list[SavedMember], Meta(max_length=MAX_MEMBERS)]
    former: Annotated[list[FormerMember], Meta(max_length=MAX_FORMER_MEMBERS)]
    banned: Annotated[list[Digest], Meta(max_length=MAX_BANNED)]
    last_number: Counter
    matches: Counter
    models_allowed: bool
    level: Label  # the key of the one that is chosen
    ticks_to_rematch: Annotated[int, Meta(ge=0, le=REMATCH_DELAY)] | None
    result: MatchResult | None
    match: SavedMatch | None  # None once it has its result

    def __post_init__(self) -> None:
        numbers = [each.number for each in self.members] + [each.number for each in self.former]
        if len(set(numbers)) < len(numbers) or max(numbers, default=0) > self.last_number:
            raise ValueError("two people would have one number")
        if self.match:
            teams = {each.seat: each.team for each in self.members if each.seat is not None}
            shared = len(teams) < sum(each.seat is not None for each in self.members)
            if shared or any(seat // self.match.setup.size != team for seat, team in teams.items()):
                raise ValueError("someone cannot have their seat")


def save_room(roster: Roster, matches: Matches, lobby: Lobby, schedule: Schedule) -> Checkpoint:
    saved_match = None
    if (match := matches.current) and matches.in_play:
        start = match.start
        saved_match = SavedMatch(
            start.match_id,
            start.setup,
            level=match.level.key,
            seed=start.seed,
            names=match.names.copy(),
            play=match.play,
        )
    return Checkpoint(
        setup=lobby.setup,
        members=[SavedMember.of(each) for each in roster.members],
        former=roster.former.copy(),
        banned=roster.banned.copy(),
        last_number=roster.last_number,
        matches=matches.finished,
        models_allowed=lobby.models_allowed,
        level=matches.levels.chosen.key,
        ticks_to_rematch=schedule.ticks_to_rematch,
        result=matches.result,
        match=saved_match,
    )


def restore_room(
    saved: Checkpoint, bundle: bytes, roster: Roster, matches: Matches, lobby: Lobby, schedule: Schedule
) -> None:
    """`bundle` has the custom levels. Raise ProblemError if it and the checkpoint do not make a room."""
    roster.members, roster.former = [each.restored() for each in saved.members], saved.former.copy()
    roster.banned, roster.last_number = saved.banned.copy(), saved.last_number
    lobby.setup, lobby.models_allowed = saved.setup, saved.models_allowed
    matches.finished, matches.result = saved.matches, saved.result
    schedule.ticks_to_rematch = saved.ticks_to_rematch
    if match := saved.match:
        _choose(matches.levels, bundle, match.level)
        matches.resume(match.match_id, match.setup, match.seed, match.play).names |= match.names
    _choose(matches.levels, bundle, saved.level)
    lobby.assign_seats()


def _choose(levels: Levels, bundle: bytes, key: str) -> None:
    if key != levels.chosen.key:
        levels.choose(unbundle(bundle, key))


def decode_checkpoint(data: bytes) -> Checkpoint:
    try:
        return msgspec.msgpack.decode(data, type=Checkpoint)
    except (ValueError, RecursionError) as error:
        raise ProblemError(Code.DAMAGED_CHECKPOINT) from error
