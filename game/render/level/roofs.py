"""Finds a level's roofs. They let the light through and have lamps under them, so that a room is bright."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from game.content.level import Box, Point
from game.content.materials import MATERIALS
from game.content.values import point
from game.render.lighting import Grade, Lighting
from game.render.shadows import Floor
from game.sim.level_geometry import bounds_of, box_motion_of
from game.vector import Vec3, dot

_HEADROOM, _NARROWEST, _LAYER = 2.2, 4.5, 0.5  # metres. Slabs whose heights differ by under a layer are one roof.
_FILLED = 0.7  # the share of the rectangle round some slabs that they must cover, to be one roof
_INDOORS = 0.6  # the share of a level's starts that are under a roof, if it is a room
_LAMP_SPACING, _LAMP_SIZE, _MAX_LAMPS = 5.0, (1.8, 0.08, 0.7), 8  # metres, and lamps along a side


class _Slab(NamedTuple):
    box: Box
    low: Vec3
    high: Vec3

    @property
    def size(self) -> Vec3:
        return self.high - self.low


class Roofs:
    def __init__(self, boxes: Sequence[Box], floor: Floor) -> None:
        layers: dict[int, list[_Slab]] = {}
        for box in boxes:
            if slab := _slab_overhead(box, floor):
                layers.setdefault(round(box.center[1] / _LAYER), []).append(slab)
        self._slabs = [slab for layer in layers.values() for slab in _roof_among(layer)]
        self.boxes = {slab.box for slab in self._slabs}

    def cover(self, starts: Sequence[Point]) -> bool:
        """Whether most of some points are under a roof."""
        if not (starts and self._slabs):
            return False
        low, high = (np.array([getattr(slab, end).as_tuple() for slab in self._slabs]) for end in ("low", "high"))
        points = np.array(starts[:200])[:, None]
        is_under = (points < high).all(axis=2) & (points > low)[..., ::2].all(axis=2)
        return bool(np.mean(np.any(is_under, axis=1)) >= _INDOORS)

    def lamps(self) -> list[Box]:
        return [lamp for slab in self._slabs[: _MAX_LAMPS**2] for lamp in _lamps_under(slab.box)]


def indoor(lighting: Lighting) -> Lighting:
    """White light from lamps overhead, much of which comes back from the floor and the walls."""
    return replace(
        lighting,
        toward_sun=(-0.2, 0.96, 0.2),
        sunlight=(0.3, 0.29, 0.26),
        sky=(0.84, 0.84, 0.86),
        ground=(1.1, 1.07, 1.02),
        grade=Grade(),
    )


def _slab_overhead(box: Box, floor: Floor) -> _Slab | None:
    if box.moves or MATERIALS[box.material].is_see_through:
        return None
    motion = box_motion_of(box)
    extent = motion.extent()
    is_overhead = motion.center.y - extent.y >= floor.height_under(motion.center) + _HEADROOM
    is_flat = extent.y < min(extent.x, extent.z)
    return _Slab(box, motion.center - extent, motion.center + extent) if is_overhead and is_flat else None


def _roof_among(layer: list[_Slab]) -> list[_Slab]:
    """All of a layer's slabs if together they are a roof, and otherwise those that are one alone."""
    low, high = bounds_of([corner for slab in layer for corner in (slab.low, slab.high)])
    whole, covered = high - low, sum(slab.size.x * slab.size.z for slab in layer)
    if min(whole.x, whole.z) >= _NARROWEST and covered >= _FILLED * whole.x * whole.z:
        return [slab for slab in layer if len(layer) > 1 or sorted(slab.box.size)[1] >= _NARROWEST]
    return [slab for slab in layer if sorted(slab.box.size)[1] >= _NARROWEST]


def _lamps_under(box: Box) -> list[Box]:
    center, half, rotation = box.outline()
    if dot(rotation.y, Vec3(0, 1, 0)) < 0.5:
        return []
    columns, rows = (min(max(round(2 * side / _LAMP_SPACING), 1), _MAX_LAMPS) for side in (half.x, half.z))
    spots = [Vec3((2 * x + 1) / columns - 1, -1, (2 * z + 1) / rows - 1) for x in range(columns) for z in range(rows)]
    return [
        Box(
            point(center + rotation * spot.scaled(half)),
            _LAMP_SIZE,
            box.rotation,
            color="#fffdf0",
            material="glow",
            solid=False,
        )
        for spot in spots
        if min(half.x, half.z) > 1
    ]
