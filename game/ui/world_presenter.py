"""Presents a running world: the camera, the first-person hands, and each event's particles and sound."""

from collections.abc import Sequence
from math import exp, sin

from game.content.ball_kinds import BALL_KINDS, kind_name
from game.physics.balls.state import NOBODY
from game.physics.collision.scene import Impact
from game.physics.ragdoll.skeleton import PELVIS
from game.physics.units import TICK
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.character_renderer import MAX_CLOSE_UPS
from game.render.characters.first_person_hands import HandPose
from game.render.particles import ParticleSystem
from game.render.renderer import Renderer, Viewer
from game.render.tick_interpolation import RenderTime
from game.sim.characters.player import FULL_CHARGE, OUT_VISIBLE_TICKS
from game.sim.events import Event, EventKind, is_about
from game.sim.world import World
from game.translation import _
from game.ui.activity import AppContext
from game.ui.cameras.first_person import FirstPersonCamera
from game.ui.feedback.event_cues import BOUNCE, CUES, THROWER_CUES, VANISH, spatialize
from game.ui.hud.crosshair import Crosshair
from game.ui.hud.screen_flash import ScreenFlash
from game.vector import UP, ZERO, Vec3, dot, length

_LONG_AGO = -1e9
_STRIDE = 1.25  # radians of the walking cycle per metre
_HARD_BOUNCE, _SOFT_BOUNCE, _MAX_BOUNCES = 12.0, 1.5, 2  # metres per second, and how many are heard in a tick
_MIN_GAIN = 0.02
_CROWD_PLEASERS = EventKind.OUT, EventKind.CATCH, EventKind.PERFECT_CATCH, EventKind.ROUND_WON, EventKind.MATCH_WON
_CHEER_SECONDS = 1.8
_SHAKE, _SHAKE_DECAY = 2.5, 9.0  # the camera shake after a hit in degrees, and its decay per second
_HAND_SMOOTHING = 26.0  # the rate, per second, at which the hands approach a new pose


