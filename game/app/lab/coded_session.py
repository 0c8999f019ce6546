"""An offline session in which written bots have some seats, and what they draw in the arena."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

import numpy as np

from game import tasks
from game.app.activities.match import MatchActivity
from game.app.arena_cache import prepared_arena
from game.app.game import Game
from game.app.sessions.local import LocalSession
from game.app.sessions.session import Tick
from game.coding.answers import Color
from game.coding.coded_match import decide
from game.coding.line_up import LineUp
from game.coding.pilot import Orders
from game.content.level import Level
from game.errors import UserError, printable
from game.render.camera import Camera
from game.sim.command import Command
from game.sim.match.match import Phase
from game.ui.hud import ink
from game.ui.hud.layout import Layout
from game.ui.hud.line_overlay import draw_lines
from game.ui.hud.polar import to_screen
from game.ui.hud.text import DANGER, GOLD, GREEN, NAVY, WHITE
from game.vector import Vec3

_MAX_OWED = 8  # ticks. With a bot that is slower than this allows, the match slows down.
_COLORS: dict[Color, tuple[int, int, int]] = {"yellow": GOLD, "white": WHITE, "red": DANGER, "green": GREEN}
_COLORS |= {"blue": (90, 170, 255), "pink": (255, 130, 200)}


class CodedSession(LocalSession):
    def __init__(
        self, game: Game, line_up: LineUp, seed: int, is_watched: bool, history: Sequence[dict[int, Orders]]
    ) -> None:
        """Unless it `is_watched`, the player has the first seat. With a `history`, it shows that match again."""
        runner, self._coded = line_up.begin(seed)
        super().__init__(runner.world, line_up.setup, seed, is_watched, game.context.look, line_up.rival)
        self._runner, self._history, self._owed, self._is_asking = runner, history, 0, False
        self.match.people = ()  # as in the match that a history came from
        self.names = [line_up.names.get(seat, name) for seat, name in enumerate(self.names)]
        self.is_stopped = False
        self.error: UserError | None = None  # that stopped it

    def skip_countdown(self) -> None:
        while self.match.phase == Phase.COUNTDOWN and self._is_decided():
            self._tick()

    def advance(self, seconds: float, command: Callable[[], Command]) -> Iterator[Tick]:
        if not self._demo:
            self._runner.seats[0] = lambda world: command()
        self._owed = min(self._owed + self.clock.ticks_due(seconds), _MAX_OWED)
        while self._is_decided() and self._owed:
            self._owed -= 1
            yield self._tick()
        if self._owed:
            self.clock.blend = 1.0

    def _is_decided(self) -> bool:
        """If not, the bots are asked, and the answer comes before a later frame."""
        coded = self._coded
        if coded.must_decide and self._history:
            coded.give(self._history[len(coded.history)] if len(coded.history) < len(self._history) else {})
        elif coded.must_decide and not (self._is_asking or self.is_stopped):
            self._is_asking = True
            tasks.start(self._ask())
        return not (coded.must_decide or self.is_stopped)

    async def _ask(self) -> None:
        try:
            await decide([self._coded])
        except UserError as error:
            self.error, self.is_stopped = error, True
        self._is_asking = False


def show_match(
    game: Game,
    line_up: LineUp,
    seed: int,
    is_watched: bool = True,
    history: Sequence[dict[int, Orders]] = (),
    level: Level | None = None,
) -> CodedSession:
    arena, renderer = prepared_arena(line_up.setup.arena, level)
    session = CodedSession(game, line_up._replace(arena=arena), seed, is_watched, history)
    if is_watched:
        session.skip_countdown()
    game.begin(activity := MatchActivity(session, renderer, game.context, is_watched, is_playtest=True))
    if not history:
        activity.draw_over = partial(_draw_shapes, line_up)
    return session


def _draw_shapes(line_up: LineUp, layout: Layout, camera: Camera) -> None:
    shapes = [shape for program in dict.fromkeys(line_up.programs.values()) for shape in program.drawn]
    for name, color in _COLORS.items():
        if lines := [shape.points for shape in shapes if shape.color == name and len(shape.points) == 2]:
            draw_lines(layout.surface, camera, np.array(lines).clip(-500, 500), color, max(round(2 * layout.unit), 1))
    for shape in shapes:
        at = to_screen(camera, Vec3(*shape.points[0])) if len(shape.points) == 1 else None
        if at:
            ink.disc(layout.surface, NAVY, at, 7 * layout.unit)
            ink.disc(layout.surface, _COLORS[shape.color], at, 5 * layout.unit)
        if at and shape.label:
            layout.tag(printable(shape.label), _COLORS[shape.color], (at[0], at[1] - 9 * layout.unit))
