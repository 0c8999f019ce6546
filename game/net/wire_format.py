"""Binary encoding of commands, events and states. A command is whole numbers, so it cannot be infinite or NaN."""

import zlib
from collections.abc import Iterable, Iterator
from math import isfinite
from struct import Struct
from typing import Final

from game.content.ball_kinds import BALL_KINDS
from game.net.state_bounds import MAX_DISTANCE, MAX_SPEED, shortened
from game.physics.trig import wrapped
from game.sim.command import Command, Style
from game.sim.events import Cause, Event, EventKind, Miss, is_possible_event
from game.vector import Vec3

COMMAND: Final = Struct("<bbHhB")
_EVENT = Struct("<Bbb6e4B")
_RAW_DEFLATE, _MAX_STATE = -10, 8192  # a 1 kB window with no header, and bytes
_YAW_SCALE: Final = 65536 / 360
_STYLES: Final = (*Style, *[Style.STRAIGHT] * (8 - len(Style)))  # padded so that any 3-bit value is valid


def deflate_state(state: bytes) -> bytes:
    """This saves a quarter of a snapshot, since many fields are 0 most of the time."""
    deflater = zlib.compressobj(
        1, wbits=_RAW_DEFLATE, memLevel=4
    )  # Its default tables take longer to clear than to use.
    return deflater.compress(state) + deflater.flush()


def inflate_state(data: bytes) -> bytes:
    try:
        return zlib.decompressobj(_RAW_DEFLATE).decompress(data, _MAX_STATE)
    except zlib.error as error:
        raise ValueError(error) from None


def pack_command(command: Command) -> bytes:
    (x, z), yaw, pitch, jump, charge, throw, style, catch, dodge = command
    flags = jump | charge << 1 | throw << 2 | catch << 3 | dodge << 4 | style << 5
    scale = 127 / max(abs(x), abs(z), 1.0)  # A longer move keeps its direction.
    return COMMAND.pack(round(x * scale), round(z * scale), round(yaw * _YAW_SCALE) % 65536, round(pitch * 100), flags)


def unpack_commands(data: bytes) -> list[Command]:
    whole = data[: len(data) - len(data) % COMMAND.size]
    return [_dequantize(x, z, yaw, pitch, flags) for x, z, yaw, pitch, flags in COMMAND.iter_unpack(whole)]


def _dequantize(x: int, z: int, yaw: int, pitch: int, flags: int) -> Command:
    jump, charge, throw, catch, dodge = [flags >> bit & 1 == 1 for bit in range(5)]
    move, style = (x / 127, z / 127), _STYLES[flags >> 5]
    return Command(move, wrapped(yaw / _YAW_SCALE), pitch / 100, jump, charge, throw, style, catch, dodge)


def pack_events(events: Iterable[Event]) -> bytes:
    return b"".join(map(_pack_event, events))


def _pack_event(event: Event) -> bytes:
    vectors, cause = (*shortened(event.position, MAX_DISTANCE), *shortened(event.ball_velocity, MAX_SPEED)), event.cause
    details = cause.style | cause.low << 3, cause.ball_kind, cause.miss, cause.ticks_early
    return _EVENT.pack(event.kind, event.who, event.other, *vectors, *details)


def count_events(data: bytes) -> int:
    return len(data) // _EVENT.size


def unpack_events(data: bytes, seats: int, teams: int, skip: int = 0) -> Iterator[Event]:
    """Leave out any event that a match of this many seats and teams cannot have. No rule depends on one."""
    for kind, who, other, *vectors, style, ball, miss, early in _EVENT.iter_unpack(data[skip * _EVENT.size :]):
        cause = Cause(Style(style & 7), ball, style > 7, Miss(miss), early)
        event = Event(EventKind(kind), who, other, Vec3(*vectors[:3]), Vec3(*vectors[3:]), cause)
        if is_possible_event(event, seats, teams) and isfinite(sum(vectors)) and ball < len(BALL_KINDS):
            yield event
