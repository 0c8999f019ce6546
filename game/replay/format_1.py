"""Migrates a replay of format 1 to format 2. Nothing else knows format 1, and nothing that is here may change.

Format 1 has one table of 16-bit numbers, whose columns are in a fixed order and are stored as second differences.
Positions are from an origin, and each seat has one name for the whole match.
"""

from collections.abc import Iterator
from typing import Annotated

import msgspec
import numpy as np
from msgspec import Meta, Struct

from game.content.cast import Look
from game.replay.column_coding import Numbers, encode_column
from game.replay.document import (
    MAX_EVENTS,
    Balls,
    Document,
    Frame,
    Index,
    Length,
    Name,
    OptionalIndex,
    StoredEvent,
    StoredSeat,
    StoredStint,
    Stride,
    damaged,
)
from game.replay.stored_frames import check_size

_HEADER = "tick_low", "tick_high", "phase", "clock", "winner"
_PLAYER = "x", "y", "z", "yaw", "pitch", "flags", "ball", "charge", "hearts"
_BALL = "x", "y", "z", "color", "status", "thrower", "fuse"
_AXES = "x", "y", "z"
_SMOOTH = "tick", "yaw", "pitch", *_AXES
_OUT = 1  # among a player's flags
_LONGEST_OUT = 240  # ticks. A seat that is out for longer than this, and never in, is empty.
_STYLES = "", "curve_left", "curve_right", "lob", "pass"
_TIE_BREAKS = "lead", "hits", "catches", "coin"
_SUBJECTS = {
    **dict.fromkeys(("ball_back", "count", "go", "sudden_death"), "match"),
    **dict.fromkeys(("stall_warning", "stall", "tie_break", "round_won", "match_won"), "team"),
}  # Every other event is of a seat.

_Short = Annotated[int, Meta(ge=-32_768, le=32_767)]
_Coordinate = Annotated[float, Meta(ge=-1e5, le=1e5)]


class _Player(Struct, array_like=True):
    name: Name
    team: Index
    look: Look


class _Event(Struct, array_like=True, gc=False):
    delay: Frame
    kind: Name
    who: OptionalIndex
    other: OptionalIndex
    position: tuple[_Short, _Short, _Short]  # decimetres from the origin
    velocity: tuple[_Short, _Short, _Short] = (0, 0, 0)
    style: Annotated[int, Meta(ge=0, lt=len(_STYLES))] = 0
    ball: Name = ""
    low: bool = False


class _Document(Struct):
    level: str
    mode: Name
    origin: tuple[_Coordinate, _Coordinate, _Coordinate]
    players: Annotated[list[_Player], Meta(min_length=2, max_length=12)]
    balls: Balls
    seat: Index
    length: Length
    stride: Stride
    frames: memoryview
    events: Annotated[list[_Event], Meta(max_length=MAX_EVENTS)]


def migrate(body: bytes) -> Document:
    """`body` is the file's MessagePack."""
    old = msgspec.msgpack.decode(body, type=_Document)
    columns, frames, is_empty = [], bytearray(), [False] * len(old.players)
    for name, numbers in _columns(old):
        column, data = encode_column(name, numbers, name.partition(".")[2] in _SMOOTH)
        columns.append(column)
        frames += data
        if name == "player.flags" and old.length > _LONGEST_OUT:
            is_empty = [bool(flags.all()) for flags in (numbers & _OUT).T]
    seats = [
        StoredSeat(player.team, [StoredStint(0, None if empty else (player.name, player.look))])
        for player, empty in zip(old.players, is_empty, strict=True)
    ]
    return Document(
        level=memoryview(old.level.encode(errors="replace")),
        mode=old.mode,
        seats=seats,
        balls=old.balls,
        seat=old.seat,
        length=old.length,
        stride=old.stride,
        columns=columns,
        frames=memoryview(frames),
        events=[_event(each, old.origin) for each in old.events],
    )


def _columns(old: _Document) -> Iterator[tuple[str, Numbers]]:
    first_player = len(_HEADER) + max(player.team for player in old.players) + 1
    first_ball = first_player + len(_PLAYER) * len(old.players)
    width, count = first_ball + len(_BALL) * len(old.balls), len(range(0, old.length, old.stride))
    check_size(old.length, width)
    if len(old.frames) != 2 * width * count:
        raise damaged()
    low, high = np.frombuffer(old.frames, np.uint8).reshape(2, width, count)
    origin = {axis: round(100 * metres) for axis, metres in zip(_AXES, old.origin, strict=True)}

    def read(start: int, stop: int, step: int = 1) -> Numbers:
        zigzag = high[start:stop:step].astype(np.uint16) << 8 | low[start:stop:step]
        changes = ((zigzag >> 1) ^ -(zigzag & 1)).view(np.int16)
        return changes.cumsum(axis=1, dtype=np.int16).cumsum(axis=1, dtype=np.int16).T.astype(np.int32)

    header = {name: read(index, index + 1) for index, name in enumerate(_HEADER)}
    yield "match.tick", (header.pop("tick_low") & 0x7FFF) | (header.pop("tick_high") & 0x7FFF) << 15
    yield from ((f"match.{name}", numbers) for name, numbers in header.items())
    yield "team.score", read(len(_HEADER), first_player)
    for owner, names, start, stop in ("player", _PLAYER, first_player, first_ball), ("ball", _BALL, first_ball, width):
        for index, name in enumerate(names):
            yield f"{owner}.{name}", read(start + index, stop, len(names)) + origin.get(name, 0)


def _event(old: _Event, origin: tuple[float, float, float]) -> StoredEvent:
    x, y, z = (offset + round(10 * metres) for offset, metres in zip(old.position, origin, strict=True))
    event = StoredEvent(old.delay, old.kind, _SUBJECTS.get(old.kind, "seat"), old.who, old.other, (x, y, z))
    event.velocity, event.style, event.ball, event.low = old.velocity, _STYLES[old.style], old.ball, old.low
    if old.kind == "tie_break":
        event.other, event.reason = -1, _TIE_BREAKS[old.other % len(_TIE_BREAKS)]
    return event
