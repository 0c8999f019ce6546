"""What a winner does in place of the usual cheer. content/gear.py lists them."""

from math import sin

from game.sim.characters.poses import Pose, pose_of

_Row = tuple[float, float, float]
_APART = (-0.22, 0.09, 0.0), (0.22, 0.09, 0.0)
_ON_HIP = (0.02, -0.38, -0.02)


def _standing(left: _Row, right: _Row, lean: float = 0.0, stoop: float = 0.0, height: float = 0.92) -> Pose:
    """The hands are given from their shoulders."""
    spine = lean, 1.0, -stoop
    return pose_of((-0.4 * lean, height, 0.12 * stoop), spine, (1, -lean, 0), spine, left, right, *_APART)


# Each goes to and fro between two poses, at so many radians a second.
_DANCES: dict[str, tuple[Pose, Pose, float]] = {
    "flex": (
        _standing((-0.42, 0.14, -0.04), (0.42, 0.14, -0.04)),
        _standing((-0.2, 0.2, -0.04), (0.2, 0.2, -0.04), height=0.84),
        5.0,
    ),
    "wave": (_standing(_ON_HIP, (0.02, 0.5, -0.1), -0.06), _standing(_ON_HIP, (0.4, 0.34, -0.1), 0.06), 9.0),
    "bow": (
        _standing((-0.45, -0.2, 0.0), (0.45, -0.2, 0.0)),
        _standing((-0.4, 0.1, 0.3), (-0.2, -0.25, -0.1), stoop=1.5),
        2.6,
    ),
    "disco": (_standing(_ON_HIP, (0.3, 0.46, -0.05), 0.2), _standing(_ON_HIP, (-0.3, -0.36, -0.2), -0.2), 7.0),
    "flap": (
        _standing((-0.5, 0.14, 0.1), (0.5, 0.14, 0.1), stoop=0.1),
        _standing((-0.14, -0.3, 0.14), (0.14, -0.3, 0.14), stoop=0.5, height=0.72),
        11.0,
    ),
    "hero": (
        _standing(_ON_HIP, (0.08, 0.54, -0.08), stoop=-0.12),
        _standing(_ON_HIP, (0.08, 0.46, -0.08), stoop=-0.06),
        3.0,
    ),
}


def victory_pose(name: str, seconds: float) -> Pose:
    first, second, rate = _DANCES[name]
    pose = first.copy()
    pose.blend(second, 0.5 + 0.5 * sin(rate * seconds))
    return pose
