"""A triangle mesh with vertex colours, and the primitives that the game's models are built from."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import combinations, product
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from game.array_math import row_cross, row_lengths
from game.render.lighting import rgb
from game.render.rasteriser_binding import Singles, Triangles

BOX_CORNERS = list(product((-1, 1), repeat=3))
BOX_EDGES = [pair for pair in combinations(range(8), 2) if (pair[0] ^ pair[1]).bit_count() == 1]


@dataclass(frozen=True)
class Mesh:
    points: Singles  # x, y, z, 1
    normals: Singles
    attribs: Singles  # red, green, blue, 255, u, v
    triangles: Triangles  # anticlockwise from the front

    @classmethod
    def of(cls, points: ArrayLike, triangles: ArrayLike, color: str | ArrayLike, uv: ArrayLike = 0) -> Self:
        """Build a mesh with smooth normals. `color` is "#rrggbb", or red, green and blue for each point."""
        xyz, indices = np.asarray(points, np.float32).reshape(-1, 3), np.array(triangles, np.int32).reshape(-1, 3)
        return cls(homogeneous(xyz), _smooth_normals(xyz, indices), _attribs(len(xyz), color, uv), indices)

    def placed(self, offset: ArrayLike = (0, 0, 0), scale: ArrayLike = 1, axes: ArrayLike | None = None) -> Self:
        """Return a copy that is scaled, rotated so that x, y and z lie along the rows of `axes`, and translated.

        `offset` and `scale` may have a row for each point.
        """
        factors = np.asarray(scale, np.float64)
        points, normals = self.points[:, :3] * factors, self.normals / factors
        if axes is not None:
            basis = np.asarray(axes, np.float64)
            points, normals = points @ basis, normals @ basis
        return type(self)(homogeneous(points + np.asarray(offset)), unit(normals), self.attribs, self.triangles)

    def faceted(self) -> Self:
        """Return a flat-shaded copy, in which each triangle has one colour. Two that look alike stay a fan."""
        attribs = self.attribs[self.triangles]
        colors = attribs[:, :, :3].mean(axis=1).repeat(3, axis=0)
        uv = attribs[:, :, 4:].reshape(-1, 2)
        mesh = self.of(self.points[self.triangles, :3], np.arange(self.triangles.size), colors, uv)
        looks = np.hstack([mesh.normals[::3] * 255, colors[::3]])
        is_fan = (self.triangles[1:, :2] == self.triangles[:-1, ::2]).all(axis=1)
        firsts = (is_fan & (abs(looks[1:] - looks[:-1]) < 0.5).all(axis=1)).nonzero()[0]
        mesh.triangles[firsts + 1, :2] = mesh.triangles[firsts, ::2]
        return mesh

    def subset(self, triangles: ArrayLike) -> Self:
        """Return the triangles selected by an index array or a mask, with only the points that they use."""
        used, indices = np.unique(self.triangles[np.asarray(triangles)].ravel(), return_inverse=True)
        subset = indices.reshape(-1, 3).astype(np.int32)
        return type(self)(self.points.take(used, 0), self.normals.take(used, 0), self.attribs.take(used, 0), subset)


def _attribs(count: int, color: str | ArrayLike, uv: ArrayLike = 0) -> Singles:
    attribs = np.empty((count, 6), np.float32)
    attribs[:, :3], attribs[:, 3], attribs[:, 4:] = rgb(color) if isinstance(color, str) else color, 255, uv
    return attribs


def _smooth_normals(points: Singles, triangles: Triangles) -> Singles:
    a, b, c = points.take(triangles.T, 0)
    faces, corners = row_cross(b - a, c - a).T.repeat(3, axis=1), triangles.ravel()
    return unit(np.array([np.bincount(corners, component, len(points)) for component in faces]).T)


def joined(meshes: Sequence[Mesh]) -> Mesh:
    starts = np.cumsum([0] + [len(mesh.points) for mesh in meshes]).tolist()
    parts = [(m.points, m.normals, m.attribs, m.triangles + start) for m, start in zip(meshes, starts, strict=False)]
    return Mesh(*map(np.concatenate, zip(*parts, strict=True)))


def scattered(meshes: Sequence[Mesh], offsets: ArrayLike, scales: ArrayLike) -> Mesh:
    """Join meshes, each with its own offset and scale. That is much quicker than placing them one by one."""
    counts = [len(mesh.points) for mesh in meshes]
    offset, scale = (np.reshape(rows, (len(meshes), -1)).repeat(counts, axis=0) for rows in (offsets, scales))
    return joined(meshes).placed(offset, scale)


def bound_to(mesh: Mesh, bones: ArrayLike) -> Singles:
    """Return the vertices for a `SkinnedMesh` in which each point follows a single bone."""
    rows = np.zeros((len(mesh.points), 20), np.float32)
    rows[:, :12], rows[:, 12], rows[:, 16] = np.hstack([mesh.points[:, :3], mesh.normals, mesh.attribs]), 1, bones
    return rows


def repeated(triangles: Triangles, points: int, copies: int) -> Triangles:
    """Return the indices for consecutive copies of a mesh that has `points` vertices."""
    return (triangles + (np.arange(copies, dtype=np.int32) * points)[:, None, None]).reshape(-1, 3)


def flipped(triangles: Triangles) -> Triangles:
    """Return triangles that face the other way. Fans stay fans, which the rasteriser can draw as one face."""
    return triangles[::-1].take((0, 2, 1), axis=1)


def turned_by(yaw: float) -> list[tuple[float, float, float]]:
    """The `axes` that turn a mesh about the vertical, by degrees."""
    sine, cosine = np.sin(np.radians(yaw)), np.cos(np.radians(yaw))
    return [(cosine, 0, -sine), (0, 1, 0), (sine, 0, cosine)]


def homogeneous(points: ArrayLike) -> Singles:
    xyz = np.asarray(points)
    rows = np.empty((*xyz.shape[:-1], 4), np.float32)
    rows[..., :3], rows[..., 3] = xyz, 1
    return rows


def unit(vectors: ArrayLike) -> Singles:
    rows = np.asarray(vectors, np.float64)
    return np.asarray(rows / (row_lengths(rows)[..., None] + 1e-30), np.float32, order="C")


def grid(rows: int, columns: int, wraps: bool = False) -> Triangles:
    """Triangulate a grid of points cell by cell, along the same diagonal as the terrain's collider."""
    index = np.arange(rows * columns, dtype=np.int32).reshape(rows, columns)
    if wraps:
        index = np.concatenate([index, index[:, :1]], axis=1)
    a, b, c, d = index[:-1, :-1], index[1:, :-1], index[1:, 1:], index[:-1, 1:]
    return np.array([a, b, c, a, c, d]).transpose(1, 2, 0).copy().reshape(-1, 3)


