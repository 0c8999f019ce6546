"""The joints of a figure that stands at the origin and faces -z."""

from pyglm.glm import dvec3

JOINTS = {"pelvis": dvec3(0, 0.95, 0), "chest": dvec3(0, 1.25, 0), "head": dvec3(0, 1.62, 0)}
for _side, _x in (("left", -1), ("right", 1)):
    JOINTS |= {
        f"{_side}_shoulder": dvec3(0.21 * _x, 1.36, 0),
        f"{_side}_elbow": dvec3(0.25 * _x, 1.1, 0),
        f"{_side}_hand": dvec3(0.27 * _x, 0.82, 0),
        f"{_side}_hip": dvec3(0.1 * _x, 0.88, 0),
        f"{_side}_knee": dvec3(0.105 * _x, 0.49, 0),
        f"{_side}_foot": dvec3(0.11 * _x, 0.09, 0),
    }
# Two joints and a radius.
LIMBS = (
    ("head", "head", 0.18),
    ("pelvis", "chest", 0.24),
    ("pelvis", "left_foot", 0.12),
    ("pelvis", "right_foot", 0.12),
)
