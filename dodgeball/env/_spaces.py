"""The spaces that both environments have."""

from typing import Any

import numpy as np
from gymnasium import spaces

from game.coding.spaces import CHOICE_COUNTS, OBSERVATION_SIZE
from game.training.simulator import Simulator


def observation_space(simulator: Simulator) -> spaces.Box:
    if size := simulator.image_size:
        return spaces.Box(0, 255, (size[1], size[0], 3), np.uint8)
    return spaces.Box(-1.0, 1.0, (OBSERVATION_SIZE,), np.float32)


def action_space() -> spaces.Space[Any]:
    return spaces.MultiDiscrete(CHOICE_COUNTS)


def choices_in(action: Any) -> list[int]:  # noqa: ANN401  (an array, or any sequence)
    is_plain = isinstance(action, np.ndarray) and action.dtype.kind == "i"
    return action.tolist() if is_plain else [int(each) for each in action]
