"""Reduces a welded triangle soup to a budget, with meshoptimizer."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.models.codecs.meshoptimizer import Simplifier
from game.models.formats.raw_model import TriangleSoup
from game.models.mesh_cleanup import seams
from game.models.stored_model import Vertices

_NORMAL_WEIGHT, _UV_WEIGHT, _COLOR_WEIGHT = 0.5, 1.0, 1.0
_PIECE = 40_000  # vertices, at about 700 bytes each, that the simplifier is given at once if there are twice as many


def simplified(soup: TriangleSoup, budget: int) -> TriangleSoup:
    """Each way is tried only if the one before it falls short: keeping the seams, crossing them, and clustering."""
    if len(soup.triangles) <= budget:
        return soup
    simplifier = Simplifier()
    if len(soup.vertices) > 2 * _PIECE:
        soup = _thinned(soup, simplifier)
    vertices, positions, attributes = soup.vertices, soup.vertices["place"], _attributes(soup.vertices)
    for kept in (seams(soup), np.zeros(len(vertices), bool)):
        triangles = simplifier.simplify(soup.triangles, positions, attributes, kept, budget)
        if budget // 2 <= len(triangles) <= budget:  # Far fewer means that whole parts were dropped.
            break
    else:
        triangles = simplifier.simplify_sloppily(soup.triangles, positions, budget)
    return _with_triangles(soup, triangles if len(triangles) else soup.triangles[:budget])  # Or none has an area.


def _thinned(soup: TriangleSoup, simplifier: Simplifier) -> TriangleSoup:
    """Simplify a large soup part of the way, one slice at a time. Simplifying it whole takes too much memory."""
    positions, count = soup.vertices["place"], len(soup.vertices) // _PIECE + 1
    order = positions[soup.triangles[:, 0], np.ptp(positions, axis=0).argmax()].argsort()
    on_seam, kept = seams(soup), []
    for piece in np.array_split(order, count):
        used, corners = _renumbered(soup.triangles[piece])
        vertices, budget = soup.vertices[used], 2 * _PIECE // count
        fewer = simplifier.simplify(corners, vertices["place"], _attributes(vertices), on_seam[used], budget, True)
        kept.append(used[fewer])
    triangles = np.concatenate(kept)
    return _with_triangles(soup, triangles if len(triangles) else soup.triangles[:_PIECE])


def _attributes(vertices: Vertices) -> NDArray[Any]:
    uv = vertices["uv"] / max(np.ptp(vertices["uv"], axis=0).max(), 1)
    return np.hstack([vertices["normal"] * _NORMAL_WEIGHT, uv * _UV_WEIGHT, vertices["color"] * _COLOR_WEIGHT])


def _with_triangles(soup: TriangleSoup, triangles: NDArray[Any]) -> TriangleSoup:
    material_of = np.zeros(len(soup.vertices), np.int32)
    material_of[soup.triangles] = soup.material_ids[:, None]
    used, corners = _renumbered(triangles)
    return TriangleSoup(soup.vertices[used], corners, material_of[triangles[:, 0]])


def _renumbered(triangles: NDArray[Any]) -> tuple[NDArray[Any], NDArray[np.int32]]:
    """The vertices that are used, and the triangles as indices into those."""
    used, corners = np.unique(triangles.ravel(), return_inverse=True)
    return used, corners.reshape(-1, 3).astype(np.int32)
