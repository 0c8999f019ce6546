"""Welds a triangle soup, splits its normals at creases, and finds its closed parts."""

from itertools import chain
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.array_math import batches, equal_rows, row_cross, row_dot, row_lengths
from game.models.formats.raw_model import TriangleSoup
from game.physics.units import Floats, Indices

_CREASE = 0.6  # the cosine between a vertex's normal and its triangle's, below which the triangle is shaded flat
_MAX_VERTICES = 400_000  # With more, a file's normals are dropped, to save the simplifier's memory.
_MAX_OPENNESS = 3.0  # the most that a closed part's squared boundary length / area may be. A hemisphere has 6.3.


def welded(soup: TriangleSoup) -> TriangleSoup:
    """Merge equal vertices and compute any missing normals. Positions must lie within 1 of the origin."""
    vertices = soup.vertices
    attributes = (column * 1e5 for field in ("place", "uv", "color", "normal") for column in vertices[field].T)
    first, group = equal_rows(chain(attributes, [vertices["bones"][:, 0]], _materials(soup).T))
    if len(first) > _MAX_VERTICES and vertices["normal"].any():  # Flat shading triples a scan's vertices.
        vertices["normal"] = 0
        return welded(soup)
    same_point, point = _group(vertices["place"][first] * 1e5)
    vertices, triangles = vertices[first], group[soup.triangles]
    vertices["place"] = vertices["place"][same_point[point]]  # The simplifier joins only positions that are equal.
    missing = ~vertices["normal"].any(axis=1)
    if missing.any():
        sums = np.zeros((len(same_point), 3))
        for batch in batches(triangles):
            faces = _face_normals(vertices["place"], batch)
            sums += _sum_by(point[batch].ravel(), faces.repeat(3, axis=0), len(sums))
        normals = _unit(sums)[point[missing]]
        vertices["normal"][missing] = normals
    return TriangleSoup(vertices, triangles.astype(np.int32), soup.material_ids)


def seams(soup: TriangleSoup) -> NDArray[np.bool_]:
    """Return a mask of the vertices that share a position with one of another material, uv or colour."""
    vertices = soup.vertices
    _, point = _group(vertices["place"] * 1e5)
    first, _ = _group(point[:, None], vertices["uv"] * 1e4, vertices["color"] * 16, _materials(soup))
    return np.asarray(np.bincount(point[first])[point] > 1)


def creased(soup: TriangleSoup) -> TriangleSoup:
    """Split the normals at sharp edges, and drop unused vertices."""
    faces = _unit(_face_normals(soup.vertices["place"], soup.triangles)).repeat(3, axis=0)
    corners = soup.vertices[soup.triangles.ravel()]
    flat = (row_dot(corners["normal"], faces) < _CREASE) & faces.any(axis=1)
    corners["normal"][flat] = faces[flat]
    first, group = _group(soup.triangles.reshape(-1, 1), corners["normal"] * 8)
    return TriangleSoup(corners[first], group.reshape(-1, 3).astype(np.int32), soup.material_ids)


def enclosed(soup: TriangleSoup) -> NDArray[np.bool_]:
    """Return a mask of the triangles in outward-facing parts that are closed or nearly closed."""
    first, point = _group(soup.vertices["place"] * 1e5)
    points, triangles = soup.vertices["place"][first].astype(np.float64), point[soup.triangles]
    start, end = triangles.ravel(), np.roll(triangles, -1, axis=1).ravel()
    part = _components(start, end, len(points))
    faces, owner = _face_normals(points, triangles), part[triangles[:, 0]]
    # In a closed part that is wound one way throughout, every edge is walked once in each direction.
    _, edge = np.unique(_edge_keys(triangles, len(points)), return_inverse=True)
    unpaired = abs(np.bincount(edge, np.sign(end - start)))[edge] / np.bincount(edge)[edge]
    boundary = np.bincount(part[start], unpaired * row_lengths(points[end] - points[start]), len(points))
    area = np.bincount(owner, row_lengths(faces) / 2, len(points))
    volume = np.bincount(owner, row_dot(faces, points[triangles[:, 0]] - points[owner]), len(points))
    return np.asarray((boundary * boundary < _MAX_OPENNESS * area) & (volume > 0))[owner]


def _materials(soup: TriangleSoup) -> NDArray[np.int32]:
    """A column of each vertex's material."""
    material = np.zeros((len(soup.vertices), 1), np.int32)
    material[soup.triangles, 0] = soup.material_ids[:, None]
    return material


def _components(a: Indices, b: Indices, count: int) -> Indices:
    """Label each item with the lowest index in its connected component, given the edges (a, b)."""
    label = np.arange(count)
    while len(a):
        np.minimum.at(label, np.maximum(a, b), np.minimum(a, b))
        while ((higher := label[label]) != label).any():
            label = higher
        a, b = label[a], label[b]
        a, b = a[a != b], b[a != b]
    return label


def _group(*tables: NDArray[Any]) -> tuple[Indices, Indices]:
    return equal_rows(column for table in tables for column in table.T)


def _edge_keys(triangles: Indices, count: int) -> NDArray[np.int64]:
    a, b = triangles.ravel(), np.roll(triangles, -1, axis=1).ravel()
    return np.asarray(np.minimum(a, b).astype(np.int64) * count + np.maximum(a, b))


def _face_normals(points: NDArray[Any], triangles: Indices) -> Floats:
    """Return normals whose length is twice each triangle's area."""
    a, b, c = (points[corner].astype(np.float64) for corner in triangles.T)
    return row_cross(b - a, c - a)


def _sum_by(owners: Indices, rows: Floats, count: int) -> Floats:
    return np.stack([np.bincount(owners, column, count) for column in rows.T], axis=1).astype(np.float64)


def _unit(rows: Floats) -> Floats:
    units: Floats = rows / (np.sqrt(row_dot(rows, rows))[:, None] + 1e-300)
    return units
