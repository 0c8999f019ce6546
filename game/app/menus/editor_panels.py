"""The editor's panels, as a screen."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from game.app.screen import Menu
from game.app.widgets import Button, Choice, Option, TextField, Widgets
from game.content.level import MAX_NAME
from game.content.things import controls
from game.editor import rows
from game.editor.editor import Editor
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App


class Spinner(Struct, frozen=True):
    """A number that is typed, or stepped."""

    field: TextField
    less: Button
    more: Button


class InspectorRow(Struct, frozen=True):
    """It has one of these."""

    text: str = ""
    buttons: Sequence[Button] = ()
    spinner: Spinner | None = None
    choice: Choice | None = None
    colors: Choice | None = None  # whose values are the colours


class EditorMenu(Menu, frozen=True):
    toolbar: Sequence[Button]
    palette: Sequence[Button]
    title: str
    is_list: bool  # whether the player has just asked to see the rows, which a phone otherwise folds away
    name: TextField | None
    rows: Sequence[InspectorRow]
    verdict: str
    is_ready: bool
    show_flaw: Button | None
    hints: Sequence[str]


class EditorPanels:
    """Makes one frame's widgets."""

    def __init__(self, app: App, editor: Editor, widgets: Widgets) -> None:
        self._app, self._editor, self._widgets = app, editor, widgets

    def menu(self) -> EditorMenu:
        editor, name, show_flaw = self._editor, None, None
        panels, verdict = editor.panels(), editor.verdict
        if panels.shows_level:
            text = editor.editing.level.name
            name = self._widgets.text_field("level-name", _("Name"), text, editor.rename, max_length=MAX_NAME)
        if verdict.places:
            show_flaw = self._button(rows.Button("show_flaw", _("Show the flaw"), editor.show_flaw))
        return EditorMenu(
            [self._button(each) for each in panels.toolbar],
            [self._button(each) for each in panels.palette],
            panels.title,
            panels.is_list,
            name,
            [self._row(each) for each in panels.inspector],
            verdict.text,
            verdict.is_ready,
            show_flaw,
            [editor.tool_hint, self._camera_hint()],
        )

    def _camera_hint(self) -> str:
        inputs = self._app.inputs
        if inputs.device == "touch":
            return _("Two fingers move, turn and zoom the view")
        if inputs.device == "pad":
            return _(
                "The left stick points and A presses. The D-pad flies, the right stick looks, and the triggers zoom"
            )
        walk, up, down = " ".join(map(inputs.key_name, ("KeyW", "KeyA", "KeyS", "KeyD"))), "KeyE", "KeyQ"
        hint = _("{walk} flies, {up} and {down} rise and sink, the right button or the arrows look. Shift selects more")
        return hint.format(walk=walk, up=inputs.key_name(up), down=inputs.key_name(down))

    def _performing(self, work: Callable[..., object]) -> Callable[..., None]:
        return lambda *value: self._editor.perform(partial(work, *value))

    def _button(self, button: rows.Button) -> Button:
        return self._widgets.button(
            f"editor-{button.id}",
            button.label,
            self._performing(button.on_click or (lambda: None)),
            enabled=button.on_click is not None,
            pressed=button.active,
            repeats=button.repeats,
            tip=button.tip,
            picture=self._app.pictures.thing(button.sample) if button.sample else "",
        )

    def _row(self, row: rows.Row) -> InspectorRow:
        if isinstance(row, str):
            return InspectorRow(text=row)
        if isinstance(row, controls.Number):
            return InspectorRow(spinner=self._spinner(row))
        if isinstance(row, controls.Choice):
            options = [Option(value, label) for value, label in row.options.items()]
            choice = Choice(f"editor-{row.id}", row.label, options, row.value)
            choice = self._widgets.choice(choice, self._performing(row.apply))
            return InspectorRow(colors=choice) if row.is_of_colors else InspectorRow(choice=choice)
        return InspectorRow(buttons=[self._button(each) for each in row])

    def _spinner(self, number: controls.Number[object]) -> Spinner:
        def step(name: str, sign: str, steps: int, tip: str) -> Button:
            nudge, tip = partial(rows.nudge, number, steps), tip.format(label=number.label)
            return self._button(rows.Button(f"{number.id}.{name}", sign, nudge, repeats=True, tip=tip))

        on_change, shown = self._performing(partial(rows.enter, number)), rows.shown_value(number)
        field = self._widgets.text_field(
            f"editor-{number.id}", number.label, shown, on_change, max_length=20, live=False
        )
        return Spinner(field, step("less", "-", -1, _("{label}: less")), step("more", "+", 1, _("{label}: more")))
