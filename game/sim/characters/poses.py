"""Procedural animation: blends the idle, run, jump, wind-up, throw, catch and flinch poses into joint positions."""

from collections.abc import Callable
from math import sqrt
from typing import Final, NamedTuple, final

from game.physics.ragdoll.skeleton import ARMS, CHEST, HEAD, LEGS, LENGTHS, PELVIS, REST, TRUNK, Joints, Limb
from game.physics.rotation import Mat3, turn
from game.physics.trig import sin_cos
from game.physics.units import TICK
from game.vector import UP, ZERO, Vec3, cross, dot, length, lerp, normalize

_STRIDE: Final = 3.0  # metres that two steps cover at a full run
_FULL_RUN: Final = 5.0  # metres per second
_NECK_LENGTH: Final = LENGTHS[CHEST, HEAD]
_EASE: Final = 0.2  # the fraction by which the velocity and the airborne weight approach their targets each tick
_THROW: Final = 0.4  # seconds
_CATCH: Final = 0.5  # seconds
_FLINCH: Final = 0.55  # seconds


class AnimationState(NamedTuple):
    clock: float = 0.0  # seconds
    cycle: float = 0.0  # degrees, through two steps
    velocity: Vec3 = ZERO  # the smoothed horizontal velocity
    air: float = 0.0  # this and the next are blend weights from 0 to 1
    wind_up: float = 0.0
    throw: float = 0.0  # this and the next two are timers that run from 1 down to 0
    catch: float = 0.0
    flinch: float = 0.0
    cheer: float = 0.0  # a blend weight

    def is_idle(self) -> bool:
        gestures = self.wind_up + self.throw + self.catch + self.flinch + self.cheer
        return length(self.velocity) + self.air + gestures < 0.001

    def advance(self, velocity: Vec3, airborne: bool, charge: float) -> "AnimationState":
        """The state one tick later."""
        speed = length(self.velocity)
        return AnimationState(
            self.clock + TICK,
            (self.cycle + 360 * TICK * sqrt(speed * _FULL_RUN) / _STRIDE) % 360,  # slower steps are shorter too
            self.velocity + (velocity - self.velocity) * _EASE if speed > 0.01 else velocity * _EASE,
            self.air + ((1.0 if airborne else 0.0) - self.air) * _EASE,
            self.wind_up + (min(3 * charge, 0.7 + 0.3 * charge) - self.wind_up) * 2 * _EASE,
            self.throw and max(self.throw - TICK / _THROW, 0.0),
            self.catch and max(self.catch - TICK / _CATCH, 0.0),
            self.flinch and max(self.flinch - TICK / _FLINCH, 0.0),
            self.cheer,
        )


@final
class Pose:
    """The targets that define a pose. Elbows and knees are found by inverse kinematics."""

    def __init__(self, pelvis: Vec3, spine: Vec3, right: Vec3, neck: Vec3, hands: Joints, feet: Joints) -> None:
        self.pelvis, self.feet = pelvis, feet
        self.spine, self.right, self.neck = spine, right, neck  # directions
        self.hands = hands  # from the shoulders, the left first

    def copy(self) -> "Pose":
        return Pose(self.pelvis, self.spine, self.right, self.neck, self.hands, self.feet)

    def blend(self, other: "Pose", weight: float) -> None:
        if weight >= 0.001:
            self.pelvis, self.feet = lerp(self.pelvis, other.pelvis, weight), lerp_joints(self.feet, other.feet, weight)
            self.blend_upper_body(other, weight)

    def blend_upper_body(self, other: "Pose", weight: float) -> None:
        if weight >= 0.001:
            self.spine, self.right = lerp(self.spine, other.spine, weight), lerp(self.right, other.right, weight)
            self.neck, self.hands = lerp(self.neck, other.neck, weight), lerp_joints(self.hands, other.hands, weight)


def pose_of(*rows: tuple[float, float, float]) -> Pose:
    vectors = [Vec3(x, y, z) for x, y, z in rows]
    return Pose(vectors[0], vectors[1], vectors[2], vectors[3], vectors[4:6], vectors[6:])


# fmt: off
#                 pelvis            spine              right            neck
#                 left hand             right hand           left foot             right foot
_IDLE: Final = pose_of(    (0, 0.94, 0),     (0, 1, -0.02),     (1, 0, 0),       (0, 1, 0),
                  (-0.06, -0.53, -0.04), (0.06, -0.53, -0.04), (-0.13, 0.09, 0),    (0.13, 0.09, 0))
_JUMP: Final = pose_of(    (0, 0.95, 0),     (0, 1, -0.1),      (1, 0, 0),       (0, 1, 0),
                  (-0.36, -0.05, -0.15), (0.36, -0.15, 0.1),   (-0.13, 0.45, -0.15), (0.13, 0.28, 0.28))
_WIND_UP: Final = pose_of( (0, 0.9, 0.05),   (0.1, 1, 0.18),    (0.7, 0, 0.7),   (0, 1, -0.05),
                  (-0.05, -0.02, -0.48), (0.16, 0.28, 0.25),   (-0.14, 0.09, -0.27), (0.16, 0.09, 0.27))
_RELEASE: Final = pose_of( (0, 0.87, -0.08), (-0.1, 1, -0.45),  (0.8, 0, -0.6),  (0, 1, -0.15),
                  (-0.1, -0.36, 0.22),   (-0.08, -0.03, -0.52), (-0.14, 0.09, -0.27), (0.16, 0.16, 0.33))
_READY: Final = pose_of(   (0, 0.82, 0.08),  (0, 1, -0.3),      (1, 0, 0),       (0, 1, -0.1),
                  (0.0, -0.1, -0.44),    (0.0, -0.1, -0.44),   (-0.22, 0.09, 0),     (0.22, 0.09, 0))
