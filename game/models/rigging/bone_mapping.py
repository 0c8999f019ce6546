"""Maps a model's own bones to the game's skeleton, by their names or else by the shape of their hierarchy."""

import re
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.array_math import distinct, median, row_lengths
from game.models.stored_model import Bone, Vertices
from game.physics.ragdoll.skeleton import ARMS, BONES, HEAD, LEGS, LIMBS, REST, Limb
from game.physics.units import Floats, Indices

# The names that Mixamo, Blender, VRM, Unreal and Biped give a limb's three joints, most reliable first.
_ARM = (("upperarm", "uparm", "arm", "shoulder"), ("forearm", "lowerarm", "elbow"), ("hand", "wrist"))
_LEG = (("upperleg", "upleg", "thigh", "leg", "hip"), ("lowerleg", "shin", "calf", "knee", "leg"), ("foot", "ankle"))
_PREFIX = re.compile(r"^(.*[:|]|mixamorig\d*|j_bip_(c_)?|cc_base_|bip\d*|def[-_]|org-|bone_|b_)+")
_NOISE = {"l", "r", "left", "right", "joint", "jnt", "bone"}
_SIDE_MARGIN = 0.01  # metres from the centre line beyond which a bone counts as left or right

Chain = list[int]  # a bone for each of a limb's joints; a limb of one piece has only the first


class Binding(NamedTuple):
    pivots: Floats  # the position of each of the skeleton's joints
    bone_of: Indices  # for each of the model's bones, the index in BONES that drives it


