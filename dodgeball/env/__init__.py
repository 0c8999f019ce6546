"""Environments for training a bot, for PettingZoo and Gymnasium. docs/training.md has the spaces and the rewards."""

try:
    import gymnasium
    import pettingzoo  # noqa: F401
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f'{error}. In the game\'s folder, run: pip install ".[train]"', name=error.name) from None

from dodgeball.env._duel import DuelEnv
from dodgeball.env._parallel import ParallelDodgeball, parallel_env

__all__ = ["DuelEnv", "ParallelDodgeball", "parallel_env"]

gymnasium.register("dodgeball/Duel-v0", entry_point="dodgeball.env:DuelEnv")
