"""The colour and depth buffers, and the draw calls, which queue shapes until the frame is finished or read."""

import ctypes
from ctypes import c_float
from struct import Struct
from typing import Final, final

import numpy as np
import pygame
from numpy.typing import NDArray

from game.render.geometry.buffers import MATRIX_BYTES, SkinnedMesh, Tiles, View
from game.render.geometry.transforms import pack_floats
from game.render.lighting import HAZE, Lighting
from game.render.rasteriser_binding import CanvasStruct, Singles, checked, library
from game.vector import ZERO, Vec3

MIN_SIDE, MAX_WIDTH, MAX_HEIGHT = 4, 8192, 4096
NEAR = 0.05  # metres; a player's eye is at least 0.2 from anything solid
_SPARE_ROWS = 12  # after each buffer, because the C loops work in cells and blocks that may run over its edges
_CALL: Final = Struct("PPiiiff3f20s128s")  # `Call` in loops/submit.c, whose kinds follow
_DRAW_SKINNED, _DRAW_TILES, _BLEND_TILES, _DRAW_SPHERES, _DRAW_SHAPES, _DRAW_RIBBON, _SHADE_BOXES, _SHADE_BLOBS = range(
    8
)


@final
class Finish:
    """How a skinned mesh is shaded. `outline` is in pixels, and the others run from 0 to 1."""

    def __init__(
        self, rim: float = 0.0, outline: float = 0.0, flash: float = 0.0, glow: float = 0.0, opacity: float = 1.0
    ) -> None:
        """`flash` turns it white, and `glow` makes it ignore the light. Under full `opacity`, it must be drawn last."""
        self.packed: Final = pack_floats([rim, outline, flash, glow, opacity])


PLAIN: Final = Finish()


