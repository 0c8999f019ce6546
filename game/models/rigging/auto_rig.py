"""Rigs a model that has no usable bones: finds its joints from its silhouette, and skins it to the nearest bones."""

from random import Random

import numpy as np
from numpy.typing import NDArray

from game.array_math import median, percentiles, row_lengths
from game.models.seeded_random import uniform
from game.physics.ragdoll.skeleton import ARMS, BONES, CHEST, HEAD, HEIGHT, LEGS, PELVIS, REST
from game.physics.units import Floats, Indices

_SAMPLES = 12_000
_SLICE = 0.04  # metres
_MAX_ARM_RADIUS = 0.2  # metres
_BLEND = 0.025  # metres over which weights blend from one bone to the next


def find_pivots(positions: Floats, triangles: Indices, insist: bool = False) -> Floats | None:
    """Return the joints of a model that stands HEIGHT tall at the origin, or None if it is not humanoid.

    With `insist`, it is taken for one if it has anything where a waist and shins would be.
    """
    points = _sample_surface(positions[triangles])
    if (reaching := _reaching_pivots(points)) is not None:
        return reaching
    points[:, 0] -= (center := float(np.mean(percentiles(points[points[:, 1] >= points[:, 1].mean(), 0], (10, 90)))))
    heights = np.arange(0, HEIGHT, _SLICE)
    slices = [points[(points[:, 1] >= y) & (points[:, 1] < y + _SLICE)] for y in heights]
    widths = np.array([abs(each[:, 0]).max(initial=0) for each in slices])  # half-widths

    crotch = _crotch(positions[triangles] - (center, 0, 0), points)
    lowest = int(max((crotch or 0) + 0.3, 1.05) / _SLICE)
    broad = (widths > 0.7 * widths.max()).nonzero()[0]
    if widths.max() > 0.55 and np.ptp(broad) * _SLICE < 0.35:  # In a T pose, the neck is above the arms.
        lowest = max(lowest, min(broad[-1] + 1, len(widths) - 4))
    above = np.maximum.accumulate(widths[::-1])[::-1]
    narrowing = (widths / (above + 1e-9))[lowest:-3]
    has_neck = len(narrowing) > 0 and narrowing.min() < 0.8
    neck = float(heights[lowest + narrowing.argmin()] if has_neck else np.clip(heights[broad[-1]] + _SLICE, 1.0, 1.52))
    reach, depth = widths[int(0.7 / _SLICE) : int(neck / _SLICE)].max(), np.ptp(percentiles(points[:, 2], (2, 98)))
    arms_out = reach > 2 * widths[int(0.4 / _SLICE)] > 0 and 2 * reach > 1.8 * depth
    has_head = reach > 1.4 * above[min(int(neck / _SLICE) + 1, len(above) - 1)]  # narrower than the shoulders
    shouldered = has_head and neck > 1.1 and 2 * reach > 1.3 * depth
    if not insist and (depth > 0.7 * HEIGHT or not (shouldered or bool(crotch) + arms_out + has_neck >= 2)):
        return None

    hip_height, shoulder_height = (crotch or 0.78) + 0.08, neck - 0.11
    waist = np.sort(abs(slices[int((hip_height + 0.35 * (shoulder_height - hip_height)) / _SLICE)][:, 0]))
    if not len(waist):
        return None
    gaps = (np.diff(waist) > 0.025) & (waist[:-1] > 0.08)  # between the body and an arm
    body = waist[gaps.argmax()] if gaps.any() else waist[-1] * (1 if arms_out else 0.7)
    z = median(points[(points[:, 1] > hip_height) & (points[:, 1] < neck), 2])

    pivots = np.array([joint.as_tuple() for joint in REST])
    pivots[[PELVIS, CHEST, HEAD]] = (0, hip_height, z), (0, shoulder_height, z), (0, neck, z)
    for arm, leg in zip(ARMS, LEGS, strict=True):
        half = points[points[:, 0] * arm.side > 0]
        shoulder = np.array([arm.side * (body + 0.03), shoulder_height, z])
        outer = half[(abs(half[:, 0]) > body) & (half[:, 1] > 0.6 * hip_height) & (half[:, 1] < neck + 0.1)]
        if len(clear := outer[abs(outer[:, 0]) > body + 0.05]):  # A squat model's arms begin well below the neck.
            shoulder[1] = min(shoulder_height, clear[:, 1].max() - 0.04)
        spans = abs(outer[:, 0]) + 0.3 * row_lengths(outer - shoulder)
        hand = outer[spans > spans.max() - 0.04].mean(axis=0) if len(outer) else shoulder - (0, 0.5, 0)
        if row_lengths(hand - shoulder) < 0.15:
            hand = shoulder + (0.05 * arm.side, -0.5, 0)
        shin = half[abs(half[:, 1] - 0.25 * hip_height) < 0.06]
        if not len(shin):
            return None
        foot = shin.mean(axis=0) * (1, 0, 1) + (0, 0.08, 0)
        hip = np.array([leg.side * min(abs(foot[0]), 0.6 * body) + 0.001 * leg.side, hip_height, z])
        pivots[[*arm[:3], *leg[:3]]] = shoulder, (shoulder + hand) / 2, hand, hip, (hip + foot) / 2, foot
    pivots[:, 0] += center
    return pivots


