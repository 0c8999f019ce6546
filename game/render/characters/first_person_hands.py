"""Draws the first-person view model: the player's hands and the ball that they hold."""

from dataclasses import replace
from functools import cache, lru_cache
from itertools import cycle
from math import cos, exp, radians, sin
from typing import NamedTuple

import numpy as np
from pyglm.glm import dvec3, rotate, scale, transpose

from game.content.cast import CAST, NAMES
from game.physics.balls.state import NOBODY
from game.render.ball_shapes import BallShape, sphere_rows
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.gloves import GLOVES, Gloves
from game.render.characters.palette import SKIN, TRIM, painted, palette
from game.render.geometry.buffers import SkinnedMesh, Submesh, View, axes, packed, translation
from game.render.geometry.mesh import Mesh, bound_to, flipped, joined, sphere, tube, unit
from game.sim.characters.poses import smoothstep
from game.vector import ZERO, Vec3, lerp

_HOLD = Vec3(0.6, -0.37, -1.0)  # right, up and back from the eye
_RADIUS = 0.165
_DRAWN_BACK, _FOLLOW_THROUGH = Vec3(0.12, 0.24, 0.14), Vec3(-0.3, 0.16, -0.5)
_ACROSS = Vec3(-0.42, -0.26, 0)  # where the throwing hand goes on to, before it comes back
_LOWERED, _CATCHING, _BLOCKING = Vec3(0.02, -0.15, 0), Vec3(0.27, -0.2, -1.0), Vec3(0.05, -0.22, -0.85)
_CAUGHT, _SMACK = Vec3(0, -0.24, -0.8), Vec3(0, 0.07, 0.13)  # where a caught ball is held, and how it jolts there
_POINTING = Vec3(-0.42, -0.2, -1.15)  # the free hand, in a wind-up
_SWING, _RELOAD, _HUG = 0.3, 0.16, 0.55  # seconds
_CUPPED = 62.0  # degrees by which each hand goes round to its side of the ball, in a catch
# The hand is scaled towards the eye, so it looks the same but never clips into a wall.
_SHRINK = 0.13


class HandPose(NamedTuple):
    team: int = 0
    character: str = NAMES[0]
    gloves: str = ""
    ball: int | None = 0  # the SurfaceKind that the held ball last touched, which sets its colour
    ball_kind: int = 0
    boosted: bool = False
    since_throw: float = 1e9  # seconds
    stride: float = 0.0  # radians of the walking cycle
    run_weight: float = 0.0  # This field and those below run from 0 to about 1.
    charge: float = 0.0
    reach: float = 0.0  # how far the hands are raised to catch or block
    droop: float = 0.0  # how far the empty hand is lowered
    since_catch: float = 1e9  # seconds


def draw_hands(canvas: Canvas, camera: Camera, pose: HandPose) -> None:
    basis, (right, left) = (
        axes(camera.right, camera.up, -camera.forward),
        hand_meshes(pose.character, pose.team, pose.gloves),
    )
    is_after_catch = pose.ball is not None and pose.since_catch < pose.since_throw
    hug = smoothstep(3 * (1 - pose.since_catch / _HUG)) * max(1 - 4 * pose.charge, 0.0) if is_after_catch else 0.0
    smack = hug * exp(-14 * pose.since_catch)
    offset = lerp(_right_hand_offset(camera, pose), _CAUGHT + _SMACK * smack, hug)

    def view_at(offset: Vec3) -> View:
        # Shear along the line of sight, or a wide field of view would stretch the ball into an egg.
        shear = axes(Vec3(1, 0, 0), Vec3(0, 1, 0), offset / offset.z)
        # The hand is lit in the camera's orientation, so this view undoes that rotation.
        model = translation(camera.eye) * basis * scale(dvec3(_SHRINK)) * translation(offset) * shear * transpose(basis)
        return View(camera.view.matrix * model)

    def turned(degrees: float) -> bytes:
        return packed([rotate(basis, radians(degrees), dvec3(0, 1, 0))])

    view, cupped = view_at(offset), _CUPPED * max(hug, 0.5 * pose.reach if pose.ball is None else 0.0)
    canvas.draw_skinned(view, right, turned(cupped))
    if hug > 0.02:
        canvas.draw_skinned(view_at(offset + Vec3(-0.5, -0.6, 0) * (1 - hug)), left, turned(-cupped))
    elif pose.ball is None and pose.reach > 0.02:
        beside = Vec3(-offset.x, offset.y - 0.5 * (1 - pose.reach), offset.z)
        canvas.draw_skinned(view_at(beside), left, turned(-cupped))
    elif pose.charge > 0.1:
        canvas.draw_skinned(view_at(_POINTING - Vec3(0.2, 0.7, 0) * (1 - pose.charge) ** 2), left, turned(0))
    growth = min((pose.since_throw - _SWING / 2) / _RELOAD, 1.0)
    if growth > 0 and pose.ball is not None:
        shape = BallShape(pose.ball_kind, pose.ball, pose.team if pose.boosted else NOBODY, 0.16)
        pole, squash = camera.right * -0.35 + camera.up * 0.9 + camera.forward * 0.26, camera.up * (0.3 * smack)
        canvas.draw_spheres(view, sphere_rows(shape, ZERO, _RADIUS * growth * (2 - growth), pole, squash))


