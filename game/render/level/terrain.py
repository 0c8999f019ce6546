"""Builds the terrain's meshes: the grass, the court's markings and the skirt around the edge."""

import numpy as np
from numpy.typing import NDArray

from game.array_math import distinct, median
from game.content.level import Court, Level
from game.content.materials import GRASS, MATERIALS
from game.physics.shapes.heightfield import Terrain
from game.physics.units import Floats
from game.render.geometry.buffers import Texture
from game.render.geometry.mesh import Mesh, grid, joined, lathe, repeated, turned_by
from game.render.geometry.textures import texture_of
from game.render.lighting import rgb
from game.render.rasteriser_binding import Singles

_EARTH = rgb("#a98456")
_HILLTOP, _HOLLOW = (43, 18, 10), (-42, -31, 10)  # added to the colour of the grass
_LINE, _APRON, _OVERLAP, _PAINT_THICKNESS = 0.12, 1.2, 0.0005, 0.004  # metres

Patch = tuple[float, float, float, float, str]  # min x, max x, min z, max z, colour


def ground_meshes(terrain: Terrain, level: Level, bottom: float) -> list[tuple[Mesh, Texture | None]]:
    """Build the meshes. The court is cut into the grass's grid, so it follows hills without z-fighting."""
    points, cell_patch, patches = court_grid(terrain, level.court)
    grass, ground = (level.terrain.color, level.terrain.material) if level.terrain else ("#000000", GRASS)
    surface = Mesh.of(points, grid(*points.shape[:2]), grass, points[..., ::-2].reshape(-1, 2))
    surface.attribs[:, :3] = grass_colors(grass, points[..., 1].ravel() - median(terrain.heights), surface.normals)
    upright = (surface.normals[:, 1] == 1).reshape(points.shape[:2])
    flat = upright[:-1, :-1] & upright[1:, :-1] & upright[:-1, 1:] & upright[1:, 1:]
    flat &= np.ptp(surface.points[surface.triangles, 1].reshape(*flat.shape, 6), axis=2) == 0

    def part(index: int, material: str) -> Mesh:
        mask = cell_patch == index
        mesh = joined([surface.subset((mask & ~flat).repeat(2)), _merge_flat_cells(surface, mask & flat)])
        mesh.attribs[:, 4:] /= MATERIALS[material].repeat
        if index >= 0:
            mesh.attribs[:, :3] = rgb(patches[index][4])
        return mesh

    meshes = [(part(-1, ground), floor_texture(ground)), (skirt(points, bottom, grass), None)]
    if court := level.court:
        floor = joined([part(index, court.material) for index in range(len(patches))])
        meshes.append((floor, floor_texture(court.material)))
        if court.filled and court.middle and terrain.lowest == terrain.highest:
            meshes.insert(0, (_emblems(court, terrain.lowest), None))
    return meshes


def floor_texture(material: str) -> Texture | None:
    return texture_of(MATERIALS[material].pattern)


def court_grid(terrain: Terrain, court: Court | None) -> tuple[Floats, NDArray[np.int32], list[Patch]]:
    """Return grid points aligned to the court's lines, each cell's patch index (-1 for grass), and the patches."""
    patches = _court_patches(court) if court else []
    if patches and terrain.lowest < terrain.highest:
        terrain = terrain.divided(1.0)
    xs = distinct([*terrain.xs, *(x for patch in patches for x in patch[:2] if abs(x) < terrain.half_x)])
    zs = distinct([*terrain.zs, *(z for patch in patches for z in patch[2:4] if abs(z) < terrain.half_z)])
    x, z = np.meshgrid(xs, zs)
    left, back = x[:-1, :-1], z[:-1, :-1]
    cell_patch = np.full(left.shape, -1, np.int32)
    for index, patch in enumerate(patches):
        cell_patch[(patch[0] <= left) & (left < patch[1]) & (patch[2] <= back) & (back < patch[3])] = index
    return np.dstack([x, terrain.height_at(x, z), z]), cell_patch, patches


def grass_colors(grass: str, heights: Floats, normals: Singles) -> Floats:
    """Colour grass lighter on hills, darker in hollows and bare where steep. Heights are relative to the median."""
    green, height, steep = np.array(rgb(grass), np.float64), heights[:, None], 1 - normals[:, 1:2]
    colors = np.tile(green, (len(heights), 1))
    for color, mix in ((green + _HILLTOP, height / 3.5), (green + _HOLLOW, -height / 2), (_EARTH, (steep - 0.3) * 8)):
        colors += (color - colors) * mix.clip(0, 1)
    return colors


