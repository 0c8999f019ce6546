"""The flat shapes that effects are made of. Each has a radius of 1, and most are white so that they can be tinted."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from game.render.geometry.buffers import Tile, Tiles
from game.render.geometry.mesh import Mesh, grid, joined, repeated

_Ring = tuple[ArrayLike, str, float]  # its radius, or one for each corner; its colour; and its opacity
_WHITE, _INK = "#ffffff", "#303040"


@cache
def shape(name: str) -> Tiles:
    mesh = SHAPES[name]()
    return Tiles([Tile(mesh.points, mesh.attribs, mesh.triangles, None)])


def _rings(corners: int, *rings: _Ring) -> Mesh:
    """Fill the space between each ring and the next. A short list of radii repeats round the ring."""
    angles = np.arange(corners) * (2 * np.pi / corners)
    directions = np.column_stack([np.sin(angles), np.cos(angles), np.zeros(corners)])
    parts = []
    for radii, color, opacity in rings:
        parts.append(Mesh.of(directions * np.resize(radii, corners)[:, None], [], color))
        parts[-1].attribs[:, 3] = 255 * opacity
    mesh = joined(parts)
    return Mesh(mesh.points, mesh.normals, mesh.attribs, grid(len(rings), corners, wraps=True))


def _filled(corners: int, radii: ArrayLike, color: str = _WHITE, opacity: float = 1.0) -> Mesh:
    return _rings(corners, (0, color, opacity), (radii, color, opacity))


def _bordered(corners: int, radii: ArrayLike, inside: float, border: str = _INK) -> Mesh:
    return joined([_filled(corners, radii, border), _filled(corners, np.asarray(radii) * inside)])


def _pow() -> Mesh:
    """A comic's starburst."""
    spikes = np.array([1, 0.5, 0.78, 0.52, 0.95, 0.48, 0.72, 0.5, 1, 0.54, 0.8, 0.5, 0.92, 0.46, 0.75, 0.52])
    layers = (0, _WHITE), (0.52, _WHITE), (0.52, "#ffe13c"), (0.86, "#ffd21f"), (0.86, "#ff9d1f"), (1, "#ff9d1f")
    return _rings(len(spikes), *((spikes * size, color, 1) for size, color in layers))


def _puff() -> Mesh:
    """A cloud with five lobes, in shade underneath."""
    cloud = _filled(20, [0.8, 0.95, 1, 0.95])
    cloud.attribs[:, :3] *= 1 + 0.2 * np.minimum(cloud.points[:, 1:2], 0)
    return cloud


def _bubble() -> Mesh:
    film = _rings(24, (0, _WHITE, 0.06), (0.72, _WHITE, 0.12), (0.93, _WHITE, 0.42), (1, _WHITE, 0.9))
    tilt: Sequence[tuple[float, float, float]] = [(0.8, 0.6, 0), (-0.6, 0.8, 0), (0, 0, 1)]
    return joined([film, _filled(10, 1, opacity=0.85).placed((-0.42, 0.56, 0), (0.2, 0.09, 1), tilt)])


def _rays() -> Mesh:
    """Twelve beams that fade outward, round an empty middle."""
    beams = _rings(24, (0.3, _WHITE, 0.9), (1, _WHITE, 0))
    return Mesh(
        beams.points, beams.normals, beams.attribs, beams.triangles.reshape(-1, 2, 3)[::2].reshape(-1, 3).copy()
    )


def _crown() -> Mesh:
    """Half of its radii, clockwise from the middle point to the middle of the band, give the other half."""
    half = [0.95, 0.3, 1.15, 0.9, 0.74, 0.75, 0.85, 0.65, 0.6]
    return _bordered(16, half + half[-2:0:-1], 0.8, "#8a5a20")


def _paper() -> Mesh:
    return Mesh.of([(x, y, 0) for y in (-0.6, 0.6) for x in (-1, 1)], repeated(grid(2, 2), 4, 1), _WHITE)


SHAPES: dict[str, Callable[[], Mesh]] = {
    "pow": _pow,
    "star": lambda: _bordered(10, [1, 0.5], 0.76, "#c08a50"),
    "sparkle": lambda: _filled(8, [1, 0.24]),
    "streak": lambda: _filled(4, [1, 0.11]),
    "drop": lambda: _filled(8, [1, 0.45, 0.42, 0.48, 0.5, 0.48, 0.42, 0.45]),
    "ring": lambda: _rings(24, (0.74, _WHITE, 0), (0.92, _WHITE, 1), (1, _WHITE, 1)),
    "glow": lambda: _rings(10, (0, _WHITE, 1), (1, _WHITE, 0)),
    "target": lambda: _rings(28, (0, _WHITE, 0.12), (0.92, _WHITE, 0.3), (0.92, _WHITE, 0.95), (1, _WHITE, 0.95)),
    "disc": lambda: _bordered(12, 1, 0.76),
    "diamond": lambda: _bordered(4, 1.25, 0.72),
    "crown": _crown,
    "puff": _puff,
    "bubble": _bubble,
    "rays": _rays,
    "paper": _paper,
}
