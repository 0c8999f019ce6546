"""The colour and depth buffers, and the only door to the C loops, which trusts no array's shape."""

import ctypes
import sys
from ctypes import c_float, c_int32, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
import pygame
from numpy.typing import NDArray

from game.errors import UserError

Singles = NDArray[np.float32]
Triangles = NDArray[np.int32]

MIN_SIDE, MAX_WIDTH, MAX_HEIGHT = 4, 8192, 4096
NEAR = 0.05  # metres; a player's eye is at least 0.2 from anything solid
SLABS, LIGHT_STEPS = 6, 64
_NO_BYTES = ctypes.c_char * 0
_SPARE = 16  # spare pixels after each buffer: see pixels.c


class Texture:
    """A square picture, a power of two on a side, that multiplies colours: 128 changes nothing."""

    def __init__(self, rgba: NDArray[Any]) -> None:
        size = len(rgba)
        if rgba.shape != (size, size, 4) or size.bit_count() != 1 or size < 2:
            raise ValueError(f"a texture must be square, a power of two on a side, and RGBA, not {rgba.shape}")
        self.bits = size.bit_length() - 1
        levels: list[NDArray[Any]] = [rgba.clip(0, 255).astype(np.float32)]
        for _ in range(self.bits - 1):
            last = levels[-1]
            levels.append((last[::2, ::2] + last[1::2, ::2] + last[::2, 1::2] + last[1::2, 1::2]) / 4)
        self.texels = np.concatenate([level.round().astype(np.uint8).reshape(-1, 4) for level in levels])
        self.texels[:, 3] &= 128  # less than half opaque is cut out
        self.address = self.texels.ctypes.data


class _Buffers(ctypes.Structure):
    _fields_ = (
        ("color", c_void_p),
        ("depth", c_void_p),
        ("width", c_int32),
        ("height", c_int32),
        ("near", c_float),
        ("haze", c_float * 4),
    )


@cache
def _library() -> ctypes.CDLL:
    path = Path(__file__).with_name("pixels.wasm" if sys.platform == "emscripten" else "pixels.native")
    if not path.exists():
        raise UserError(f"{path} has not been compiled: run ./build.sh, or `pip install .`")
    library = ctypes.CDLL(str(path))
    pointer, count = c_void_p, c_int32
    library.fill.argtypes = pointer, pointer, pointer, count, pointer, count, c_float, pointer, count, count
    library.pose.argtypes = pointer, count, pointer, count, pointer, pointer, pointer, pointer, pointer
    library.shade.argtypes = pointer, pointer, count, pointer, count, pointer, count, count
    library.finish.argtypes = (pointer,)
    library.pose.restype = library.fill.restype = library.shade.restype = library.finish.restype = None
    return library


def _address(array: NDArray[Any], dtype: type, *shape: int) -> int:
    if array.shape != shape or array.dtype != dtype or not array.flags.c_contiguous:
        raise ValueError(
            f"expected a contiguous {dtype.__name__} array of shape {shape}, got {array.dtype} {array.shape}"
        )
    return ctypes.addressof(_NO_BYTES.from_buffer(array.data))  # several times quicker than `array.ctypes`


def skinned(bound: Singles, bones: Singles, to_clip: Singles, sun: Singles, light: Singles) -> tuple[Singles, Singles]:
    """Skin, project and light, for `Canvas.fill`. A `bound` row is a place, a normal, paint, 4 weights and 4 bones."""
    count, view = len(bound), np.zeros((4, 4), np.float32)
    view[:, :3] = to_clip
    clip, paint = np.empty((count, 3), np.float32), np.empty((count, 6), np.float32)
    _library().pose(
        _address(bound, np.float32, count, 20),
        count,
        _address(bones, np.float32, len(bones), 4, 4),
        len(bones),
        _address(view, np.float32, 4, 4),
        _address(sun, np.float32, 3),
        _address(light, np.float32, LIGHT_STEPS * LIGHT_STEPS, 6),
        _address(clip, np.float32, count, 3),
        _address(paint, np.float32, count, 6),
    )
    return clip, paint


class Canvas:
    def __init__(self, width: int, height: int, haze: tuple[float, float, float] = (0, 0, 0)) -> None:
        if not (MIN_SIDE <= width <= MAX_WIDTH and MIN_SIDE <= height <= MAX_HEIGHT):
            raise ValueError(f"cannot draw at {width} x {height}")
        self.width, self.height = width, height
        self.pixels = np.zeros((height * width + _SPARE, 4), np.uint8)[:-_SPARE].reshape(height, width, 4)
        self.depth = np.zeros(height * width + _SPARE, np.float32)[:-_SPARE].reshape(height, width)
        self.surface = pygame.image.frombuffer(self.pixels.data, (width, height), "RGBA")
        self.triangles = 0  # submitted since the count was last reset
        self._library = _library()
        self._buffers = _Buffers(self.pixels.ctypes.data, self.depth.ctypes.data, width, height, NEAR, haze)
        self._address = ctypes.addressof(self._buffers)

    def fill(
        self,
        clip: Singles,
        paint: Singles,
        triangles: Triangles,
        haze: float,
        texture: Texture | None = None,
        two_sided: bool = False,
    ) -> None:
        """`clip` rows are (x w, y w, w), and `paint` rows are red, green, blue, the sun's share, u and v."""
        self.triangles += len(triangles)
        self._library.fill(
            self._address,
            _address(clip, np.float32, len(clip), 3),
            _address(paint, np.float32, len(clip), 6),
            len(clip),
            _address(triangles, np.int32, len(triangles), 3),
            len(triangles),
            haze,
            texture and texture.address,
            texture.bits if texture else 0,
            two_sided,
        )

    def shade(self, clip: Singles, edges: NDArray[np.int32], slabs: Singles, blob: bool) -> None:
        """Darken what is already drawn. For each shadow: the corners of a convex solid round it, and its slabs."""
        count, corners = clip.shape[:2]
        if count and corners:
            self._library.shade(
                self._address,
                _address(clip, np.float32, count, corners, 3),
                corners,
                _address(edges, np.int32, len(edges), 2),
                len(edges),
                _address(slabs, np.float32, count, SLABS, 5),
                count,
                blob,
            )

    def finish(self) -> None:
        """Make the picture opaque, for the HUD and the screen, and clear the depth."""
        self._library.finish(self._address)