def reaches_forward(positions: Floats, triangles: Indices) -> bool:
    return _reaching_pivots(_sample_surface(positions[triangles])) is not None


def _reaching_pivots(points: Floats) -> Floats | None:
    """Return the joints of a figure that holds both arms out ahead, toward -z, or None if it is not one."""
    legs, head = points[(points[:, 1] > 0.2) & (points[:, 1] < 0.7)], points[points[:, 1] > HEIGHT - 0.2]
    if not len(legs) or not len(head):
        return None
    low, high = percentiles(legs, (2, 98))
    (x, _, z), (half_width, _, half_depth) = (low + high) / 2, (high - low) / 2
    points, head = points - (x, 0, z), head - (x, 0, z)
    body_depth = max(half_depth, abs(head[:, 2]).max()) + 0.08
    ahead = points[(points[:, 2] < -body_depth) & (points[:, 1] > 0.7)]
    arms = [ahead[ahead[:, 0] * arm.side > 0.05] for arm in ARMS]
    is_upright = half_depth < 0.3 and half_width > 0.8 * half_depth and points[:, 2].max() < body_depth + 0.1
    if not is_upright or min(map(len, arms)) < max(0.4 * len(ahead), 0.01 * len(points)) or np.ptp(ahead[:, 1]) > 0.45:
        return None

    neck = ahead[:, 1].max()
    shoulder_height, hip_height = float(ahead[:, 1].mean()), 0.5 * neck
    pivots = np.array([joint.as_tuple() for joint in REST])
    pivots[[PELVIS, CHEST, HEAD]] = (
        (0, hip_height, 0),
        (0, shoulder_height, 0),
        (0, max(neck, shoulder_height + 0.1), 0),
    )
    for arm, leg, own in zip(ARMS, LEGS, arms, strict=True):
        shoulder = np.array([own[:, 0].mean(), shoulder_height, 0])
        hand = np.array([*own[:, :2].mean(axis=0), own[:, 2].min() + 0.05])
        hip, foot = (np.array([leg.side * max(half_width / 2, 0.02), y, 0]) for y in (hip_height, 0.08))
        pivots[[*arm[:3], *leg[:3]]] = shoulder, (shoulder + hand) / 2, hand, hip, (hip + foot) / 2, foot
    return np.asarray(pivots + (x, 0, z))


