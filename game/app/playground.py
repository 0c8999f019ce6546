"""Walking about a level and throwing balls."""

from typing import Any

from pyglm.glm import length

from game.app.clock import SLOW, Clock
from game.app.controls import Controls, Input
from game.app.eye import FLYING_SPEED, Eye, overview, with_a_seat
from game.app.hud import draw_crosshair
from game.app.text import write
from game.app.xray import XRay
from game.content.level import Level
from game.physics.solid import Kind
from game.physics.stage import Report
from game.physics.trig import facing
from game.physics.units import TICK
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.hand import HandPose
from game.render.moment import Moment
from game.render.renderer import Renderer
from game.sim import trace
from game.sim.arena import Arena
from game.sim.player import FULL_CHARGE
from game.sim.world import World

_LONG_AGO = -(10**9)  # a tick
_STRIDE = 1.25  # radians of the walking cycle per metre
_SHOVED = 0.5  # metres in a tick, beyond its own speed, at which a player has been put somewhere else


class Playground:
    def __init__(self, level: Level) -> None:
        level, self._seat = with_a_seat(level)
        self._arena = Arena(level)
        self.renderer = Renderer(self._arena)
        self._clock, self._xray = Clock(), XRay()
        self._stride = 0.0
        self._perch, yaw, pitch = overview(self._arena)
        self._controls = Controls(yaw, pitch)
        self._restart()

    def advance(self, given: Input) -> None:
        """By one frame."""
        self._controls.read(given)
        if not given.paused:
            for _ in range(self._obey_debug_keys(given.pressed) + self._clock.ticks_due(given.seconds)):
                self.tick()
        if self._seat is None:
            self._fly(given.seconds)
        self._xray.note_frame(given.cost)

    def state(self) -> dict[str, Any]:
        return trace.describe(self.world) | {"view": {"yaw": self._controls.yaw, "pitch": self._controls.pitch}}

    def tick(self) -> None:
        commands, own = self.world.scripted(), self._controls.command()
        if self._seat is not None:
            commands[self._seat] = own
        self._before = self.world.copy()
        report = self.world.step(commands)
        self._xray.note_tick(report)
        if self._seat is None:
            return
        before, after = self._before.players[self._seat].walker, self.world.players[self._seat].walker
        self._eye.follow(before, after)
        if length(after.feet - before.feet - after.velocity * TICK) > _SHOVED:  # blending would look through a wall
            self._before = self.world.copy()
        if after.loose:  # it has fallen off and come back
            self._controls.yaw, self._controls.pitch = self.world.players[self._seat].yaw, 0.0
        self._stride += length(after.stride) * TICK * _STRIDE * (after.ground is not None)
        if own.throw:
            self._thrown_at = self._before.tick
        if any(impact.kind == Kind.BODY and impact.key != after.key for impact in report.impacts):
            self._hit_at = self._before.tick

    def draw(self, canvas: Canvas) -> None:
        seat, width, height = self._seat, canvas.width, canvas.height
        moment = Moment(self._before, self.world, self._clock.blend)
        eye = self._perch if seat is None else self._eye.place(moment, seat)
        camera = Camera(eye, self._controls.yaw, self._controls.pitch, width, height)
        hand = HandPose() if seat is None else self._hand_pose(moment, seat)
        self.renderer.draw(canvas, camera, moment, seat, hand)
        if self._xray.shown:
            self._xray.draw(canvas.surface, camera, moment, seat, canvas.triangles)
        if seat is not None:
            draw_crosshair(canvas.surface, hand.charge, (moment.ticks - self._hit_at) * TICK)
        if self._clock.frozen or self._clock.rate != 1:
            notice = "Frozen: N steps, P resumes" if self._clock.frozen else "Slow motion: T ends it"
            write(canvas.surface, notice, height / 27, midtop=(width / 2, height / 40))

    def _restart(self) -> None:
        self.world = World(self._arena, respawns=True)
        self._before, self._eye = self.world.copy(), Eye()
        self._xray.note_tick(Report())
        self._thrown_at = self._hit_at = _LONG_AGO
        if self._seat is not None:
            self._controls.yaw, self._controls.pitch = self.world.players[self._seat].yaw, 0.0

    def _obey_debug_keys(self, pressed: tuple[str, ...]) -> int:
        """Returns the number of single steps asked for."""
        steps = 0
        for key in pressed:
            match key:
                case "KeyG":
                    self._xray.shown = not self._xray.shown
                case "KeyP":
                    self._clock.frozen = not self._clock.frozen
                case "KeyN":
                    steps += self._clock.step()
                case "KeyT":
                    self._clock.rate = SLOW if self._clock.rate == 1 else 1.0
                case "Backspace":
                    self._restart()
        return steps

    def _fly(self, seconds: float) -> None:
        right, ahead = self._controls.steering()
        yaw, pitch = self._controls.yaw, self._controls.pitch
        self._controls.command()  # spends any taps, even while time is frozen
        self._perch = self._perch + (facing(yaw, pitch) * ahead + facing(yaw - 90) * right) * (
            FLYING_SPEED * min(seconds, 0.1)
        )

    def _hand_pose(self, moment: Moment, seat: int) -> HandPose:
        before, after = moment.before.players[seat], moment.after.players[seat]
        charge = (before.charge + (after.charge - before.charge) * moment.blend) / FULL_CHARGE
        pace = length(after.walker.stride) / (self._arena.tuning.walk_speed or 1.0)
        return HandPose(charge, max(moment.ticks - self._thrown_at, 0) * TICK, self._stride, pace)