class WorldPresenter:
    def __init__(self, renderer: Renderer, context: AppContext) -> None:
        self.renderer, self._context = renderer, context
        self.crosshair, self._flash = Crosshair(), ScreenFlash()
        self.viewer_character: str | None = None  # whose hands are seen, if not the player's own
        self.is_muted, self._cheered_at = False, _LONG_AGO
        self._eye, self._particle_system = FirstPersonCamera(), ParticleSystem()
        self._listener = Camera(ZERO, 0, 0, 16, 9)
        self._hand, self._stride = HandPose(), 0.0
        self._thrown_at = self._hit_at = self._drawn_at = _LONG_AGO  # seconds

    def on_tick(
        self, before: World, after: World, events: Sequence[Event], impacts: Sequence[Impact], seat: int | None
    ) -> None:
        now = before.tick * TICK
        if seat is not None:
            controller = after.players[seat].controller
            self._eye.follow(before.players[seat].controller, controller)
            if controller.ground is not None:
                self._stride += length(controller.walk_velocity) * TICK * _STRIDE
        for event in events:
            self._play_cue(event, seat, now)
            if event.kind in _CROWD_PLEASERS and self.renderer.level_meshes.scenery.has_crowd:
                if now > self._cheered_at + _CHEER_SECONDS / 2:
                    self._play_sound("cheer", None, 0.6)
                self._cheered_at = now
            if event.who == seat and event.kind in (EventKind.PICK_UP, EventKind.RECEIVE):
                self._introduce_ball(after, seat, now)
        bounces = [(-dot(impact.velocity, impact.normal), index) for index, impact in enumerate(impacts)]
        for speed, index in sorted(bounces)[-_MAX_BOUNCES:]:
            if speed > _SOFT_BOUNCE:
                self._play_sound("bounce", impacts[index].point, min(speed / _HARD_BOUNCE, 1.0))
                if speed > _HARD_BOUNCE / 2:
                    self._particle_system.burst(BOUNCE, impacts[index].point, now)
        for old, player in zip(before.players, after.players, strict=True):
            if old.out < OUT_VISIBLE_TICKS <= player.out and player.ragdoll:
                self._particle_system.burst(VANISH, player.ragdoll.joints[PELVIS], now)

    def draw_from_seat(self, canvas: Canvas, time: RenderTime, seat: int, yaw: float, pitch: float) -> Camera:
        if not self._context.settings.reduced_motion:
            since = max(time.ticks * TICK - self._hit_at, 0.0)
            pitch += _SHAKE * exp(-_SHAKE_DECAY * since) * sin(40 * since)
        viewer = Viewer(seat, self._pose_hands(time, seat))
        return self.draw_from(canvas, time, self._eye.position(time, seat), yaw, pitch, viewer)

    def draw_from(
        self,
        canvas: Canvas,
        time: RenderTime,
        eye: Vec3,
        yaw: float,
        pitch: float,
        viewer: Viewer | None = None,
        field_of_view: float = 0.0,
    ) -> Camera:
        self._drawn_at, self.renderer.characters.imported_skin = time.ticks * TICK, self._context.skin("dummy")
        self.renderer.characters.close_ups = 0 if self._context.is_short_of_time else MAX_CLOSE_UPS
        self.renderer.crowd_cheers = abs(self._drawn_at - self._cheered_at) < _CHEER_SECONDS
        fov = field_of_view or self._context.settings.field_of_view
        camera = self._listener = Camera(eye, yaw, pitch, canvas.width, canvas.height, fov)
        self.renderer.draw(canvas, camera, time, viewer, self._particle_system.particles(self._drawn_at))
        self._flash.draw(canvas.surface, self._drawn_at, self._context.settings.reduced_motion)
        return camera

    def _play_cue(self, event: Event, seat: int | None, now: float) -> None:
        cue, own = CUES[event.kind], is_about(event, seat)
        if not cue.burst:
            self._play_sound(cue.sound, None)
            return
        self._play_sound(cue.sound, None if own else event.position)
        if personal := cue if own else THROWER_CUES.get(event.kind) if event.other == seat else None:
            if personal.flash:
                self._flash.start(personal.flash, event.kind, own, now)
            if not own:
                self._play_sound(personal.sound, None)
        if not own or event.kind == EventKind.BLAST:
            self._particle_system.burst(cue.burst, event.position + UP * cue.lift, now)
        elif event.kind in (EventKind.THROW, EventKind.PASS):
            self._thrown_at = now
        elif event.kind == EventKind.HIT:
            self._hit_at = now
        self.crosshair.on_event(event, seat, now)

    def _introduce_ball(self, world: World, seat: int, now: float) -> None:
        if (ball := world.players[seat].ball) != NOBODY and world.balls[ball].kind:
            self.crosshair.show_message(_(BALL_KINDS[kind_name(world.balls[ball].kind)].about), now, 1.8)

    def _play_sound(self, name: str, position: Vec3 | None, gain: float = 1.0) -> None:
        sound = spatialize(name, position, self._listener, gain * self._context.settings.volume)
        if sound.gain > _MIN_GAIN and not self.is_muted:
            self._context.messages.append(sound)

    def _pose_hands(self, time: RenderTime, seat: int) -> HandPose:
        world, last, now = time.after, self._hand, time.ticks * TICK
        player, blend = world.players[seat], 1 - exp(-_HAND_SMOOTHING * min(abs(now - self._drawn_at), 1.0))
        speed = length(player.controller.walk_velocity) / (world.arena.physics.walk_speed or 1.0)
        ball = 0 if player.endless and not player.guard else None
        droop = 1.4 if player.fumbling else float(not player.armed)
        self._hand = HandPose(
            player.team,
            self.viewer_character or self._context.look.character,
            ball if player.ball == NOBODY else world.balls[player.ball].last_surface,
            0 if player.ball == NOBODY else world.balls[player.ball].kind,
            bool(player.boost),
            max(now - self._thrown_at, 0.0),
            self._stride,
            0.0 if self._context.settings.reduced_motion else min(speed, 1.0),
            last.charge + (player.charge / FULL_CHARGE - last.charge) * blend,
            last.reach + (player.guarding - last.reach) * blend,
            last.droop + (droop - last.droop) * blend / 2,
        )
        return self._hand
