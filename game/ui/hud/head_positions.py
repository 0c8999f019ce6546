"""Finds where on the screen each player's name goes."""

from collections.abc import Mapping

from game.physics.ragdoll.skeleton import HEAD, Joints
from game.render.camera import Camera
from game.sim.world import World
from game.ui.hud.text import Point
from game.vector import UP

_ABOVE = UP * 0.4


def head_positions(camera: Camera, joints: Mapping[int, Joints], world: World) -> list[tuple[int, Point]]:
    """Return each seat that was drawn, with a point over its head. The nearest are first, so their tags stay put."""
    found = []
    for seat, each in joints.items():
        if seat < len(world.players) and (clip := camera.clip(each[HEAD] + _ABOVE)).z > 1:
            found.append((clip.z, seat, (clip.x / clip.z, clip.y / clip.z)))
    return [(seat, position) for _, seat, position in sorted(found)]
