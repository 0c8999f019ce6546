"""Presents a running world: it joins the camera, the first-person hands, the effects and the sounds."""

from collections.abc import Sequence
from functools import partial
from math import exp, sin

from game.content.ball_kinds import BALL_KINDS, kind_name
from game.content.cast import Look
from game.physics.balls.state import NOBODY
from game.physics.collision.scene import Impact
from game.physics.units import TICK
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.character_renderer import MAX_CLOSE_UPS
from game.render.renderer import Renderer, Viewer
from game.render.tick_interpolation import RenderTime
from game.sim.events import Event, EventKind, is_about
from game.sim.world import World
from game.translation import _
from game.ui.activity import AppContext
from game.ui.activity_messages import Vibration
from game.ui.cameras.first_person import FirstPersonCamera
from game.ui.feedback.event_effects import EventEffects
from game.ui.feedback.hand_motion import HandMotion
from game.ui.feedback.soundscape import CHEER_SECONDS, Soundscape
from game.ui.hud.crosshair import Crosshair
from game.vector import Vec3, dot

_SOFT_BOUNCE, _MAX_BOUNCES = 1.5, 3  # metres per second, and how many are seen and heard in a tick
_STANDS, _ONLOOKERS = 0.6, 0.25  # how loud a crowd is that can be seen, and one that is only heard
# Degrees by which the picture is jolted. The aim stays where it was.
_JOLTS = {EventKind.HIT: 2.5, EventKind.CATCH: 0.9, EventKind.PERFECT_CATCH: 1.3, EventKind.BLOCK: 0.7}
_VIBRATIONS = {
    EventKind.HIT: 160,
    EventKind.CATCH: 50,
    EventKind.PERFECT_CATCH: 80,
    EventKind.BLOCK: 30,
}  # milliseconds
_OWN_HIT_VIBRATION = 25
_JOLT_DECAY = 9.0  # per second


class WorldPresenter:
    def __init__(self, renderer: Renderer, context: AppContext, is_match: bool = True) -> None:
        self.renderer, self._context = renderer, context
        renderer.forget_motion()
        crowd_gain = _STANDS if renderer.level_meshes.scenery.has_crowd else _ONLOOKERS if is_match else 0.0
        self.sounds, self.effects = Soundscape(context, crowd_gain), EventEffects(renderer, context)
        self.crosshair, self._eye, self._hands = Crosshair(), FirstPersonCamera(), HandMotion()
        self._looks: Sequence[Look] = [context.look]
        self._jolt, self._jolted_at = 0.0, 0.0
        self.vibrates = False  # whether the viewer is playing, and so should feel what happens

    def dress(self, looks: Sequence[Look]) -> None:
        """Show each seat's gear. Until this is called, the first seat has the player's own."""
        if looks != self._looks:
            self._looks = looks
            self.renderer.characters.victory_poses = {seat: look.pose for seat, look in enumerate(looks)}

    def on_tick(
        self, before: World, after: World, events: Sequence[Event], impacts: Sequence[Impact], seat: int | None
    ) -> None:
        now = before.tick * TICK
        if seat is not None:
            self._eye.follow(before.players[seat].controller, after.players[seat].controller)
            self._hands.on_step(after.players[seat].controller)
        if impacts:
            hard = [each for each in impacts if _speed_of(each) > _SOFT_BOUNCE]
            bounces = sorted(hard, key=_speed_of)[-_MAX_BOUNCES:]
            self.sounds.on_bounces(bounces, after)
            self.effects.on_bounces(bounces, before.tick)
        for event in events:
            self.sounds.on_event(event, seat, now)
            self.effects.on_event(event, before, seat)
            self.crosshair.on_event(event, seat, now)
            if is_about(event, seat):
                self._on_own_event(event, after, now)
            if self.vibrates and self._context.settings.vibration:
                self._vibrate(event, seat)
        self.sounds.on_tick(after, now)
        self.effects.on_tick(before, after)
        self.effects.show_gear(after, events, self._looks, seat)

    def draw_from_seat(
        self, canvas: Canvas, time: RenderTime, seat: int, yaw: float, pitch: float, slowed: RenderTime | None = None
    ) -> Camera:
        """`slowed` is an earlier time to show the world at. The player's own eyes and hands never wait."""
        is_lively = not self._context.settings.reduced_motion
        if is_lively:
            since = max(time.ticks * TICK - self._jolted_at, 0.0)
            pitch += self._jolt * exp(-_JOLT_DECAY * since) * sin(40 * since)
        hands = self._hands.pose(
            time, seat, self._looks[seat] if seat < len(self._looks) else self._context.look, is_lively
        )
        camera = self._camera(canvas, self._eye.position(time, seat), yaw, pitch, 0.0)
        return self._draw(canvas, camera, slowed or time, time.ticks * TICK, Viewer(seat, hands))

    def draw_from(
        self, canvas: Canvas, time: RenderTime, eye: Vec3, yaw: float, pitch: float, field_of_view: float = 0.0
    ) -> Camera:
        return self._draw(canvas, self._camera(canvas, eye, yaw, pitch, field_of_view), time, time.ticks * TICK, None)

    def _camera(self, canvas: Canvas, eye: Vec3, yaw: float, pitch: float, field_of_view: float) -> Camera:
        return Camera(
            eye, yaw, pitch, canvas.width, canvas.height, field_of_view or self._context.settings.field_of_view
        )

    def _draw(self, canvas: Canvas, camera: Camera, time: RenderTime, own_now: float, viewer: Viewer | None) -> Camera:
        renderer, context, now = self.renderer, self._context, time.ticks * TICK
        renderer.characters.imported_skin = context.skin("dummy")
        renderer.characters.close_ups = 0 if context.is_short_of_time else MAX_CLOSE_UPS
        renderer.has_all_effects = context.has_all_effects
        renderer.crowd_cheers = (
            abs(now - self.sounds.cheered_at) < CHEER_SECONDS and not context.settings.reduced_motion
        )
        self.sounds.listener = camera
        renderer.draw(canvas, camera, time, viewer, partial(self.effects.draw, now=now, own_now=own_now))
        return camera

    def _vibrate(self, event: Event, seat: int | None) -> None:
        if is_about(event, seat) and event.kind in _VIBRATIONS:
            self._context.messages.append(Vibration(_VIBRATIONS[event.kind]))
        elif event.kind == EventKind.HIT and event.other == seat:
            self._context.messages.append(Vibration(_OWN_HIT_VIBRATION))

    def _on_own_event(self, event: Event, world: World, now: float) -> None:
        self._hands.on_own_event(event.kind, now)
        if event.kind in _JOLTS:
            self._jolt, self._jolted_at = _JOLTS[event.kind], now
        elif event.kind in (EventKind.PICK_UP, EventKind.RECEIVE):
            ball = world.players[event.who].ball
            if ball != NOBODY and world.balls[ball].kind:
                self.crosshair.show_message(_(BALL_KINDS[kind_name(world.balls[ball].kind)].about), now, 1.8)


def _speed_of(bounce: Impact) -> float:
    return -dot(bounce.velocity, bounce.normal)
