"""A level prepared for play: its geometry, its players' scripts, and the layout of a match in it."""

from functools import cache

from msgspec.structs import replace

from game.content.arenas import shipped
from game.content.level import Level
from game.content.rules import Rules
from game.sim.command import ScriptedInput
from game.sim.level_geometry import LevelGeometry
from game.sim.match.court_layout import MatchLayout


class Arena(LevelGeometry):
    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.scripts = [ScriptedInput(player.input, player.facing) for player in level.player]
        self._layout: MatchLayout | None = None
        self._ruled: Arena | None = None  # the latest that `with_rules` made

    def with_rules(self, rules: Rules) -> "Arena":
        """The same arena, with some rules put over its level's own. They are then its level's, so replays have them."""
        rules = rules.over(self.rules)
        if rules == self.rules:
            return self
        if self._ruled is None or self._ruled.rules != rules:
            self._ruled = Arena(replace(self.level, rules=rules))
            if self._ruled.physics == self.physics:
                self._ruled.layout.share_grid(self.layout)
        return self._ruled

    @property
    def layout(self) -> MatchLayout:
        """Built on first use, because most levels hold no match."""
        if self._layout is None:
            self._layout = MatchLayout(self)
        return self._layout


@cache
def shipped_arena(name: str) -> Arena:
    return Arena(shipped(name))
