"""A skeleton on a character controller. It is animated until something hits it, then a ragdoll until it recovers.

While the character is on its feet, the ragdoll is powered toward the animated pose, for a flinch, a stagger or rising.
"""

from dataclasses import dataclass
from enum import IntEnum
from typing import Final

from game.physics.character.controller import CharacterController
from game.physics.character.update import snap_to_ground
from game.physics.collision.scene import CollisionScene, Impact
from game.physics.ragdoll.recovery_queries import escape_velocity, find_standing_position, gap_underfoot
from game.physics.ragdoll.skeleton import ARMS, CHEST, HEAD, LEGS, MASS, MIRROR, PELVIS, Joints, trunk_frame
from game.physics.ragdoll.solver import Ragdoll
from game.physics.shapes.box import Box
from game.physics.trig import facing
from game.physics.units import TICK_RATE
from game.sim.characters.poses import AnimationState, animate, lerp_joints, smoothstep
from game.state_schema import FLOAT, Encoding, State, mutable, nested, synced
from game.vector import AXES, UP, ZERO, Vec3, dot, length

# Thresholds for a direct hit's speed, in metres per second. Glancing hits count for less.
FLINCH: Final = 1.5
STAGGER: Final = 8.0
KNOCK_DOWN: Final = 16.5
_WEAK_SPOT_FACTOR: Final = 1.25  # hits on the head or legs count for more
_RECOVERY: Final = 55  # ticks for which the ragdoll is powered after a hit
_BLEND: Final = 15  # the last of those ticks, which blend out
_SHORTEST_REST: Final = round(1.4 * TICK_RATE)  # ticks on the ground before rising
_LONGEST_REST: Final = 4 * TICK_RATE
_SETTLED_SPEED: Final = 0.15  # metres per second
_RISE_TICKS: Final = 80  # ticks
_OFF_BALANCE: Final = 0.8  # metres between the pelvis and where it should be
_SINK_RATE: Final = 0.015  # metres per tick
_RECOIL: Final = 12.0  # the most impulse that a reflex adds
# Metres per second in the trunk's frame, so that a falling body throws its arms out and does not drop like a plank.
_FLAIL: Final = {
    ARMS[0].middle: Vec3(-3, 1.5, -1),
    ARMS[0].end: Vec3(-5, 3, -3),
    ARMS[1].middle: Vec3(2, 1, -1.5),
    ARMS[1].end: Vec3(3, 2, -5),
    LEGS[0].middle: Vec3(-1, 1, -2.5),
    LEGS[0].end: Vec3(-1.2, 2, -1),
    LEGS[1].end: Vec3(1, 0.8, 0),
}
_MIRRORED_FLAIL: Final = {MIRROR[joint]: Vec3(-kick.x, kick.y, kick.z) for joint, kick in _FLAIL.items()}
_ANGLE_16: Final = Encoding("H", lambda yaw: (round(yaw / 360 * 65536) % 65536,), lambda steps: steps * 360 / 65536)


class Stance(IntEnum):
    STANDING = 0
    DOWN = 1
    RISING = 2


