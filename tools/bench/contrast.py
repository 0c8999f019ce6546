"""How well each team stands out from 20 m: against every floor and wall of each arena, and from the other team.

Each difference of colour is the worst of those for normal sight and for the three kinds of colour blindness.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np

from game.content.arenas import ARENAS, shipped
from game.content.cast import NAMES, Look
from game.content.level import Level
from game.physics.trig import facing
from game.physics.units import Floats
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.default_skin import default_skin
from game.render.characters.skin import Mood
from game.render.geometry.buffers import lit
from game.render.level.boxes import color_of
from game.render.lighting import Lighting, rgb
from game.render.scenery.surroundings import SETTINGS
from game.sim.characters.poses import AnimationState, animate
from game.vector import UP, ZERO

_DISTANCE = 20.0
_SHIRT = 1.42, 0.96  # metres above the feet
_STANDS_OUT = 75  # A figure is judged by the quarter of its pixels that differ most from what is behind it.
_LUMINANCE = np.array([0.2126, 0.7152, 0.0722])
# Machado, Oliveira and Fernandes (2009), at full severity, in linear RGB: protanopia, deuteranopia and tritanopia.
_VISIONS = np.array(
    [
        np.eye(3),
        [[0.152286, 1.052583, -0.204868], [0.114503, 0.786281, 0.099216], [-0.003882, -0.048116, 1.051998]],
        [[0.367322, 0.860646, -0.227968], [0.280085, 0.672501, 0.047413], [-0.011820, 0.042940, 0.968881]],
        [[1.255528, -0.076749, -0.178779], [-0.078411, 0.930809, 0.147602], [0.004733, 0.691367, 0.303900]],
    ]
)
_XYZ_OVER_WHITE = np.array([[0.4339, 0.3762, 0.1899], _LUMINANCE, [0.0177, 0.1095, 0.8728]])


def contrast(*_: object) -> Iterator[dict[str, Any]]:
    for arena in ARENAS:
        yield {"arena": arena, **contrast_in(shipped(arena), NAMES)}


def contrast_in(level: Level, cast: tuple[str, ...]) -> dict[str, float]:
    """The worst of each measure, over the cast, both teams, and views along both ways of the court."""
    lighting, greys, colors, team_greys, team_colors = SETTINGS[level.setting].lighting, [], [], [], []
    for yaw in (0.0, 180.0):
        surfaces = _surfaces(level, lighting, yaw)
        teams = [[_figure(Look(name), team, lighting, yaw) for name in cast] for team in (0, 1)]
        for figure, _ in (*teams[0], *teams[1]):
            greys.append(np.percentile(_ratio(figure[:, None], surfaces), _STANDS_OUT, axis=0).min())
            colors.append(np.percentile(_difference(figure[:, None], surfaces), _STANDS_OUT, axis=1).min())
        blue, orange = (np.array([np.median(shirt, axis=0) for _, shirt in team]) for team in teams)
        team_greys.append(_ratio(blue.mean(axis=0), orange.mean(axis=0)))
        team_colors.append(_difference(blue[:, None], orange).min())
    worst = {"greyscale": greys, "delta_e": colors, "teams_greyscale": team_greys, "teams_delta_e": team_colors}
    return {name: round(float(np.array(values).min()), 2) for name, values in worst.items()}


def _figure(look: Look, team: int, lighting: Lighting, yaw: float) -> tuple[Floats, Floats]:
    """The linear colours of the pixels of a player who faces the camera at 960 x 540: all, and those of the shirt."""
    canvas, camera = Canvas(960, 540), Camera(UP * 1.6 - facing(yaw) * _DISTANCE, yaw, 0, 960, 540)
    canvas.use_lighting(lighting)
    skin, joints = default_skin(look, team), animate(AnimationState(), ZERO, yaw + 180)
    skin.draw(canvas, camera, joints[0], skin.rig.bones(joints), ZERO, Mood.CALM)
    (_, top, w), (_, bottom, _) = (camera.clip(UP * height) for height in _SHIRT)
    drawn, rows = canvas.depth > 0, slice(round(top / w), round(bottom / w))
    return _linear(canvas.pixels[drawn, :3]), _linear(canvas.pixels[rows][drawn[rows], :3])


def _surfaces(level: Level, lighting: Lighting, yaw: float) -> Floats:
    """The lit colour of each floor, and of each wall from the front and from both sides."""
    court = level.court
    floors = [level.terrain.color] if level.terrain else []
    floors += [court.blue, court.orange, court.apron, court.middle or court.apron] if court and court.filled else []
    walls = set(map(color_of, level.solids()))
    faces = [(color, UP) for color in floors] + [
        (color, facing(yaw + turn)) for color in walls for turn in (90, 180, 270)
    ]
    attribs = np.array([(*rgb(color), 255, 0, 0) for color, _ in faces], np.float32)
    return _linear(lit(attribs, np.array([normal.as_tuple() for _, normal in faces], np.float32), lighting)[:, :3])


def _linear(colors: np.ndarray) -> Floats:
    shares = np.clip(colors / 255.0, 0, 1)
    return np.asarray(np.where(shares < 0.04045, shares / 12.92, ((shares + 0.055) / 1.055) ** 2.4))


def _ratio(first: Floats, second: Floats) -> Floats:
    """WCAG's contrast ratio, which is all that is left in greyscale."""
    ratio = (first @ _LUMINANCE + 0.05) / (second @ _LUMINANCE + 0.05)
    return np.asarray(np.maximum(ratio, 1 / ratio))


def _difference(first: Floats, second: Floats) -> Floats:
    """The distance in CIELAB, with a leading axis for the kinds of sight."""

    def lab(colors: Floats, vision: Floats) -> Floats:
        x, y, z = np.moveaxis(np.cbrt(np.clip(colors @ vision.T, 0.008856, 1) @ _XYZ_OVER_WHITE.T), -1, 0)
        return np.stack([116 * y, 500 * (x - y), 200 * (y - z)], axis=-1)

    return np.array([np.linalg.norm(lab(first, each) - lab(second, each), axis=-1) for each in _VISIONS])
