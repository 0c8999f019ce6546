"""Undo and redo for the level being edited. Levels are immutable, so the steps share their unchanged parts."""

from collections import deque

from game.content.level import Level

MAX_STEPS = 200


class UndoHistory:
    """One level's history. Each opened level gets a new one, so undo never crosses from one level to another."""

    def __init__(self, level: Level) -> None:
        self.level = level  # the working state, which a drag changes freely until it is committed
        self.committed = level
        self.past: deque[Level] = deque(maxlen=MAX_STEPS)
        self.future: deque[Level] = deque()

    def commit(self) -> None:
        """Record all changes since the last commit as one undo step."""
        if self.level is not self.committed and self.level != self.committed:
            self.past.append(self.committed)
            self.future.clear()
        self.committed = self.level

    def undo(self) -> None:
        self._step(self.past, self.future)

    def redo(self) -> None:
        self._step(self.future, self.past)

    def _step(self, source: deque[Level], destination: deque[Level]) -> None:
        self.commit()
        if source:
            destination.append(self.level)
            self.committed = self.level = source.pop()
