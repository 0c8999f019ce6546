"""Bakes the lighting of static geometry, and splits it into tiles for frustum culling."""

from collections.abc import Sequence

import numpy as np

from game.physics.units import Indices
from game.render.geometry.buffers import Texture, Tile, Tiles, lit
from game.render.geometry.mesh import Mesh
from game.render.lighting import DAYLIGHT, Lighting
from game.render.rasteriser_binding import Singles

_TRIANGLES_PER_TILE = 200


def bake_static(meshes: Sequence[tuple[Mesh, Texture | None]], lighting: Lighting = DAYLIGHT) -> Tiles:
    parts = [(part, texture) for mesh, texture in meshes if len(mesh.triangles) for part in _split(mesh)]
    return Tiles([Tile(m.points, lit(m.attribs, m.normals, lighting), m.triangles, texture) for m, texture in parts])


def _split(mesh: Mesh) -> list[Mesh]:
    if len(mesh.triangles) <= _TRIANGLES_PER_TILE:
        return [mesh]
    first_corners = mesh.points.take(mesh.triangles[:, 0], 0).T.copy()
    return [mesh.subset(tile) for tile in _bisect(first_corners, np.arange(len(mesh.triangles)))]


def _bisect(coordinates: Singles, chosen: Indices) -> list[Indices]:
    """Halve the chosen triangles across their widest axis until each part fits a tile. A row is one coordinate."""
    if len(chosen) <= _TRIANGLES_PER_TILE:
        return [chosen]
    rows, middle = coordinates.take(chosen, 1), (len(chosen) + 1) // 2
    ordered = chosen[rows[(rows.max(axis=1) - rows.min(axis=1)).argmax()].argsort(kind="stable")]
    return _bisect(coordinates, ordered[:middle]) + _bisect(coordinates, ordered[middle:])


def bake_unlit(meshes: Sequence[tuple[Mesh, Texture | None]], opacity: float | None = 0) -> Tiles:
    """For what gives light, and takes no shadow. Tiles that blend have an `opacity`, or with None, keep their own."""
    tiles = []
    for mesh, texture in meshes:
        for part in _split(mesh) if len(mesh.triangles) else ():
            attribs = part.attribs.copy()
            if opacity is not None:
                attribs[:, 3] = opacity
            tiles.append(Tile(part.points, attribs, part.triangles, texture))
    return Tiles(tiles)
