"""The law of contact, for a bounce and for a pile alike. Every ball has a mass of 1."""

from collections.abc import Sequence

from pyglm.glm import cross, dot, dvec3, length

from game.physics.flight import Flight
from game.physics.units import SKIN, TICK, ZERO

BOUNCE_SPEED = 1.0  # metres per second along the normal, below which a ball does not bounce
SPIN_EASE = 2.5  # mass times radius squared over inertia, for a solid foam ball
TOUCH = 2 * SKIN  # a gap that counts as contact

_ROUNDS = 10  # fewer, and a deep pile sags and takes longer to settle
_SOLVED = 1e-4  # metres per second
_NUDGE_ROUNDS = 4


class Contact:
    """A ball against another, or against a surface that it cannot move."""

    __slots__ = ("ball", "gap", "grip", "key", "least", "normal", "other", "push", "surface")

    def __init__(self, ball: Flight, other: Flight | None, key: int, normal: dvec3, gap: float, surface: dvec3) -> None:
        self.ball, self.other, self.key, self.gap, self.surface = ball, other, key, gap, surface
        self.normal = normal  # toward `ball`
        self.least = -gap / TICK if gap > 0 else 0.0  # the slowest that they may part
        self.push, self.grip = 0.0, ZERO  # the impulses so far, along the normal and across it

    def solve(self, friction: float) -> float:
        """Change the final velocities so that this contact holds. Returns the size of the change."""
        ball, other, normal = self.ball, self.other, self.normal
        relative = ball.final - (other.final if other else self.surface)
        mass = 0.5 if other else 1.0
        parting = dot(relative, normal)
        push = self.push + (self.least - parting) * mass
        if push <= 0:
            if not self.push:
                return 0.0
            push = 0.0
        grip = ZERO
        if friction:
            slip = relative - normal * parting + cross(normal, ball.rim + other.rim if other else ball.rim)
            grip = self.grip - slip * (mass / (1 + SPIN_EASE))
            size = length(grip)
            if size > friction * push:
                grip = grip * (friction * push / size)
        return self.set(push, grip)

    def set(self, push: float, grip: dvec3) -> float:
        """Replace the impulses so far. Returns the size of the change."""
        ball, other = self.ball, self.other
        across = grip - self.grip
        impulse = self.normal * (push - self.push) + across
        twist = cross(across, self.normal) * SPIN_EASE
        self.push, self.grip = push, grip
        ball.final, ball.rim = ball.final + impulse, ball.rim + twist
        if other:
            other.final, other.rim = other.final - impulse, other.rim + twist
        return length(impulse)


def solve_together(contacts: Sequence[Contact], friction: float) -> None:
    """Solve contacts that share balls, in turn and over again. The last in the list holds best."""
    for _ in range(_ROUNDS):
        if max([contact.solve(friction) for contact in contacts], default=0.0) < _SOLVED:
            break


def gently(depth: float) -> float:
    """The speed at which an overlap is undone: under 1 m/s, unless that would take over a second."""
    return min(depth / TICK, max(0.9, (depth - 0.5) / (2 * TICK)))


def nudge_apart(contacts: Sequence[Contact]) -> None:
    """Undo overlaps by moving the balls, which gives them no speed."""
    # Balls may keep a SKIN of overlap with each other, so that a pile is not for ever being adjusted.
    depths = [-contact.gap - SKIN * bool(contact.other) for contact in contacts]
    if max(depths, default=0.0) < SKIN / 1000:
        return
    wanted = [gently(depth) if depth > 0 else 0.0 for depth in depths]
    for _ in range(_NUDGE_ROUNDS):
        for contact, speed in zip(contacts, wanted, strict=True):
            ball, other, normal = contact.ball, contact.other, contact.normal
            lack = speed - dot(ball.nudge - other.nudge if other else ball.nudge, normal)
            if lack > 0:
                share = normal * (lack / 2 if other else lack)
                ball.nudge = ball.nudge + share
                if other:
                    other.nudge = other.nudge - share
