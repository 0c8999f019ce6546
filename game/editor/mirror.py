"""Mirrors one half of a level onto the other, across the centre line."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from msgspec.structs import replace

from game.content.level import THINGS, Level
from game.content.things.thing import Thing
from game.content.values import Point, point
from game.editor import sculpt
from game.errors import UserError
from game.translation import _
from game.vector import Vec3

_ON_THE_LINE = 0.05  # metres


def mirrored_half(level: Level, line: float, team: str) -> Level:
    """Replace the other team's half with a mirror image of this team's. The centre line is at z = `line`."""
    side = 1 if team == "blue" else -1
    changes: dict[str, object] = {}
    for key, kind in THINGS.items():
        if kind.can_mirror:
            changes[key] = things = _mirrored(getattr(level, key), line, side)
            if len(things) > kind.limit:
                message = _("The mirror image does not fit: a level may have at most {limit:,} of [[{key}]]")
                raise UserError(message.format(limit=kind.limit, key=key))
    if level.terrain and (level.terrain.heights or level.terrain.hill):
        ground = sculpt.sculptable(level.terrain)
        heights = ground.height_at(*np.meshgrid(ground.xs, line + side * abs(ground.zs - line)))
        changes["terrain"] = sculpt.with_heights(level.terrain, heights)
    return replace(level, **changes)


def _mirrored(things: Sequence[Thing], line: float, side: int) -> tuple[Thing, ...]:
    on_line, pairs = list[Thing](), list[Thing]()
    for thing in things:
        depth = (thing.origin.z - line) * side
        if depth > _ON_THE_LINE:
            pairs += thing, thing.mirrored().moved(thing.origin.with_component(2, 2 * line - thing.origin.z))
        elif depth >= -_ON_THE_LINE:
            on_line.append(thing)
    # Something still and solid that lies aslant on the line is joined by its image, so both sides see the same.
    shapes = {_corners(thing) for thing in on_line}
    images = [thing.mirrored() for thing in on_line if not any(box.moves for box in thing.boxes())]
    on_line += [image for image in images if _corners(image) not in shapes]
    # A match takes the first few balls, so each pair stays together, after the first of those on the line.
    return (*on_line[:1], *pairs, *on_line[1:])


def _corners(thing: Thing) -> frozenset[Point]:
    return frozenset(
        point(center + rotation * half.scaled(Vec3(*signs)))
        for center, half, rotation in (box.outline() for box in thing.boxes())
        for signs in product((-1, 1), repeat=3)
    )
