"""A level's surroundings: the places that its `setting` can name, and the scenery that is built for one."""

from collections.abc import Callable
from math import sin
from typing import NamedTuple

from game.content import level as schema
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.effects.sprites import Sprites
from game.render.geometry.static_geometry import bake_static, bake_unlit
from game.render.lighting import Grade, Lighting
from game.render.scenery.building_blocks import Backdrop, Site
from game.render.scenery.city import alley, skyline
from game.render.scenery.crowd import POSES, crowd_texture
from game.render.scenery.docks import docks
from game.render.scenery.landscapes import lake, park
from game.render.scenery.seaside import seaside
from game.render.scenery.sky import SkyColors, sky
from game.render.scenery.stadium import stadium
from game.translation import N_
from game.vector import Vec3

_CHEER_RATE = 5  # changes of pose in a second
_PUFFS, _PUFF_SECONDS, _STEAM = 6, 7.0, (250, 248, 246)


class Setting(NamedTuple):
    label: str
    lighting: Lighting
    sky: SkyColors
    build: Callable[[Site], Backdrop]


SETTINGS: dict[schema.Setting, Setting] = {
    "lake": Setting(N_("Lake"), Lighting(grade=Grade(1.04, (0, 2, 10), (4, 2, -4))), SkyColors(), lake),
    "stadium": Setting(
        N_("Stadium"),
        Lighting(
            (-0.4, 0.8, 0.45),
            (0.62, 0.6, 0.54),
            (0.56, 0.58, 0.68),
            (0.7, 0.66, 0.7),
            (250.0, 176.0, 120.0),
            (170, 140, 130),
            Grade(1.06, (2, -4, 14), (6, 2, -4)),
        ),
        SkyColors(("#ffa668", "#c8608c", "#40327e", "#1c1c50"), "#f2a08e", "#7c4a8a", has_sun=False),
        stadium,
    ),
    "park": Setting(
        N_("Park"),
        Lighting(
            (0.3, 0.88, 0.37),
            (0.6, 0.54, 0.36),
            (0.6, 0.68, 0.78),
            (0.62, 0.64, 0.55),
            (208.0, 234.0, 248.0),
            grade=Grade(1.08, (-6, 4, 10), (8, 5, -6)),
        ),
        SkyColors(("#8fd0fa", "#4fa8f5", "#2a84ea", "#1f6fdc")),
        park,
    ),
    "works": Setting(
        N_("Works"),
        Lighting(
            (0.56, 0.66, 0.5),
            (0.62, 0.5, 0.3),
            (0.68, 0.75, 0.84),
            (0.7, 0.68, 0.64),
            (250.0, 226.0, 180.0),
            (170, 150, 110),
            Grade(0.96, (-8, 4, 10), (12, 4, -12)),
        ),
        SkyColors(("#f6e2ac", "#9fd4d4", "#56a8cc", "#3a86bc"), "#fff4dc", "#c9bcc0"),
        docks,
    ),
    "beach": Setting(
        N_("Beach"),
        Lighting(
            (-0.55, 0.76, -0.34),
            (0.46, 0.42, 0.3),
            (0.72, 0.77, 0.84),
            (0.84, 0.8, 0.7),
            (214.0, 244.0, 244.0),
            grade=Grade(1.1, (-8, 6, 14), (4, 2, -2)),
        ),
        SkyColors(("#a8ecf0", "#5fd0f0", "#2fa8ec", "#2088e0")),
        seaside,
    ),
    "alley": Setting(
        N_("Alley"),
        Lighting(
            (0.36, 0.86, -0.36),
            (0.52, 0.5, 0.44),
            (0.56, 0.6, 0.74),
            (0.7, 0.64, 0.74),
            (74.0, 56.0, 112.0),
            (130, 160, 180),
            Grade(1.05, (4, -4, 18), (-4, 2, 6)),
        ),
        SkyColors(("#3c3478", "#222a62", "#141c48", "#0c1234"), "#4a4a86", "#282c5c"),
        alley,
    ),
    "skyline": Setting(
        N_("Skyline"),
        Lighting(
            (0.7, 0.6, 0.38),
            (0.6, 0.46, 0.34),
            (0.68, 0.7, 0.84),
            (0.8, 0.72, 0.76),
            (252.0, 220.0, 214.0),
            grade=Grade(1.04, (4, -2, 16), (8, 2, -2)),
        ),
        SkyColors(("#ffd0b8", "#f4b8d0", "#a8a8ec", "#6f8ee0"), "#fff0e4", "#d8b0cc"),
        skyline,
    ),
}


class Scenery:
    def __init__(self, setting: Setting, backdrop: Backdrop) -> None:
        self.lighting, self._sky = setting.lighting, sky(setting.sky, setting.lighting)
        self._parts = [bake_static([part], setting.lighting) for part in backdrop.parts]
        self._parts.insert(0, bake_unlit(backdrop.lamps))
        seats = backdrop.seats
        self._crowd = [bake_unlit([(seats, crowd_texture(pose))]) for pose in range(POSES)] if seats else []
        self._chimneys = [Vec3(*top) for top in backdrop.chimneys]

    @property
    def has_crowd(self) -> bool:
        return bool(self._crowd)

    def draw(self, canvas: Canvas, camera: Camera, seconds: float, cheering: bool) -> None:
        if self._crowd:
            canvas.draw_tiles(camera.view, self._crowd[1 + int(seconds * _CHEER_RATE) % 2 if cheering else 0])
        for part in self._parts:
            canvas.draw_tiles(camera.view, part)
        canvas.draw_tiles(camera.view, self._sky, haze=0)

    def add_steam(self, sprites: Sprites, seconds: float) -> None:
        in_view = [top for top in self._chimneys if sprites.camera.may_see(top + Vec3(4, 7, 0), 14)]
        for puff in range(_PUFFS) if in_view else ():
            age = (seconds / _PUFF_SECONDS + puff / _PUFFS) % 1
            drift = Vec3(9 * age * age + 3 * sin(7 * puff) * age, 13 * age, 3 * sin(4 * puff) * age)
            for top in in_view:
                sprites.face("puff", top + drift, 1.4 + 4 * age, _STEAM, 1 - age * age)
