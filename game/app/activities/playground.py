"""The free-play activity, in which the player walks around a level and throws balls."""

from math import inf
from typing import Any

from game.app.fixed_timestep import SLOW, FixedTimestep
from game.content.level import Level
from game.physics.character.controller import CharacterController
from game.physics.collision.scene import StepReport
from game.physics.trig import facing
from game.physics.units import TICK
from game.render.canvas import Canvas
from game.render.level.level_meshes import level_meshes
from game.render.renderer import Renderer
from game.render.tick_interpolation import RenderTime
from game.sim import json_trace
from game.sim.arena import Arena
from game.sim.characters.player import Player
from game.sim.characters.player_animation import animate_players
from game.sim.match_runner import Runner, recorded_seats
from game.sim.playground import Playground
from game.translation import _
from game.ui.activity import Activity, AppContext
from game.ui.activity_messages import Sound
from game.ui.aim_assist import AimAssist
from game.ui.cameras.first_person import FLYING_SPEED, overview, with_local_player
from game.ui.controls import Controls, Input
from game.ui.hud.crosshair import point_to
from game.ui.hud.layout import Layout
from game.ui.hud.physics_overlay import PhysicsOverlay
from game.ui.tutorial import Lesson, Tutorial
from game.ui.world_presenter import WorldPresenter
from game.vector import length

_TELEPORT = 0.5  # metres per tick, beyond what its velocity explains, that count as a teleport


class PlaygroundActivity(Activity):
    patience = inf  # seconds that the tutorial waits for a lesson that the player is trying
    first_lesson = Lesson.THROW
    waits_for_player, has_debug_keys = False, True

    def __init__(
        self, level: Level, context: AppContext, tutorial: bool = False, renderer: Renderer | None = None
    ) -> None:
        level, self._seat = with_local_player(level)
        self._arena, self._context, self._has_tutorial = Arena(level), context, tutorial
        self._renderer = renderer or Renderer(level_meshes(self._arena))
        self._free_eye, yaw, pitch = overview(self._arena)
        self._controls = Controls(yaw, pitch)
        self._aim_assist, self._is_paused = AimAssist(), False
        self.reset()

    @property
    def is_still(self) -> bool:
        return self._is_paused

    @property
    def player(self) -> Player | None:
        return None if self._seat is None else self.world.players[self._seat]

    def restart(self) -> None:
        self.world = Playground(self._arena)
        self._runner = Runner(self.world, recorded_seats(self.world))
        self._before, self._presenter = self.world.copy(), WorldPresenter(self._renderer, self._context, is_match=False)
        self._presenter.vibrates = True
        self._tutorial: Tutorial | None = None
        if self._has_tutorial and self._seat is not None:
            self._tutorial = Tutorial(self.world, self._seat, self.patience, self.first_lesson)
        self._physics_overlay.on_tick(StepReport())
        if self._seat is not None:
            self._runner.seats[self._seat] = lambda _: self._aim_assist.adjusted(self._controls.command())
            self._controls.yaw, self._controls.pitch = self.world.players[self._seat].yaw, 0.0

    def reset(self) -> None:
        """Restart, and reset the debug clock and the physics overlay."""
        self._clock, self._physics_overlay = FixedTimestep(), PhysicsOverlay()
        self.restart()

    def copy_view_from(self, other: "PlaygroundActivity") -> None:
        """Take over the player's position and view angles from another playground."""
        self._controls, self._free_eye = other._controls, other._free_eye
        if self._seat is not None and other._seat is not None:
            player, feet = self.world.players[self._seat], other.world.players[other._seat].controller.feet
            player.controller = CharacterController(player.controller.key, feet)

    def advance(self, inputs: Input) -> None:
        settings, self._is_paused = self._context.settings, inputs.paused
        self._aim_assist.look(self.world, self.player, self._controls, settings)
        self._controls.read(inputs, settings, self._aim_assist.slowdown)
        if not inputs.paused:
            unbound = [key for key in inputs.pressed if key not in self._controls.actions]
            for _tick in range(self._debug_keys(unbound) + self._clock.ticks_due(inputs.seconds * settings.game_speed)):
                self.tick()
        if self._seat is None:
            self._fly(inputs.seconds)
        self._physics_overlay.on_frame(inputs.cost)

    def state(self) -> dict[str, Any]:
        return json_trace.describe(self.world) | {"view": {"yaw": self._controls.yaw, "pitch": self._controls.pitch}}

    def tick(self) -> None:
        world, self._before = self.world, self.world.copy()
        report = self._runner.step()
        animate_players(world.players, world.events, world)
        self._physics_overlay.on_tick(report)
        self._presenter.on_tick(self._before, world, world.events, report.impacts, self._seat)
        if self._seat is None:
            return
        before, after = self._before.players[self._seat].controller, world.players[self._seat].controller
        if length(after.feet - before.feet - after.velocity * TICK) > _TELEPORT:  # do not interpolate through a wall
            self._before = world.copy()
        if after.needs_depenetration:  # the player fell off and respawned
            self._controls.yaw, self._controls.pitch = world.players[self._seat].yaw, 0.0
        if self._tutorial and self._tutorial.on_tick():
            self._context.messages.append(Sound("back_in", self._context.settings.volume))

    def draw(self, canvas: Canvas) -> None:
        seat, controls, presenter, surface = self._seat, self._controls, self._presenter, canvas.hud
        render_time = RenderTime(self._before, self.world, self._clock.blend)
        if seat is None:
            camera = presenter.draw_from(canvas, render_time, self._free_eye, controls.yaw, controls.pitch)
        else:
            camera = presenter.draw_from_seat(canvas, render_time, seat, controls.yaw, controls.pitch)
        if self._physics_overlay.shown:
            self._physics_overlay.draw(canvas.surface, camera, render_time, seat, canvas.triangles)
        camera = camera.resized(*surface.size)
        layout, notice = Layout(surface, controls.device == "touch"), ""
        if self._tutorial and controls.device and not self._physics_overlay.shown:
            notice = self._tutorial.prompt(controls)
        if self._clock.frozen or self._clock.rate != 1:
            notice = _("Frozen: N steps, P resumes") if self._clock.frozen else _("Slow motion: T ends it")
        if notice:
            layout.add_top(layout.label_image(notice, 16))
        layout.footnote(self._footnote())
        if seat is not None and not self.world.players[seat].armed:
            point_to(surface, camera, self.world.balls[0].position)
        if seat is not None:
            presenter.crosshair.draw(layout, camera, render_time, seat, self._context.settings.catch_ring)

    def _footnote(self) -> str:
        return ""

    def _debug_keys(self, pressed: list[str]) -> int:
        """Apply the debug keys, and return the number of single steps requested."""
        steps = 0
        for key in pressed:
            match key:
                case "KeyG":
                    self._physics_overlay.shown = not self._physics_overlay.shown
                case "KeyP":
                    self._clock.frozen = not self._clock.frozen
                case "KeyN":
                    steps += self._clock.step()
                case "KeyT":
                    self._clock.rate = SLOW if self._clock.rate == 1 else 1.0
                case "Backspace":
                    self.restart()
        return steps

    def _fly(self, seconds: float) -> None:
        right, forward = self._controls.movement()
        yaw, pitch = self._controls.yaw, self._controls.pitch
        self._controls.command()  # consumes any taps, even while time is frozen
        direction = facing(yaw, pitch) * forward + facing(yaw - 90) * right
        self._free_eye = self._free_eye + direction * (FLYING_SPEED * min(seconds, 0.1))
