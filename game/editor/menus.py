"""The editor's buttons and shortcuts, and the tool that they have chosen."""

from collections.abc import Callable
from functools import partial
from typing import Literal, NamedTuple

from game.content.arenas import ARENAS, shipped
from game.content.level import Level
from game.content.things.controls import Number
from game.editor import inspector
from game.editor.new_levels import EMPTY, LAYOUTS
from game.editor.rows import Button, Panels, Row
from game.editor.state import EditorState
from game.editor.tools import COURT, RULES, SELECT, TOOLS, Tool
from game.sim.modes import MODES
from game.translation import N_, _
from game.ui.controls import Input
from game.vector import Vec3

Command = Callable[[], None]
OpenList = Literal["", "new", "match"]  # that is shown in place of the inspector


class Commands(NamedTuple):
    """What the menus ask of the editor itself, beyond changes to the level."""

    leave: Command
    open: Command
    save: Command
    share: Command
    choose_heightmap: Command
    toggle_overhead: Command
    start_from: Callable[[Level], None]
    playtest: Callable[[str | None], None]  # in a mode, or in free play


class Menus:
    def __init__(self, state: EditorState, commands: Commands) -> None:
        self._state, self._commands = state, commands
        self.tool = SELECT
        self.open_list: OpenList = ""

    def panels(self, inputs: Input, is_overhead: bool) -> Panels:
        state, (title, rows) = self._state, self._inspector(inputs)
        shows_level = not rows
        if shows_level:
            rows = inspector.level_rows(state, self._commands.choose_heightmap)
        if state.cutaway is not None and not self.open_list:
            cut = partial(setattr, state, "cutaway")
            rows = [*rows, Number("cutaway.height", _("Cut at"), state.cutaway, 0.5, -1000, 1000, cut)]
        palette = [
            Button(
                f"tool.{tool.id}",
                _(tool.label).capitalize(),
                partial(self._choose, tool),
                tool is self.tool,
                sample=tool.sample,
            )
            for tool in TOOLS
        ]
        return Panels(
            self._toolbar(inputs, is_overhead),
            palette,
            title,
            rows,
            shows_level,
            bool(self.open_list) or self.tool is RULES,
        )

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
            "Escape": self._escape,
            "KeyR": state.turn_selection,
            "KeyC": state.toggle_cutaway,
            "KeyT": commands.toggle_overhead,
            "KeyP": partial(commands.playtest, None),
        }
        if key in shortcuts:
            shortcuts[key]()

    def _toolbar(self, inputs: Input, is_overhead: bool) -> list[Button]:
        state, commands = self._state, self._commands

        def tip(text: str, code: str) -> str:
            return _("{tip} ({key})").format(tip=text, key=inputs.key_name(code))

        def opens(name: OpenList, label: str) -> Button:
            is_open = self.open_list == name
            return Button(name, label, partial(setattr, self, "open_list", "" if is_open else name), is_open)

        cutaway_tip, is_cut = tip(_("Hide all above a height"), "KeyC"), state.cutaway is not None
        return [
            Button("leave", _("Leave"), commands.leave),
            opens("new", _("New…")),
            Button("open", _("Open…"), commands.open),
            Button("save", _("Save"), commands.save),
            Button("share", _("Share"), commands.share),
            Button("undo", _("Undo"), state.undo if state.history.past else None, repeats=True),
            Button("redo", _("Redo"), state.redo if state.history.future else None, repeats=True),
            Button("snap", _("Snap"), partial(setattr, state, "snapping", not state.snapping), state.snapping),
            Button("cutaway", _("Cutaway"), state.toggle_cutaway, is_cut, tip=cutaway_tip),
            Button(
                "overhead", _("From above"), commands.toggle_overhead, is_overhead, tip=tip(_("From above"), "KeyT")
            ),
            Button("walk", _("Walk"), partial(commands.playtest, None), tip=tip(_("Walk about in it"), "KeyP")),
            opens("match", _("Match…")),
        ]

    def _inspector(self, inputs: Input) -> tuple[str, list[Row]]:
        """With no rows, it is about the whole level."""
        state, playtest = self._state, self._commands.playtest
        if self.open_list == "new":
            return _("Start from"), self._layouts()
        if self.open_list == "match":
            buttons = [Button(f"play.{name}", _(mode.title), partial(playtest, name)) for name, mode in MODES.items()]
            return _("Play against bots"), [[button] for button in buttons]
        if self.tool.is_brush:
            return _(self.tool.label), inspector.brush_rows(state)
        if self.tool is COURT:
            return _(COURT.label), inspector.court_rows(state)
        if self.tool is RULES:
            return _(RULES.label), inspector.rule_rows(state)
        if state.all_selected:
            return _("Selected"), inspector.selection_rows(state, inputs.key_name("KeyR"))
        return _("The arena"), []

    def _layouts(self) -> list[Row]:
        start = self._commands.start_from

        def button(name: str, label: str) -> Button:
            return Button(f"from.{name}", label, lambda: start(shipped(name)))

        copies = [button(name, _(name).capitalize()) for name in (*ARENAS, N_("playground"))]
        return [
            [Button("from.empty", _("Empty ground"), partial(start, EMPTY))],
            *([button(name, _(label))] for name, label in LAYOUTS.items()),
            _("Or a copy of"),
            *(copies[first : first + 2] for first in range(0, len(copies), 2)),
        ]

    def _choose(self, tool: Tool) -> None:
        self.tool, self.open_list = tool, ""
        if tool is not SELECT:
            self._state.deselect()

    def _escape(self) -> None:
        self._choose(SELECT)
        self._state.deselect()

    def _paste(self, at: Vec3 | None) -> None:
        self.tool = SELECT
        self._state.paste(at)
