"""Draws favicon.png: `python -m tools.icon`."""

import numpy as np
import pygame
from pyglm.glm import dvec3

from game.paths import ROOT
from game.physics.solid import Kind
from game.render.balls import BallPainter
from game.render.camera import Camera
from game.render.canvas import Canvas

canvas = Canvas(256, 256)
camera = Camera(dvec3(0, 0, 1.9), 0, 0, 256, 256)
BallPainter().draw(canvas, camera, np.zeros((1, 3)), np.ones(1), np.array([Kind.BOX]), np.array([(0.6, 0.75, 0.28)]))
canvas.pixels[..., 3] = 255 * (canvas.depth > 0)
pygame.image.save(pygame.transform.smoothscale(canvas.surface, (64, 64)), ROOT / "favicon.png")
