"""Draws the small pictures by which an arena, a mode or a prop is chosen."""

import numpy as np
from numpy.typing import NDArray

from game.app.arena_cache import prepared_arena
from game.content.things.thing import Thing
from game.physics.trig import facing
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.geometry.static_geometry import bake_static
from game.render.level.boxes import Boxes
from game.render.level.ornaments import ornament_meshes
from game.render.lighting import DAYLIGHT
from game.render.shadows import Floor
from game.render.tick_interpolation import RenderTime
from game.replay.playback import PuppetWorld, new_puppet
from game.sim.characters.poses import AnimationState
from game.sim.modes import MODES
from game.ui.hud.meters import hearts_image
from game.ui.hud.text import blit_image
from game.vector import UP, Vec3, length

_SIZE = 256, 160  # pixels, which is twice a tile's
_THING_SIZE, _BACKGROUND = (104, 80), (176.0, 208.0, 236.0)
_YAW, _PITCH = 32.0, -20.0
_POSES = AnimationState(wind_up=1.0), AnimationState(catch=0.7), AnimationState(throw=0.6), AnimationState(cheer=1.0)


def arena_picture(name: str) -> NDArray[np.uint8]:
    """Rows of red, green, blue and alpha."""
    (arena, renderer), canvas = prepared_arena(name), Canvas(*_SIZE)
    layout, world = arena.layout, PuppetWorld(arena)
    eye = layout.center - facing(_YAW, _PITCH - 8) * (0.56 * length(layout.court.high - layout.court.low))
    renderer.draw(canvas, Camera(eye, _YAW, _PITCH, *_SIZE, 90), RenderTime(world, world, 1.0))
    return canvas.pixels


def mode_picture(name: str) -> NDArray[np.uint8]:
    """A scene that is staged from the mode's rules: who is on whose side, a centre line, hearts and zones."""
    mode, (arena, renderer) = MODES[name], prepared_arena("court" if MODES[name].halved else "park")
    canvas, world = Canvas(*_SIZE), PuppetWorld(arena)
    count = 2 if mode.halved else 4 if mode.free_for_all else 3
    for seat in range(count):
        side = 2 * seat / (count - 1) - 1
        player = new_puppet(
            seat, seat if mode.free_for_all else seat % 2, Vec3(0, 0, -side * (0.9 + 0.2 * count)), -90 - 55 * side
        )
        player.motion, player.controller.ground_normal = _POSES[seat], UP
        world.players.append(player)
    world.recorded_zones = mode.sample_zones([player.controller.feet for player in world.players])
    camera = Camera(Vec3(4.2, 1.7, 0), 90, -7, *_SIZE, 62)
    renderer.draw(canvas, camera, RenderTime(world, world, 1.0))
    if mode.hearts > 1:
        blit_image(canvas.surface, hearts_image(mode.hearts, mode.hearts, 1.0), midtop=(_SIZE[0] / 2, 2))
    return canvas.pixels


def thing_picture(thing: Thing) -> NDArray[np.uint8]:
    canvas, (center, half, _rotation) = Canvas(*_THING_SIZE, _BACKGROUND), thing.outline()
    camera = Camera(center - facing(150, -15) * (3.6 * length(half)), 150, -15, *_THING_SIZE, 52)
    canvas.use_lighting(DAYLIGHT)
    Boxes([*thing.boxes(), *thing.trims()], Floor(None, 0.0)).draw(canvas, camera, 0.0)
    canvas.draw_tiles(camera.view, bake_static(ornament_meshes(thing.ornaments()), DAYLIGHT))
    canvas.finish()
    return canvas.pixels
