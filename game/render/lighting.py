"""The light of a level. The lighting model itself is in loops/light.h."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.array_math import row_lengths

HAZE = 0.0021  # density per metre
_Triple = tuple[float, float, float]
_LUMA = np.array([0.3, 0.59, 0.11], np.float32)


@dataclass(frozen=True)
class Grade:
    """A colour grade. It is baked into all that stands still, so it costs a frame nothing, and spares the kits."""

    saturation: float = 1.0
    shadows: _Triple = (0.0, 0.0, 0.0)  # added to dark colours, as the next is to light ones
    highlights: _Triple = (0.0, 0.0, 0.0)

    def applied_to(self, colors: NDArray[np.float32]) -> NDArray[np.float32]:
        grey = (colors * _LUMA).sum(axis=1, keepdims=True)
        shadows, highlights = np.array([self.shadows, self.highlights], np.float32)
        return np.asarray(grey + (colors - grey) * self.saturation + shadows + (highlights - shadows) * (grey / 255))


@dataclass(frozen=True)
class Lighting:
    toward_sun: _Triple = (-0.52, 0.72, 0.46)
    # Each of these three multiplies a surface's colour: direct light, and that from above and below.
    sunlight: _Triple = (0.62, 0.52, 0.33)
    sky: _Triple = (0.60, 0.68, 0.80)
    ground: _Triple = (0.52, 0.53, 0.50)
    haze: _Triple = (205.0, 228.0, 243.0)
    rim: _Triple = (150.0, 150.0, 140.0)  # added at a character's edge
    grade: Grade = Grade()

    @cached_property
    def sun(self) -> NDArray[np.float32]:
        direction = np.array(self.toward_sun, np.float32)
        return np.asarray(direction / row_lengths(direction))

    @cached_property
    def packed(self) -> bytes:
        """As `Lighting` in loops/canvas.h."""
        rows = self.sun, self.sunlight, self.sky, self.ground, self.rim
        return np.array([(*row, 0) for row in rows], np.float32).tobytes()


DAYLIGHT = Lighting()


def rgb(color: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(color.removeprefix("#")))
