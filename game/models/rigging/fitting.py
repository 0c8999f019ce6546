"""Stands a stored model upright, scales it to the skeleton's height and binds it to the skeleton's bones."""

import re
from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.array_math import median
from game.models.rigging.auto_rig import find_pivots, nearest_bones, reaches_forward
from game.models.rigging.bone_mapping import Binding, BoneMapping
from game.models.stored_model import UP_AXES, Axis, Bone, Build, Model, Turns, Vertices
from game.physics.ragdoll.skeleton import ARMS, BONES, HEAD, HEIGHT, LEGS, REST
from game.physics.units import Floats

MIN_RIG_BONES = 5  # a trunk and four limbs
_MAX_WIDTH = 3 * HEIGHT  # the width of a flat or long model, which would be enormous if it were scaled to full height
_MIN_BODY = 0.75 * HEIGHT  # With less of its height in its head, trunk and legs, a model is not guessed to be a figure.
_NOSE = 0.1  # metres: the most that a nose measures in any direction
_ARM_BONES = [BONES.index(bone) for arm in ARMS for bone in (arm[:2], arm[1:3])]
_LEFT = re.compile(r"left|(^|[^a-z])l($|[^a-z])")
# Where the model's x, y and z go, for each axis that may be up. With +y up, it is taken to face +z.
_UPRIGHT = {
    "+y": [(-1, 0, 0), (0, 1, 0), (0, 0, -1)],
    "-y": [(1, 0, 0), (0, -1, 0), (0, 0, -1)],
    "+z": [(-1, 0, 0), (0, 0, 1), (0, 1, 0)],
    "-z": [(-1, 0, 0), (0, 0, -1), (0, -1, 0)],
    "+x": [(0, 1, 0), (1, 0, 0), (0, 0, -1)],
    "-x": [(0, -1, 0), (-1, 0, 0), (0, 0, -1)],
}
_QUARTER_TURN = np.array([(0, 0, -1), (0, 1, 0), (1, 0, 0)])
_TURNS: tuple[Turns, ...] = (0, 1, 2, 3)


class Fitted(NamedTuple):
    build: Build
    shapes: list[Vertices]  # the vertices of each level of detail, with bone indices into BONES
    pivots: Floats


class UprightRig(NamedTuple):
    up: Axis
    turns: Turns
    vertices: Vertices  # these and the rest as the model then stands
    origins: Floats
    binding: Binding


def fit(model: Model) -> Fitted:
    """Use the build that the player chose, or else the first that suits. Only a fitting skeleton makes it rigged."""
    shapes, bones = _upright(model)
    if model.build in (None, "rigged") and (binding := BoneMapping(model.bones, bones, shapes[0]).bind()):
        for shape in shapes:
            shape["bones"] = binding.bone_of[shape["bones"]]
        return _to_size("rigged", shapes, binding.pivots)
    if (pivots := _figure_pivots(model, shapes[0])) is not None:
        for shape, stored in zip(shapes, model.shapes, strict=True):
            shape["weights"], shape["bones"] = nearest_bones(shape["place"], stored.triangles(), pivots)
        if model.build == "figure" or _body_span(shapes[0])[1] >= _MIN_BODY:
            return _to_size("figure", shapes, pivots)
    for shape in shapes:
        shape["bones"] = 0
    return Fitted("solid", shapes, np.array([joint.as_tuple() for joint in REST]))


def _body_span(vertices: Vertices) -> tuple[float, float]:
    """Return the bottom and the height of a bound model without its arms, which may hold props."""
    body = vertices["place"][~np.isin(vertices["bones"][:, 0], _ARM_BONES), 1]
    bottom = body.min(initial=HEIGHT / 2)
    return bottom, body.max(initial=HEIGHT / 2 + 0.1) - bottom


def _to_size(build: Build, shapes: list[Vertices], pivots: Floats) -> Fitted:
    """Make the body as tall as the skeleton, unless the whole would be too large. Centre the hips over the origin."""
    origin = pivots[[leg.root for leg in LEGS]].mean(axis=0)
    origin[1], height = _body_span(shapes[0])
    scale = HEIGHT / max(height, np.ptp(shapes[0]["place"], axis=0).max() * HEIGHT / _MAX_WIDTH)
    for shape in shapes:
        shape["place"] = (shape["place"] - origin) * scale
    return Fitted(build, shapes, (pivots - origin) * scale)


def _figure_pivots(model: Model, vertices: Vertices) -> Floats | None:
    if model.build == "solid":
        return None
    found = find_pivots(vertices["place"], model.shapes[0].triangles(), insist=model.build == "figure")
    return np.array([joint.as_tuple() for joint in REST]) if found is None and model.build == "figure" else found


