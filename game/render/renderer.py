"""One frame: everything solid, the nearest first, then the shadows on it, then the sky behind."""

import numpy as np

from game.physics.units import TICK
from game.render.balls import BallPainter
from game.render.boxes import Boxes
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.countryside import countryside
from game.render.figures import Figures
from game.render.ground import ground_meshes
from game.render.hand import Hand, HandPose, held_at
from game.render.library import Singles
from game.render.moment import Moment
from game.render.shadows import Floor, draw_blobs
from game.render.sky import sky
from game.render.still import still
from game.sim.arena import Arena

_WATER = 1.3  # metres above where things count as fallen, so that an eye never goes under
_LEAVING_HAND = 14  # ticks over which a thrown ball is drawn from the hand onto its true path


class Renderer:
    def __init__(self, arena: Arena) -> None:
        terrain, water = arena.scenery.terrain, arena.fallen + _WATER
        self._floor = Floor(terrain, arena.low.y)
        self._boxes = Boxes(arena, self._floor)
        self._ground = still(ground_meshes(terrain, arena.level.court, water) if terrain else [])
        self._countryside = [still([part]) for part in countryside(arena.low, arena.high, water)]
        self.figures = Figures()
        self._balls, self._hand, self._sky = BallPainter(), Hand(), sky()
        self._drawn_at = 0.0

    def draw(self, canvas: Canvas, camera: Camera, moment: Moment, viewer: int | None, hand: HandPose) -> None:
        """`viewer` is the player whose eye the camera is, if any."""
        canvas.triangles = 0
        if viewer is not None:
            self._hand.draw(canvas, camera, hand)
        bodies = self.figures.draw(canvas, camera, moment, viewer)
        balls = self._draw_balls(canvas, camera, moment, viewer is not None)
        self._boxes.draw(canvas, camera, moment.ticks * TICK)
        canvas.draw_tiles(camera.view, self._ground)
        self._boxes.draw_shadows(canvas, camera)
        draw_blobs(canvas, camera, np.concatenate([balls * (1, 1, 1, 1.45), np.reshape(bodies, (-1, 4))]), self._floor)
        for part in self._countryside:
            canvas.draw_tiles(camera.view, part)
        canvas.draw_tiles(camera.view, self._sky, haze=0)
        canvas.finish()

    def _draw_balls(self, canvas: Canvas, camera: Camera, moment: Moment, from_hand: bool) -> Singles:
        """Returns each centre and radius."""
        balls, centers, thrown = moment.after.balls, moment.ball_centers(), moment.after.thrown
        if from_hand and thrown.max(initial=-1) > max(moment.ticks - _LEAVING_HAND, -1):
            lag = ((thrown - moment.ticks) / _LEAVING_HAND + 1).clip(0, 1) * ((thrown >= 0) & (balls.met == 0))
            hand = held_at(camera)
            centers += (lag * lag)[:, None] * (
                camera.right * hand.x + camera.up * hand.y - camera.forward * hand.z
            ).to_tuple()
        spheres = self._balls.spheres(balls, centers, max(moment.ticks - self._drawn_at, 0) * TICK)
        self._drawn_at = moment.ticks
        canvas.draw_spheres(camera.view, spheres)
        return spheres[:, 0]
