"""A dummy: a figure that stands where it is put."""

from copy import copy

from msgspec import Struct
from msgspec.structs import replace
from pyglm.glm import dvec3

from game.physics.capsule import Capsule
from game.physics.hull import HALF, MIDDLE
from game.physics.traffic import Body
from game.physics.trig import turn
from game.physics.units import TICK, UP, ZERO
from game.physics.walker import Walker
from game.sim.skeleton import JOINTS, LIMBS


class Dummy(Struct):
    walker: Walker
    yaw: float

    def joints(self) -> dict[str, dvec3]:
        rotation = turn(UP, self.yaw)
        return {name: self.walker.feet + rotation * joint for name, joint in JOINTS.items()}

    def copy(self) -> "Dummy":
        return replace(self, walker=copy(self.walker))

    def body(self) -> Body:
        velocity = self.walker.velocity

        def limbs() -> list[Capsule]:
            joints, back = self.joints(), velocity * TICK
            return [
                Capsule(self.walker.key, joints[a] - back, joints[b] - back, radius, velocity) for a, b, radius in LIMBS
            ]

        return Body(self.walker.key, self.walker.feet + MIDDLE, HALF + abs(velocity) * TICK, velocity != ZERO, limbs)
