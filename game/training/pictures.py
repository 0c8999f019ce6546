"""Draws an episode through a player's eyes, with no display."""

import numpy as np
from numpy.typing import NDArray

from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.first_person_hands import HandPose
from game.render.level.level_meshes import level_meshes
from game.render.renderer import Renderer, Viewer
from game.render.tick_interpolation import RenderTime
from game.sim.arena import Arena
from game.sim.characters.player import EYE
from game.sim.match.match import Match

_FIELD_OF_VIEW = 94.0


class Eyes:
    def __init__(self, arena: Arena) -> None:
        self._renderer = Renderer(level_meshes(arena))
        self._canvases: dict[tuple[int, int], Canvas] = {}

    def picture(self, match: Match, seat: int, size: tuple[int, int]) -> NDArray[np.uint8]:
        """Rows of red, green and blue. It depends on the match alone, and not on what was drawn before."""
        if size not in self._canvases:
            self._canvases[size] = Canvas(*size)
        me, canvas = match.players[seat], self._canvases[size]
        ball = match.balls[me.ball] if me.armed else None
        hands = HandPose(
            me.team,
            ball=ball.last_surface if ball else None,
            ball_kind=ball.kind if ball else 0,
            charge=me.power,
            reach=float(me.guarding),
            droop=float(not me.armed),
        )
        camera = Camera(me.controller.feet + EYE, me.yaw, me.pitch, *size, _FIELD_OF_VIEW)
        self._renderer.forget_motion()
        self._renderer.draw(canvas, camera, RenderTime(match, match, 1.0), Viewer(seat, hands))
        return canvas.pixels[:, :, :3].copy()
