"""The viewer's cameras: behind a player, through their eyes, or flying free."""

from math import exp

from msgspec.structs import replace

from game.physics.trig import facing, wrapped
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.tick_interpolation import RenderTime
from game.sim.characters.player import EYE
from game.sim.world import World
from game.store.settings import Settings
from game.ui.cameras.clearance import place_behind
from game.ui.cameras.first_person import FLYING_SPEED
from game.ui.cameras.spectator import Spectator
from game.ui.controls import Controls, Input
from game.ui.world_presenter import WorldPresenter
from game.vector import UP, ZERO, clamp, splat

CAMERAS = ("chase", "eyes", "free")
_CHASE_PITCH, _CHASE_TURN = -14.0, 2.5  # degrees, and the rate per second at which it swings behind its player
_RANGE = splat(20_000.0)


class ReplayCameras:
    def __init__(self, seat: int) -> None:
        self.index, self.seat = 0, seat
        self.yaw = self.pitch = self._seconds = 0.0
        self._controls, self._spectator, self._eye = Controls(0, _CHASE_PITCH), Spectator(), ZERO
        self._heading: float | None = None  # the player's yaw, smoothed. The controls' yaw is added to it.
        self.follow(seat)

    def follow(self, seat: int) -> None:
        self.seat, self._heading = seat, None
        self._spectator.start(seat)

    def next_camera(self, world: World) -> None:
        self.index = (self.index + 1) % len(CAMERAS)
        is_free = CAMERAS[self.index] == "free"
        self._controls.yaw, self._controls.pitch = (self.yaw, self.pitch) if is_free else (0.0, _CHASE_PITCH)
        if is_free:
            self._eye = place_behind(world, world.players[self.seat].controller.feet + EYE, self.yaw)

    def first_person_seat(self, time: RenderTime) -> int | None:
        return self.seat if CAMERAS[self.index] == "eyes" and not time.after.players[self.seat].out else None

    def steer(self, inputs: Input, settings: Settings) -> None:
        controls, self._seconds = self._controls, min(inputs.seconds, 0.1)
        arrows = {key for key in inputs.held if key.startswith("Arrow")}  # They skip through the replay.
        pressed = tuple(key for key in inputs.pressed if not key.startswith("Arrow"))
        controls.read(replace(inputs, held=inputs.held - arrows, pressed=pressed, paused=False), settings)
        right, forward = controls.movement()
        controls.command()  # consumes any taps
        if CAMERAS[self.index] == "free":
            rise = ("KeyE" in inputs.held) - ("KeyQ" in inputs.held)
            direction = facing(controls.yaw, controls.pitch) * forward + facing(controls.yaw - 90) * right + UP * rise
            self._eye = clamp(self._eye + direction * (FLYING_SPEED * self._seconds), -_RANGE, _RANGE)

    def draw(self, canvas: Canvas, presenter: WorldPresenter, time: RenderTime) -> Camera:
        old, new = time.before.players[self.seat], time.after.players[self.seat]
        yaw = old.yaw + wrapped(new.yaw - old.yaw) * time.blend
        if self.first_person_seat(time) is not None:
            self.yaw, self.pitch = yaw, old.pitch + (new.pitch - old.pitch) * time.blend
            camera = presenter.draw_from_seat(canvas, time, self.seat, self.yaw, self.pitch)
            self._eye = camera.eye
            return camera
        self.yaw, self.pitch = self._controls.yaw, self._controls.pitch
        if CAMERAS[self.index] != "free":
            heading = yaw if self._heading is None else self._heading
            self._heading = heading + wrapped(yaw - heading) * (1 - exp(-_CHASE_TURN * self._seconds))
            self.yaw = wrapped(self.yaw + self._heading)
            self._eye, self.pitch = self._spectator.view(time.after, time, self.yaw, self.pitch, self._seconds)
        return presenter.draw_from(canvas, time, self._eye, self.yaw, self.pitch)
