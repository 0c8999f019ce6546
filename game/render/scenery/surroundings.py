"""A level's surroundings: the places that its `setting` can name, and the scenery that is built for one."""

from collections.abc import Callable
from math import sin
from typing import NamedTuple

from game.content import level as schema
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.geometry.buffers import Texture, Tile, Tiles
from game.render.geometry.mesh import Mesh, joined
from game.render.geometry.static_geometry import bake_static
from game.render.lighting import DAYLIGHT, Lighting
from game.render.particles import Particle, draw_particles
from game.render.scenery.building_blocks import Backdrop, Site
from game.render.scenery.crowd import POSES, crowd_texture
from game.render.scenery.docks import docks
from game.render.scenery.landscapes import lake, park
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
    "lake": Setting(N_("Lake"), DAYLIGHT, SkyColors(), lake),
    "stadium": Setting(
        N_("Stadium"),
        Lighting((-0.4, 0.8, 0.45), (0.62, 0.6, 0.54), (0.56, 0.58, 0.68), (0.7, 0.66, 0.7), (250.0, 176.0, 120.0)),
        SkyColors(("#ffa668", "#c8608c", "#40327e", "#1c1c50"), "#f2a08e", "#7c4a8a", has_sun=False),
        stadium,
    ),
    "park": Setting(
        N_("Park"),
        Lighting((0.3, 0.88, 0.37), (0.6, 0.54, 0.36), (0.6, 0.68, 0.78), (0.62, 0.64, 0.55), (208.0, 234.0, 248.0)),
        SkyColors(("#8fd0fa", "#4fa8f5", "#2a84ea", "#1f6fdc")),
        park,
    ),
    "works": Setting(
        N_("Works"),
        Lighting((0.56, 0.66, 0.5), (0.62, 0.5, 0.3), (0.68, 0.75, 0.84), (0.7, 0.68, 0.64), (250.0, 226.0, 180.0)),
        SkyColors(("#f6e2ac", "#9fd4d4", "#56a8cc", "#3a86bc"), "#fff4dc", "#c9bcc0"),
        docks,
    ),
}


class Scenery:
    def __init__(self, setting: Setting, backdrop: Backdrop) -> None:
        self.lighting, self._sky = setting.lighting, sky(setting.sky, setting.lighting)
        self._parts = [bake_static([part], setting.lighting) for part in backdrop.parts]
        self._parts += [_unlit(joined(backdrop.lamps))] if backdrop.lamps else []
        self._crowd = [_unlit(backdrop.seats, crowd_texture(pose)) for pose in range(POSES)] if backdrop.seats else []
        self._chimneys = [Vec3(*top) for top in backdrop.chimneys]

    @property
    def has_crowd(self) -> bool:
        return bool(self._crowd)

    def draw(self, canvas: Canvas, camera: Camera, seconds: float, cheering: bool) -> None:
        if self._crowd:
            canvas.draw_tiles(camera.view, self._crowd[1 + int(seconds * _CHEER_RATE) % 2 if cheering else 0])
        for part in self._parts:
            canvas.draw_tiles(camera.view, part)
        if self._chimneys:
            draw_particles(canvas, camera, self._steam(seconds))
        canvas.draw_tiles(camera.view, self._sky, haze=0)

    def _steam(self, seconds: float) -> list[Particle]:
        puffs = []
        for puff in range(_PUFFS):
            age = (seconds / _PUFF_SECONDS + puff / _PUFFS) % 1
            drift, radius = (
                Vec3(9 * age * age + 3 * sin(7 * puff) * age, 13 * age, 3 * sin(4 * puff) * age),
                (1.2 + 4 * age) * (1 - age**3),
            )
            puffs += [Particle(top + drift, radius, _STEAM) for top in self._chimneys]
        return puffs


def _unlit(mesh: Mesh, texture: Texture | None = None) -> Tiles:
    attribs = mesh.attribs.copy()
    attribs[:, 3] = 0  # With no sunlit fraction, it takes no shadow.
    return Tiles([Tile(mesh.points, attribs, mesh.triangles, texture)])
