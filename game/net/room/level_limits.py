"""Packs and unpacks a host's custom level, and enforces stricter limits so that it cannot slow other rooms."""

import zlib
from math import hypot

import msgspec

from game.content.level import FORMAT, THINGS, Box, Level
from game.content.things.ball import MAX_MATCH_BALLS
from game.errors import UserError
from game.sim.arena import Arena
from game.sim.match.court_layout import balls_in_play
from game.translation import _

MAX_PACKED, MAX_UNPACKED = 128 * 1024, 512 * 1024


def pack_for_room(level: Level) -> bytes:
    """Compress a level, without the things that take no part in a match."""
    level = msgspec.structs.replace(level, **{key: () for key, kind in THINGS.items() if not kind.room_limit})
    balls = balls_in_play(level.ball, MAX_MATCH_BALLS, Arena(level).layout.center.z)
    level = msgspec.structs.replace(level, ball=tuple(balls))
    _check(level)
    packed = zlib.compress(msgspec.msgpack.encode(level))
    if len(packed) > MAX_PACKED:
        sentence = _("This level packs to {found} kB, and a room takes at most {limit}")
        raise UserError(sentence.format(found=len(packed) >> 10, limit=MAX_PACKED >> 10))
    return packed


def unpack_for_room(packed: bytes) -> Level:
    try:
        level = msgspec.msgpack.decode(zlib.decompressobj().decompress(packed[:MAX_PACKED], MAX_UNPACKED), type=Level)
    except (zlib.error, ValueError, msgspec.DecodeError, RecursionError) as error:
        raise UserError(_("The level cannot be read: {detail}").format(detail=f"{error!s:.200}")) from None
    if level.format != FORMAT or (level.terrain and level.terrain.image is not None):
        raise UserError(_("A room's level is in format {format}, and names no image").format(format=FORMAT))
    _check(level)
    return level


def _check(level: Level) -> None:
    terrain, solids = level.terrain, level.solids()
    boxes = solids + level.trims()
    rows = terrain.heights if terrain and terrain.heights else ((0.0, 0.0),) * 2
    size = terrain.size if terrain else (0.0, 0.0)
    positions = [*level.starts(), *(box.center for box in boxes), *([level.court.center] if level.court else [])]
    positions += [pad.target for pad in level.pad]
    sides = [*size, *(max(box.size) for box in boxes), *(level.court.size if level.court else ())]
    density = max((len(rows[0]) - 1) / size[0], (len(rows) - 1) / size[1]) if terrain else 0
    reach = max((abs(axis) for position in positions for axis in position), default=0)
    speed = max((2 * hypot(*box.travel) / (box.period or 1) for box in boxes), default=0)
    limits = (
        (_("{count} boxes"), len(solids), Box.room_limit),
        (_("{count} moving boxes"), sum(box.moves for box in boxes), 16),
        *((f"{{count}} [[{key}]]", len(getattr(level, key)), kind.room_limit) for key, kind in THINGS.items()),
        (_("{count} heights along a side"), max(len(rows), len(rows[0])), 129),
        (_("{count} heights to a metre"), density, 4),
        (_("{count} hills"), len(terrain.hill) if terrain else 0, 30),
        (_("{count} metres along a side"), max(sides), 130),
        (_("{count} metres from the middle"), reach, 200),
        (_("{count} metres of travel"), max((hypot(*box.travel) for box in boxes), default=0), 100),
        (_("{count} degrees a second of spin"), max((hypot(*box.spin) for box in boxes), default=0), 360),
        (_("{count} m/s of travel"), speed, 20),
        (_("{count} m/s of walking or jumping"), max(level.physics.walk_speed, level.physics.jump_speed), 15),
    )
    for what, found, limit in limits:
        if found > limit:
            sentence = _("A room's level may have at most {limit}, and this one has {found}")
            raise UserError(sentence.format(limit=what.format(count=limit), found=f"{found:.4g}"))
