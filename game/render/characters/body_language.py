"""What a player's body does beyond the simulation's poses: leaning, landing, watching the ball and fidgeting.

It is worked out from what is drawn, so it needs nothing from the network or a replay, and changes no state.
"""

from math import atan2, degrees, exp, pi, sin
from typing import Final, final

from game.physics.rotation import turn
from game.physics.trig import view_angles, wrapped
from game.physics.units import TICK
from game.render.characters.victory_poses import victory_pose
from game.sim.characters.player import EYE, Player
from game.sim.characters.poses import AnimationState, Pose, pose_of, smoothstep
from game.sim.world import World
from game.vector import UP, ZERO, Vec3, length

_LEAN_BY_SPEED: Final = 0.03  # This and the next are the spine's slope for each metre per second:
_LEAN_BY_CHANGE: Final = 0.13  # of the run, and of the velocity that the body has yet to follow.
_MAX_LEAN: Final = 0.5
_LANDING_SECONDS: Final = 0.32
_HUG_SECONDS: Final = 0.55
_MAX_GAZE: Final = 70.0  # degrees to either side
_FOLLOW: Final = 12.0  # the rate, per second, at which the lean and the gaze reach their targets

# fmt: off
#                         pelvis            spine               right             neck
#                         left hand             right hand            left foot            right foot
_ALERT: Final = pose_of(  (0, 0.86, 0.04),  (0, 1, -0.16),      (1, 0, 0.12),     (0, 1, -0.04),
                          (-0.13, -0.33, -0.2), (0.14, -0.3, -0.2),   (-0.22, 0.09, -0.07), (0.22, 0.09, 0.08))
_COIL: Final = pose_of(   (0.08, 0.88, 0.16), (0.22, 1, 0.4),   (0.42, 0, 0.9),   (-0.05, 1, -0.12),
                          (0.0, 0.1, -0.5),     (0.2, 0.24, 0.38),    (-0.1, 0.44, -0.3),   (0.17, 0.09, 0.24))
_FOLLOW_THROUGH: Final = pose_of(
                          (-0.04, 0.83, -0.2), (-0.2, 1, -0.85), (0.62, 0, -0.78), (0, 1, -0.3),
                          (-0.2, -0.1, 0.42),   (-0.36, -0.34, -0.22), (-0.15, 0.09, -0.34), (0.2, 0.46, 0.52))
_HUG: Final = pose_of(    (0, 0.78, 0.16),  (0, 1, -0.36),      (1, 0, 0),        (0, 1, -0.3),
                          (-0.01, -0.17, -0.31), (0.01, -0.17, -0.31), (-0.24, 0.09, -0.05), (0.24, 0.09, 0.14))
_LANDED: Final = pose_of( (0, 0.6, 0.1),    (0, 1, -0.45),      (1, 0, 0),        (0, 1, -0.2),
                          (-0.3, -0.32, -0.12), (0.3, -0.32, -0.12),  (-0.24, 0.09, 0),     (0.24, 0.09, 0))
# fmt: on


@final
class BodyLanguage:
    def __init__(self, seat: int) -> None:
        self.head_turn = 0.0  # degrees to the left of the way that the shoulders face
        self.hug = 0.0  # how far both hands are round a ball that has been caught, from 0 to 1
        self.victory_pose = ""  # the name of one, if the player has chosen any
        self.caught_at = -1e9  # This and the next two are in ticks.
        self._seen_at = self._landed_at = -1e9
        self._phase, self._motion, self._lean = 1.7 * seat, AnimationState(), ZERO
        self._flight = self._landing = self._gaze = self._nod = 0.0

    def follow(self, player: Player, world: World, ticks: float) -> None:
        """Call this before `accent`, whenever the player is posed."""
        motion, blend = player.motion, 1 - exp(-_FOLLOW * TICK * min(abs(ticks - self._seen_at), 60.0))
        self._motion, self._seen_at = motion, ticks
        lean = motion.velocity * _LEAN_BY_SPEED + (player.controller.walk_velocity - motion.velocity) * _LEAN_BY_CHANGE
        lean = turn(UP, player.yaw).matrix().to_local(lean * (_MAX_LEAN / max(length(lean), _MAX_LEAN)))
        self._lean = self._lean + (lean - self._lean) * min(2 * blend, 1.0)
        gaze, nod = _gaze_at_ball(player, world)
        self._gaze, self._nod = self._gaze + (gaze - self._gaze) * blend, self._nod + (nod - self._nod) * blend
        if not player.controller.ground_normal:
            self._flight, self._landed_at = motion.air**4, ticks  # A short drop makes a light landing.
        landed = (ticks - self._landed_at) * TICK / _LANDING_SECONDS
        self._landing = self._flight * sin(pi * landed**0.5) if 0 < landed < 1 else 0.0
        caught, relaxed = (ticks - self.caught_at) * TICK / _HUG_SECONDS, max(1 - 2 * motion.wind_up, 0.0)
        self.hug = smoothstep(3 * (1 - caught)) * relaxed if caught >= 0 and player.armed else 0.0

    def accent(self, pose: Pose, planted: float) -> None:
        motion, beat = self._motion, self._seen_at * TICK * 6.5 + self._phase
        busy = min(motion.wind_up + 3 * (motion.throw + motion.catch + motion.flinch) + motion.cheer, 1.0)
        pose.blend(_ALERT, planted * (1 - busy))
        pose.pelvis = pose.pelvis + Vec3(0.035 * sin(beat / 2), 0.018 * sin(beat), 0) * (planted * (1 - busy))
        follow_through = smoothstep(4 * (0.85 - motion.throw)) * smoothstep(2.6 * motion.throw)
        for gesture, weight in [(_COIL, 0.9 * motion.wind_up), (_FOLLOW_THROUGH, follow_through), (_HUG, self.hug)]:
            pose.blend(gesture, weight * planted)
            pose.blend_upper_body(gesture, weight * (1 - planted))
        if motion.cheer and self.victory_pose:
            dance = victory_pose(self.victory_pose, motion.clock)
            pose.blend(dance, motion.cheer * planted)
            pose.blend_upper_body(dance, motion.cheer * (1 - planted))
        pose.blend(_LANDED, self._landing * (0.55 + 0.35 * planted))
        pose.spine, pose.pelvis = pose.spine + self._lean, pose.pelvis + self._lean * 0.3
        pose.neck = pose.neck + Vec3(0, 0, self._nod)
        twist = degrees(atan2(pose.right.z, pose.right.x))  # The eyes stay on the target while the shoulders turn.
        self.head_turn = min(max(self._gaze + twist, -_MAX_GAZE), _MAX_GAZE)


def _gaze_at_ball(player: Player, world: World) -> tuple[float, float]:
    """The turn and the nod toward the nearest live ball, or for empty hands, the nearest loose one."""
    eye, nearest, offset = player.controller.feet + EYE, 1e9, ZERO
    for index, ball in enumerate(world.balls):
        is_live = index in world.live
        distance = length(ball.position - eye) + (0.0 if is_live else 100.0)
        if not ball.held and (is_live or not player.armed) and distance < nearest:
            nearest, offset = distance, ball.position - eye
    yaw, pitch = view_angles(offset) if offset != ZERO and not player.charge else (player.yaw, player.pitch)
    gaze = wrapped(yaw - player.yaw)
    if abs(gaze) > 1.7 * _MAX_GAZE:
        return 0.0, 0.0
    return min(max(gaze, -_MAX_GAZE), _MAX_GAZE), min(max(pitch / 110, -0.3), 0.35)
