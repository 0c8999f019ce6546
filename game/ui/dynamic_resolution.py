"""Chooses the render resolution that holds the frame rate. With time to spare it supersamples, which smooths edges.

When frames are slow, effects go before the resolution falls below the one that it started with. They come back last.
"""

from math import sqrt

from game.array_math import median
from game.render.canvas import MAX_HEIGHT, MAX_WIDTH, MIN_SIDE
from game.ui.controls import Input

# The budget is the median cost of a frame to aim for, in milliseconds. The browser needs the rest of the 16.7, and how
# much that is shows only in late frames. So the budget drops while frames are late, and then creeps back.
_MIN_BUDGET, _MAX_BUDGET, _BUDGET_DROP, _BUDGET_RECOVERY = 8.5, 12.5, 0.85, 1.001
_LATE = 1 / 57  # seconds between frames, on average
_TOO_FAST, _TOO_SLOW = 0.84, 1.12  # fractions of the budget. Between them, nothing changes.
_GAIN = 1.5  # Only a part of the cost is per pixel, so the pixels must change by more than the cost is to.
_SUPERSAMPLING = 4  # the most pixels that are drawn for each of the screen's
_FRAMES = 20  # per decision, so that one slow frame changes nothing
_MIN_PIXELS, _INITIAL_PIXELS, _MAX_PIXELS = 480 * 270, 1152 * 648, 2560 * 1440  # pixels


class DynamicResolution:
    def __init__(self, fixed: float | None) -> None:
        self.fixed = fixed
        self._pixels = 0.0  # until the first decision
        self._budget = _MAX_BUDGET
        self.is_short_of_time = False  # whether frames became too slow at the fewest pixels, and have not recovered
        self.has_all_effects = True
        self._frames: list[tuple[float, float]] = []  # the cost of each, and the seconds until the next

    def size(self, inputs: Input, setting: float = 0.0, measure: bool = True) -> tuple[int, int]:
        """Return the render size. `setting` is the player's scale, and `measure` says whether the last frame counts."""
        width, height = max(inputs.width, 1), max(inputs.height, 1)
        if measure:
            self._frames.append((inputs.cost, inputs.seconds))
        scale = self.fixed or setting or self._adaptive_scale(width * height, inputs.density)
        del self._frames[:-_FRAMES]
        scale = min(scale, MAX_WIDTH / width, MAX_HEIGHT / height)
        return max(round(width * scale), MIN_SIDE), max(round(height * scale), MIN_SIDE)

    def _adaptive_scale(self, area: int, density: float) -> float:
        native = area * density * density
        finest = native * (_SUPERSAMPLING if density < 2 else 1)  # A dense screen's own pixels are too small to see.
        if len(self._frames) >= _FRAMES:
            costs, intervals = zip(*self._frames, strict=True)
            self._frames.clear()
            cost = max(median(costs), 1.0)
            self._adjust_budget(cost, late=(sum(intervals) - max(intervals)) / (len(intervals) - 1) > _LATE)
            pixels = self._pixels or min(_INITIAL_PIXELS, native)
            budget = self._budget if pixels < native else _MIN_BUDGET  # Smooth edges are not worth a busy processor.
            too_slow = pixels <= _MIN_PIXELS and cost / self._budget > _TOO_SLOW
            self.is_short_of_time = too_slow or (self.is_short_of_time and pixels < min(2 * _MIN_PIXELS, native))
            usual = min(_INITIAL_PIXELS, native)
            if self.has_all_effects and pixels <= usual and cost / self._budget > _TOO_SLOW:
                self.has_all_effects = False
            elif not self.has_all_effects and pixels >= usual and cost / self._budget < _TOO_FAST:
                self.has_all_effects = True
            elif not _TOO_FAST <= cost / budget <= _TOO_SLOW:
                wanted = min(pixels * min(max((budget / cost) ** _GAIN, 0.4), 1.3), finest)
                crosses = pixels < native < wanted or (wanted < native <= pixels and cost / self._budget <= _TOO_SLOW)
                fewest = usual if self.has_all_effects else min(_MIN_PIXELS, native)
                self._pixels = min(max(native if crosses else wanted, fewest), _MAX_PIXELS)
        return sqrt(min(self._pixels or min(_INITIAL_PIXELS, native), finest) / area)

    def _adjust_budget(self, cost: float, late: bool) -> None:
        budget = min(self._budget, cost * _BUDGET_DROP) if late else self._budget * _BUDGET_RECOVERY
        self._budget = min(max(budget, _MIN_BUDGET), _MAX_BUDGET)
