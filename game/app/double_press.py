"""Makes a double press do what a single one does.

The second half of one lands on whatever the first has put there: the next model's Remove, or another screen's Defaults.
"""

from math import inf

from game.app.actions import Gesture

WINDOW = 500.0  # milliseconds


class DoublePressGuard:
    def __init__(self) -> None:
        self._id, self._time = "", -inf  # of the last press that counted

    def allows(self, id: str, gesture: Gesture, repeats: bool = False) -> bool:
        """A press that is refused does not lengthen the wait, so steady clicking gets through."""
        if gesture.is_again and gesture.time - self._time < WINDOW and not (repeats and id == self._id):
            return False
        self._id, self._time = id, gesture.time
        return True