class BoneMapping:
    def __init__(self, bones: Sequence[Bone], origins: Floats, vertices: Vertices) -> None:
        """The model must stand upright and face -z. Only bones that move a vertex are considered."""
        self._bones, self._origins, self._vertices = bones, origins, vertices
        self._paths: list[Chain] = []  # the path from the root to each bone
        for index, bone in enumerate(bones):
            self._paths.append([index] if bone.parent is None else [*self._paths[bone.parent][-200:], index])
        self._weighted: list[int] = distinct(vertices["bones"][vertices["weights"] > 0.2]).tolist()
        self._useful = sorted({above for bone in self._weighted for above in self._paths[bone]})

    def bind(self) -> Binding | None:
        for chains, head in filter(None, (self._by_name(), self._by_shape())):
            binding = self._binding(chains, head)
            if _is_plausible(binding.pivots):
                return binding
        return None

    def _by_name(self) -> tuple[list[Chain], int | None] | None:
        named: dict[str, list[int]] = {}
        for bone in self._useful:
            named.setdefault(_normalize_name(self._bones[bone].name), []).append(bone)
        center = median([self._origins[bone, 0] for bone in self._weighted])
        head, chains = next(iter(named.get("head", [])), None), []
        named = {name: sorted(bones, key=lambda bone: bone not in self._weighted) for name, bones in named.items()}
        for limb in LIMBS:
            on_side = {bone for bone in self._useful if (self._origins[bone, 0] - center) * limb.side > _SIDE_MARGIN}
            chain: Chain = []
            for names in _ARM if limb in ARMS else _LEG:
                found = [
                    bone for name in names for bone in named.get(name, ()) if bone in on_side and bone not in chain
                ]
                if not found:
                    break
                chain.append(found[0])
            if not chain:
                return None
            chains.append(chain)
        return chains, head

    def _by_shape(self) -> tuple[list[Chain], int | None] | None:
        """Feet are the lowest bones on each side, hands the furthest out of the rest, and the head is on top."""
        bones, origins = [bone for bone in self._weighted if self._bones[bone].in_skin], self._origins
        legs = self._limb_pair(bones, (0.1, -1, 0))
        bones = [bone for bone in bones if legs and not self._descends_from(bone, legs)]
        arms = self._limb_pair(bones, (1, -0.1, 0))
        if not (legs and arms):
            return None
        chest = self._paths[arms[0][0]]
        above = [bone for bone in bones if not self._descends_from(bone, arms)]
        top = max(above, key=lambda bone: origins[bone, 1], default=None)
        neck = [] if top is None else [bone for bone in self._paths[top] if bone not in chest]
        return [self._longest_three(path) for path in (*arms, *legs)], neck[:2][-1] if neck else None

    def _limb_pair(self, bones: list[int], outward: tuple[float, float, float]) -> list[Chain]:
        """Return the paths to the outermost left and right bones in a direction, from where the two diverge."""
        if not bones:
            return []
        scores = (self._origins[bones] @ np.multiply(outward, (side, 1, 1)) for side in (-1, 1))
        left, right = (self._paths[bones[score.argmax()]] for score in scores)
        pair = [[bone for bone in path if bone not in other] for path, other in ((left, right), (right, left))]
        return pair if all(pair) else []

    def _descends_from(self, bone: int, chains: list[Chain]) -> bool:
        return any(chain[0] in self._paths[bone] for chain in chains)

    def _longest_three(self, path: Chain) -> Chain:
        """Return the three joints that span the longest two bones, which drops collarbones, fingers and toes."""
        if len(path) < 3:
            return path
        lengths = row_lengths(np.diff(self._origins[path], axis=0))
        start = int((lengths[:-1] * lengths[1:]).argmax())
        return path[start : start + 3]

    def _binding(self, chains: list[Chain], head: int | None) -> Binding:
        roles = {} if head is None else {head: 1}
        for limb, chain in zip(LIMBS, chains, strict=True):
            upper = BONES.index((limb.root, limb.middle))
            roles |= {bone: upper + min(step, 1) for step, bone in enumerate(chain)}
        bone_of = np.zeros(len(self._bones), np.int32)
        for index, node in enumerate(self._bones):
            bone_of[index] = roles.get(index, 0 if node.parent is None else bone_of[node.parent])

        pivots = np.array([joint.as_tuple() for joint in REST])
        pivots[HEAD] = pivots[HEAD] if head is None else self._origins[head]
        for limb, chain in zip(LIMBS, chains, strict=True):
            pivots[list(limb[:3])] = self._limb_pivots(limb, chain, bone_of)
        for leg in LEGS:  # A rig made for inverse kinematics parents its feet to the root.
            for bone in self._weighted:
                if not bone_of[bone] and row_lengths(self._origins[bone] - pivots[leg.end]) < 0.08:
                    bone_of[[below for below in self._useful if bone in self._paths[below]]] = BONES.index(leg[1:3])
        return Binding(pivots, bone_of)

    def _limb_pivots(self, limb: Limb, chain: Chain, bone_of: Indices) -> Floats:
        """Return a limb's three joints. Any that the model lacks are estimated from the limb's vertices."""
        pivots = self._origins[chain]
        if len(chain) == 3:
            return pivots
        last = BONES.index((limb.root, limb.middle)) + len(chain) - 1
        main_bones = self._vertices["bones"][:, 0]
        is_on_last = bone_of[main_bones] == last
        points = self._vertices["place"][is_on_last]
        direction = points.mean(axis=0) - pivots[-1] if len(points) else np.zeros(3)
        return np.vstack([pivots, pivots[-1] + direction, pivots[-1] + 1.7 * direction])[[0, 1, -1]]


def _normalize_name(name: str) -> str:
    """Normalise a bone name: `mixamorig:LeftUpLeg` becomes "upleg", and `DEF-upper_arm.L` becomes "upperarm"."""
    name = _PREFIX.sub("", re.sub(r"(left|right)", r" \1 ", name.lower()))
    return "".join(word for word in re.findall("[a-z]+", name) if word not in _NOISE)


def _is_plausible(pivots: Floats) -> bool:
    """Check that every bone has a length, the legs hang side by side, and the body is upright."""
    lengths = row_lengths([pivots[a] - pivots[b] for a, b in BONES[2:]])
    hips, feet = pivots[[leg.root for leg in LEGS]], pivots[[leg.end for leg in LEGS]]
    shoulders = pivots[[arm.root for arm in ARMS]]
    trunk, across = shoulders.mean(axis=0) - hips.mean(axis=0), hips[1] - hips[0]
    return bool(
        lengths.min() > 0.01
        and ((hips - feet)[:, 1] > 0.6 * row_lengths(hips - feet)).all()
        and trunk[1] > 0.7 * row_lengths(trunk)
        and across[0] > 0.7 * row_lengths(across)
        and shoulders[1, 0] > shoulders[0, 0]
    )
