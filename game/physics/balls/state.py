"""The state of a ball."""

from dataclasses import dataclass
from typing import Final, final

from game.physics.shapes.convex_solid import SurfaceKind
from game.physics.units import SKIN
from game.state_schema import BYTE, FLAG, INT, SMALL_INT, VECTOR, Encoding, State, synced
from game.vector import ZERO, Vec3, distance_squared

SLEEP_TICKS: Final = 30  # ticks at rest after which a ball sleeps
NOBODY: Final = -1

# A ball's resting contacts, by the other solid's key: the last tick's normal impulse and friction impulse.
Supports = dict[int, tuple[float, Vec3]]


@final
@dataclass(eq=False)
class Ball(State):
    position: Vec3 = synced(ZERO, others=VECTOR)
    velocity: Vec3 = synced(ZERO, others=VECTOR)
    surface_velocity: Vec3 = synced(ZERO, others=Encoding("3e", Vec3.as_tuple, Vec3))  # angular velocity times radius
    radius: float = 0.0
    last_surface: SurfaceKind = synced(SurfaceKind.GROUND, others=Encoding("B", from_numbers=SurfaceKind))  # its colour
    sleep_timer: int = synced(0, others=BYTE)  # ticks for which it has been at rest
    thrower: int = synced(NOBODY, others=INT)  # the key of a body that it passes through until clear of it
    held: bool = synced(False, others=FLAG)  # in someone's hands, where it collides with nothing
    supports: Supports | None = None  # a tick replaces this, and never edits it
    # The physics ignores the rest, which belongs to the special balls.
    kind: int = 0  # an index into BALL_KINDS. A match never changes it.
    fragment: bool = False  # It exists only while it flies beside another ball, and counts as held otherwise.
    fuse: int = synced(0, others=BYTE)  # ticks until its effect goes off, or 0
    lit_by: int = synced(NOBODY, others=SMALL_INT)  # the seat that set the fuse going

    @property
    def asleep(self) -> bool:
        return self.sleep_timer >= SLEEP_TICKS

    def rests_on(self, key: int) -> bool:
        return self.supports is not None and key in self.supports


def place_ball(
    balls: list[Ball], index: int, position: Vec3, velocity: Vec3, spin: Vec3 = ZERO, thrower: int = NOBODY
) -> None:
    """Reset a ball, and wake those that may have been resting on it. `spin` is in radians per second."""
    ball = balls[index]
    for other in balls:
        reach = other.radius + ball.radius + 10 * SKIN
        if not (ball.held or other.held) and distance_squared(other.position, ball.position) < reach * reach:
            other.sleep_timer = 0
    ball.position, ball.velocity, ball.surface_velocity = position, velocity, spin * ball.radius
    ball.last_surface, ball.sleep_timer, ball.thrower = SurfaceKind.GROUND, 0, thrower
    ball.held, ball.supports = False, None


def hold_ball(balls: list[Ball], index: int) -> None:
    """Take a ball out of play until it is placed again. It keeps its colour."""
    ball, last_surface = balls[index], balls[index].last_surface
    place_ball(balls, index, ball.position, ZERO)
    ball.last_surface, ball.sleep_timer, ball.held = last_surface, SLEEP_TICKS, True
