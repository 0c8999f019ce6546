"""Debug drawing of collision shapes and contacts, with a frame-time graph."""

from collections import deque
from math import sqrt

import numpy as np
import pygame
from pygame import Surface

from game.physics.character.update import RADIUS
from game.physics.collision.box_cast import CENTER_OFFSET, HALF_EXTENTS
from game.physics.collision.scene import StepReport
from game.physics.rotation import IDENTITY
from game.physics.units import TICK
from game.render.camera import Camera
from game.render.tick_interpolation import RenderTime
from game.translation import _
from game.ui.hud.line_overlay import box_edges, draw_lines
from game.ui.hud.text import NAVY, WHITE, Color, draw_text
from game.vector import Vec3, length

_SPHERE, _ASLEEP, _BOX, _NORMAL, _LATE = (90, 235, 255), (40, 70, 160), (255, 255, 120), (255, 40, 40), (255, 90, 70)
_RANGE = 25.0  # metres. Shapes further away would only clutter the view.
_LINGER = 12  # ticks that a contact stays in view, since a bounce lasts only one
_GRAPH_FRAMES, _GRAPH_MS = 120, 1000 / 30


class PhysicsOverlay:
    def __init__(self) -> None:
        self.shown = False
        self._reports: deque[StepReport] = deque([StepReport()], _LINGER)
        self._costs: deque[float] = deque([0.0], _GRAPH_FRAMES)

    def on_tick(self, report: StepReport) -> None:
        self._reports.append(report)

    def on_frame(self, cost: float) -> None:
        self._costs.append(cost)

    def draw(self, surface: Surface, camera: Camera, time: RenderTime, viewer: int | None, triangles: int) -> None:
        world, seconds = time.after, time.ticks * TICK
        controllers = [character.controller for character in world.characters()]
        motions = world.arena.colliders.box_motions
        boxes = [(box.center_at(seconds), box.half, box.rotation_at(seconds), box.radius) for box in motions]
        others = [controller for index, controller in enumerate(controllers) if index != viewer]
        boxes += [(other.feet + CENTER_OFFSET, HALF_EXTENTS, IDENTITY, RADIUS) for other in others]
        boxes = [box for box in boxes if length(box[0] - camera.eye) < _RANGE + box[3]]
        draw_lines(surface, camera, box_edges([box[:3] for box in boxes]), _BOX, 1)
        _draw_spheres(surface, camera, [(box[0], box[3], _SPHERE) for box in boxes])
        balls = zip(time.ball_centers(), world.balls, strict=True)
        _draw_spheres(surface, camera, [(at, ball.radius, _ASLEEP if ball.asleep else _SPHERE) for at, ball in balls])

        contacts = list(self._reports[-1].touches)
        contacts += [(each.feet, each.ground_normal) for each in controllers if each.ground_normal]
        contacts += [(impact.point, impact.normal) for report in self._reports for impact in report.impacts]
        normals = [(point.as_tuple(), (point + normal * 0.6).as_tuple()) for point, normal in contacts]
        draw_lines(surface, camera, np.reshape(normals, (-1, 2, 3)), _NORMAL, 2)
        self._draw_stats(surface, time, triangles)

    def _draw_stats(self, surface: Surface, time: RenderTime, triangles: int) -> None:
        report, balls = self._reports[-1], time.after.balls
        awake = sum(not ball.asleep for ball in balls)
        (width, height), rejected = surface.size, report.pairs - report.near_pairs
        lines = (
            _("tick {tick}, {awake} of {balls} balls awake").format(
                tick=time.after.tick, awake=awake, balls=len(balls)
            ),
            _("broad phase rejected {rejected} of {pairs} pairs").format(rejected=rejected, pairs=report.pairs),
            _("{contacts} contacts, {triangles} triangles").format(contacts=len(report.touches), triangles=triangles),
            _("{cost} ms at {width} x {height}").format(cost=f"{self._costs[-1]:.1f}", width=width, height=height),
        )
        unit = max(surface.get_height() / 540, 0.75)
        panel = pygame.Rect(8 * unit, 8 * unit, 296 * unit, 140 * unit)
        surface.fill(NAVY, panel)
        for row, line in enumerate(lines):
            draw_text(surface, line, 13 * unit, topleft=(panel.x + 8 * unit, panel.y + (6 + 17 * row) * unit))
        graph = pygame.Rect(panel.x + 8 * unit, panel.y + 80 * unit, 280 * unit, 52 * unit)
        for frame, cost in enumerate(self._costs):
            x = graph.x + graph.width * frame / _GRAPH_FRAMES
            top = graph.bottom - graph.height * min(cost / _GRAPH_MS, 1)
            pygame.draw.line(surface, _LATE if cost > 1000 * TICK else _SPHERE, (x, graph.bottom), (x, top), 2)
        pygame.draw.line(surface, WHITE, graph.midleft, graph.midright)  # 16.7 ms


def _draw_spheres(surface: Surface, camera: Camera, spheres: list[tuple[Vec3, float, Color]]) -> None:
    """Outline the spheres that are entirely in front of the camera."""
    for center, radius, color in spheres:
        x, y, w = camera.clip(center)
        if radius * 1.2 < w < _RANGE + radius and abs(x / w) + abs(y / w) < 4 * camera.width:
            pygame.draw.circle(surface, color, (x / w, y / w), camera.focal * radius / sqrt(w * w - radius * radius), 1)
