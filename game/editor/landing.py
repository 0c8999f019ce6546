"""Sets copied entities down on the ground of another place, or of another level."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from game.content.level import Box
from game.editor.entities import Entity, base_offset, bounding_box, moved, position_of
from game.vector import UP, Vec3

_TOUCHING = 0.05  # metres

HeightUnder = Callable[[Vec3], float]


class Copy(NamedTuple):
    entity: Entity
    clearance: float  # of its base, above the ground where it was copied


def copies_of(group: Sequence[Entity], height_under: HeightUnder) -> list[Copy]:
    """A box may be sunk into the ground on purpose. Nothing else stays under it."""
    clearances = [_base(entity) - height_under(position_of(entity)) for entity in group]
    return [Copy(entity, gap if isinstance(entity, Box) else max(gap, 0.0)) for entity, gap in zip(group, clearances)]


def landed(copies: Sequence[Copy], offset: Vec3, height_under: HeightUnder) -> list[Entity]:
    """Move the copies sideways, and then up or down so that each is as far above the ground as it was.

    Those that touch, such as a stack or a flight of steps, move as one, and stop when the first meets the ground.
    """
    entities = [moved(entity, position_of(entity) + offset.horizontal()) for entity, _ in copies]
    for cluster in _clusters(entities):
        gap = max(min(copies[index].clearance for index in cluster), 0.0)
        rise = max(
            height_under(position_of(entities[index])) + min(copies[index].clearance, gap) - _base(entities[index])
            for index in cluster
        )
        for index in cluster:
            entities[index] = moved(entities[index], position_of(entities[index]) + UP * rise)
    return entities


def _base(entity: Entity) -> float:
    return position_of(entity).y - base_offset(entity)


def _clusters(entities: Sequence[Entity]) -> Iterator[list[int]]:
    """Yield the indices of each set of entities that are joined by touching, as their bounding boxes tell."""
    boxes = [bounding_box(entity) for entity in entities]
    centers = np.array([center.as_tuple() for center, _, _ in boxes])
    extents = np.array(
        [(abs(axes.x) * half.x + abs(axes.y) * half.y + abs(axes.z) * half.z).as_tuple() for _, half, axes in boxes]
    )
    is_left = np.ones(len(entities), bool)
    while is_left.any():
        cluster = [int(is_left.argmax())]
        is_left[cluster] = False
        for index in cluster:  # The list grows as neighbours are found.
            touches = is_left & (abs(centers - centers[index]) <= extents + extents[index] + _TOUCHING).all(axis=1)
            cluster += touches.nonzero()[0].tolist()
            is_left &= ~touches
        yield cluster