@final
class Canvas:
    def __init__(self, width: int, height: int, haze: tuple[float, float, float] = (0, 0, 0)) -> None:
        if not (MIN_SIDE <= width <= MAX_WIDTH and MIN_SIDE <= height <= MAX_HEIGHT):
            raise ValueError(f"cannot draw at {width} x {height}")
        self.width, self.height = width, height
        self._pixels = np.zeros((height + _SPARE_ROWS, width, 4), np.uint8)[:height]
        self._depth = np.zeros((height + _SPARE_ROWS, width), np.float32)[:height]
        self.surface = pygame.image.frombuffer(self._pixels.data, (width, height), "RGBA")  # for use after `finish`
        self.hud = self.surface  # or a finer layer, which the platform shows over it
        self.triangles = 0  # submitted since the count was last reset; tiles are counted when they are drawn
        self._library = library()
        self._queue = np.zeros(self._library.queue_size(), np.uint8)
        self._calls: list[bytes] = []
        self._sources: list[object] = []  # keeps alive the memory that the calls and the queue point to
        buffers = self._pixels.ctypes.data, self._depth.ctypes.data
        self._buffers = CanvasStruct(*buffers, width, height, NEAR, queue=self._queue.ctypes.data)
        self._lighting: Lighting | None = None
        self.use_lighting(Lighting(haze=haze))
        self._address = ctypes.addressof(self._buffers)

    @property
    def pixels(self) -> NDArray[np.uint8]:
        """Rows of red, green, blue and alpha. Until `finish`, alpha is the sunlit fraction."""
        if self._calls:
            self._draw_queue(finish=False)
        return self._pixels

    @property
    def depth(self) -> Singles:
        """Rows of 1 / w, with 0 where nothing is drawn. They have no meaning after `finish`."""
        if self._calls:
            self._draw_queue(finish=False)
        return self._depth

    def use_lighting(self, lighting: Lighting) -> None:
        """Call this before a frame's first draw call."""
        if lighting is not self._lighting:
            self._lighting, self._buffers.haze = lighting, lighting.haze
            self._buffers.lighting = (c_float * 20).from_buffer_copy(lighting.packed)

    def draw_skinned(
        self,
        view: View,
        mesh: SkinnedMesh,
        bones: bytes,
        texture_haze: float = HAZE,
        shift: Vec3 = ZERO,
        finish: Finish = PLAIN,
    ) -> None:
        """Skin, light and draw a mesh. `bones` holds one packed matrix for each bone, and `shift` moves them all."""
        if count := len(bones) // MATRIX_BYTES:
            self.triangles += mesh.triangle_count
            self._sources.append(mesh)
            self._add_call(_DRAW_SKINNED, view, count, bones, mesh.address, 0, HAZE, texture_haze, shift, finish)

    def draw_tiles(self, view: View, tiles: Tiles, haze: float = HAZE) -> None:
        self._sources.append(tiles)
        self._add_call(_DRAW_TILES, view, len(tiles.table), b"", tiles.address, tiles.scratch_address, haze)

    def draw_spheres(self, view: View, spheres: list[float]) -> None:
        """Each is five groups of four: centre and radius, ring pole and half-width, colour, ring colour, and squash."""
        self._add_rows(_DRAW_SPHERES, view, spheres, 20)

    # The next three blend with what is behind them, so they must follow all that is opaque, and the shadows.

    def blend_tiles(self, view: View, tiles: Tiles) -> None:
        """The fourth channel of these tiles is their opacity."""
        self._sources.append(tiles)
        self._add_call(_BLEND_TILES, view, len(tiles.table), b"", tiles.address, tiles.scratch_address)

    def blend_shapes(self, view: View, shape: Tiles, placements: list[float]) -> None:
        """Copies of a flat shape. Each is four groups of four: its origin, its x and y axes, and a tint from 0 to 1."""
        self._sources.append(shape)
        self._add_rows(_DRAW_SHAPES, view, placements, 16, shape.address)

    def blend_ribbon(self, view: View, rungs: list[float]) -> None:
        """Each rung is four groups of four: its two ends, and then their colours with opacities, from 0 to 255."""
        self._add_rows(_DRAW_RIBBON, view, rungs, 16)

    def shade_boxes(self, view: View, poses: bytes, sizes: Singles) -> None:
        """Cast box shadows on what is already drawn. A row of `sizes` is three half-extents and a shadow length."""
        count = len(poses) // MATRIX_BYTES
        self._add_call(_SHADE_BOXES, view, count, poses + checked(sizes, np.float32, count, 4).tobytes())

    def shade_blobs(self, view: View, blobs: list[float]) -> None:
        """Cast blob shadows on what is already drawn. Each is a position, a radius and a height above the ground."""
        self._add_rows(_SHADE_BLOBS, view, blobs, 5)

    def finish(self) -> None:
        """Draw the frame and make it opaque, ready for the HUD and the screen. The next call begins a new frame."""
        self._draw_queue(finish=True)

    def _add_rows(self, kind: int, view: View, numbers: list[float], row_length: int, source: int = 0) -> None:
        if len(numbers) % row_length:
            raise ValueError(f"expected rows of {row_length} numbers, got {len(numbers)} numbers")
        self._add_call(kind, view, len(numbers) // row_length, pack_floats(numbers), source)

    def _add_call(
        self,
        kind: int,
        view: View,
        count: int,
        data: bytes,
        source: int = 0,
        scratch: int = 0,
        haze: float = HAZE,
        texture_haze: float = 0.0,
        shift: Vec3 = ZERO,
        finish: Finish = PLAIN,
    ) -> None:
        x, y, z = shift.as_tuple()
        header = _CALL.pack(
            source, scratch, kind, count, len(data), haze, texture_haze, x, y, z, finish.packed, view.packed
        )
        self._calls += [header, data]

    def _draw_queue(self, finish: bool) -> None:
        calls = b"".join(self._calls)
        self._calls.clear()
        self.triangles += self._library.submit(self._address, calls, len(calls))
        self._library.draw_queue(self._address, finish)
        self._sources.clear()
