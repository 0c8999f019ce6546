"""Sets copied things down on the ground of another place, or of another level."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.content.things.thing import Thing
from game.vector import UP, Vec3

_TOUCHING = 0.05  # metres

HeightUnder = Callable[[Vec3], float]


class Copy(NamedTuple):
    thing: Thing
    clearance: float  # of its base, above the ground where it was copied


def copies_of(group: Sequence[Thing], height_under: HeightUnder) -> list[Copy]:
    """A solid thing may be sunk into the ground on purpose. Nothing else stays under it."""
    clearances = [_base(thing) - height_under(thing.origin) for thing in group]
    return [Copy(thing, gap if thing.boxes() else max(gap, 0.0)) for thing, gap in zip(group, clearances)]


def landed(copies: Sequence[Copy], offset: Vec3, height_under: HeightUnder) -> list[Thing]:
    """Move the copies sideways, and then up or down so that each is as far above the ground as it was.

    Those that touch, such as a stack or a flight of steps, move as one, and stop when the first meets the ground.
    """
    things = [thing.moved(thing.origin + offset.horizontal()) for thing, _ in copies]
    for cluster in _clusters(things):
        gap = max(min(copies[index].clearance for index in cluster), 0.0)
        rise = max(
            height_under(things[index].origin) + min(copies[index].clearance, gap) - _base(things[index])
            for index in cluster
        )
        for index in cluster:
            things[index] = things[index].moved(things[index].origin + UP * rise)
    return things


def _base(thing: Thing) -> float:
    return thing.origin.y - thing.origin_height


def _clusters(things: Sequence[Thing]) -> Iterator[list[int]]:
    """Yield the indices of each set of things that are joined by touching, as their bounding boxes tell."""
    boxes = [thing.outline() for thing in things]
    centers = np.array([center.as_tuple() for center, _, _ in boxes])
    extents = np.array(
        [(abs(axes.x) * half.x + abs(axes.y) * half.y + abs(axes.z) * half.z).as_tuple() for _, half, axes in boxes]
    )
    is_left = np.ones(len(things), bool)
    while is_left.any():
        cluster = [int(is_left.argmax())]
        is_left[cluster] = False
        for index in cluster:  # The list grows as neighbours are found.
            touches = is_left & (abs(centers - centers[index]) <= extents + extents[index] + _TOUCHING).all(axis=1)
            cluster += touches.nonzero()[0].tolist()
            is_left &= ~touches
        yield cluster
