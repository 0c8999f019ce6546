"""A warm sun and a cool sky."""

import numpy as np

from game.render.canvas import LIGHT_STEPS, Singles

SUN = np.array([-0.52, 0.72, 0.46], np.float32)  # toward it
SUN /= np.linalg.norm(SUN)
HAZE_COLOR = (205.0, 228.0, 243.0)
HAZE = 0.0021  # per metre

_SUNLIGHT = np.array([0.62, 0.52, 0.33])
_FROM_SKY, _FROM_GROUND = np.array([0.60, 0.68, 0.80]), np.array([0.52, 0.53, 0.50])


def _table() -> Singles:
    """Light by how far a normal points at the sun and at the sky: red, green, blue, the sun's share, 1, 1."""
    sun, sky = np.meshgrid(np.linspace(-1, 1, LIGHT_STEPS), np.linspace(0, 1, LIGHT_STEPS), indexing="ij")
    direct = np.maximum(sun, 0)[..., None] ** 0.85 * _SUNLIGHT
    bounce = np.minimum(sun, 0)[..., None] * 0.07  # so that two shaded faces of a box still differ
    total = direct + bounce + _FROM_GROUND + (_FROM_SKY - _FROM_GROUND) * sky[..., None]
    share = direct[..., :1] / total[..., :1]
    return np.dstack([total, share, np.ones((LIGHT_STEPS, LIGHT_STEPS, 2))]).reshape(-1, 6).astype(np.float32)


LIGHT = _table()
_DIRECTIONS = np.array([SUN, (0, 1, 0)], np.float32).T  # the two that lighting depends on


def lit(paint: Singles, normals: Singles) -> Singles:
    """Unlit paint (red, green, blue, 255, u, v) under the light that unit normals catch."""
    steps = ((normals @ _DIRECTIONS + 1) * ((LIGHT_STEPS - 1) / 2) + 0.5).astype(np.int32)
    light = LIGHT.take(steps[..., 0] * LIGHT_STEPS + steps[..., 1], axis=0, mode="clip")
    light *= paint
    return light


def rgb(color: str) -> tuple[int, ...]:
    return tuple(bytes.fromhex(color.removeprefix("#")))
