"""The Gymnasium environment, in which one agent plays among the game's own bots."""

from os import PathLike
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from dodgeball.env._spaces import action_space, choices_in, observation_space
from game.physics.units import TICK_RATE
from game.training.simulator import Simulator

Array = NDArray[Any]


class DuelEnv(gymnasium.Env[Array, Array]):
    metadata = {"render_modes": ["rgb_array"], "render_fps": 15}  # noqa: RUF012  (Gymnasium declares it so.)

    def __init__(self, **options: Any) -> None:  # noqa: ANN401
        self._simulator = simulator = Simulator(**options)
        self.observation_space, self.action_space = observation_space(simulator), action_space()
        self.render_mode = simulator.render_mode
        self.metadata = self.metadata | {"render_fps": TICK_RATE / simulator.ticks_per_step}

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Array, dict[str, Any]]:
        super().reset(seed=seed)
        self._simulator.reset([0], int(self.np_random.integers(2**31)))
        return self._simulator.observe()[0], {}

    def step(self, action: Array) -> tuple[Array, float, bool, bool, dict[str, Any]]:
        simulator = self._simulator
        reward, is_over = simulator.step([choices_in(action)])[0], simulator.episode.is_over
        return simulator.observe()[0], reward, is_over, False, simulator.outcome(0) if is_over else {}

    def render(self) -> NDArray[np.uint8] | None:
        return self._simulator.render()

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Write the episode so far as a file that the game plays."""
        self._simulator.save_replay(path)