def best_orientation(model: Model) -> Model:
    """Return the model oriented as a humanoid that faces forward, or unchanged if no orientation gives one."""
    if rig := bound_upright(model.bones, model.shapes[0].vertices()):
        left = [at[0] for bone, at in zip(model.bones, rig.origins, strict=True) if _LEFT.search(bone.name.lower())]
        by_names = -np.sign(median(left or [0]))
        # Names mislead on a mirrored model and toes on odd feet, so both vote. A tie changes nothing.
        backward = by_names + _toe_direction(rig.vertices, rig.binding.pivots[LEGS[0].end]) < 0
        return replace(model, up=rig.up, turns=_TURNS[rig.turns - 2] if backward else rig.turns)
    coarse = replace(model, shapes=model.shapes[model.has_close_up() :][:1])
    usual_axes = sorted(UP_AXES[:2], key=lambda axis: axis != model.up)
    for up, turns in product(usual_axes, _TURNS):  # Arms that are held forward show the front for certain.
        shapes, _ = _upright(replace(coarse, up=up, turns=turns))
        if reaches_forward(shapes[0]["place"], coarse.shapes[0].triangles()):
            return replace(model, up=up, turns=turns)
    for up, turns in product(usual_axes, _TURNS[model.turns :][:2]):
        if (fitted := fit(replace(model, up=up, turns=turns))).build == "figure":
            vertices, pivots = fitted.shapes[0], fitted.pivots
            backward = (_toe_direction(vertices, pivots[LEGS[0].end]) or _nose_direction(vertices, pivots[HEAD])) < 0
            return replace(model, up=up, turns=_TURNS[turns - 2] if backward else turns)
    return model


def bound_upright(bones: Sequence[Bone], vertices: Vertices) -> UprightRig | None:
    """Return the first orientation in which the bones that move these vertices are a humanoid's, if there is one."""
    if len(bones) >= MIN_RIG_BONES:
        for up, turns in product(UP_AXES, _TURNS):
            (standing,), origins = _stood([vertices], bones, rotation_of(up, turns))
            if binding := BoneMapping(bones, origins, standing).bind():
                return UprightRig(up, turns, standing, origins, binding)
    return None


def _toe_direction(vertices: Vertices, ankle: Floats) -> int:
    """Return 1 if the foot clearly extends further ahead of the ankle than behind it, -1 for the reverse, or 0."""
    positions = vertices["place"]
    along = positions[(positions[:, 1] < ankle[1] + 0.02) & (abs(positions[:, 0] - ankle[0]) < 0.1), 2] - ankle[2]
    lead = -along.min(initial=0) - along.max(initial=0)
    return int(np.sign(lead)) if abs(lead) > 0.04 else 0


def _nose_direction(vertices: Vertices, neck: Floats) -> int:
    """Return 1 if only the front of the head has a small, narrow bump in its middle, -1 if only the back has, or 0."""
    head = vertices["place"][vertices["place"][:, 1] > neck[1]] - neck

    def has_nose(depths: Floats) -> bool:
        cheeks = depths[abs(head[:, 0]) > _NOSE / 2].max(initial=0)
        bump = head[depths > cheeks + _NOSE / 5]
        return bool(cheeks and len(bump) and depths.max() < cheeks + _NOSE and np.ptp(bump[:, 1]) < _NOSE)

    return has_nose(-head[:, 2]) - has_nose(head[:, 2])


def rotation_of(up: Axis, turns: Turns) -> Floats:
    """The matrix that turns a model's row vectors into the game's axes."""
    rotation = np.array(_UPRIGHT[up])
    for _ in range(turns):
        rotation = rotation @ _QUARTER_TURN
    return rotation


def _upright(model: Model) -> tuple[list[Vertices], Floats]:
    return _stood([shape.vertices() for shape in model.shapes], model.bones, rotation_of(model.up, model.turns))


def _stood(shapes: Sequence[Vertices], bones: Sequence[Bone], rotation: Floats) -> tuple[list[Vertices], Floats]:
    """Return each shape's vertices and the bones' positions, rotated and scaled to stand on the origin."""
    copies = [shape.copy() for shape in shapes]
    positions = copies[0]["place"] @ rotation
    low, high = positions.min(axis=0), positions.max(axis=0)
    origin = (low + high) / 2 * (1, 0, 1) + low * (0, 1, 0)
    scale = 1 / max((high - low)[1] / HEIGHT, (high - low).max() / _MAX_WIDTH, 1e-9)
    for shape in copies:
        shape["place"], shape["normal"] = (shape["place"] @ rotation - origin) * scale, shape["normal"] @ rotation
    return copies, (np.array([bone.place for bone in bones]) @ rotation - origin) * scale
