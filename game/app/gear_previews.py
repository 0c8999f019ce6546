"""Draws the small pictures by which gear is chosen."""

import numpy as np
from numpy.typing import NDArray

from game.content.cast import Look
from game.content.gear import Gear
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.default_skin import default_skin
from game.render.characters.first_person_hands import HandPose, draw_hands
from game.render.characters.skin import Mood
from game.render.characters.victory_poses import victory_pose
from game.render.effects.bursts import Bursts
from game.render.effects.sprites import WHITE, Sprites
from game.sim.characters.player import BLUE
from game.sim.characters.poses import AnimationState, Pose, animate
from game.ui.feedback.gear_effects import KNOCKOUTS, TRAILS
from game.vector import UP, ZERO, Vec3

_SIDE = 120  # pixels
_LIGHT, _DARK = (176.0, 208.0, 236.0), (38.0, 62.0, 104.0)


def gear_picture(gear: Gear) -> NDArray[np.uint8]:
    """Rows of red, green, blue and alpha. Gear with no name stands for none."""
    canvas = Canvas(_SIDE, _SIDE, _LIGHT if gear.slot in ("gloves", "pose") else _DARK)
    {"gloves": _draw_gloves, "trail": _draw_trail, "knockout": _draw_knockout, "pose": _draw_pose}[gear.slot](
        canvas, gear.name
    )
    canvas.finish()
    return canvas.pixels


def _draw_gloves(canvas: Canvas, name: str) -> None:
    draw_hands(canvas, Camera(ZERO, 0, 0, _SIDE, _SIDE, 62), HandPose(gloves=name, reach=1.0, since_catch=0.3))


def _draw_trail(canvas: Canvas, name: str) -> None:
    bursts, sprites, trail = Bursts(), Sprites(Camera(Vec3(0, 0, 2.6), 0, 0, _SIDE, _SIDE, 60)), TRAILS.get(name)
    for step in range(5):
        if trail:
            bursts.start((trail[step % len(trail)],), Vec3(1, 0.8, 0) * (0.28 * step - 0.75), 0.04 * step)
    bursts.draw(sprites, 0.2)
    sprites.face("disc", Vec3(0.62, 0.5, 0), 0.24, WHITE)
    sprites.draw(canvas)


def _draw_knockout(canvas: Canvas, name: str) -> None:
    bursts, sprites = Bursts(), Sprites(Camera(Vec3(0, 0.5, 3.6), 0, 0, _SIDE, _SIDE, 66))
    bursts.start(KNOCKOUTS.get(name, ()), ZERO, 0.0)
    bursts.draw(sprites, 0.33)
    sprites.face("pow", UP * 0.4, 0.4, WHITE)
    sprites.draw(canvas)


def _draw_pose(canvas: Canvas, name: str) -> None:
    def accent(pose: Pose, _planted: float) -> None:
        if name:
            pose.blend(victory_pose(name, 0.0 if name == "bow" else -0.2), 1.0)

    skin, joints = default_skin(Look(), BLUE), animate(AnimationState(cheer=1.0), ZERO, 160, 0.0, accent)
    camera = Camera(Vec3(0, 1.2, 4), 0, 0, _SIDE, _SIDE, 44)
    skin.draw(canvas, camera, joints[0], skin.rig.bones(joints), ZERO, Mood.JOYFUL)