def _right_hand_offset(camera: Camera, pose: HandPose) -> Vec3:
    swing = min(pose.since_throw / _SWING, 1.0)
    offset = hold_offset(camera) + _LOWERED * pose.droop + _DRAWN_BACK * (pose.charge * (2 - pose.charge))
    offset += _FOLLOW_THROUGH * sin(np.pi * swing**0.6) + _ACROSS * sin(np.pi * swing**2)
    offset += Vec3(0.014 * sin(pose.stride), -0.012 * cos(2 * pose.stride), 0) * pose.run_weight
    return lerp(offset, _CATCHING if pose.ball is None else _BLOCKING, pose.reach)


def hold_offset(camera: Camera) -> Vec3:
    """Return the held ball's camera-space offset, which keeps it in its corner at any aspect ratio."""
    reach = min(camera.width / 2 / camera.focal, 1.3)
    return Vec3(_HOLD.x * reach / 1.07, _HOLD.y * camera.height / camera.focal / 1.2, _HOLD.z)


@lru_cache(8)
def hand_meshes(character: str, team: int, gloves: str = "") -> list[SkinnedMesh]:
    """Return the right hand and the left."""
    right = painted(_right_hand(GLOVES[gloves]), palette(CAST[character], team))
    left = replace(right.placed(scale=(-1, 1, 1)), triangles=flipped(right.triangles))
    return [SkinnedMesh(bound_to(mesh, 0), [Submesh(mesh.triangles)]) for mesh in (right, left)]


@cache
def _right_hand(gloves: Gloves) -> Mesh:
    """Build a hand that grips a ball at the origin from behind (+z) and below."""

    def on_ball(x: float, y: float, z: float) -> np.ndarray:
        return unit([x, y, z]) * (_RADIUS + 0.012)

    wrist, elbow = np.array([0.06, -0.17, 0.2]), np.array([0.24, -0.62, 0.42])
    palm = [(0, 0.04), (0.4, 0.062), (0.8, 0.066), (1, 0.04), (1.03, 0)]
    forearm = tube(elbow, wrist, [(0, 0.068), (0.6, 0.056), (1, 0.043)], 10, SKIN)
    wristband = tube(elbow, wrist, [(0.83, 0.048), (0.845, 0.06), (0.96, 0.056), (0.975, 0.044)], 10, gloves.cuff)
    parts = [tube(wrist - (0.005, 0.02, -0.005), on_ball(0, 0.0, 1), palm, 10, gloves.back), forearm, wristband]
    fingers = [
        [(-0.2, -0.1, 1), (-0.42, 0.33, 1), (-0.6, 0.72, 0.8)],
        [(0.0, -0.05, 1), (-0.08, 0.48, 1), (-0.14, 0.95, 0.75)],
        [(0.18, -0.08, 1), (0.28, 0.42, 1), (0.32, 0.85, 0.78)],
        [(0.32, -0.2, 1), (0.6, 0.16, 1), (0.75, 0.46, 0.8)],
        [(-0.05, -0.65, 1), (-0.6, -0.55, 1), (-0.95, -0.3, 0.8)],
    ]
    end = [(0, 0.021), (0.9, 0.018), *([] if gloves.has_claws else [(1.08, 0.012)]), (1.14, 0)]
    for joints, color in zip(fingers, cycle(gloves.fingers)):
        (root, knuckle, tip), girth = (on_ball(*joint) for joint in joints), gloves.girth
        parts.append(tube(root, knuckle, [(0, 0.024 * girth), (1, 0.021 * girth)], 7, color))
        parts.append(sphere(7, color, rings=4).placed(knuckle, 0.0215 * girth))
        parts.append(tube(knuckle, tip, [(along, radius * girth) for along, radius in end], 7, gloves.tips or color))
        if gloves.has_claws:
            parts.append(tube(knuckle, tip, [(0.9, 0.019), (1.8, 0)], 5, TRIM))
    return joined(parts)
