"""The options of a training environment, and the episodes that it plays."""

from collections.abc import Sequence
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any, Literal

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.atomic_write import write_atomically
from game.coding.episode import Episode
from game.coding.pilot import DECISION_TICKS
from game.content.level_reader import load_level
from game.content.rules import PRESETS, preset_name
from game.errors import UserError
from game.match_setup import Setup, new_match
from game.replay import replay_file
from game.replay.recording import Recording
from game.sim.arena import Arena, shipped_arena
from game.sim.characters.player_animation import animate_players
from game.training.pictures import Eyes

RENDER_SIZE = 640, 360
_MAX_TICKS, _MAX_SIDE = 60, 1024


class Simulator:
    def __init__(
        self,
        mode: str = "classic",
        arena: str = "court",
        size: int = 1,
        level: str | PathLike[str] | None = None,
        rules: str | dict[str, Any] = "usual",
        specials: bool = True,
        opponent: str = "easy",
        observation: Literal["vector", "pixels"] = "vector",
        image_size: tuple[int, int] = (84, 84),
        ticks_per_step: int = DECISION_TICKS,
        render_mode: Literal["rgb_array"] | None = None,
    ) -> None:
        """docs/training.md explains the options. A bad one raises ValueError."""
        checks = {
            'observation must be "vector" or "pixels"': observation in ("vector", "pixels"),
            'render_mode must be "rgb_array" or None': render_mode in ("rgb_array", None),
            f"ticks_per_step must be a whole number from 1 to {_MAX_TICKS}": ticks_per_step in range(1, _MAX_TICKS + 1),
            f"image_size must be a width and a height from 4 to {_MAX_SIDE}": len(image_size) == 2
            and all(side in range(4, _MAX_SIDE + 1) for side in image_size),
            f"rules must be a dict, or one of {', '.join(PRESETS)}": isinstance(rules, dict)
            or preset_name(rules) in PRESETS,
        }
        if problems := [problem for problem, holds in checks.items() if not holds]:
            raise ValueError("; ".join(problems))
        house_rules = rules if isinstance(rules, dict) else msgspec.to_builtins(PRESETS[preset_name(rules)][1])
        fields = {
            "mode": mode,
            "arena": arena,
            "size": size,
            "skill": opponent,
            "specials": specials,
            "rules": house_rules,
        }
        try:
            self.setup = msgspec.convert(fields, Setup)
            self._arena = Arena(load_level(Path(level))) if level else shipped_arena(self.setup.arena)
            new_match(self._arena, self.setup)
        except (UserError, msgspec.ValidationError) as error:
            raise ValueError(str(error)) from None
        self.image_size = (int(image_size[0]), int(image_size[1])) if observation == "pixels" else None
        self.ticks_per_step, self.render_mode = int(ticks_per_step), render_mode
        self._episode: Episode | None = None
        self._seed, self._choices = 0, list[list[list[int]]]()  # With these two, an episode can be played again.

    @property
    def episode(self) -> Episode:
        if self._episode is None:
            raise RuntimeError("Call reset() first")
        return self._episode

    def reset(self, seats: Sequence[int], seed: int) -> None:
        episode = self._episode = self._new_episode(seats, seed)
        self._seed, self._choices, match = seed, [], episode.match
        if self.image_size or self.render_mode:
            episode.on_tick = lambda: animate_players(match.players, match.events, match)

    def step(self, choices: list[list[int]]) -> list[float]:
        rewards = self.episode.step(choices, self.ticks_per_step)
        self._choices.append(choices)
        return rewards

    def observe(self) -> list[NDArray[Any]]:
        episode = self.episode
        if self.image_size:
            return [self._eyes.picture(episode.match, seat, self.image_size) for seat in episode.seats]
        return [np.frombuffer(each, np.float32) for each in episode.observe()]

    def outcome(self, seat: int) -> dict[str, Any]:
        """The `info` of an episode's last step."""
        match = self.episode.match
        return {"won": match.winner == match.team_of(seat), "score": list(match.score), **match.stats[seat]._asdict()}

    def render(self) -> NDArray[np.uint8] | None:
        return self._eyes.picture(self.episode.match, self.episode.seats[0], RENDER_SIZE) if self.render_mode else None

    def save_replay(self, path: str | PathLike[str]) -> None:
        """The episode is played again to record it, so that training pays nothing for being able to."""
        again = self._new_episode(self.episode.seats, self._seed)
        recording = Recording.of(again.match)
        recording.add(again.match, ())
        again.on_tick = lambda: recording.add(again.match, again.match.events)
        for choices in self._choices:
            again.step(choices, self.ticks_per_step)
        write_atomically(Path(path), replay_file.pack(recording))

    def _new_episode(self, seats: Sequence[int], seed: int) -> Episode:
        return Episode(new_match(self._arena, self.setup), list(seats), self.setup.skill, seed)

    @cached_property
    def _eyes(self) -> Eyes:
        return Eyes(self._arena)
