"""A terrain mesh that the editor can reshape between frames. Unlike terrain.py, it does not merge flat cells."""

from itertools import pairwise

import numpy as np

from game.array_math import distinct, median
from game.content.level import Court
from game.content.materials import GRASS, MATERIALS
from game.physics.shapes.heightfield import Terrain
from game.render.geometry.buffers import Tile, Tiles, lit
from game.render.geometry.mesh import grid, homogeneous, unit
from game.render.geometry.static_geometry import bake_static
from game.render.level.terrain import court_grid, floor_texture, grass_colors, skirt
from game.render.lighting import DAYLIGHT, Lighting, rgb

_TILE_CELLS = 12  # cells along each side of a tile


class EditableTerrain:
    def __init__(
        self, terrain: Terrain, grass: str, court: Court | None, lighting: Lighting = DAYLIGHT, material: str = GRASS
    ) -> None:
        self._lighting, painted = lighting, court.material if court else material
        self._grass, self._median_height = grass, median(terrain.heights)
        self._grid, cell_patch, patches = court_grid(terrain, court)
        (rows, columns), count = cell_patch.shape, self._grid.size // 3
        block = np.arange(rows)[:, None] // _TILE_CELLS * columns + np.arange(columns) // _TILE_CELLS
        # A tile holds either the grass or the court of one block. Points are duplicated for each colour.
        tile, patch = (2 * block + (cell_patch >= 0)).repeat(2).astype(np.int64), (cell_patch + 1).repeat(2)
        order, colors = tile.argsort(kind="stable"), len(patches) + 1
        keys = ((tile * colors + patch)[:, None] * count + grid(rows + 1, columns + 1))[order]
        used, indices = np.unique(keys.ravel(), return_inverse=True)
        tiles, starts = np.unique(used // (count * colors), return_index=True)
        self._tile_of = np.searchsorted(tiles, used // (count * colors))

        self._points = homogeneous(self._grid.reshape(-1, 3)[used % count])
        self._unlit = np.full((len(used), 6), 255, np.float32)
        self._unlit[:, :3] = np.array([rgb(grass), *(rgb(each[4]) for each in patches)])[used // count % colors]
        self._is_grass = used // count % colors == 0
        repeats = np.where(self._is_grass, MATERIALS[material].repeat, MATERIALS[painted].repeat)
        self._unlit[:, 4:] = self._points[:, 2::-2] / repeats[:, None]
        self._attribs = self._unlit.copy()
        cuts = pairwise([*np.searchsorted(tile[order], tiles).tolist(), len(order)])
        meshes = []
        for (start, end), (first, last) in zip(pairwise([*starts.tolist(), len(used)]), cuts, strict=True):
            triangles = (indices.reshape(-1, 3)[first:last] - start).astype(np.int32)
            texture = floor_texture(material if self._is_grass[start] else painted)
            meshes.append(Tile(self._points[start:end], self._attribs[start:end], triangles, texture))
        self.tiles = Tiles(meshes)
        self.update_heights(terrain)

    def update_heights(self, terrain: Terrain, x: float = 0.0, z: float = 0.0, reach: float = np.inf) -> None:
        """Copy the terrain's heights within `reach` of (x, z), and relight those points."""
        step = max(terrain.cell_x, terrain.cell_z)
        near = np.flatnonzero(np.maximum(abs(self._points[:, 0] - x), abs(self._points[:, 2] - z)) < reach + 2 * step)
        xs, zs = self._points[near, 0].astype(np.float64), self._points[near, 2].astype(np.float64)
        dx, dz = np.array([[0], [-step], [step], [0], [0]]), np.array([[0], [0], [0], [-step], [step]])
        heights, west, east, north, south = terrain.height_at(xs + dx, zs + dz)
        normals = unit(np.column_stack([west - east, np.full(len(near), 2 * step), north - south]))
        attribs, grass = self._unlit[near], grass_colors(self._grass, heights - self._median_height, normals)
        attribs[:, :3] = np.where(self._is_grass[near, None], grass, attribs[:, :3])
        self._points[near, 1], self._attribs[near] = heights, lit(attribs, normals, self._lighting)
        for index in distinct(self._tile_of[near]).tolist():
            self.tiles.refit(index)

    def skirt_tiles(self, terrain: Terrain, bottom: float) -> Tiles:
        self._grid[..., 1] = terrain.height_at(self._grid[..., 0], self._grid[..., 2])
        return bake_static([(skirt(self._grid, bottom, self._grass), None)], self._lighting)
