"""A level prepared for play: its geometry, its players' scripts, and the layout of a match in it."""

from functools import cache

from game.content.arenas import shipped
from game.content.level import Level
from game.sim.command import ScriptedInput
from game.sim.level_geometry import LevelGeometry
from game.sim.match.court_layout import MatchLayout


class Arena(LevelGeometry):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.scripts = [ScriptedInput(player.input, player.facing) for player in level.player]
        self._layout: MatchLayout | None = None

    @property
    def layout(self) -> MatchLayout:
        """Built on first use, because most levels hold no match."""
        if self._layout is None:
            self._layout = MatchLayout(self)
        return self._layout


@cache
def shipped_arena(name: str) -> Arena:
    return Arena(shipped(name))
