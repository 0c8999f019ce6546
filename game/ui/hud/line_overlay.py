"""Draws world-space lines over the 3D view."""

from collections.abc import Sequence

import numpy as np
import pygame

from game.physics.rotation import Mat3
from game.physics.units import Floats
from game.render.camera import Camera
from game.render.canvas import NEAR
from game.render.geometry.mesh import BOX_CORNERS, BOX_EDGES, homogeneous
from game.render.geometry.transforms import vector_rows
from game.ui.hud import ink
from game.ui.hud.text import Color
from game.vector import AXES, Vec3


def box_edges(boxes: Sequence[tuple[Vec3, Vec3, Mat3]]) -> Floats:
    """Return the edges of boxes, each given as a centre, half-extents and a rotation."""
    spans = vector_rows([rotation * axis.scaled(half) for _, half, rotation in boxes for axis in AXES]).reshape(
        -1, 3, 3
    )
    corners = np.array(BOX_CORNERS) @ spans + vector_rows([box[0] for box in boxes])[:, None]
    edges: Floats = corners[:, BOX_EDGES].reshape(-1, 2, 3)
    return edges


def draw_lines(surface: pygame.Surface, camera: Camera, ends: Floats, color: Color, width: int) -> None:
    """Draw line segments, clipped to the near plane. `ends` holds two points per segment."""
    clip = camera.project(homogeneous(ends))
    clip = clip[clip[:, :, 2].max(axis=1) > NEAR]
    toward = clip[:, ::-1] - clip  # from each end to the other
    clip += toward * (np.maximum(NEAR - clip[..., 2:], 0) / np.maximum(toward[..., 2:], 1e-9))
    screen = surface.get_rect()
    for start, end in (clip[..., :2] / clip[..., 2:]).tolist():
        if line := screen.clipline(start, end):
            ink.line(surface, color, line[0], line[1], width)
