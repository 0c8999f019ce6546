"""The editor's buttons and shortcuts, and the tool that they have chosen."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.content.arenas import ARENAS, shipped
from game.content.level import Level
from game.editor import inspector
from game.editor.new_levels import EMPTY
from game.editor.panel import Button, Panel, Row
from game.editor.state import EditorState
from game.editor.tools import COURT, SELECT, TOOLS, Tool
from game.sim.modes import MODES
from game.translation import N_, _
from game.ui.controls import Input
from game.vector import Vec3

Command = Callable[[], None]


class Commands(NamedTuple):
    """What the menus ask of the editor itself, beyond changes to the level."""

    leave: Command
    open: Command
    save: Command
    share: Command
    choose_heightmap: Command
    start_from: Callable[[Level], None]
    playtest: Callable[[str | None], None]  # in a mode, or in free play
    look_at: Callable[[Vec3], None]


class Menus:
    def __init__(self, state: EditorState, commands: Commands) -> None:
        self._state, self._commands = state, commands
        self.tool, self.templates_open = SELECT, False

    def panel(self, inputs: Input, name: Button, flaw: Vec3 | None) -> Panel:
        """`name` is the field for the level's name, and `flaw` is the place of its first flaw."""
        left = self._templates() if self.templates_open else self._tools(flaw)
        return Panel((inputs.width, inputs.height), self._toolbar(inputs), left, self._inspector(inputs, name))

    def press_key(self, key: str, pointed_at: Callable[[], Vec3 | None]) -> None:
        """Run a key's shortcut, if it has one. `pointed_at` finds the ground under the pointer."""
        state, commands = self._state, self._commands
        shortcuts: dict[str, Command] = {
            **{f"Digit{tool.slot % 10}": partial(self._choose, tool) for tool in TOOLS if tool.slot <= 10},
            "Ctrl+z": state.undo,
            "Ctrl+Shift+z": state.redo,
            "Ctrl+y": state.redo,
            "Ctrl+a": state.select_all,
            "Ctrl+c": state.copy,
            "Ctrl+x": state.cut,
            "Ctrl+v": lambda: self._paste(pointed_at()),
            "Ctrl+d": state.duplicate,
            "Ctrl+s": commands.save,
            "Ctrl+o": commands.open,
            "Delete": state.delete,
            "Backspace": state.delete,
            "Escape": state.deselect,
            "KeyR": state.turn_selection,
            "KeyP": partial(commands.playtest, None),
        }
        if key in shortcuts:
            shortcuts[key]()

    def _toolbar(self, inputs: Input) -> list[Button]:
        state, commands, is_open = self._state, self._commands, self.templates_open
        return [
            Button("leave", _("Leave"), commands.leave),
            Button("new", _("New…"), partial(setattr, self, "templates_open", not is_open), is_open),
            Button("open", _("Open…"), commands.open),
            Button("save", _("Save"), commands.save),
            Button("share", _("Share"), commands.share),
            Button("undo", _("Undo"), state.undo if state.history.past else None, repeats=True),
            Button("redo", _("Redo"), state.redo if state.history.future else None, repeats=True),
            Button("snap", _("Snap"), partial(setattr, state, "snapping", not state.snapping), state.snapping),
            Button("play", _("Play ({key})").format(key=inputs.key_name("KeyP")), partial(commands.playtest, None)),
            *(Button(f"play.{name}", _(mode.title), partial(commands.playtest, name)) for name, mode in MODES.items()),
        ]

    def _templates(self) -> list[Button]:
        start = self._commands.start_from
        buttons = [Button("from.empty", _("From empty"), partial(start, EMPTY))]
        for name in (*ARENAS, N_("playground")):
            label = _("From {arena}").format(arena=_(name))
            buttons.append(Button(f"from.{name}", label, partial(start, shipped(name))))
        return buttons

    def _tools(self, flaw: Vec3 | None) -> list[Button]:
        buttons = [Button(f"tool.{t.id}", _(t.label), partial(self._choose, t), t is self.tool) for t in TOOLS]
        if flaw is not None:
            buttons.append(Button("show_flaw", _("Show the flaw"), partial(self._commands.look_at, flaw), True))
        return buttons

    def _inspector(self, inputs: Input, name: Button) -> list[Row]:
        state = self._state
        if self.tool.is_brush:
            return inspector.brush_rows(state)
        if self.tool is COURT:
            return inspector.court_rows(state)
        if state.all_selected:
            return inspector.selection_rows(state, inputs.key_name("KeyR"))
        return [[name], *inspector.level_rows(state, self._commands.choose_heightmap)]

    def _choose(self, tool: Tool) -> None:
        self.tool, self.templates_open = tool, False
        if tool is not SELECT:
            self._state.deselect()

    def _paste(self, at: Vec3 | None) -> None:
        self.tool = SELECT
        self._state.paste(at)
