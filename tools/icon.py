"""Draws favicon.png and the app's icons: `python -m tools.icon`."""

import numpy as np
import pygame

from game.paths import ROOT
from game.physics.shapes.convex_solid import SurfaceKind
from game.render.ball_shapes import BallShape, sphere_rows
from game.render.balls import POLE
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.vector import ZERO, Vec3

_SIDE, _BALL = 1024, 0.72  # The ball stays inside the part of an icon that no mask cuts.

canvas = Canvas(_SIDE, _SIDE)
camera = Camera(Vec3(0, 0, 1.9), 0, 0, _SIDE, _SIDE)
rows = sphere_rows(BallShape(0, SurfaceKind.BOX), ZERO, 1.0, Vec3(*POLE))
canvas.draw_spheres(camera.view, np.ravel(rows).tolist())
canvas.pixels[..., 3] = 255 * (canvas.depth > 0)
pygame.image.save(pygame.transform.smoothscale(canvas.surface, (64, 64)), ROOT / "favicon.png")
icon = pygame.Surface((_SIDE, _SIDE))
icon.fill("#2a66c2")
icon.blit(ball := pygame.transform.smoothscale_by(canvas.surface, _BALL), ball.get_rect(center=icon.get_rect().center))
for side in (192, 512):
    pygame.image.save(pygame.transform.smoothscale(icon, (side, side)), ROOT / "web" / "app" / f"icon-{side}.png")
