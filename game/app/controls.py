"""Keys and the mouse into a view and Commands. Keys are named by position, as browsers name them."""

from math import hypot

from msgspec import Struct

from game.physics.trig import facing
from game.sim.command import Command
from game.sim.player import MAX_PITCH

THROW, JUMP = "Mouse0", "Space"
_MOVES = {
    **dict.fromkeys(("KeyW", "ArrowUp"), (0, 1)),
    **dict.fromkeys(("KeyS", "ArrowDown"), (0, -1)),
    **dict.fromkeys(("KeyA", "ArrowLeft"), (-1, 0)),
    **dict.fromkeys(("KeyD", "ArrowRight"), (1, 0)),
}
SENSITIVITY = 0.12  # degrees per count of the mouse


class Input(Struct, frozen=True):
    """All that a host tells the game for one frame."""

    width: int  # of the window
    height: int
    seconds: float = 0.0  # since the last frame
    cost: float = 0.0  # milliseconds that the last frame took
    density: float = 1.0  # of the screen, in its own pixels per window pixel
    paused: bool = False
    held: frozenset[str] = frozenset()
    pressed: tuple[str, ...] = ()  # since the last frame, even if already let go
    look: tuple[float, float] = (0.0, 0.0)  # counts of the mouse, right and down


class Controls:
    """Gathers frames into ticks, so that a tap between two ticks is not lost."""

    def __init__(self, yaw: float, pitch: float = 0.0) -> None:
        self.yaw, self.pitch = yaw, pitch
        self._held: frozenset[str] = frozenset()
        self._pressed: set[str] = set()
        self._throws = False

    def read(self, given: Input) -> None:
        if given.paused:  # which also drops a charge, unthrown
            self._held, self._pressed, self._throws = frozenset(), set(), False
            return
        self.yaw = (self.yaw - given.look[0] * SENSITIVITY + 180) % 360 - 180
        self.pitch = min(max(self.pitch - given.look[1] * SENSITIVITY, -MAX_PITCH), MAX_PITCH)
        downs = (THROW in self._held) + given.pressed.count(THROW)
        self._throws |= downs > (THROW in given.held)
        self._held = given.held
        self._pressed.update(given.pressed)

    def steering(self) -> tuple[float, float]:
        """Right and ahead, of length 0 or 1."""
        ways = {_MOVES[key] for key in self._held | self._pressed if key in _MOVES}
        right, ahead = sum(way[0] for way in ways), sum(way[1] for way in ways)
        size = hypot(right, ahead) or 1.0
        return right / size, ahead / size

    def command(self) -> Command:
        right, ahead = self.steering()
        move = facing(self.yaw) * ahead + facing(self.yaw - 90) * right
        command = Command(
            (move.x, move.z), self.yaw, self.pitch, JUMP in self._pressed, THROW in self._held, self._throws
        )
        self._pressed, self._throws = set(), False
        return command
