"""One frame: everything solid, the nearest first, then the shadows on it, then the sky behind."""

from dataclasses import dataclass

import numpy as np
from pyglm.glm import dvec3

from game.physics.rows import rows
from game.physics.skeleton import Joints
from game.physics.units import TICK, UP, Floats
from game.physics.walker import Walker
from game.render.balls import BallPainter
from game.render.boxes import Boxes
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.character import BLUE, ORANGE, character
from game.render.countryside import countryside
from game.render.ground import ground_meshes
from game.render.hand import Hand, HandPose, held_at
from game.render.shadows import Floor, draw_blobs
from game.render.skin import shadow_casters
from game.render.sky import Sky
from game.render.still import Still
from game.sim.animation import between
from game.sim.arena import Arena
from game.sim.figure import Figure
from game.sim.world import World

_WATER = 1.3  # metres above where things count as fallen, so that an eye never goes under
_LEAVING_HAND = 14  # ticks over which a thrown ball is drawn from the hand onto its true path


@dataclass(frozen=True)
class Moment:
    """A time between two ticks."""

    before: World
    after: World
    blend: float

    @property
    def ticks(self) -> float:
        return self.before.tick + (self.after.tick - self.before.tick) * self.blend

    def feet(self, before: Walker, after: Walker) -> dvec3:
        return after.feet if after.loose else before.feet + (after.feet - before.feet) * self.blend

    def joints(self, before: Figure, after: Figure) -> Joints:
        if after.walker.loose or (after.ragdoll is None and after.walker.feet == before.walker.feet):
            return after.joints()  # it stands still, and breathing is too slow to need blending
        return between(before.joints(), after.joints(), self.blend)

    def ball_centers(self) -> Floats:
        before, after = self.before.balls, self.after.balls
        centers = after.position.copy()
        moved = centers[: len(before)] - before.position
        flew = abs(moved).max(axis=1) < 0.5 + 2 * TICK * abs(before.velocity).max(
            axis=1
        )  # and was not put somewhere new
        centers[: len(before)] -= moved * (flew * (1 - self.blend))[:, None]
        return centers


class Renderer:
    def __init__(self, arena: Arena) -> None:
        terrain, water = arena.scenery.terrain, arena.fallen + _WATER
        self._floor = Floor(terrain, arena.low.y)
        self._boxes = Boxes(arena, self._floor)
        self._ground = Still(ground_meshes(terrain, arena.level.court, water) if terrain else [])
        self._countryside = [Still([part]) for part in countryside(arena.low, arena.high, water)]
        self._players, self.dummies = character(BLUE), character(ORANGE)
        self._balls, self._hand, self._sky = BallPainter(), Hand(), Sky()
        self._drawn_at = 0.0

    def draw(self, canvas: Canvas, camera: Camera, moment: Moment, viewer: int | None, hand: HandPose) -> None:
        """`viewer` is the player whose eye the camera is, if any."""
        canvas.triangles = 0
        if viewer is not None:
            self._hand.draw(canvas, camera, hand, self._balls)
        bodies = self._draw_figures(canvas, camera, moment, viewer)
        balls = self._draw_balls(canvas, camera, moment, viewer is not None)
        shadows = self._boxes.draw(canvas, camera, moment.ticks * TICK)
        self._ground.draw(canvas, camera)
        for shadow in shadows:
            shadow.draw(canvas, camera)
        radii = np.concatenate([moment.after.balls.radius * 1.45, np.full(len(bodies), 0.42)])
        draw_blobs(canvas, camera, np.concatenate([balls, bodies]), radii, self._floor)
        for part in self._countryside:
            part.draw(canvas, camera)
        self._sky.draw(canvas, camera)
        canvas.finish()

    def _draw_figures(self, canvas: Canvas, camera: Camera, moment: Moment, viewer: int | None) -> Floats:
        """Returns the places that cast their shadows."""
        places = []
        for index, (old, new) in enumerate(zip(moment.before.figures(), moment.after.figures(), strict=True)):
            if index == viewer:
                places.append(moment.feet(old.walker, new.walker) + UP * 0.3)
                continue
            joints = moment.joints(old, new)
            skin = self._players if index < len(moment.after.players) else self.dummies
            skin.draw(canvas, camera, joints)
            places += shadow_casters(joints)
        return rows(places)

    def _draw_balls(self, canvas: Canvas, camera: Camera, moment: Moment, from_hand: bool) -> Floats:
        balls, centers = moment.after.balls, moment.ball_centers()
        if not len(balls):
            return centers
        poles = self._balls.turn(balls.rim / balls.radius[:, None], max(moment.ticks - self._drawn_at, 0) * TICK)
        self._drawn_at = moment.ticks
        if from_hand:
            thrown = moment.after.thrown
            lag = ((thrown - moment.ticks) / _LEAVING_HAND + 1).clip(0, 1) * ((thrown >= 0) & (balls.met == 0))
            centers += (lag * lag)[:, None] * (held_at(camera).to_tuple() @ camera.axes)
        self._balls.draw(canvas, camera, centers, balls.radius, balls.met, poles)
        return centers
