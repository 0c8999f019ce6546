"""Throws a character off a pad or a trampoline."""

from math import sqrt

from game.physics.character.controller import CharacterController
from game.physics.collision.box_cast import HALF_EXTENTS
from game.physics.collision.scene import CollisionScene
from game.physics.pads import is_over_pad, player_velocity


def launch_character(controller: CharacterController, rise: float, scene: CollisionScene, gravity: float) -> None:
    """Call it once the character has moved. `rise` is the metres that it went up by in this tick."""
    if not gravity or (controller.is_launched and controller.vertical_speed > 0):
        return
    feet = controller.feet
    for pad in scene.colliders.pads:
        if is_over_pad(pad, feet, HALF_EXTENTS.x, rise):
            controller.launch(player_velocity(pad.target - feet, gravity))
            scene.report.launches.append(controller.key)
            return
    if height := scene.colliders.surface_at(controller.ground, feet).bounce_height:
        controller.bounce(sqrt(2 * gravity * height))
        scene.report.launches.append(controller.key)
