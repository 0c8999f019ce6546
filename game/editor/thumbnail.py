"""Draws a small picture of a level, for the gallery."""

from typing import Any

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.content.level import Level
from game.editor.viewport import Viewport
from game.physics.trig import facing
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.sim.level_geometry import bounds_of
from game.vector import Vec3, length

_YAW, _PITCH, _FIELD_OF_VIEW = 55.0, -36.0, 70.0  # degrees
_MIN_RADIUS, _MAX_RADIUS = 8.0, 100.0  # metres of the level that are in view
_MAX_SAMPLES = 65  # of the ground, along each side. More would cost seconds, and would not show.


def thumbnail(level: Level, width: int, height: int) -> NDArray[Any]:
    """Return rows of RGBA pixels. The view takes in all that has been placed, or else the whole ground."""
    points = [thing.origin for thing in level.things()]
    if court := level.court:
        points += [
            Vec3(court.center[0], 0, court.center[1]) + Vec3(court.size[0], 0, court.size[1]) * side
            for side in (-0.5, 0.5)
        ]
    elif terrain := level.terrain:
        points += [Vec3(terrain.size[0], 0, terrain.size[1]) * side for side in (-0.35, 0.35)]
    low, high = bounds_of(points)
    distance = 1.9 * min(max(length(high - low) / 2, _MIN_RADIUS), _MAX_RADIUS)
    camera = Camera((low + high) / 2 - facing(_YAW, _PITCH) * distance, _YAW, _PITCH, width, height, _FIELD_OF_VIEW)
    Viewport(_coarsened(level)).draw(canvas := Canvas(width, height), camera, None, 0.0, None)
    return canvas.pixels


def _coarsened(level: Level) -> Level:
    if not level.terrain or not (heights := level.terrain.heights):
        return level
    rows, columns = (
        np.linspace(0, count - 1, min(count, _MAX_SAMPLES)).round().astype(int).tolist()
        for count in (len(heights), len(heights[0]))
    )
    sampled = tuple(tuple(heights[row][column] for column in columns) for row in rows)
    return replace(level, terrain=replace(level.terrain, heights=sampled))
