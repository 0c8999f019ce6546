"""Finds the one character in a scene, and leaves out the floor, the scenery and any other character."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from numpy.typing import NDArray

from game.array_math import distinct, row_lengths
from game.models.formats.raw_model import RawModel, TriangleSoup
from game.models.rigging.fitting import MIN_RIG_BONES, bound_upright, rotation_of
from game.models.stored_model import Bone, Vertices
from game.physics.units import Floats, Indices
from game.translation import N_, _

_WARNING = N_("it holds more than one character, or scenery, so the rest was left out: export the character alone")
_MAX_CANDIDATES, _MAX_SAMPLES = (
    16,
    4000,
)  # subtrees that are tried as a character, and the vertices that each is tried on
# These are fractions of the character's height.
_SAME_PLACE = 0.05  # Clothes can come with a copy of the skeleton, which stands where the character's does.
_REACH = 0.1  # how far from the character a part of it may float
_MAX_PROP = 1.5  # the size of the largest part that has no skin and is not on a bone
_SOLES = 0.02  # What rises no higher than this is a floor or a pedestal.

Mask = NDArray[np.bool_]


class _Character(NamedTuple):
    bones: Mask
    rotation: Floats  # which stands it upright


def isolated(scene: RawModel) -> RawModel:
    """Return the scene with only its most detailed character, or as it is if no part of its hierarchy is one."""
    vertices, triangles, _materials = scene.soup
    owners = vertices["bones"][triangles[:, 0], 0].astype(np.int32)  # each triangle's bone
    counts = np.bincount(owners, minlength=len(scene.bones))
    characters = list(_characters(scene, counts > 0))
    if not characters:
        return scene
    main = max(characters, key=lambda character: counts[character.bones].sum())
    parts = _parts(scene.bones, characters)
    lows, highs = _bounds(vertices["place"] @ main.rotation, parts[vertices["bones"][:, 0]], len(parts))
    own = parts[main.bones.argmax()]
    low, high = lows[own], highs[own]
    height = high[1] - low[1]

    is_kept = ((lows < high + _REACH * height) & (highs > low - _REACH * height)).all(axis=1)
    is_prop = ((highs - lows).max(axis=1) < _MAX_PROP * height) & (highs[:, 1] > low[1] + _SOLES * height)
    is_kept &= is_prop | np.array([bone.in_skin for bone in scene.bones])
    places = np.array([bone.place for bone in scene.bones])
    for character in characters:
        moving = places[character.bones & (counts > 0)][:_MAX_SAMPLES]
        gaps = [row_lengths(places[main.bones] - place).min() for place in moving]
        is_kept[parts[character.bones.argmax()]] = np.mean(gaps) < _SAME_PLACE * height
    if is_kept[parts[owners]].all():
        return scene
    others = np.logical_or.reduce([character.bones for character in characters]) & ~is_kept[parts]
    return _reduced(scene, is_kept[parts[owners]], ~others)._replace(warnings=[*scene.warnings, _(_WARNING)])


def _characters(scene: RawModel, has_mesh: Mask) -> Iterator[_Character]:
    """Yield the smallest subtrees of the hierarchy that each have a whole humanoid rig."""
    bones, vertices = scene.bones, scene.soup.vertices
    sizes = has_mesh.astype(np.int32)  # how many bones in each subtree have a mesh
    for index, bone in reversed(list(enumerate(bones))):
        if bone.parent is not None:
            sizes[bone.parent] += sizes[index]
    is_limb = np.zeros(len(bones), bool)  # below a joint that has a mesh, and so only part of a body
    for index, bone in enumerate(bones):
        if bone.parent is not None:
            is_limb[index] = is_limb[bone.parent] or (has_mesh[bone.parent] and bones[bone.parent].in_skin)
    # A subtree that holds every mesh leaves nothing out.
    roots = ((sizes >= MIN_RIG_BONES) & (sizes < has_mesh.sum()) & ~is_limb).nonzero()[0][:_MAX_CANDIDATES]

    taken = np.zeros(len(bones), bool)
    for root in reversed(roots.tolist()):  # children before their parents
        subtree = _subtree(bones, root)
        if (subtree & taken).any():
            continue
        own = subtree[vertices["bones"][:, 0]].nonzero()[0]
        if len(own) and (found := bound_upright(bones, _sample(vertices, own))):
            taken |= subtree
            yield _Character(subtree, rotation_of(found.up, found.turns))


def _sample(vertices: Vertices, indices: Indices) -> Vertices:
    """Some of these vertices, with at least one of each bone."""
    _bones, firsts = np.unique(vertices["bones"][indices, 0], return_index=True)
    return vertices.take(np.concatenate([indices[firsts], indices[:: len(indices) // _MAX_SAMPLES + 1]]))


def _subtree(bones: Sequence[Bone], root: int) -> Mask:
    inside = {root}
    for index in range(root + 1, len(bones)):
        if bones[index].parent in inside:
            inside.add(index)
    mask = np.zeros(len(bones), bool)
    mask[list(inside)] = True
    return mask


def _parts(bones: Sequence[Bone], characters: Sequence[_Character]) -> Indices:
    """For each bone, the first bone of what is kept or left out with it: a character, another skeleton, or a node."""
    parts = np.arange(len(bones))
    for index, bone in enumerate(bones):
        if bone.parent is not None and bones[int(parts[bone.parent])].in_skin:
            parts[index] = parts[bone.parent]
    for character in characters:
        parts[character.bones] = character.bones.argmax()
    return parts


def _bounds(positions: Floats, groups: Indices, count: int) -> tuple[Floats, Floats]:
    lows, highs = np.full((count, 3), np.inf), np.full((count, 3), -np.inf)
    np.minimum.at(lows, groups, positions)
    np.maximum.at(highs, groups, positions)
    return lows, highs


def _reduced(scene: RawModel, kept_triangles: Mask, kept_bones: Mask) -> RawModel:
    vertices, triangles, material_ids = scene.soup
    used = distinct(triangles[kept_triangles])
    numbers = (kept_bones.cumsum() - 1).clip(0)  # each bone's new index
    vertices = vertices[used]
    vertices["bones"] = numbers[vertices["bones"]]
    soup = TriangleSoup(
        vertices, used.searchsorted(triangles[kept_triangles]).astype(np.int32), material_ids[kept_triangles]
    )
    bones = [
        replace(bone, parent=None if bone.parent is None else int(numbers[bone.parent]))
        for bone, is_kept in zip(scene.bones, kept_bones.tolist(), strict=True)
        if is_kept
    ]
    return scene._replace(soup=soup, bones=bones)
