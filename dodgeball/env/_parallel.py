"""The PettingZoo environment, in which every player is an agent."""

from os import PathLike
from typing import Any

import numpy as np
from gymnasium.spaces import Space
from numpy.typing import NDArray
from pettingzoo import ParallelEnv

from dodgeball.env._spaces import action_space, choices_in, observation_space
from game.physics.units import TICK_RATE
from game.sim.modes import MODES
from game.training.simulator import Simulator

Array = NDArray[Any]
Infos = dict[str, dict[str, Any]]


class ParallelDodgeball(ParallelEnv):  # type: ignore[misc]
    def __init__(self, **options: Any) -> None:  # noqa: ANN401
        self._simulator = simulator = Simulator(**options)
        sides = ("blue",) if MODES[simulator.setup.mode].cooperative else ("blue", "orange")
        self.possible_agents = [f"{side}_{number}" for side in sides for number in range(simulator.setup.size)]
        self.agents: list[str] = []
        self.observation_spaces = {agent: observation_space(simulator) for agent in self.possible_agents}
        self.action_spaces = {agent: action_space() for agent in self.possible_agents}
        self.render_mode, self._random = simulator.render_mode, np.random.default_rng()
        self.metadata = {
            "name": "dodgeball_v0",
            "render_modes": ["rgb_array"],
            "render_fps": TICK_RATE / simulator.ticks_per_step,
        }

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[dict[str, Array], Infos]:
        if seed is not None:
            self._random = np.random.default_rng(seed)
        self.agents = self.possible_agents.copy()
        self._simulator.reset(range(len(self.agents)), int(self._random.integers(2**31)))
        return dict(zip(self.agents, self._simulator.observe())), {agent: {} for agent in self.agents}

    def step(
        self, actions: dict[str, Array]
    ) -> tuple[dict[str, Array], dict[str, float], dict[str, bool], dict[str, bool], Infos]:
        """An agent who is out stays in the episode, since they come back. Their actions meanwhile do nothing."""
        simulator, agents = self._simulator, self.agents
        if simulator.episode.is_over:
            return {}, {}, {}, {}, {}
        rewards = simulator.step([choices_in(actions[agent]) for agent in agents])
        if is_over := simulator.episode.is_over:
            self.agents = []
        infos: Infos = {agent: simulator.outcome(seat) if is_over else {} for seat, agent in enumerate(agents)}
        observations = dict(zip(agents, simulator.observe()))
        return (
            observations,
            dict(zip(agents, rewards)),
            dict.fromkeys(agents, is_over),
            dict.fromkeys(agents, False),
            infos,
        )

    def render(self) -> NDArray[np.uint8] | None:
        return self._simulator.render()

    def save_replay(self, path: str | PathLike[str]) -> None:
        """Write the episode so far as a file that the game plays."""
        self._simulator.save_replay(path)


def parallel_env(mode: str = "classic", arena: str = "court", size: int = 1, **options: Any) -> ParallelDodgeball:  # noqa: ANN401
    return ParallelDodgeball(mode=mode, arena=arena, size=size, **options)
