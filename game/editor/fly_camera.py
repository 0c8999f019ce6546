"""The editor's free-flying camera."""

from game.content.level import Level
from game.editor.picking import Ray
from game.physics.rotation import turn
from game.physics.shapes.heightfield import Terrain
from game.physics.trig import facing, wrapped
from game.ui.controls import SENSITIVITY, Input
from game.vector import UP, Vec3, clamp, length, splat

_SPEED, _BOOST, _TURN, _DOLLY = 11.0, 3.0, 80.0, 1.5  # m/s, a multiplier, degrees/s, and m per notch
_FIELD_OF_VIEW, _FIELD_FROM_ABOVE = 80.0, 50.0  # degrees
_TALL_WALL = 3.5  # metres
_MAX_RANGE, _MIN_HEIGHT = 1000.0, 0.6  # metres from the origin, and above the ground


class FlyCamera:
    def __init__(self, ground: Terrain | None, level: Level) -> None:
        """Start behind the blue end, high enough to see over any tall wall."""
        span = max(ground.half_x, ground.half_z) if ground else 18.0
        walled = any(box.size[1] > _TALL_WALL for box in level.solids())
        self.yaw, self.pitch, back = (0.0, -58.0, 1.65) if walled else (0.0, -38.0, 1.3)
        self.eye = Vec3(0, 0, span / 5) - facing(self.yaw, self.pitch) * min(back * span, 120)
        self._span = span
        self._left: tuple[Vec3, float, float] | None = None  # the eye, yaw and pitch from before the view from above

    @property
    def is_overhead(self) -> bool:
        return self._left is not None

    @property
    def field_of_view(self) -> float:
        return _FIELD_FROM_ABOVE if self.is_overhead else _FIELD_OF_VIEW

    def toggle_overhead(self) -> None:
        """Look straight down on the whole level, or go back."""
        if self._left:
            (self.eye, self.yaw, self.pitch), self._left = self._left, None
        else:
            self._left = self.eye, self.yaw, self.pitch
            self.eye, self.yaw, self.pitch = UP * min(4.6 * self._span, 300), 0.0, -89.0

    def look_at(self, target: Vec3) -> None:
        """Move to look down on a point from nearby."""
        self.pitch, self._left = -60.0, None
        self.eye = target - facing(self.yaw, self.pitch) * 12

    def steer(self, inputs: Input, toward: Ray, focal: float, ground: Terrain | None) -> None:
        """Turn and move the camera. The wheel dollies it along `toward`, and `focal` is in the window's pixels."""
        seconds = min(inputs.seconds, 0.1)

        def axis(positive: str, negative: str) -> int:
            return (positive in inputs.held) - (negative in inputs.held)

        pivot = toward.on_ground(ground) if inputs.twist or any(inputs.pan) or self.is_overhead else None
        distance = 20.0 if pivot is None else min(length(pivot - self.eye), 200.0)
        right, down = inputs.pan
        if self.is_overhead:  # It stays upright, so a look is a pan.
            right, down = right + inputs.look[0], down + inputs.look[1]
        else:
            key_turn = axis("ArrowLeft", "ArrowRight") * _TURN * seconds
            self.yaw = wrapped(self.yaw - inputs.look[0] * 2 * SENSITIVITY + key_turn)
            self.pitch -= inputs.look[1] * 2 * SENSITIVITY + axis("ArrowDown", "ArrowUp") * _TURN * seconds
            self.pitch = min(max(self.pitch, -89.0), 89.0)
        eye = self.eye
        if inputs.twist and pivot is not None:
            eye, self.yaw = pivot + turn(UP, inputs.twist).matrix() * (eye - pivot), wrapped(self.yaw + inputs.twist)
        ahead, beside = facing(self.yaw), facing(self.yaw - 90)
        eye += (ahead * (down / max(-facing(0, self.pitch).y, 0.4)) - beside * right) * (distance / focal)
        move = ahead * axis("KeyW", "KeyS") + beside * axis("KeyD", "KeyA") + UP * axis("KeyE", "KeyQ")
        eye += move * (_SPEED * seconds * (_BOOST if inputs.held & {"ShiftLeft", "ShiftRight"} else 1))
        eye += toward.direction * (_DOLLY * inputs.wheel * max(distance / 20, 0.3))
        eye = clamp(eye, splat(-_MAX_RANGE), splat(_MAX_RANGE))
        self.eye = Vec3(eye.x, max(eye.y, ground.height_under(eye) + _MIN_HEIGHT), eye.z) if ground else eye
