"""Marks what is about to hit the player: an opponent who is winding up at them, and a ball that is on its way."""

from math import cos, sin, tau
from typing import NamedTuple

import pygame

from game.physics.balls.state import NOBODY
from game.physics.collision.line_of_sight import in_sight
from game.physics.units import TICK_RATE
from game.render.camera import Camera
from game.render.tick_interpolation import RenderTime
from game.sim.catches import LOW, catch_window, reach_for
from game.sim.characters.player import EYE, Player
from game.sim.throws import is_winding_up_at
from game.sim.world import World
from game.translation import _
from game.ui.hud import ink
from game.ui.hud import layout as layouts
from game.ui.hud.layout import Layout
from game.ui.hud.polar import Polar, bearing, to_screen
from game.ui.hud.text import DANGER, GOLD, GREEN, NAVY, WHITE, draw_text
from game.vector import UP, Vec3, dot, length

_WARNING_TIME, _NEAR_MISS = 1.6, 2.5  # a ball is marked within these seconds, if it will pass within these metres
_CATCHABLE_MISS = 1.3  # metres, which leaves room to step into its path
_MIN_HALO = 7.0  # This and the next two are in HUD units.
_RING_SPEED, _MAX_RING = 2.6, 60.0  # The ring closes by the first in each tick.
_EDGE_MARGIN, _EDGE_MARK_RANGE = 44.0, 14.0  # HUD units, and metres
_EDGE_MARK_REACH = 41.0  # HUD units from the largest such mark's middle to its point
_SIGN_HEIGHT = 2.1  # metres above a thrower's feet
_SIGN = (-0.95, -0.65), (0.95, -0.65), (0, 1)  # a triangle that points down


class IncomingBall(NamedTuple):
    ball: int
    ticks_to_window: float | None  # until a press would catch it, or None if it will pass out of reach
    low: bool


def incoming_balls(world: World, player: Player) -> list[IncomingBall]:
    """The opposing balls that are heading for a player, by a parabola that allows for neither drag nor spin."""
    found = []
    for ball, live in world.live.items() if player.is_in else ():
        state = world.balls[ball]
        offset, velocity = (state.position - player.chest).horizontal(), state.velocity.horizontal()
        seconds = -dot(offset, velocity) / (dot(velocity, velocity) + 1e-9)
        if live.team == player.team or live.receiver != NOBODY or not 0 < seconds < _WARNING_TIME:
            continue
        if (miss := length(offset + velocity * seconds)) < _NEAR_MISS:
            seconds = max(seconds - reach_for(state.radius) / length(velocity), 0.0)
            fall = world.arena.physics.gravity * seconds**2 / 2
            height = state.position.y + state.velocity.y * seconds - fall - player.controller.feet.y
            is_catchable = miss < _CATCHABLE_MISS and 0 < height < 3.2
            wait = seconds * TICK_RATE - catch_window(height) + 1
            found.append(IncomingBall(ball, wait if is_catchable else None, is_catchable and height < LOW))
    return found


def draw_incoming_balls(layout: Layout, camera: Camera, time: RenderTime, seat: int, catch_ring: bool) -> None:
    world, polar = time.after, Polar(layout.surface)
    balls = incoming_balls(world, world.players[seat])
    centers = time.ball_centers() if balls else []
    for ball, wait, low in balls:
        if not (at := to_screen(camera, center := centers[ball])):
            _mark_edge(layout, bearing(camera, center - camera.eye), length(center - camera.eye))
        elif in_sight(world.scene, camera.eye, center):
            radius = world.balls[ball].radius * camera.focal / max(camera.clip(center).z, 0.5)
            halo, is_open = max(1.15 * radius, _MIN_HALO * polar.unit), catch_ring and wait is not None and wait <= 0
            polar.ring(at, halo, 5 if is_open else 3, GREEN if is_open else DANGER)
            if catch_ring and wait is not None and wait > 0:
                polar.ring(at, halo + min(wait * _RING_SPEED, _MAX_RING) * polar.unit, 1.5, WHITE)
            if low:
                layout.tag(_("Jump!"), GOLD, (at[0], at[1] - halo - 8 * polar.unit))


def _mark_edge(layout: Layout, turn: float, distance: float) -> None:
    """A ball at the screen's edge, on the side that an unseen one comes from. It grows as that one nears."""
    surface = layout.surface
    polar, way = Polar(surface), pygame.Vector2(sin(turn * tau), -cos(turn * tau))
    room = pygame.Vector2(polar.center) - pygame.Vector2(_EDGE_MARGIN * polar.unit)
    at = way * min(room.x / (abs(way.x) + 1e-6), room.y / (abs(way.y) + 1e-6)) + polar.center
    extent = pygame.Vector2(_EDGE_MARK_REACH * polar.unit)
    if free := layout.reserve(pygame.Rect(at - extent, 2 * extent), layouts.UP if way.y > 0 else layouts.DOWN):
        at = pygame.Vector2(free.center)
    radius = (10 + 9 * max(1 - distance / _EDGE_MARK_RANGE, 0.0)) * polar.unit
    for color, size in ((NAVY, radius + 2.5 * polar.unit), (DANGER, radius)):
        ink.polygon(surface, color, [at + way * 1.9 * size, at + way.rotate(58) * size, at + way.rotate(-58) * size])
        ink.disc(surface, color, at, size)
    ink.disc(surface, WHITE, at, 0.62 * radius)


def draw_wind_ups(surface: pygame.Surface, camera: Camera, world: World, seat: int) -> None:
    """Put a warning sign over each opponent who is in sight and winding up at the player. It grows with the charge."""
    player, polar = world.players[seat], Polar(surface)
    for other in world.players if player.is_in else ():
        feet = other.controller.feet
        if not (is_winding_up_at(other, player) and in_sight(world.scene, camera.eye, feet + EYE)):
            continue
        color = DANGER if other.power >= 1 else GOLD
        if at := to_screen(camera, feet + UP * _SIGN_HEIGHT):
            size, tip = (11 + 6 * other.power) * polar.unit, pygame.Vector2(at)
            for paint, grown in ((NAVY, size + 3 * polar.unit), (color, size)):
                middle = tip - (0, 1.2 * size)
                ink.polygon(surface, paint, [middle + grown * pygame.Vector2(c) for c in _SIGN])
            draw_text(surface, "!", 15 * polar.unit, NAVY, center=(at[0], at[1] - 1.25 * size))
        elif not to_screen(camera, feet + EYE):
            polar.arrow(bearing(camera, feet - camera.eye), GOLD, 106)


def opponent_in_crosshair(camera: Camera, world: World, seat: int) -> int | None:
    """The nearest opponent whom the view passes within a metre of, unless something hides them."""

    def is_aimed_at(chest: Vec3) -> bool:
        along = dot(chest - camera.eye, camera.forward)
        is_near_ray = along > 0 and length(chest - camera.eye - camera.forward * along) < 1
        return is_near_ray and in_sight(world.scene, camera.eye, chest + UP * 0.4)

    players, team = world.players, world.players[seat].team
    seats = [i for i, other in enumerate(players) if other.team != team and not other.out and is_aimed_at(other.chest)]
    return min(seats, key=lambda other: length(players[other].chest - camera.eye), default=None)
