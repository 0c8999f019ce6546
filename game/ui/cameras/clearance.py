"""Finds places for a free camera to start from that are not inside a wall or under the ground."""

from game.physics.collision.line_of_sight import in_sight
from game.physics.collision.scene import CollisionScene
from game.physics.trig import facing
from game.sim.world import World
from game.vector import UP, Vec3

_CLEARANCE = 0.2  # metres
_DISTANCES = 1.8, 1.2, 0.6  # metres
_VIEWS = (0, -35), (0, 0), (45, -35), (-45, -35), (0, -89), (90, 0), (-90, 0)  # degrees of turn, and of pitch


def place_behind(world: World, point: Vec3, yaw: float) -> Vec3:
    """A place with a clear view of a point: above and behind it if there is room, and otherwise closer or aside."""
    for distance in _DISTANCES:
        for turn, pitch in _VIEWS:
            eye = point - facing(yaw + turn, pitch) * distance
            if in_sight(world.scene, point, eye, _CLEARANCE):
                return eye
    return lifted_clear(world.scene, point)


def lifted_clear(scene: CollisionScene, point: Vec3) -> Vec3:
    """The point, or if that is inside something, a free one above it. Ever longer steps get out of any level."""
    step = _CLEARANCE
    while not in_sight(scene, point, point, _CLEARANCE):
        point, step = point + UP * step, step * 1.5
    return point
