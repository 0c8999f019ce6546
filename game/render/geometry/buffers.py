"""Textures and meshes in the layout of the C loops. Each is validated once, on creation, and keeps its arrays alive."""

import ctypes
from collections.abc import Iterable, Sequence
from ctypes import c_float, c_int32, c_void_p
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from pyglm.glm import dmat4, dvec3, inverse, mat4, translate

from game.render.lighting import DAYLIGHT, Lighting
from game.render.rasteriser_binding import Singles, Triangles, address, library
from game.vector import Vec3

MATRIX_BYTES = 64
MAX_TEXTURE_SIDE = 1024  # TEXEL_FRACTION_BITS in loops/interpolation.h sets this
_LEAST_SCRATCH = 2048  # vertices


def packed(matrices: Iterable[dmat4]) -> bytes:
    return b"".join([mat4(matrix).to_bytes() for matrix in matrices])


def axes(x: Vec3, y: Vec3, z: Vec3) -> dmat4:
    """Return the matrix whose basis vectors are x, y and z."""
    return dmat4(x.x, x.y, x.z, 0, y.x, y.y, y.z, 0, z.x, z.y, z.z, 0, 0, 0, 0, 1)


def translation(offset: Vec3) -> dmat4:
    return translate(dvec3(offset.x, offset.y, offset.z))


def _indices_address(triangles: Triangles, vertices: int) -> int:
    start = address(triangles, np.int32, len(triangles), 3)
    if len(triangles) and triangles.view(np.uint32).max() >= vertices:
        raise ValueError(f"a triangle has a corner that is not one of the {vertices} vertices")
    return start


def _scratch(vertices: int) -> tuple[Singles, Singles]:
    """Room for projected vertices, and for their lit attributes. Meshes share it, so that it stays in the cache."""
    return _scratch_for(1 << max(vertices, _LEAST_SCRATCH - 1).bit_length())


@cache
def _scratch_for(vertices: int) -> tuple[Singles, Singles]:
    return np.zeros((vertices, 8), np.float32), np.zeros((vertices, 6), np.float32)


class View:
    """A world-to-clip matrix, which gives (x w, y w, w, 1), packed together with its inverse."""

    def __init__(self, matrix: dmat4) -> None:
        self.matrix, self.packed = matrix, packed((matrix, inverse(matrix)))


class Texture:
    """A square, power-of-two texture with mipmaps. It multiplies vertex colours, and a texel of 128 is neutral."""

    def __init__(self, rgba: NDArray[Any], blends: bool = False) -> None:
        """In one that `blends`, an alpha of 128 is opaque. Any other is cut out where its alpha is less than that."""
        size = len(rgba)
        if rgba.shape != (size, size, 4) or size.bit_count() != 1 or not 2 <= size <= MAX_TEXTURE_SIDE:
            sides = f"a power of two up to {MAX_TEXTURE_SIDE} on a side"
            raise ValueError(f"a texture must be square, {sides}, and RGBA, not {rgba.shape}")
        self.bits = size.bit_length() - 1
        mips: list[NDArray[Any]] = [rgba.clip(0, 255).astype(np.float32)]
        for _ in range(self.bits - 1):
            last = mips[-1]
            mips.append((last[::2, ::2] + last[1::2, ::2] + last[::2, 1::2] + last[1::2, 1::2]) / 4)
        self.texels = np.concatenate([level.round().astype(np.uint8).reshape(-1, 4) for level in mips])
        if not blends:
            self.texels[:, 3] &= 128
        self.address = self.texels.ctypes.data


class Submesh(NamedTuple):
    triangles: Triangles
    texture: Texture | None = None
    two_sided: bool = False


class _Submesh(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("triangles", "texels")),
        *((name, c_int32) for name in ("triangle_count", "bits", "two_sided")),
    )


class _SkinnedMesh(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("source", "vertices", "attribs", "submeshes")),
        *((name, c_int32) for name in ("vertex_count", "submesh_count")),
    )


class SkinnedMesh:
    """A skinned mesh. A vertex is a position, a normal, (r, g, b, 255, u, v), four weights and four bone indices."""

    def __init__(self, vertices: Singles, submeshes: Sequence[Submesh]) -> None:
        count = len(vertices)
        self.vertices, self.submeshes = vertices, submeshes
        self.triangle_count = sum(len(each.triangles) for each in submeshes)
        self._posed = _scratch(count)
        self._table = (_Submesh * len(submeshes))()
        for index, (triangles, texture, two_sided) in enumerate(submeshes):
            indices = _indices_address(triangles, count)
            texels, bits = (texture.address, texture.bits) if texture else (None, 0)
            self._table[index] = _Submesh(indices, texels, len(triangles), bits, two_sided)
        arrays = address(vertices, np.float32, count, 20), *(array.ctypes.data for array in self._posed)
        self._struct = _SkinnedMesh(*arrays, ctypes.addressof(self._table), count, len(submeshes))
        self.address = ctypes.addressof(self._struct)


class Tile(NamedTuple):
    points: Singles  # x, y, z, and 1 for a position or 0 for a direction
    attribs: Singles  # already lit
    triangles: Triangles
    texture: Texture | None


class _Tile(ctypes.Structure):
    _fields_ = (
        *((name, c_void_p) for name in ("points", "attribs", "triangles", "texels")),
        *((name, c_int32) for name in ("point_count", "triangle_count", "bits")),
        *((name, c_float * 4) for name in ("center", "half")),
        ("depth", c_float),
    )


class Tiles:
    def __init__(self, tiles: Sequence[Tile]) -> None:
        self._tiles = tiles
        self._scratch = _scratch(max([len(tile.points) for tile in tiles], default=0))[0]
        self.table, self.scratch_address = (_Tile * len(tiles))(), self._scratch.ctypes.data
        self.address = ctypes.addressof(self.table)
        for index, (points, attribs, triangles, texture) in enumerate(tiles):
            low, high = points.min(axis=0), points.max(axis=0)
            vertices = address(points, np.float32, len(points), 4), address(attribs, np.float32, len(points), 6)
            indices = _indices_address(triangles, len(points))
            texels, bits = (texture.address, texture.bits) if texture else (None, 0)
            bounds = tuple(((low + high) / 2).tolist()), tuple(((high - low) / 2).tolist())
            self.table[index] = _Tile(*vertices, indices, texels, len(points), len(triangles), bits, *bounds)

    def refit(self, index: int) -> None:
        """Update a tile's bounds after its points have moved up or down."""
        heights, entry = self._tiles[index].points[:, 1], self.table[index]
        low, high = float(heights.min()), float(heights.max())
        entry.center[1], entry.half[1] = (low + high) / 2, (high - low) / 2


def lit(attribs: Singles, normals: Singles, lighting: Lighting = DAYLIGHT) -> Singles:
    """Return rows of (r, g, b, 255, u, v) with the lighting for these unit normals baked in, and its grade."""
    attribs, count = attribs.copy(), len(attribs)
    library().light_paint(
        lighting.packed, address(normals, np.float32, count, 3), address(attribs, np.float32, count, 6), count
    )
    attribs[:, :3] = lighting.grade.applied_to(attribs[:, :3])
    return attribs
