"""Draws the editor's gizmos: selection outlines, handles and tool cursors."""

from collections.abc import Sequence

import numpy as np
import pygame
from pygame import Surface

from game.editor.select_tool import Pointer, handle_at
from game.editor.state import EditorState
from game.editor.tools import COURT, SELECT, Tool
from game.physics.units import Floats
from game.render.camera import Camera
from game.ui.hud.line_overlay import box_edges, draw_lines
from game.ui.hud.text import GOLD, NAVY, TEAM_COLORS, WHITE, Color
from game.vector import UP, Vec3

_GUIDE, _FLAW = (190, 160, 255), (255, 60, 70)
_CIRCLE = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 41)])
_EDGE_STEPS = np.linspace(0, 1, 13)[:, None]


def draw_gizmos(surface: Surface, camera: Camera, state: EditorState, tool: Tool, cursor: Pointer) -> None:
    width = max(round(surface.height / 300), 1)

    def draw_on_ground(path: Floats, color: Color) -> None:
        ground = state.viewport.ground
        points = np.insert(path, 1, ground.height_at(path[:, 0], path[:, 1]) if ground else 0, axis=1)
        draw_lines(surface, camera, np.stack([points[:-1], points[1:]], axis=1), color, width)

    def draw_polyline(corners: list[tuple[float, float]], color: Color) -> None:
        points = np.array(corners)
        draw_on_ground((points[:-1, None] + np.diff(points, axis=0)[:, None] * _EDGE_STEPS).reshape(-1, 2), color)

    if not state.level.court:  # A court has its own line.
        low, high = state.court.low, state.court.high
        middle = (low.z + high.z) / 2
        for offset, color in zip((0.15, -0.15), TEAM_COLORS[:2], strict=True):
            draw_polyline([(x, middle + offset) for x in np.linspace(low.x, high.x, 6).tolist()], color)
    hovered = handle_at(state, cursor)
    for thing in state.level.things():
        if points := thing.path():
            path, color = np.array([at.as_tuple() for at in points]), GOLD if thing in state.all_selected else _GUIDE
            draw_lines(surface, camera, np.stack([path[:-1], path[1:]], axis=1), color, width)
    if state.selected and (guides := state.selected.guides()):
        draw_lines(surface, camera, box_edges(guides), _GUIDE, width)
    if group := state.all_selected:
        draw_lines(surface, camera, box_edges([thing.outline() for thing in group]), GOLD, width)
    if state.selected and (tool is SELECT or not cursor.down):
        for handle in [each for each in state.selected.handles(camera.eye, state.snap) if tool is SELECT or each.put]:
            x, y, w = camera.clip(handle.position)
            if w > 0.3 and abs(x / w) + abs(y / w) < 4 * camera.width:
                radius = (
                    width
                    * (4.5 if hovered and handle.position == hovered.position else 3)
                    * (1.6 if cursor.is_finger else 1)
                )
                pygame.draw.circle(surface, NAVY, (x / w, y / w), radius + 1.5)
                pygame.draw.circle(surface, WHITE if handle.pull else GOLD, (x / w, y / w), radius)
    if cursor.is_finger and not cursor.down:
        return
    if tool is SELECT:
        if (start := cursor.anchor) is not None and (at := state.on_ground(cursor.ray)) is not None:
            draw_polyline(
                [(start.x, start.z), (at.x, start.z), (at.x, at.z), (start.x, at.z), (start.x, start.z)], WHITE
            )
        elif not (cursor.down or hovered) and (hit := state.thing_at(cursor.ray)) and hit[0] not in state.selections:
            draw_lines(surface, camera, box_edges([hit[0].resolve(state.level).outline()]), WHITE, 1)
    elif tool.is_brush:
        if (at := cursor.anchor or cursor.ray.on_ground(state.viewport.ground)) is not None:
            draw_on_ground(_CIRCLE * state.radius + (at.x, at.z), WHITE)
    elif (at := state.on_ground(cursor.ray) if cursor.down else state.surfaces().under(cursor.ray)) is not None:
        ring = np.insert(_CIRCLE[::4] * 0.3 + (at.x, at.z), 1, at.y, axis=1)
        draw_lines(surface, camera, np.stack([ring[:-1], ring[1:]], axis=1), WHITE, width)
        if tool is COURT and (start := cursor.anchor) is not None:
            middle = (start.z + at.z) / 2
            for end, color in zip((max(start.z, at.z), min(start.z, at.z)), TEAM_COLORS[:2], strict=True):
                draw_polyline(
                    [(start.x, middle), (start.x, end), (at.x, end), (at.x, middle), (start.x, middle)], color
                )


def draw_flaws(surface: Surface, camera: Camera, places: Sequence[Vec3]) -> None:
    """Mark each place with a ring and a pole, which show through walls."""
    for at in places:
        ring = np.insert(_CIRCLE + (at.x, at.z), 1, at.y, axis=1)
        segments = [*np.stack([ring[:-1], ring[1:]], axis=1), (at.as_tuple(), (at + UP * 5).as_tuple())]
        draw_lines(surface, camera, np.array(segments), _FLAW, max(round(surface.height / 180), 2))
