"""Packs and unpacks a host's custom level, and enforces stricter limits so that it cannot slow other rooms."""

import zlib
from math import hypot

import msgspec

from game.content.level import FORMAT, Level
from game.errors import UserError
from game.sim.arena import Arena
from game.sim.match.court_layout import MAX_MATCH_BALLS, balls_in_play

MAX_PACKED, MAX_UNPACKED = 128 * 1024, 512 * 1024


def pack_for_room(level: Level) -> bytes:
    """Compress a level, without the dummies and scripted players, which take no part in a match."""
    level = msgspec.structs.replace(level, dummy=(), player=())
    balls = balls_in_play(level.ball, MAX_MATCH_BALLS, Arena(level).layout.center.z)
    level = msgspec.structs.replace(level, ball=tuple(balls))
    _check(level)
    packed = zlib.compress(msgspec.msgpack.encode(level))
    if len(packed) > MAX_PACKED:
        raise UserError(f"This level packs to {len(packed) >> 10} kB, and a room takes at most {MAX_PACKED >> 10}")
    return packed


def unpack_for_room(packed: bytes) -> Level:
    try:
        level = msgspec.msgpack.decode(zlib.decompressobj().decompress(packed[:MAX_PACKED], MAX_UNPACKED), type=Level)
    except (zlib.error, ValueError, msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"The level cannot be read: {error!s:.200}") from None
    if level.format != FORMAT or (level.terrain and level.terrain.image is not None):
        raise UserError(f"A room's level is in format {FORMAT}, and names no image")
    _check(level)
    return level


def _check(level: Level) -> None:
    terrain, boxes = level.terrain, level.box
    rows = terrain.heights if terrain and terrain.heights else ((0.0, 0.0),) * 2
    size = terrain.size if terrain else (0.0, 0.0)
    positions = [*level.starts(), *(box.center for box in boxes), *([level.court.center] if level.court else [])]
    sides = [*size, *(max(box.size) for box in boxes), *(level.court.size if level.court else ())]
    limits = (
        ("boxes", len(boxes), 150),
        ("moving boxes", sum(any(box.spin + box.travel) for box in boxes), 16),
        ("balls, dummies and players", len(level.ball + level.dummy + level.player), MAX_MATCH_BALLS),
        ("heights along a side", max(len(rows), len(rows[0])), 129),
        ("heights to a metre", max((len(rows[0]) - 1) / size[0], (len(rows) - 1) / size[1]) if terrain else 0, 4),
        ("hills", len(terrain.hill) if terrain else 0, 30),
        ("metres along a side", max(sides), 130),
        ("metres from the middle", max((abs(axis) for position in positions for axis in position), default=0), 200),
        ("metres of travel", max((hypot(*box.travel) for box in boxes), default=0), 100),
        ("degrees a second of spin", max((hypot(*box.spin) for box in boxes), default=0), 360),
        ("m/s of travel", max((2 * hypot(*box.travel) / (box.period or 1) for box in boxes), default=0), 20),
        ("m/s of walking or jumping", max(level.physics.walk_speed, level.physics.jump_speed), 15),
    )
    for what, found, limit in limits:
        if found > limit:
            raise UserError(f"A room's level may have at most {limit} {what}, and this one has {found:.4g}")
