"""Draws favicon.png: `python -m tools.icon`."""

import numpy as np
import pygame

from game.paths import ROOT
from game.physics.shapes.convex_solid import SurfaceKind
from game.render.ball_shapes import BallShape, sphere_rows
from game.render.balls import POLE
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.vector import ZERO, Vec3

canvas = Canvas(256, 256)
camera = Camera(Vec3(0, 0, 1.9), 0, 0, 256, 256)
rows = sphere_rows(BallShape(0, SurfaceKind.BOX), ZERO, 1.0, Vec3(*POLE))
canvas.draw_spheres(camera.view, np.ravel(rows).tolist())
canvas.pixels[..., 3] = 255 * (canvas.depth > 0)
pygame.image.save(pygame.transform.smoothscale(canvas.surface, (64, 64)), ROOT / "favicon.png")
