"""Draws a character's head and shoulders, for the menus."""

import numpy as np
from numpy.typing import NDArray

from game.content.cast import Look
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.default_skin import default_skin
from game.render.characters.skin import Mood
from game.sim.characters.poses import AnimationState, animate
from game.vector import ZERO, Vec3

_BACKGROUND = (176.0, 208.0, 236.0)


def portrait(look: Look, team: int, side: int, mood: Mood = Mood.CALM) -> NDArray[np.uint8]:
    """Rows of red, green, blue and alpha."""
    canvas, camera = Canvas(side, side, _BACKGROUND), Camera(Vec3(0, 1.74, 2.2), 0, -1, side, side, fov=36)
    skin, joints = default_skin(look, team), animate(AnimationState(), ZERO, 168)
    skin.draw(canvas, camera, joints[0], skin.rig.bones(joints), ZERO, mood)
    canvas.finish()
    return canvas.pixels
