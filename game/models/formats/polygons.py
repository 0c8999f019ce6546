"""Triangulates polygons: convex ones as fans, all at once, and the others by ear clipping."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.array_math import batches, distinct, row_cross, row_dot
from game.physics.units import Indices
from game.translation import _

_MAX_EAR_TESTS = 3_000_000  # of a corner against an ear, over a whole model: about a second's work


def triangulate(points: NDArray[Any], sizes: Indices, warnings: list[str]) -> Indices:
    """`points` has every polygon's corners in turn. Return `size - 2` rows of three indices into it for each."""
    starts, counts = sizes.cumsum() - sizes, sizes - 2
    polygon, first_rows = np.arange(len(sizes)).repeat(counts), counts.cumsum() - counts
    second = np.arange(len(polygon)) + 2 * polygon + 1
    triangles = np.column_stack([starts[polygon], second, second + 1])
    areas = np.empty((len(triangles), 3), points.dtype)
    for batch, result in zip(batches(triangles), batches(areas)):
        a, b, c = (points[corner] for corner in batch.T)
        result[:] = row_cross(b - a, c - a)
    normals = np.add.reduceat(areas, first_rows)
    concave = distinct(
        polygon[row_dot(areas, normals[polygon]) < 0]
    )  # A fan that folds over does not fill its polygon.

    quads, others = concave[sizes[concave] == 4], concave[sizes[concave] > 4]
    for row, corners in enumerate(((1, 2, 3), (1, 3, 0))):  # A quad needs only its other diagonal.
        triangles[first_rows[quads] + row] = starts[quads, None] + corners
    tests_left = _MAX_EAR_TESTS
    for index, start, size in zip(others.tolist(), starts[others].tolist(), sizes[others].tolist(), strict=True):
        axis = int(abs(normals[index]).argmax())
        plane = [(axis + 1) % 3, (axis + 2) % 3][:: 1 if normals[index, axis] > 0 else -1]
        ears, tests_left = _clip_ears(points[start : start + size, plane].tolist(), tests_left - 100)
        if tests_left < 0:
            warnings.append(_("it has too many concave faces to fill them all correctly: export it triangulated"))
            break
        triangles[first_rows[index] : first_rows[index] + size - 2] = np.add(ears, start)
    return triangles


def _clip_ears(outline: list[list[float]], tests_left: int) -> tuple[list[tuple[int, int, int]], int]:
    """Triangulate a counter-clockwise outline. Also return the tests that are left, which is negative if it gave up."""

    def turn(a: int, b: int, c: int) -> float:
        (ax, ay), (bx, by), (cx, cy) = outline[a], outline[b], outline[c]
        return (bx - ax) * (cy - ay) - (by - ay) * (cx - ax)

    def is_ear(a: int, b: int, c: int) -> bool:
        own = outline[a], outline[b], outline[c]
        inside = (p for p in ring if turn(a, b, p) >= 0 and turn(b, c, p) >= 0 and turn(c, a, p) >= 0)
        return turn(a, b, c) > 0 and all(outline[p] in own for p in inside)

    ring, ears, at, misses = list(range(len(outline))), [], 0, 0
    while len(ring) > 2 and (tests_left := tests_left - len(ring)) >= 0:
        at %= len(ring)
        corners = ring[at - 1], ring[at], ring[(at + 1) % len(ring)]
        if misses >= len(ring) or is_ear(*corners):  # An outline that crosses itself may have no ear.
            ears.append(corners)
            del ring[at]
            misses = 0
        else:
            at, misses = at + 1, misses + 1
    return ears, tests_left
