"""A match at one moment, from which another host can go on: a snapshot, and all that only the referee knows."""

import struct
from enum import Enum
from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct

from game.net.client.state_checks import is_possible
from game.net.messages import Count, StatsRow
from game.net.room.scorebook import Accounts
from game.net.wire_format import deflate_state, inflate_state
from game.physics.character.controller import CharacterController
from game.physics.units import TICK_RATE
from game.problems import Code, ProblemError
from game.sim.match.match import Phase, Stats
from game.sim.match.referee import RefereedMatch
from game.state_schema import State
from game.vector import Vec3

RESUME_SHIELD = 3 * TICK_RATE  # ticks for which nobody can be hit, while the players come back and look round


class SavedPlay(Struct, frozen=True, array_like=True):
    state: bytes  # as in a snapshot
    mode: Annotated[bytes, Meta(max_length=8192)]  # every field of the mode, even those that clients are not sent
    stats: list[StatsRow]  # by seat, for a tie-break
    accounts: Accounts
    attacks: list[Count]  # by team, likewise


def save_play(match: RefereedMatch, accounts: Accounts) -> SavedPlay:
    mode = msgspec.msgpack.encode(_to_plain(match.mode))
    stats: list[StatsRow] = [tuple(each) for each in match.stats]
    return SavedPlay(deflate_state(match.pack("others")), mode, stats, accounts, match.attacks.copy())


def restore_play(match: RefereedMatch, saved: SavedPlay) -> None:
    """Bring a new match of the same set-up to where the saved one was. Raise ProblemError if that cannot be."""
    try:
        match.unpack(inflate_state(saved.state), "others")
        _from_plain(msgspec.msgpack.decode(saved.mode), match.mode)
        match.stats = [Stats(*row) for row in saved.stats]
        fits = is_possible(match) and 0 <= match.tick < 2**29 and saved.accounts.fit(len(match.players))
    except (struct.error, msgspec.DecodeError, ValueError, TypeError, IndexError, RecursionError):
        fits = False
    if not fits or len(saved.attacks) != match.team_count:
        raise ProblemError(Code.DAMAGED_CHECKPOINT)
    match.attacks, match.attacked_at = saved.attacks.copy(), [match.tick] * len(match.players)
    match.people = ()  # Bots play until they are back.
    for ball, live in match.live.items():
        match.thrown[ball] = live.throw_tick
    for player in match.players:  # A snapshot says too little of a player's motion, so each starts from rest.
        player.controller = CharacterController(player.controller.key, player.controller.feet)
        if match.phase == Phase.PLAY:
            player.shield = max(player.shield, RESUME_SHIELD)


def _to_plain(value: object) -> object:
    """Turn any value that a State can hold into numbers and lists. A list begins with the name of what it was."""
    if isinstance(value, State):
        return ["state", *(_to_plain(getattr(value, name)) for name in value.own_names())]
    if isinstance(value, Vec3):
        return ["vector", *value]
    if isinstance(value, dict):
        return ["dict", *map(_to_plain, value.items())]
    if isinstance(value, list | tuple):
        return ["list" if isinstance(value, list) else "tuple", *map(_to_plain, value)]
    return value


def _from_plain(plain: object, like: object = None) -> Any:  # noqa: ANN401
    """`like` is what a new State has in the same place. A State is filled in, and an enum gives its class."""
    match plain:
        case ["state", *values] if isinstance(like, State):
            for name, value in zip(like.own_names(), values, strict=True):
                setattr(like, name, _from_plain(value, getattr(like, name)))
            return like
        case ["vector", float(x), float(y), float(z)]:
            return Vec3(x, y, z)
        case ["dict", *items]:
            return dict(map(_from_plain, items))
        case ["list", *items] if isinstance(like, list) and len(like) == len(items):
            return list(map(_from_plain, items, like))
        case ["list", *items]:
            return list(map(_from_plain, items))
        case ["tuple", *items]:
            return tuple(map(_from_plain, items))
        case None | int() | float():
            return type(like)(plain) if isinstance(like, Enum) else plain
    raise ValueError("no state holds such a value")
