"""Draws the crosshair, the charge ring, hit markers, the dodge cooldown and direction indicators."""

import pygame

from game.physics.units import TICK
from game.render.camera import Camera
from game.render.tick_interpolation import RenderTime
from game.sim.characters.player import DODGE_COOLDOWN
from game.sim.events import Event, EventKind, is_about
from game.translation import _
from game.ui.feedback.event_cues import CUES, THROWER_CUES
from game.ui.hud import ink
from game.ui.hud.layout import DOWN, Layout
from game.ui.hud.polar import Polar, bearing, to_screen
from game.ui.hud.text import DANGER, GOLD, NAVY, SMALL, WHITE, Color
from game.ui.hud.threats import draw_incoming_balls
from game.vector import UP, ZERO, Vec3

_CHARGED = (255, 125, 26)
_MARKER_TIME, _MESSAGE_TIME, _DAMAGE_TIME = 0.35, 0.9, 0.6  # seconds
_ARROW_HEIGHT = 0.35  # metres from its centre


class Crosshair:
    def __init__(self) -> None:
        self._marked_at = self._message_at = self._hurt_at = -1e9  # seconds
        self._marker_color: Color = WHITE
        self._message, self._message_time, self._hit_direction = "", _MESSAGE_TIME, ZERO

    def on_event(self, event: Event, seat: int | None, now: float) -> None:
        if event.other == seat and event.kind in THROWER_CUES and THROWER_CUES[event.kind].word:
            self.show_message(_(THROWER_CUES[event.kind].word), now)
        if event.other == seat and event.kind in (EventKind.HIT, EventKind.OUT):
            self._marked_at, self._marker_color = now, GOLD if event.kind == EventKind.OUT else WHITE
        elif event.who == seat and event.kind == EventKind.HIT:
            self._hurt_at, self._hit_direction = now, event.ball_velocity
        elif is_about(event, seat) and CUES[event.kind].word:
            self.show_message(_(CUES[event.kind].word), now)

    def show_message(self, message: str, now: float, seconds: float = _MESSAGE_TIME) -> None:
        self._message_at, self._message, self._message_time = now, message, seconds

    def draw(self, layout: Layout, camera: Camera, render_time: RenderTime, seat: int, catch_ring: bool) -> None:
        surface = layout.surface
        polar, player, now = Polar(surface), render_time.after.players[seat], render_time.ticks * TICK
        ink.disc(surface, NAVY, polar.center, 3.2 * polar.unit)
        ink.disc(surface, DANGER if player.fumbling else WHITE, polar.center, 2.1 * polar.unit)
        if player.power > 0.08:  # a plain click shows no ring
            polar.arc(0, player.power, 12, 16, _CHARGED if player.power >= 1 else GOLD)
        if render_time.after.can_smash(player):
            layout.place(layout.label_image(_("smash").capitalize(), SMALL, GOLD), DOWN, midtop=polar.at(0.5, 60))
        if player.dodge_cooldown:
            left = 0.11 * player.dodge_cooldown / DODGE_COOLDOWN
            polar.arc(0.5 - left, 0.5 + left, 27, 29.5, WHITE)
        if abs(now - self._marked_at) < _MARKER_TIME:
            spread = 7 + 18 * (now - self._marked_at)
            for color, width in ((NAVY, 4.5), (self._marker_color, 2.5)):
                for turn in (1 / 8, 3 / 8, 5 / 8, 7 / 8):
                    start, end = polar.at(turn, spread), polar.at(turn, spread + 8)
                    ink.line(surface, color, start, end, round(width * polar.unit))
        if abs(now - self._message_at) < self._message_time:
            layout.place(layout.label_image(self._message, 16, GOLD), DOWN, midtop=polar.at(0.5, 60))
        if abs(now - self._hurt_at) < _DAMAGE_TIME:
            turn = bearing(camera, -self._hit_direction)
            polar.arc(turn - 0.09, turn + 0.09, 108, 122 - 20 * (now - self._hurt_at), DANGER)
        draw_incoming_balls(layout, camera, render_time, seat, catch_ring)


def point_to(surface: pygame.Surface, camera: Camera, ball: Vec3) -> None:
    """Draw an arrow above a ball, or from the crosshair towards it if it is off screen."""
    polar, on_screen = Polar(surface), to_screen(camera, ball + UP * _ARROW_HEIGHT)
    if on_screen:
        tip, ahead = pygame.Vector2(on_screen), pygame.Vector2(0, polar.unit)
    else:
        turn = bearing(camera, ball - camera.eye)
        tip, ahead = pygame.Vector2(polar.at(turn, 76)), pygame.Vector2(polar.at(turn, 1)) - polar.center
    side = ahead.rotate(90)
    for color, border in ((NAVY, 2), (WHITE, 0)):
        base = tip - ahead * (12 + border / 2)
        corners = tip + ahead * 1.5 * border, base + side * (4.5 + border), base - side * (4.5 + border)
        ink.polygon(surface, color, corners)
