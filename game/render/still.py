"""Geometry that never moves: lit once, and cut into tiles so that only those in view are projected."""

from collections.abc import Sequence

import numpy as np

from game.render.camera import Camera
from game.render.canvas import Canvas, Singles, Texture
from game.render.light import HAZE, lit
from game.render.mesh import Mesh, homogeneous

_TRIANGLES_PER_TILE = 1000  # fewer, and the calls cost more than the triangles that they save


class Still:
    def __init__(self, meshes: Sequence[tuple[Mesh, Texture | None]]) -> None:
        tiles = [(tile, texture) for mesh, texture in meshes if len(mesh.triangles) for tile in _tiles(mesh)]
        self._tiles = [(tile.points, lit(tile.paint, tile.normals), tile.triangles, texture) for tile, texture in tiles]
        spans = np.array([(tile.points.min(axis=0), tile.points.max(axis=0)) for tile, _ in tiles]).reshape(-1, 2, 4)
        self._centers = homogeneous(spans.mean(axis=1)[:, :3])
        self._halves: Singles = (spans[:, 1, :3] - spans[:, 0, :3]) / 2

    def draw(self, canvas: Canvas, camera: Camera) -> None:
        order = range(len(self._tiles))
        if len(order) > 1:  # the nearest first, so that hidden pixels are not painted
            seen = camera.sees_boxes(self._centers, self._halves).nonzero()[0]
            order = seen[camera.project(self._centers)[seen, 2].argsort()].tolist()
        for index in order:
            points, paint, triangles, texture = self._tiles[index]
            canvas.fill(camera.project(points), paint, triangles, HAZE, texture)


def _tiles(mesh: Mesh) -> list[Mesh]:
    if len(mesh.triangles) <= _TRIANGLES_PER_TILE:
        return [mesh]
    places = mesh.points[mesh.triangles[:, 0]]
    order = places[:, np.ptp(places, axis=0).argmax()].argsort(kind="stable")
    return [tile for half in np.array_split(order, 2) for tile in _tiles(mesh.only(half))]
