"""Interpolates the world between two ticks, for drawing."""

from dataclasses import dataclass
from typing import Final

from game.physics.character.controller import CharacterController
from game.physics.ragdoll.skeleton import Joints
from game.physics.trig import wrapped
from game.physics.units import TICK
from game.sim.characters.active_ragdoll import Character
from game.sim.characters.poses import Accent, animate, lerp_joints
from game.sim.world import World
from game.sim.zone import Zone
from game.vector import UP, Vec3, length

_ZONE_TELEPORT: Final = 1.0  # metres in a tick


@dataclass(frozen=True)
class RenderTime:
    before: World
    after: World
    blend: float  # 0 at `before` and 1 at `after`

    @property
    def ticks(self) -> float:
        return self.before.tick + (self.after.tick - self.before.tick) * self.blend

    def feet(self, before: CharacterController, after: CharacterController) -> Vec3:
        return after.feet if after.needs_depenetration else before.feet + (after.feet - before.feet) * self.blend

    def joints(self, before: Character, after: Character, accent: Accent | None = None) -> Joints:
        if after.controller.needs_depenetration:
            return after.joints()
        if before.ragdoll or after.ragdoll:
            return lerp_joints(before.joints(), after.joints(), self.blend)
        # Only the root is interpolated. Limbs update once a tick, which saves computing a second pose.
        yaw = before.yaw + wrapped(after.yaw - before.yaw) * self.blend
        return animate(after.motion, self.feet(before.controller, after.controller) - UP * after.sink, yaw, 0.0, accent)

    def zones(self) -> list[Zone]:
        zones = self.after.zones().copy()
        for index, (before, after) in enumerate(zip(self.before.zones(), zones)):
            if 0 < length(delta := after.center - before.center) < _ZONE_TELEPORT:
                zones[index] = after._replace(center=after.center - delta * (1 - self.blend))
        return zones

    def ball_centers(self) -> list[Vec3]:
        centers = [ball.position for ball in self.after.balls]
        for index, (before, after) in enumerate(zip(self.before.balls, self.after.balls)):
            delta = after.position - before.position
            max_move = 0.5 + 2 * TICK * abs(before.velocity).max_component()  # A longer move is a teleport.
            if abs(delta).max_component() < max_move and not before.held:
                centers[index] = after.position - delta * (1 - self.blend)
        return centers
