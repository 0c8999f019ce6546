"""One frame: everything solid, the nearest first, then the shadows on it, then the sky behind."""

import numpy as np

from game.physics.units import TICK, Floats
from game.render.balls import BallPainter
from game.render.boxes import Boxes
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.countryside import countryside
from game.render.figures import Figures
from game.render.ground import ground_meshes
from game.render.hand import Hand, HandPose, held_at
from game.render.moment import Moment
from game.render.shadows import Floor, draw_blobs
from game.render.sky import Sky
from game.render.still import Still
from game.sim.arena import Arena

_WATER = 1.3  # metres above where things count as fallen, so that an eye never goes under
_LEAVING_HAND = 14  # ticks over which a thrown ball is drawn from the hand onto its true path


class Renderer:
    def __init__(self, arena: Arena) -> None:
        terrain, water = arena.scenery.terrain, arena.fallen + _WATER
        self._floor = Floor(terrain, arena.low.y)
        self._boxes = Boxes(arena, self._floor)
        self._ground = Still(ground_meshes(terrain, arena.level.court, water) if terrain else [])
        self._countryside = [Still([part]) for part in countryside(arena.low, arena.high, water)]
        self.figures = Figures()
        self._balls, self._hand, self._sky = BallPainter(), Hand(), Sky()
        self._drawn_at = 0.0

    def draw(self, canvas: Canvas, camera: Camera, moment: Moment, viewer: int | None, hand: HandPose) -> None:
        """`viewer` is the player whose eye the camera is, if any."""
        canvas.triangles = 0
        if viewer is not None:
            self._hand.draw(canvas, camera, hand, self._balls)
        bodies, girths = self.figures.draw(canvas, camera, moment, viewer)
        balls = self._draw_balls(canvas, camera, moment, viewer is not None)
        shadows = self._boxes.draw(canvas, camera, moment.ticks * TICK)
        self._ground.draw(canvas, camera)
        for shadow in shadows:
            shadow.draw(canvas, camera)
        radii = np.concatenate([moment.after.balls.radius * 1.45, girths])
        draw_blobs(canvas, camera, np.concatenate([balls, bodies]), radii, self._floor)
        for part in self._countryside:
            part.draw(canvas, camera)
        self._sky.draw(canvas, camera)
        canvas.finish()

    def _draw_balls(self, canvas: Canvas, camera: Camera, moment: Moment, from_hand: bool) -> Floats:
        balls, centers = moment.after.balls, moment.ball_centers()
        if not len(balls):
            return centers
        poles = self._balls.turn(balls.rim / balls.radius[:, None], max(moment.ticks - self._drawn_at, 0) * TICK)
        self._drawn_at = moment.ticks
        thrown = moment.after.thrown
        if from_hand and thrown.max() > max(moment.ticks - _LEAVING_HAND, -1):
            lag = ((thrown - moment.ticks) / _LEAVING_HAND + 1).clip(0, 1) * ((thrown >= 0) & (balls.met == 0))
            centers += (lag * lag)[:, None] * (held_at(camera).to_tuple() @ camera.axes)
        self._balls.draw(canvas, camera, centers, balls.radius, balls.met, poles)
        return centers
