"""The level that is being edited, and its history. Levels are frozen, so a step back shares all that is unchanged."""

from collections import deque
from random import getrandbits

from game.content.level import Level

MOST_STEPS = 200


class Draft:
    def __init__(self, level: Level, key: str = "") -> None:
        self.key = key or _new_key()  # under which it is autosaved
        self.level = level  # which a drag changes freely, until it settles
        self.settled = level
        self.past: deque[tuple[str, Level]] = deque(maxlen=MOST_STEPS)
        self.future: deque[tuple[str, Level]] = deque()

    def settle(self) -> None:
        """Make one step of all the changes since the last."""
        if self.level is not self.settled and self.level != self.settled:
            self.past.append((self.key, self.settled))
            self.future.clear()
        self.settled = self.level

    def open(self, level: Level, key: str = "") -> None:
        """Another level, under another key, so that this one's autosave stays."""
        self.level = level
        self.settle()
        self.key = key or _new_key()

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: deque[tuple[str, Level]], other: deque[tuple[str, Level]]) -> None:
        self.settle()
        if source:
            other.append((self.key, self.level))
            self.key, self.level = source.pop()
            self.settled = self.level


def _new_key() -> str:
    return f"{getrandbits(48):012x}"