@dataclass(eq=False)
class Character(State):
    controller: CharacterController = nested()  # out of play while it is down
    yaw: float = synced(0.0, others=_ANGLE_16, owner=FLOAT)
    motion: AnimationState = AnimationState()
    stance: Stance = Stance.STANDING
    ticks: int = 0  # since the last hit, or change of stance
    ragdoll: Ragdoll | None = None
    target_pose: Joints = mutable(list)  # the pose that the powered ragdoll last aimed for
    lying_pose: Joints = mutable(list)  # the pose that it rises from, relative to the controller's feet
    stagger_velocity: Vec3 = ZERO  # the horizontal velocity of a stagger
    sink: float = 0.0  # metres that it is drawn below the controller, so that its feet meet a slope

    def rises(self) -> bool:
        """Whether it gets up after being knocked down."""
        return True

    def limp_ragdoll(self) -> Ragdoll | None:
        return self.ragdoll if self.stance == Stance.DOWN else None

    def joints(self) -> Joints:
        if self.ragdoll is None:
            return animate(self.motion, self.controller.feet - UP * self.sink, self.yaw)
        blend = smoothstep((self.ticks - _RECOVERY) / _BLEND + 1) if self.stance == Stance.STANDING else 0.0
        return lerp_joints(self.ragdoll.joints, self.target_pose, blend) if blend else self.ragdoll.joints

    def plant_feet(self, scene: CollisionScene, at_once: bool = False) -> None:
        """Lower the skeleton onto a slope, so that it does not hover. Call often for a visible character."""
        if self.motion.is_idle() and not (self.ragdoll or at_once):
            return
        sloping = self.controller.ground_normal is not None and self.controller.ground_normal != UP
        gap = gap_underfoot(scene, self.controller.feet) if sloping else 0.0
        if self.controller.ground_normal:
            self.sink = gap if at_once else min(self.sink + _SINK_RATE, gap)

    def step_skeleton(
        self, scene: CollisionScene, gravity: float, bodies: list[Box], fallen: list[Ragdoll], charge: float
    ) -> None:
        """Advance the animation and the ragdoll. Call once a tick, after the controller has moved."""
        down = self.stance == Stance.DOWN
        velocity = ZERO if down else self.controller.walk_velocity
        self.motion = self.motion.advance(velocity, not (down or self.controller.ground_normal), charge)
        if self.ragdoll is None:
            return
        self.ticks += 1
        self.stagger_velocity = self.stagger_velocity * 0.93 if length(self.stagger_velocity) > 0.25 else ZERO
        if down:
            if (away := escape_velocity(scene, self.ragdoll.joints)) is not None:
                self.ragdoll = self.ragdoll.with_horizontal_velocity(away)
            self.ragdoll = self.ragdoll.step_limp(gravity, scene, bodies, fallen)
            if self.rises():
                self._try_to_rise(self.ragdoll, scene)
            return
        last, self.target_pose = self.target_pose, self._next_target_pose()
        self.ragdoll = self.ragdoll.step_driven(last, self.target_pose, scene)
        if length(self.ragdoll.joints[PELVIS] - self.target_pose[PELVIS]) > _OFF_BALANCE:
            self._enter(Stance.DOWN)
        elif self.stance == Stance.RISING and self.ticks >= _RISE_TICKS:
            self._enter(Stance.STANDING)
            self.ticks = _RECOVERY // 2
        elif self.stance == Stance.STANDING and self.ticks == _RECOVERY - _BLEND and self._is_snagged(self.ragdoll):
            self._enter(Stance.DOWN)
        elif self.stance == Stance.STANDING and self.ticks >= _RECOVERY:
            self.ragdoll, self.target_pose, self.ticks, self.stagger_velocity = None, [], 0, ZERO

    def collapse(self, controller: CharacterController) -> None:
        """Fall as a ragdoll from the given controller's position and with its velocity."""
        self.controller = controller
        if self.ragdoll is None:
            joints = self.joints()
            self.ragdoll = Ragdoll(joints, [controller.velocity] * len(joints)).with_joint_velocities(_FLAIL)
        self._enter(Stance.DOWN)

    def take_hit(self, impact: Impact, knock_down: bool = False) -> None:
        """React to a ball's impact, taking the momentum that the ball lost. `knock_down` forces a fall."""
        severity = (length(impact.velocity) - dot(impact.velocity, impact.normal)) / 2
        if self.ragdoll is None and severity < FLINCH and not knock_down:
            return
        joints = self.joints()
        low = impact.point.y < joints[PELVIS].y - 0.25
        if low or length(impact.point - joints[HEAD]) < 0.2:
            severity *= _WEAK_SPOT_FACTOR
        velocities = self.ragdoll.velocities if self.ragdoll else [self.controller.velocity] * len(joints)
        self.target_pose = self.target_pose or joints
        falls = knock_down or severity >= (KNOCK_DOWN if self.stance == Stance.STANDING else STAGGER)
        ragdoll, impulse = Ragdoll(joints, velocities), -impact.impulse
        # A hit on the torso is applied a little higher, so that the body tips over rather than folds.
        point = impact.point if low else impact.point + (joints[CHEST] - joints[PELVIS]) * 0.7
        self.ragdoll = ragdoll.with_impulse(point, impulse, 0.5)
        if falls:
            if self.stance != Stance.DOWN:
                self.ragdoll = self.ragdoll.with_joint_velocities(
                    _FLAIL if self.motion.clock % 0.2 < 0.1 else _MIRRORED_FLAIL
                )
            self._enter(Stance.DOWN)
        elif self.stance == Stance.STANDING:
            # The part that was hit gets extra recoil, balanced by an opposite impulse on the whole body.
            recoil = impulse * (_RECOIL / max(length(impulse), _RECOIL / 2))
            self.ragdoll = self.ragdoll.with_impulse(impact.point, recoil, 0.2).with_impulse(impact.point, -recoil, 9.0)
            self.ticks = 0
            if severity >= STAGGER:
                self.stagger_velocity = impulse.horizontal() * (2 / MASS)
                self.motion = self.motion._replace(flinch=self.motion.flinch or 1.0)

    def _enter(self, stance: Stance) -> None:
        self.stance, self.ticks, self.lying_pose, self.stagger_velocity = stance, 0, [], ZERO

    def _is_snagged(self, ragdoll: Ragdoll) -> bool:
        """Whether a limb is held far from its target, so that blending to the animation would clip an obstacle."""
        slack = 0.12 + 0.1 * length(self.controller.velocity)
        return any(length(a - b) > slack for a, b in zip(ragdoll.joints, self.target_pose))

    def _next_target_pose(self) -> Joints:
        feet = self.controller.feet - UP * self.sink
        if self.stance == Stance.STANDING:
            return animate(self.motion, feet, self.yaw)
        progress = self.ticks / _RISE_TICKS
        crouching = animate(self.motion, feet, self.yaw, crouch=1 - smoothstep(2 * progress - 1))
        return lerp_joints([feet + joint for joint in self.lying_pose], crouching, smoothstep(progress * 1.7))

    def _try_to_rise(self, ragdoll: Ragdoll, scene: CollisionScene) -> None:
        floor, joints = ragdoll.floor, ragdoll.joints
        if floor is None or self.ticks < _SHORTEST_REST or self.ticks % 10:
            return
        moving = any(length(velocity - floor) > _SETTLED_SPEED + length(floor) for velocity in ragdoll.velocities)
        if moving and self.ticks < _LONGEST_REST:
            return
        if (feet := find_standing_position(scene, joints[PELVIS])) is None:
            return
        self._enter(Stance.RISING)
        self.controller, self.sink = CharacterController(self.controller.key, feet), 0.0
        snap_to_ground(self.controller, scene)
        self.target_pose, self.lying_pose = joints, [joint - feet for joint in joints]
        # Choose the yaw that pitching upright leads to, whether it lies on its front or on its back.
        _, frame = trunk_frame(joints)
        up, back = frame * UP, frame * AXES[2]
        ahead = up * back.y - back * (up.y + 0.2)
        self.yaw = float(max(range(0, 360, 10), key=lambda yaw: dot(facing(yaw), ahead)))
