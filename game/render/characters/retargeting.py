"""Retargets the skeleton's pose to a model of any proportions. The model takes the angles and keeps its lengths."""

from collections.abc import Sequence
from typing import NamedTuple

from game.physics.ragdoll.skeleton import ARMS, CHEST, HEAD, LIMBS, RADII, REST, TRUNK_CENTER, Joints, Limb, trunk_frame
from game.physics.rotation import Mat3, shortest_arc, turn
from game.render.geometry.transforms import Transform, pack_transforms
from game.vector import UP, Vec3, normalize


class Contact(NamedTuple):
    """A ground contact sphere on a bone. The model is lifted or lowered to rest on the lowest of these."""

    bone: int
    center: Vec3
    radius: float


class Rig:
    def __init__(self, pivots: Joints, contacts: Sequence[Contact] = (), splay: float = 0.0) -> None:
        """`pivots` are the model's joints in its bind pose. `splay` holds the arms out from a wide body."""
        self._pivots, self._contacts = pivots, list(contacts)
        self._limbs = [_LimbRig(limb, pivots, splay if limb in ARMS else 0.0) for limb in LIMBS]

    def bones(self, joints: Joints, gaze: float = 0.0) -> bytes:
        """Return a packed skinning matrix for each of the skeleton's BONES. `gaze` turns the head, in degrees."""
        center, frame = trunk_frame(joints)
        trunk = Transform(frame, center - frame * TRUNK_CENTER)
        nod = shortest_arc(frame.y, normalize(joints[HEAD] - joints[CHEST]))
        bones = [trunk, self._attach(trunk, HEAD, (turn(frame.y, gaze) * nod).matrix() @ frame)]
        for rig in self._limbs:
            swing, bend = rig.rotations(joints, frame)
            upper = self._attach(trunk, rig.limb.root, frame @ swing)
            bones += [upper, self._attach(upper, rig.limb.middle, frame @ bend)]
        if self._contacts:
            floor = min([joint.y - radius for joint, radius in zip(joints, RADII)])
            lift = max([floor + each.radius - bones[each.bone].apply(each.center).y for each in self._contacts])
            bones = [Transform(bone.rotation, bone.offset + UP * lift) for bone in bones]
        return pack_transforms(bones)

    def _attach(self, parent: Transform, joint: int, rotation: Mat3) -> Transform:
        pivot = self._pivots[joint]
        return Transform(rotation, parent.apply(pivot) - rotation * pivot)


class _LimbRig:
    def __init__(self, limb: Limb, pivots: Joints, splay: float) -> None:
        self.limb, self._splay = limb, limb.side * splay
        self._upper = normalize(pivots[limb.middle] - pivots[limb.root])
        hanging = normalize(REST[limb.middle] - REST[limb.root])
        # Twist is undefined opposite a rotation's start direction, so start from the middle of the range.
        self._midway = normalize(Vec3(limb.side, -0.2, -0.7) if limb in ARMS else Vec3(0, -1, -0.7))
        self._align = shortest_arc(hanging, self._midway) * shortest_arc(self._upper, hanging)
        self._straighten = shortest_arc(normalize(pivots[limb.end] - pivots[limb.middle]), self._upper)

    def rotations(self, joints: Joints, frame: Mat3) -> tuple[Mat3, Mat3]:
        """The rotations of the upper and the lower bone from the bind pose, in the trunk's frame."""
        root, middle, end = joints[self.limb.root], joints[self.limb.middle], joints[self.limb.end]
        swing = shortest_arc(self._midway, self._direction(frame.to_local(middle - root))) * self._align
        upper = swing.matrix()
        bend = shortest_arc(upper * self._upper, self._direction(frame.to_local(end - middle)))
        return upper, (bend * swing * self._straighten).matrix()

    def _direction(self, span: Vec3) -> Vec3:
        unit = normalize(span)
        return normalize(unit + Vec3(self._splay * max(-unit.y, 0.0), 0, 0)) if self._splay else unit