def nearest_bones(positions: Floats, triangles: Indices, pivots: Floats) -> tuple[Floats, Indices]:
    """Return four weights and four indices into BONES for each vertex."""
    ends = np.array([(pivots[a], pivots[b]) for a, b in BONES])
    ends[1] = pivots[HEAD], pivots[HEAD] * (1, 0, 1) + (0, HEIGHT, 0)
    span, offsets = ends[:, 1] - ends[:, 0], positions[:, None] - ends[:, 0]
    along = ((offsets * span).sum(axis=2) / (span * span).sum(axis=1)).clip(0, 1)
    distances = row_lengths(offsets - along[..., None] * span)

    # The trunk and the head are thick, and each kind of bone keeps to its own part of the body.
    x, y = positions[:, 0] - pivots[PELVIS, 0], positions[:, 1]
    body, hips, neck = pivots[ARMS[1].root, 0] - pivots[PELVIS, 0], pivots[PELVIS, 1], pivots[HEAD, 1]
    distances[:, 0] += 2 * np.maximum(hips - 0.04 - y, 0) + 2 * np.maximum(y - neck, 0) - 0.55 * body
    distances[:, 1] += 4 * np.maximum(neck - y, 0) - np.where(y > neck, 0.6 * (HEIGHT - neck), 0)
    for arm, leg in zip(ARMS, LEGS, strict=True):
        first_arm, first_leg = BONES.index(arm[:2]), BONES.index(leg[:2])
        distances[:, first_arm : first_arm + 2] += 3 * np.maximum(body - 0.03 - x * arm.side, 0)[:, None]
        leg_penalty = 3 * np.maximum(y - hips, 0) + 5 * np.maximum(-x * leg.side, 0) - 0.04
        distances[:, first_leg : first_leg + 2] += leg_penalty[:, None]
        if (on_arm := _forward_arm(positions, triangles, pivots[arm.root], pivots[arm.end])) is not None:
            distances[:, first_arm : first_arm + 2] += np.where(on_arm, -1, 1)[:, None]
    bones = distances.argsort(axis=1)[:, :4]
    nearest = np.take_along_axis(distances, bones, 1)
    weights = np.maximum(1 - (nearest - nearest[:, :1]) / (2 * _BLEND), 0)
    return weights / weights.sum(axis=1, keepdims=True), bones


def _forward_arm(positions: Floats, triangles: Indices, shoulder: Floats, hand: Floats) -> NDArray[np.bool_] | None:
    """If an arm is held forward, return a mask of its vertices: those whose faces all lie in line with its forearm.

    Distance cannot tell them apart in a figure made of blocks, whose arm and trunk have corners in the same place.
    """
    across = abs(positions[:, :2] - hand[:2])
    is_far = (positions[:, 2] < (shoulder[2] + hand[2]) / 2) & (across < _MAX_ARM_RADIUS).all(axis=1)
    has_far_corner = is_far[triangles].any(axis=1)
    forearm = across[triangles[has_far_corner].ravel()]
    if shoulder[2] - hand[2] < 2 * abs(shoulder - hand)[:2].max() or not len(forearm):
        return None
    corners = positions[triangles]
    normals = np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])
    just_inside = corners.mean(axis=1) - 0.02 * normals / (row_lengths(normals)[:, None] + 1e-12)
    on_arm = np.ones(len(positions), bool)
    is_wider = (abs(just_inside[:, :2] - hand[:2]) > forearm.max(axis=0)).any(axis=1)
    on_arm[triangles[is_wider]] = False
    return on_arm


def _sample_surface(corners: Floats) -> Floats:
    """Sample the triangles uniformly by area, so that the mesh's density does not bias the result."""
    random = Random(0)
    areas = row_lengths(np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])) + 1e-12
    chosen = corners[areas.cumsum().searchsorted(uniform(random, _SAMPLES) * areas.cumsum()[-1])]
    cuts = np.sort(uniform(random, 2 * _SAMPLES).reshape(-1, 2), axis=1)
    points: Floats = (np.diff(cuts, prepend=0, append=1)[:, None] @ chosen)[:, 0]
    return np.vstack([points, corners[:, 0]])


def _crotch(corners: Floats, points: Floats) -> float | None:
    """Return the height of the top of the gap between the legs, or None unless there are exactly two."""
    crossing = corners[(corners[..., 0].min(axis=1) <= 0) & (corners[..., 0].max(axis=1) >= 0), :, 1]
    levels = np.arange(0.1, HEIGHT, _SLICE / 2)[:, None]
    closed = ((crossing.min(axis=1) <= levels + 0.01) & (levels - 0.01 <= crossing.max(axis=1))).any(axis=1)
    walls = np.concatenate([[0.0], levels[closed, 0], [HEIGHT]])
    widest = np.diff(walls).argmax()
    bottom, top = walls[widest], walls[widest + 1]
    thighs = points[abs(points[:, 1] - (bottom + top) / 2) < _SLICE]
    legs = [thighs[thighs[:, 0] * side > 0, 2] for side in (-1, 1)]
    two = all(len(leg) and np.ptp(percentiles(leg, (5, 95))) < 0.5 for leg in legs)  # This rules out a chair.
    return float(top) if two and top - bottom > 0.15 and top < 1.2 else None
