"""A time between two ticks, at which a picture is drawn."""

from dataclasses import dataclass

from pyglm.glm import dvec3

from game.physics.skeleton import Joints
from game.physics.units import TICK, Floats
from game.physics.walker import Walker
from game.sim.animation import between
from game.sim.figure import Figure
from game.sim.world import World


@dataclass(frozen=True)
class Moment:
    """A time between two ticks."""

    before: World
    after: World
    blend: float

    @property
    def ticks(self) -> float:
        return self.before.tick + (self.after.tick - self.before.tick) * self.blend

    def feet(self, before: Walker, after: Walker) -> dvec3:
        return after.feet if after.loose else before.feet + (after.feet - before.feet) * self.blend

    def joints(self, before: Figure, after: Figure) -> Joints:
        if after.walker.loose or (
            after.motion.is_idle() and not after.ragdoll and after.walker.feet == before.walker.feet
        ):
            return after.joints()
        return between(before.joints(), after.joints(), self.blend)

    def ball_centers(self) -> Floats:
        before, after = self.before.balls, self.after.balls
        centers = after.position.copy()
        moved = centers[: len(before)] - before.position
        flew = abs(moved).max(axis=1) < 0.5 + 2 * TICK * abs(before.velocity).max(
            axis=1
        )  # and was not put somewhere new
        centers[: len(before)] -= moved * (flew * (1 - self.blend))[:, None]
        return centers
