"""Builds a character's head, hair and face. The head's centre is the origin, and it looks along -z."""

from functools import cache
from itertools import pairwise

import numpy as np

from game.array_math import row_cross
from game.content.cast import Feature, Hair
from game.render.characters.body_meshes import Lod
from game.render.characters.palette import BLUSH, HAIR, SKIN
from game.render.characters.skin import Mood
from game.render.geometry.mesh import Mesh, joined, lathe, sphere, tube, unit

TILT = [(1, 0, 0), (0, 0.94, 0.34), (0, -0.34, 0.94)]  # tilted back, to clear the brow and cover the nape
_RADII = np.array([0.175, 0.18, 0.17])
_INK, _MOUTH, _WHITE = "#2a1c1c", "#7a2a22", "#ffffff"
_SIDES = 7  # of a disc on the face
_Path = list[tuple[float, float]]

# The inner and the outer end of a brow, as heights on the face.
_BROWS = {Mood.CALM: (0.4, 0.42), Mood.FIERCE: (0.22, 0.46), Mood.HURT: (0.5, 0.3), Mood.JOYFUL: (0.48, 0.46)}


@cache
def head(hair: Hair, lod: Lod) -> Mesh:
    skull = sphere(lod.trunk + 2, SKIN, rings=lod.limb).placed(scale=_RADII)
    if hair == "bald":
        return skull

    def tuft(center: tuple[float, float, float], radii: float | tuple[float, float, float]) -> Mesh:
        return sphere(lod.limb + 1, HAIR).placed(center, radii)

    crown = lathe([(0.04, 0.15), (0.04, 0.186), (0.12, 0.158), (0.175, 0.09), (0.195, 0)], lod.trunk, HAIR)
    parts = [skull, crown.placed(axes=TILT), tuft((0, -0.01, 0.055), (0.168, 0.13, 0.14))]
    match hair:
        case "spikes":
            tips = [((0, 0.14, z), (0, 0.29 - z / 4, 1.7 * z - 0.02)) for z in (-0.07, 0.01, 0.09)]
            parts += [tube(root, tip, [(0, 0.07), (1, 0)], 4, HAIR) for root, tip in tips]
        case "afro":
            parts.append(sphere(lod.trunk, HAIR).placed((0, 0.11, 0.08), (0.245, 0.215, 0.21)))
        case "bob" | "long":
            drop = 0.1 if hair == "long" else 0.0
            parts.append(tuft((0, -0.02 - drop, 0.07), (0.225, 0.2 + drop, 0.165)))
        case "ponytail":
            parts.append(tube((0, 0.14, 0.15), (0, -0.16, 0.31), [(0, 0.03), (0.35, 0.085), (1, 0)], lod.limb, HAIR))
        case "bunches":
            parts += [tuft((0.21 * side, 0.04, 0.06), 0.088) for side in (-1, 1)]
        case "bun":
            parts.append(tuft((0, 0.2, 0.1), 0.09))
    return joined(parts)


@cache
def expression(mood: Mood) -> Mesh:
    """The eyes, the brows, the nose and the mouth."""
    parts = [_disc(0, -0.14, 0.02, 0.018, SKIN, 0.014, bulge=0.03), *_mouth(mood)]
    for side in (-1, 1):
        inner, outer = _BROWS[mood]
        parts.append(_stroke([(0.14 * side, inner), (0.58 * side, outer)], 0.01, HAIR))
        if mood == Mood.HURT:
            parts.append(_stroke([(0.55 * side, 0.2), (0.2 * side, 0.05), (0.55 * side, -0.08)], 0.009, _INK))
        elif mood == Mood.JOYFUL:
            parts.append(_stroke([(0.18 * side, 0.0), (0.36 * side, 0.18), (0.56 * side, 0.0)], 0.009, _INK))
        else:
            height = 0.028 if mood == Mood.FIERCE else 0.043
            parts.append(_disc(0.36 * side, 0.06, 0.037, height, _WHITE, 0.0))
            parts.append(_disc(0.33 * side, 0.05, 0.021, 0.63 * height, _INK, 0.007))
    return joined(parts)


@cache
def feature(name: Feature) -> Mesh:
    parts = []
    for side in (-1, 1):
        match name:
            case "lashes":
                parts.append(_stroke([(0.5 * side, 0.2), (0.76 * side, 0.27)], 0.008, _INK))
                parts.append(_disc(0.66 * side, -0.3, 0.026, 0.017, BLUSH, -0.002))
            case "freckles":
                parts += [_disc(x * side, y, 0.007, 0.007, BLUSH, 0.001) for x, y in ((0.3, -0.24), (0.46, -0.27))]
            case "glasses":
                rim = [(0.0, 0.14), (0.12, 0.14), (0.2, 0.33), (0.66, 0.35), (0.66, -0.22), (0.2, -0.2), (0.12, 0.14)]
                parts.append(_stroke([(x * side, y) for x, y in rim], 0.007, _INK, 0.008))
            case "moustache":
                parts.append(_stroke([(0.02 * side, -0.29), (0.42 * side, -0.38)], 0.021, HAIR, 0.004))
            case "beard":
                parts.append(sphere(6, HAIR).placed((0.05 * side, -0.145, -0.055), (0.105, 0.075, 0.105)))
    return joined(parts)


def _mouth(mood: Mood) -> list[Mesh]:
    match mood:
        case Mood.FIERCE:
            return [_disc(0, -0.5, 0.05, 0.021, _MOUTH, 0.0), _disc(0, -0.5, 0.042, 0.012, _WHITE, 0.005)]
        case Mood.HURT:
            return [_disc(0, -0.55, 0.03, 0.036, _MOUTH, 0.002)]
        case Mood.JOYFUL:
            return [_disc(0, -0.52, 0.058, 0.04, _MOUTH, 0.001), _disc(0, -0.4, 0.044, 0.012, _WHITE, 0.006)]
    return [_stroke([(-0.36, -0.4), (-0.15, -0.53), (0.15, -0.53), (0.36, -0.4)], 0.009, _MOUTH)]


def _on_face(x: float, y: float, lift: float) -> np.ndarray:
    return np.asarray(unit([x, y, -1]) * (_RADII + lift))


def _disc(x: float, y: float, rx: float, ry: float, color: str, lift: float, bulge: float = 0.004) -> Mesh:
    normal = unit([x, y, -1])
    tangent = unit(row_cross(normal, np.array((0, 1, 0))))
    disc = lathe([(0, 1), (1, 0)], _SIDES, color)
    return disc.placed(_on_face(x, y, lift - bulge / 2), (rx, bulge, ry), [tangent, normal, row_cross(tangent, normal)])


def _stroke(path: _Path, width: float, color: str, lift: float = -0.003) -> Mesh:
    points = [_on_face(x, y, lift) for x, y in path]
    return joined([tube(a, b, [(-0.05, width), (1.05, width)], 3, color) for a, b in pairwise(points)])