_GUARD: Final = pose_of(   (0, 0.89, 0.02),  (0, 1, -0.05),     (1, 0, 0),       (0, 1, -0.2),
                  (-0.02, -0.02, -0.24), (0.02, -0.06, -0.24), (-0.13, 0.09, 0),     (0.13, 0.09, 0))
_CROUCH: Final = pose_of(  (0, 0.42, 0.14),  (0, 1, -0.75),     (1, 0, 0),       (0, 1, -0.5),
                  (-0.12, -0.5, -0.05),  (0.12, -0.5, -0.05),  (-0.16, 0.09, -0.04), (0.16, 0.09, 0.06))
_CHEER: Final = pose_of(   (0, 0.95, 0),     (0, 1, 0.08),      (1, 0, 0),       (0, 1, 0.2),
                  (-0.27, 0.47, -0.05),  (0.27, 0.47, -0.05),  (-0.17, 0.09, 0),     (0.17, 0.09, 0))
# fmt: on


# It changes a pose for the picture alone. It is also given how free the legs are, from 0 to 1.
Accent = Callable[[Pose, float], None]


def animate(
    motion: AnimationState, feet: Vec3, yaw: float, crouch: float = 0.0, accent: Accent | None = None
) -> list[Vec3]:
    """The joint positions in world space."""
    heading = turn(UP, yaw).matrix()
    breath, sway = sin_cos(motion.clock * 110)
    pose = _IDLE.copy()
    pose.pelvis, pose.neck = pose.pelvis + UP * (0.006 * breath), Vec3(0.025 * sway, 1, 0.02 * breath)
    if speed := length(motion.velocity):
        pose.blend(_run(motion.cycle, heading.to_local(motion.velocity) / speed), min(sqrt(speed / _FULL_RUN), 1.0))
    pose.blend(_JUMP, motion.air)
    planted = max(1 - speed / 2 - motion.air, 0.0)  # the legs take part in a gesture only when they are free
    weights = [motion.wind_up, _pulse(motion.throw), _pulse(motion.catch), _pulse(motion.flinch)]
    for gesture, weight in zip([_WIND_UP, _RELEASE, _READY, _GUARD], weights):
        pose.blend(gesture, weight * planted)
        pose.blend_upper_body(gesture, weight * (1 - planted))
    if motion.cheer:
        beat = sin_cos(motion.clock * 640)[0]
        pose.blend_upper_body(_CHEER, motion.cheer * (0.88 + 0.12 * beat))
        pose.pelvis = pose.pelvis + UP * (0.07 * min(beat, 0.0) * motion.cheer * planted)
        feet = feet + UP * (0.2 * max(beat, 0.0) * motion.cheer * planted)
    if accent is not None:
        accent(pose, planted)
    pose.blend(_CROUCH, crouch)
    return [feet + heading * joint for joint in _joints(pose)]


def lerp_joints(start: Joints, end: Joints, fraction: float) -> list[Vec3]:
    return [lerp(a, b, fraction) for a, b in zip(start, end)]


def smoothstep(fraction: float) -> float:
    fraction = min(max(fraction, 0.0), 1.0)
    return fraction * fraction * (3 - 2 * fraction)


def _pulse(remaining: float) -> float:
    """A gesture's weight, which rises quickly and falls slowly as its timer runs down."""
    return remaining and smoothstep((1 - remaining) * 5) * smoothstep(remaining * 1.6)


def _run(cycle: float, direction: Vec3) -> Pose:
    lift, swing = sin_cos(cycle)
    step = direction.scaled(Vec3(0.2, 0, 0.4))  # short sideways, or the legs would cross
    feet = [Vec3(0.12 * s, 0.09 + 0.3 * max(s * lift + 0.25, 0.0), 0.05) - step * (s * swing) for s in [-1.0, 1.0]]
    hands = [Vec3(0.05 * s, -0.3 + 0.08 * s * swing, -0.1 - 0.22 * s * swing) for s in [-1.0, 1.0]]
    pelvis = Vec3(0, 0.89 + 0.04 * swing * swing, 0)
    return Pose(pelvis, UP + direction * 0.2, Vec3(1, 0, -0.22 * swing), UP + direction * 0.08, hands, feet)


def _joints(pose: Pose) -> list[Vec3]:
    up = normalize(pose.spine)
    back = normalize(cross(pose.right, up))
    frame = Mat3(cross(up, back), up, back)
    joints = REST.copy()
    for joint in TRUNK:
        joints[joint] = pose.pelvis + frame * (REST[joint] - REST[PELVIS])
    joints[HEAD] = joints[CHEST] + normalize(pose.neck) * _NECK_LENGTH
    for arm, hand in zip(ARMS, pose.hands):
        _solve_ik(joints, arm, hand, frame * Vec3(0.45 * arm.side, -0.7, 0.5))
    for leg, foot in zip(LEGS, pose.feet):
        _solve_ik(joints, leg, foot - joints[leg.root], Vec3(0.1 * leg.side, 0.2, -1))
    return joints


def _solve_ik(joints: list[Vec3], limb: Limb, span: Vec3, pole: Vec3) -> None:
    """Two-bone IK: put a limb's end as near as it reaches to `span` from its root, bending toward `pole`."""
    upper, lower = length(REST[limb.root] - REST[limb.middle]), length(REST[limb.middle] - REST[limb.end])
    size = length(span)
    direction, size = span / size, min(max(size, 0.19), upper + lower)
    along = (size * size + upper * upper - lower * lower) / (2 * size)
    out = normalize(pole - direction * dot(pole, direction)) * sqrt(max(upper * upper - along * along, 0.0))
    root = joints[limb.root]
    joints[limb.middle], joints[limb.end] = root + direction * along + out, root + direction * size
