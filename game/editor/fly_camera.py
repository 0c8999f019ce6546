"""The editor's free-flying camera."""

from game.content.level import Level
from game.editor.picking import Ray
from game.physics.shapes.heightfield import Terrain
from game.physics.trig import facing, wrapped
from game.ui.controls import SENSITIVITY, Input
from game.vector import UP, Vec3, clamp, splat

_SPEED, _BOOST, _TURN, _DOLLY = 11.0, 3.0, 80.0, 1.5  # m/s, a multiplier, degrees/s, and m per notch
_TALL_WALL = 3.5  # metres
_MAX_RANGE, _MIN_HEIGHT = 1000.0, 0.6  # metres from the origin, and above the ground


class FlyCamera:
    def __init__(self, ground: Terrain | None, level: Level) -> None:
        """Start behind the blue end, high enough to see over any tall wall."""
        span = max(ground.half_x, ground.half_z) if ground else 18.0
        walled = any(box.size[1] > _TALL_WALL for box in level.solids())
        self.yaw, self.pitch, back = (0.0, -58.0, 1.65) if walled else (0.0, -38.0, 1.3)
        self.eye = Vec3(0, 0, span / 5) - facing(self.yaw, self.pitch) * min(back * span, 120)

    def look_at(self, target: Vec3) -> None:
        """Move to look down on a point from nearby."""
        self.pitch = -60.0
        self.eye = target - facing(self.yaw, self.pitch) * 12

    def steer(self, inputs: Input, toward: Ray | None, ground: Terrain | None) -> None:
        """Turn and move the camera. The wheel dollies it along `toward`."""
        seconds = min(inputs.seconds, 0.1)

        def axis(positive: str, negative: str) -> int:
            return (positive in inputs.held) - (negative in inputs.held)

        key_turn = axis("ArrowLeft", "ArrowRight") * _TURN * seconds
        self.yaw = wrapped(self.yaw - inputs.look[0] * 2 * SENSITIVITY + key_turn)
        self.pitch -= inputs.look[1] * 2 * SENSITIVITY + axis("ArrowDown", "ArrowUp") * _TURN * seconds
        self.pitch = min(max(self.pitch, -89.0), 89.0)
        move = facing(self.yaw) * axis("KeyW", "KeyS") + facing(self.yaw - 90) * axis("KeyD", "KeyA")
        move += UP * axis("KeyE", "KeyQ")
        eye = self.eye + move * (_SPEED * seconds * (_BOOST if inputs.held & {"ShiftLeft", "ShiftRight"} else 1))
        eye = eye + toward.direction * (_DOLLY * inputs.wheel) if toward else eye
        eye = clamp(eye, splat(-_MAX_RANGE), splat(_MAX_RANGE))
        self.eye = Vec3(eye.x, max(eye.y, ground.height_under(eye) + _MIN_HEIGHT), eye.z) if ground else eye