def lathe(profile: Sequence[tuple[float, float]], sides: int, color: str) -> Mesh:
    """Build a surface of revolution about y from (height, radius) pairs, listed from the bottom up."""
    points, normals, triangles = _lathe_shape(tuple(profile), sides)
    return Mesh(points.copy(), normals.copy(), _attribs(len(points), color), triangles.copy())


@lru_cache(128)  # Left and right limbs, and both teams, have the same shapes.
def _lathe_shape(profile: tuple[tuple[float, float], ...], sides: int) -> tuple[Singles, Singles, Triangles]:
    height, radius = np.array(profile).T[:, :, None]
    angle = (np.arange(sides) + 0.5) * (2 * np.pi / sides)
    rings = np.empty((len(profile), sides, 3), np.float32)
    rings[..., 0], rings[..., 1], rings[..., 2] = -radius * np.sin(angle), height, radius * np.cos(angle)
    is_used, triangles = _lathe_topology(tuple(ring[1] == 0 for ring in profile), sides)
    points = rings[is_used]
    return homogeneous(points), _smooth_normals(points, triangles), triangles


@lru_cache(128)
def _lathe_topology(is_pole: tuple[bool, ...], sides: int) -> tuple[NDArray[np.bool_], Triangles]:
    """Return which points of each ring remain once each pole is welded into one, and the triangles between them."""
    is_used = np.ones((len(is_pole), sides), bool)
    is_used[np.array(is_pole), 1:] = False
    triangles = (is_used.cumsum(dtype=np.int32) - 1)[grid(len(is_pole), sides, wraps=True)]
    a, b, c = triangles.T
    return is_used, triangles[(a != b) & (b != c) & (c != a)]


def sphere(sides: int, color: str, rings: int | None = None) -> Mesh:
    """Build a sphere of radius 1."""
    angles = np.linspace(0, np.pi, (rings or sides // 2) + 1)
    return lathe(list(zip(-np.cos(angles), np.sin(angles).round(9), strict=True)), sides, color)


def tube(start: ArrayLike, end: ArrayLike, profile: Sequence[tuple[float, float]], sides: int, color: str) -> Mesh:
    """Build a surface of revolution whose profile heights 0 and 1 lie at `start` and `end`."""
    span = np.asarray(end, np.float64) - np.asarray(start)
    along, length = unit(span), float(row_lengths(span))
    across = unit(row_cross(along, np.array((0, 0, 1) if abs(along[2]) < 0.9 else (1, 0, 0))))
    shape = lathe([(height * length, radius) for height, radius in profile], sides, color)
    return shape.placed(start, axes=[across, along, row_cross(across, along)])
