"""Procedural textures. Each modulates the vertex colour and has no colour of its own."""

from collections.abc import Callable
from functools import cache
from random import Random
from typing import NamedTuple

import numpy as np

from game.content.materials import Pattern
from game.physics.units import Floats
from game.render.geometry.buffers import Texture


class _Shading(NamedTuple):
    shade: Floats  # 1 leaves a colour as it is
    tint: tuple[float, float, float] = (1, 1, 1)  # how strongly each channel follows the shade
    opacity: Floats | float = 1.0


@cache
def texture_of(pattern: Pattern, blends: bool = False) -> Texture | None:
    """Unless it `blends`, a pattern that can be seen through is opaque, as it is on a floor."""
    if pattern == "none":
        return None
    shade, tint, opacity = _PATTERNS[pattern]()
    return _texture(_Shading(shade if blends else 1 + (shade - 1) * opacity, tint, opacity), blends)


@cache
def water() -> Texture:
    return _texture(_Shading(1 + 0.05 * np.clip(_noise(64, 4, 4), -1, 2), (2.0, 1.0, 0.6)))


@cache
def windows() -> Texture:
    """Four storeys of four windows in a dark wall, some of them lit."""
    u, v = _coordinates(64)
    is_pane = (_from_line(u, 4) > 0.26) & (_from_line(v, 4) > 0.22)
    panes = np.where(_by_cell(u, v, 4, 4, 9) > 0.1, 1.98, 0.42)
    return _texture(_Shading(np.where(is_pane, panes, 0.6), (1.0, 0.95, 0.45)))


def _texture(shading: _Shading, blends: bool = False) -> Texture:
    change = 128 * (shading.shade - 1)
    rgba = np.full((*change.shape, 4), 255, np.float32)
    for channel, strength in enumerate(shading.tint):
        rgba[..., channel] = 128 + change * strength
    if blends:
        rgba[..., 3] = 128 * shading.opacity
    return Texture(rgba, blends)


def _coordinates(size: int) -> tuple[Floats, Floats]:
    """Each texel's u as a row, and its v as a column."""
    centers = (np.arange(size) + 0.5) / size
    return centers[None], centers[:, None]


def _from_line(at: Floats, count: int) -> Floats:
    """The distance from the nearest of `count` evenly spaced lines, where their spacing is 1."""
    return np.asarray(0.5 - abs(at * count % 1 - 0.5))


def _groove(distance: Floats, width: float) -> Floats:
    return np.asarray(np.exp(-((distance / width) ** 2)))


def _by_cell(u: Floats, v: Floats, columns: int, rows: int, seed: int) -> Floats:
    """A random number from -1 to 1 for each cell of a grid."""
    values = np.frombuffer(Random(seed).randbytes(rows * columns), np.uint8).reshape(rows, columns) / 127.5 - 1
    return np.asarray(values[(v * rows).astype(int) % rows, (u * columns).astype(int) % columns])


def _noise(size: int, blur: int, seed: int) -> Floats:
    """Return seamless noise with a standard deviation of 1."""
    values = np.frombuffer(Random(seed).randbytes(size * size), np.uint8).reshape(size, size).astype(np.float64)
    for axis in (0, 1) * blur:
        values = values + (np.roll(values, 1, axis) + np.roll(values, -1, axis)) / 2
    return np.asarray((values - values.mean()) / values.std())


def _grass() -> _Shading:
    """A lawn mown in both directions, with two stripes per repeat."""
    across, along = (np.clip(np.sin(each * 2 * np.pi) * 12, -1, 1) for each in _coordinates(256))
    return _Shading(1 + 0.04 * along + 0.022 * across + 0.022 * _noise(256, 1, 1), (1.3, 0.9, 0.8))


def _pads() -> _Shading:
    u, v = _coordinates(256)
    edge = np.minimum(_from_line(u, 1), _from_line(v, 1))
    return _Shading(1 - 0.2 * _groove(edge, 0.012) + 0.06 * _groove(edge - 0.035, 0.018) + 0.005 * _noise(256, 2, 3))


def _planks() -> _Shading:
    """Eight boards that run along u, each with its joint in a different place."""
    u, v = _coordinates(256)
    along = u + _by_cell(0 * u, v, 1, 8, 2) + 1
    gaps = np.maximum(_groove(_from_line(v, 8), 0.045), _groove(_from_line(along, 1), 0.005))
    grain = _by_cell(along, v, 2, 128, 5)
    return _Shading(1.01 + 0.05 * _by_cell(along % 1, v, 1, 8, 7) + 0.012 * grain - 0.15 * gaps, (0.9, 1.05, 1.3))


