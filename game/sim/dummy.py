"""A dummy: a figure that stands where it is put."""

from dataclasses import dataclass

from pyglm.glm import dvec3

from game.physics.capsule import Capsule
from game.physics.hull import HALF, MIDDLE
from game.physics.traffic import Body
from game.physics.trig import turn
from game.physics.units import TICK, UP, ZERO
from game.physics.walker import Walker
from game.sim.skeleton import JOINTS, LIMBS


@dataclass(slots=True)
class Dummy:
    walker: Walker
    yaw: float

    def joints(self) -> dict[str, dvec3]:
        rotation = turn(UP, self.yaw)
        return {name: self.walker.feet + rotation * joint for name, joint in JOINTS.items()}

    def body(self) -> Body:
        velocity = self.walker.velocity

        def limbs() -> list[Capsule]:
            joints, back = self.joints(), velocity * TICK
            return [
                Capsule(self.walker.key, joints[a] - back, joints[b] - back, radius, velocity) for a, b, radius in LIMBS
            ]

        return Body(self.walker.key, self.walker.feet + MIDDLE, HALF + abs(velocity) * TICK, velocity != ZERO, limbs)
