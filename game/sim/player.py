"""A player: a walker that looks about and throws."""

from msgspec.structs import replace
from pyglm.glm import dvec3, length

from game.physics.crowd import body_of
from game.physics.hull import HALF, MIDDLE
from game.physics.traffic import Body
from game.physics.trig import facing
from game.physics.units import TICK, ZERO
from game.physics.walker import EARLY_TICKS
from game.sim.command import Command
from game.sim.figure import Figure

BALL_RADIUS = 0.2
# A ball starts at the eye, where it fits inside the thrower's box and so cannot be inside a wall.
EYE = dvec3(0, 2 * HALF.y - BALL_RADIUS, 0)
SLOWEST_THROW, FASTEST_THROW = 12.0, 24.0  # metres per second
FULL_CHARGE = 45  # ticks
MAX_PITCH = 89.0


class Player(Figure):
    pitch: float = 0.0
    charge: int = 0  # ticks

    def obey(self, command: Command) -> dvec3:
        """Take in the view and the jump. Returns where it wishes to walk."""
        self.yaw, self.pitch = command.yaw, min(max(command.pitch, -MAX_PITCH), MAX_PITCH)
        if command.jump:
            self.walker.early = EARLY_TICKS + 1
        wish = dvec3(command.move[0], 0, command.move[1])
        return wish / max(length(wish), 1.0)

    def wind_up(self, command: Command) -> dvec3 | None:
        """Returns the velocity of a ball that is thrown on this tick."""
        power = self.charge / FULL_CHARGE
        self.charge = min(self.charge + 1, FULL_CHARGE) if command.charge and not command.throw else 0
        if not command.throw:
            return None
        self.motion = replace(self.motion, throw=1.0)
        return facing(self.yaw, self.pitch) * (SLOWEST_THROW + (FASTEST_THROW - SLOWEST_THROW) * power)

    def body(self) -> Body:
        velocity = self.walker.velocity
        extent = HALF + abs(velocity) * TICK
        return Body(
            self.walker.key,
            self.walker.feet + MIDDLE,
            extent,
            velocity != ZERO,
            lambda: [body_of(self.walker, velocity)],
        )