def _bricks() -> _Shading:
    u, v = _coordinates(128)
    along = u + (v * 8).astype(int) % 2 / 8
    mortar = np.maximum(_groove(_from_line(v, 8), 0.09), _groove(_from_line(along, 4), 0.045))
    return _Shading(1.04 + 0.07 * _by_cell(along, v, 4, 8, 3) * (1 - mortar) - 0.24 * mortar)


def _leaves() -> _Shading:
    """Leaves that overlap like scales, each lighter toward its tip."""
    u, v = _coordinates(128)
    shade, random = np.full((128, 128), 0.68), Random(6)
    for index in range(49):
        row, column = divmod(index, 7)
        x = (column + row % 2 / 2 + random.uniform(-0.3, 0.3)) / 7
        y = (row + random.uniform(-0.3, 0.3)) / 7
        across, up = (u - x + 0.5) % 1 - 0.5, (v - y + 0.5) % 1 - 0.5
        shade = np.where(across**2 + up**2 < 0.0085, random.uniform(0.9, 1.16) - 1.5 * up, shade)
    return _Shading(shade, (1.3, 1.0, 0.6))


def _crate() -> _Shading:
    """A frame and a brace, over darker boards."""
    u, v = _coordinates(128)
    inside = np.minimum(_from_line(u, 1), _from_line(v, 1)) - 0.13
    beyond = np.minimum(inside, np.where(inside > 0, abs(u - v) * 0.707 - 0.06, 1))  # the distance from the frame
    boards = 0.86 + 0.04 * _by_cell(0 * u, v, 1, 6, 8) - 0.2 * _groove(_from_line(v, 6), 0.06)
    nails = (abs(_from_line(u, 1) - 0.065) < 0.016) & (abs(_from_line(v, 1) - 0.065) < 0.016)
    return _Shading(np.where(beyond > 0, boards, 1.08) - 0.3 * _groove(beyond, 0.014) - 0.45 * nails, (0.9, 1.05, 1.2))


def _ribs() -> _Shading:
    """Corrugated sheets."""
    u, v = _coordinates(128)
    return _Shading(1 + 0.1 * np.clip(2 * np.sin(u * 10 * np.pi), -1, 1) - 0.14 * _groove(_from_line(v, 1), 0.01))


def _slabs() -> _Shading:
    u, v = _coordinates(256)
    joints = _groove(np.minimum(_from_line(u, 2), _from_line(v, 2)), 0.01)
    return _Shading(1 + 0.025 * _by_cell(u, v, 2, 2, 4) + 0.014 * _noise(256, 1, 5) - 0.2 * joints)


def _sand() -> _Shading:
    u, v = _coordinates(128)
    return _Shading(1 + 0.02 * np.sin((5 * v + 0.25 * np.sin(4 * np.pi * u)) * 2 * np.pi) + 0.014 * _noise(128, 1, 7))


def _pane() -> _Shading:
    """Glass with a bright edge and two glints."""
    u, v = _coordinates(128)
    is_edge = np.minimum(_from_line(u, 1), _from_line(v, 1)) < 0.014
    glints = (abs(u - v + 0.25) < 0.07) | (abs(u - v + 0.08) < 0.02)
    return _Shading(1.1 + 0.3 * (glints | is_edge), opacity=np.where(is_edge, 0.9, 0.2 + 0.14 * glints))


def _mesh() -> _Shading:
    u, v = _coordinates(128)
    wire = np.minimum(_from_line(u + v, 4), _from_line(u - v + 1, 4))
    return _Shading(1.1 - 2 * np.minimum(wire, 0.1), opacity=np.clip((0.085 - wire) * 30, 0, 1))


def _netting() -> _Shading:
    u, v = _coordinates(128)
    cord = np.minimum(_from_line(u, 4), _from_line(v, 4))
    return _Shading(1.05 - np.minimum(cord, 0.1), opacity=np.clip((0.09 - cord) * 30, 0, 1))


def _rings() -> _Shading:
    """A trampoline's bed, in its frame."""
    u, v = _coordinates(128)
    rings = np.clip(6 * np.sin(np.hypot(u - 0.5, v - 0.5) * 36), -1, 1)
    return _Shading(np.where(np.minimum(_from_line(u, 1), _from_line(v, 1)) < 0.06, 0.45, 1.1 + 0.2 * rings))


_PATTERNS: dict[Pattern, Callable[[], _Shading]] = {
    "pads": _pads,
    "planks": _planks,
    "bricks": _bricks,
    "leaves": _leaves,
    "crate": _crate,
    "ribs": _ribs,
    "slabs": _slabs,
    "grass": _grass,
    "sand": _sand,
    "pane": _pane,
    "mesh": _mesh,
    "netting": _netting,
    "rings": _rings,
}