def _merge_flat_cells(surface: Mesh, cells: NDArray[np.bool_]) -> Mesh:
    """Merge flat cells into a few rectangles, which rasterise faster. They overlap slightly to hide cracks."""
    columns = cells.shape[1] + 1
    corners: list[tuple[int, int, int, int]] = []
    open_runs: dict[tuple[int, int], int] = {}  # the row at which each run of columns began
    padded = np.zeros((len(cells) + 2, columns + 1), bool)
    padded[1:-1, 1:-1] = cells
    is_end = padded[1:, 1:] != padded[1:, :-1]
    for row in (padded[1:] != padded[:-1]).any(axis=1).nonzero()[0].tolist():  # those that differ from the row before
        ends = is_end[row].nonzero()[0].tolist()
        runs = {run: open_runs.pop(run, row) for run in zip(ends[::2], ends[1::2], strict=True)}
        for (left, right), top in open_runs.items():
            corners.append((top * columns + left, top * columns + right, row * columns + left, row * columns + right))
        open_runs = runs
    used = np.array(corners, np.int32).reshape(-1, 4)
    outward = np.array([(-1, 0, -1, 0), (1, 0, -1, 0), (-1, 0, 1, 0), (1, 0, 1, 0)], np.float32)
    points, indices = (surface.points[used] + _OVERLAP * outward).reshape(-1, 4), used.ravel()
    return Mesh(points, surface.normals[indices], surface.attribs[indices], repeated(grid(2, 2), 4, len(corners)))


def _court_patches(court: Court) -> list[Patch]:
    """Return the court's coloured rectangles. Later ones cover earlier ones."""
    (x, z), half_x, half_z = court.center, court.size[0] / 2, court.size[1] / 2
    inner, line = half_x - _LINE, _LINE / 2

    def patch(half_width: float, back: float, front: float, color: str) -> Patch:
        return x - half_width, x + half_width, z + back, z + front, color

    if not court.filled:
        sides = [(x + side - line, x + side + line, z - half_z, z + half_z, court.lines) for side in (-half_x, half_x)]
        return sides + [patch(half_x + line, at - line, at + line, court.lines) for at in (-half_z, 0, half_z)]
    return [
        patch(half_x + _APRON, -half_z - _APRON, half_z + _APRON, court.apron),
        patch(half_x, -half_z, half_z, court.lines),
        patch(inner, _LINE - half_z, -line, court.orange),
        patch(inner, line, half_z - _LINE, court.blue),
        *(
            patch(inner, back, front, court.middle)
            for back, front in ((-half_z / 3, -line), (line, half_z / 3))
            if court.middle
        ),
        *(patch(inner, side * half_z / 3 - line, side * half_z / 3 + line, court.lines) for side in (-1, 1)),
    ]


def _emblems(court: Court, height: float) -> Mesh:
    """The centre circle, and each team's shape in its half: a ring for blue, and a diamond for orange."""
    (x, z), size, back = court.center, min(court.size[0] / 2, court.size[1] / 3) / 4, court.size[1] / 3

    def ring(offset: float, radius: float, width: float, sides: int) -> Mesh:
        shape = lathe([(0, radius), (0, radius - width)], sides, court.lines)
        return shape.placed((x, height + _PAINT_THICKNESS, z + offset), axes=turned_by(45))

    return joined(
        [ring(0, 1.3 * size, _LINE, 28), ring(back, size, 0.3 * size, 24), ring(-back, 1.3 * size, 0.42 * size, 4)]
    )


def skirt(points: Floats, bottom: float, grass: str) -> Mesh:
    sides = []
    for edge in (points[0, ::-1], points[:, 0], points[-1], points[::-1, -1]):
        lip, foot = edge - (0, 0.35, 0), edge * (1, 0, 1) + (0, bottom, 0)
        sides.append(Mesh.of([edge, lip], grid(2, len(edge)), np.array(rgb(grass)) * 0.83))
        soil = Mesh.of([lip, foot], grid(2, len(edge)), _EARTH)
        soil.attribs[len(edge) :, :3] *= 0.7
        sides.append(soil)
    return joined(sides)
