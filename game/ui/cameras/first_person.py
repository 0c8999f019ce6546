"""The first-person camera, and the starting viewpoint for a level that has no player."""

from math import exp, hypot

import numpy as np
from msgspec.structs import replace

from game.content.level import Level, Player
from game.physics.character.controller import CharacterController
from game.physics.collision.scene import CollisionScene
from game.physics.trig import facing
from game.physics.units import TICK
from game.render.tick_interpolation import RenderTime
from game.sim.arena import Arena
from game.sim.characters.player import EYE
from game.ui.cameras.clearance import lifted_clear
from game.vector import UP, ZERO, Vec3, length

_MAX_SLOPE = 1.25  # rise over run. A steeper climb within one tick is a step.
_SMOOTHING = 14.0  # the rate, per second, at which the eye catches up after a step
_MIN_LAG, _MAX_LAG = -0.5, 0.1  # metres. These limits keep the eye inside the player's box.
FLYING_SPEED = 8.0


class FirstPersonCamera:
    """Follows a player's eye, with step smoothing on stairs."""

    def __init__(self) -> None:
        self._lag = self._last_lag = 0.0

    def follow(self, before: CharacterController, after: CharacterController) -> None:
        """Update the step smoothing. Call this after each tick."""
        moved = after.feet - before.feet
        climb = moved.y - after.vertical_speed * TICK
        self._last_lag = self._lag
        grounded = before.ground_normal and after.ground_normal
        if grounded and abs(climb) > hypot(moved.x, moved.z) * _MAX_SLOPE + 0.01:
            self._lag -= climb
        self._lag = min(max(self._lag * exp(-_SMOOTHING * TICK), _MIN_LAG), _MAX_LAG)

    def position(self, render_time: RenderTime, player: int) -> Vec3:
        before, after = render_time.before.players[player], render_time.after.players[player]
        feet = render_time.feet(before.controller, after.controller)
        return feet + EYE + UP * (self._last_lag + (self._lag - self._last_lag) * render_time.blend)


def overview(arena: Arena) -> tuple[Vec3, float, float]:
    """Return a position, yaw and pitch from which the level's moving objects are in view."""
    level = arena.level
    points = [Vec3(*start) for start in level.starts()]
    points += [box_motion.center for box_motion in arena.colliders.box_motions]
    points = points or [arena.low, arena.high]
    center = sum(points, ZERO) / len(points)
    distance = 1.3 * max(length(point - center) for point in points) + 7
    return lifted_clear(CollisionScene(arena.colliders, 0), center - facing(20, -24) * distance), 20.0, -24.0


def with_local_player(level: Level) -> tuple[Level, int | None]:
    """Return the level and the seat to control: the first unscripted player, or a new one if there is terrain."""
    for index, player in enumerate(level.player):
        if not player.input:
            return level, index
    if not level.terrain:
        return level, None
    arena = Arena(level)
    eye, yaw, _ = overview(arena)
    half_x, half_z = (max(side / 2 - 1, 0) for side in level.terrain.size)
    x, z = min(max(eye.x, -half_x), half_x), min(max(eye.z, -half_z), half_z)
    height = arena.colliders.terrain.height_at(np.array(x), np.array(z)) if arena.colliders.terrain else 0
    return replace(level, player=(*level.player, Player((x, float(height), z), yaw))), len(level.player)
