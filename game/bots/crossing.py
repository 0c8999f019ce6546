"""Takes a bot over one link of its route that is not a walk: a drop, a jump, a climb, a lift or a pad."""

from math import sqrt
from typing import Final

from game.physics.character.collide_and_slide import STEP_HEIGHT
from game.physics.character.controller import AIR_RESPONSE, GROUND_RESPONSE, CharacterController
from game.physics.collision.scene import CollisionScene
from game.physics.shapes.box import Box
from game.physics.units import TICK_RATE, PhysicsSettings
from game.sim.navigation.graph import Move
from game.sim.navigation.rides import can_board, can_leave, gap_to, top_of
from game.sim.navigation.search import Waypoint
from game.vector import ZERO, Vec3, clamp, length, maximum, normalize, splat

_OVERSHOOT: Final = 0.25  # metres beyond the foot of a drop, to be sure of clearing its edge
_PATIENCE: Final = 45  # ticks on the ground, after which a crossing that has got nowhere has failed
_LONGEST_LEAP: Final = 12 * TICK_RATE
_STRIDE: Final = 0.5  # metres to or from a lift's side that need no jump


def approach(controller: CharacterController, offset: Vec3, scene: CollisionScene, physics: PhysicsSettings) -> Vec3:
    """The way to walk, to cover a level offset quickly and stop at its end."""
    response = AIR_RESPONSE
    if controller.ground_normal is not None:
        response = GROUND_RESPONSE / scene.colliders.surface_at(controller.ground, controller.feet).grip
    distance = length(offset)
    speed = min(sqrt(1.2 * physics.walk_speed / response * distance), 14 * distance)
    drift = controller.ground_velocity if controller.ground_normal is None else ZERO
    wish = (normalize(offset) * speed - drift) / physics.walk_speed
    return wish / max(length(wish), 1.0)


def has_bounced_at(controller: CharacterController, place: Waypoint) -> bool:
    """Whether it has just left a trampoline, at a waypoint's height."""
    is_rising = controller.ground_normal is None and controller.vertical_speed > 0
    return place.bounces and is_rising and abs(controller.feet.y - place.position.y) < 0.03


class Crossing:
    def __init__(self, start: Waypoint, end: Waypoint, physics: PhysicsSettings) -> None:
        self.start, self.end, self._physics = start, end, physics
        onward = normalize((end.position - start.position).horizontal())
        self._landing = end.position + onward * (_OVERSHOOT if end.move == Move.DROP else 0.0)
        self.has_begun = end.move not in (Move.RIDE, Move.LAUNCH)
        self.is_done = self.has_failed = False
        self._is_aboard = self._is_leaving = self._has_flown = False
        self._ticks = self._ground_ticks = 0

    def steer(self, controller: CharacterController, scene: CollisionScene) -> tuple[Vec3, bool]:
        """Return the direction to walk in, and whether to jump."""
        self._ticks += 1
        if self.end.move == Move.LAUNCH:
            self.has_failed = self._ticks > 3 * _PATIENCE
            return normalize((scene.colliders.pads[self.end.key].position - controller.feet).horizontal()), False
        if self.end.move == Move.RIDE and not self._is_leaving:
            return self._ride(controller, scene)
        return self._leap(controller, scene)

    def _leap(self, controller: CharacterController, scene: CollisionScene) -> tuple[Vec3, bool]:
        feet, move, is_standing = controller.feet, self.end.move, controller.ground_normal is not None
        offset = self.end.position - feet
        self._has_flown |= not is_standing
        self._ground_ticks += is_standing
        is_near = length(offset.horizontal()) < 0.6
        if is_standing and (self._has_flown or move in (Move.DROP, Move.RIDE)):
            is_off_lift = move != Move.RIDE or controller.ground != self.end.key
            self.is_done = is_near and is_off_lift and abs(offset.y) < STEP_HEIGHT
            self.has_failed = self._has_flown
        elif self._ticks > 2:
            self.is_done = is_near and has_bounced_at(controller, self.end)
        self.has_failed = not self.is_done and (
            self.has_failed or self._ground_ticks > _PATIENCE or self._ticks > _LONGEST_LEAP
        )
        aim = self.start.position if move == Move.CLIMB and offset.y > 0 else self._landing
        jumps = move in (Move.JUMP, Move.CLIMB) and self._ticks == 1 and not self.start.bounces
        return approach(controller, (aim - feet).horizontal(), scene, self._physics), jumps

    def _ride(self, controller: CharacterController, scene: CollisionScene) -> tuple[Vec3, bool]:
        lift, feet, end = scene.box(self.end.key), controller.feet, self.end.position
        self.has_failed = self._ticks > (2.2 * scene.colliders.box_motions[self.end.key].period + 2) * TICK_RATE
        aim, jumps = self.start.position, False
        if controller.ground == self.end.key:
            self._is_aboard = self.has_begun = True
            aim = _nearest_on(lift, end)
            if can_leave(lift, end, self._physics) and length((aim - feet).horizontal()) < 0.4:
                self._is_leaving, self._ticks, self._ground_ticks = True, 0, 0
                self._landing = end + normalize((end - feet).horizontal()) * _OVERSHOOT
                aim, jumps = end, end.y - feet.y > 0.5 * STEP_HEIGHT or gap_to(lift, end) > _STRIDE
        elif self._is_aboard:
            aim, self.has_failed = _nearest_on(lift, end), self.has_failed or controller.ground_normal is not None
        elif self.has_begun or can_board(lift, feet, self._physics):
            aim = _nearest_on(lift, feet)
            needs_jump = top_of(lift).y - feet.y > 0.5 * STEP_HEIGHT or gap_to(lift, feet) > _STRIDE
            jumps, self.has_begun = needs_jump and not self.has_begun, True
            self._ground_ticks += controller.ground_normal is not None
            self.has_failed |= self._ground_ticks > _PATIENCE // 2
        return approach(controller, (aim - feet).horizontal(), scene, self._physics), jumps


def _nearest_on(lift: Box, point: Vec3) -> Vec3:
    """The nearest place that is well within the lift's sides."""
    room = maximum(lift.half - splat(0.4), ZERO)
    return lift.center + lift.rotation * clamp(lift.rotation.to_local(point - lift.center), -room, room)
