"""What the editor's panels hold, as data. game/app/menus/editor_panels.py turns it into a screen's widgets."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.content.things.controls import Choice, Number
from game.content.things.thing import Thing
from game.editor.state import snap
from game.errors import UserError
from game.translation import _


class Button(NamedTuple):
    id: str
    label: str
    on_click: Callable[[], object] | None = None  # None for one that is disabled
    active: bool | None = None  # for one that stays down
    repeats: bool = False  # whether both halves of a double-click count
    tip: str = ""
    sample: Thing | None = None  # whose picture it has


Row = Sequence[Button] | Number[object] | Choice[object] | str


class Panels(NamedTuple):
    toolbar: Sequence[Button]
    palette: Sequence[Button]
    title: str  # of the inspector
    inspector: Sequence[Row]
    shows_level: bool  # whether the inspector is about the whole level, and so begins with its name
    is_list: bool  # whether it is what the player has just asked to see


def nudge(number: Number[object], steps: int) -> None:
    number.apply(min(max(snap(number.value + steps * number.step, number.step), number.low), number.high))


def shown_value(number: Number[object]) -> str:
    return f"{round(number.value, 3) + 0.0:g}"


def enter(number: Number[object], typed: str) -> None:
    """A comma counts as a decimal point."""
    if typed == shown_value(number):
        return
    try:
        value = float(typed.replace(",", ".").replace("\u2212", "-"))
    except ValueError:
        value = float("nan")
    if not number.low <= value <= number.high:
        message = _("{label} must be a number from {least:g} to {most:g}")
        raise UserError(message.format(label=number.label, least=number.low, most=number.high))
    number.apply(value)
