"""Lays any menu out as lines of text, from its fields alone, so that a new screen needs no twin in the window."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import Struct
from msgspec.structs import asdict

from game.app.links import SharedLink
from game.app.menus.controls_help import KeyHelp
from game.app.menus.results import ResultsMenu, Star
from game.app.screen import Menu
from game.app.widgets import Button, Checkbox, Choice, Slider, TextField

Widget = Button | Checkbox | Choice | Slider | TextField

# Fields that only the page's markup has a use for.
_NOT_SHOWN = {"id", "key", "label", "leading", "marks", "number", "picture", "playhead", "progress", "qr_label", "time"}


class Span(NamedTuple):
    text: str
    widget: Widget | None = None


def lines_of(menu: Menu) -> list[list[Span]]:
    """Each field is a line. So is each entry of a list, unless the list is of widgets."""
    fields = {name: value for name, value in asdict(menu).items() if name not in _NOT_SHOWN}
    if isinstance(menu, ResultsMenu):
        fields["score"], fields["columns"] = " : ".join(map(str, menu.score)), ""
        figures = (", ".join(f"{name} {value}" for name, value in zip(menu.columns, row.stats)) for row in menu.rows)
        fields["rows"] = [f"{row.name}: {text}" for row, text in zip(menu.rows, figures)]
    lines = []
    for value in fields.values():
        is_table = isinstance(value, list | tuple) and not all(isinstance(each, Widget | KeyHelp) for each in value)
        lines += [list(spans_of(entry)) for entry in (value if is_table else [value])]
    return [line for line in lines if line]


def spans_of(value: object) -> Iterator[Span]:
    match value:
        case str() if value:
            yield Span(value)
        case Button():
            yield Span(value.label, value)
        case Checkbox():
            yield Span(f"[{'x' if value.checked else ' '}] {value.label}", value)
        case Choice():
            chosen = next((option.label for option in value.options if option.value == value.chosen), "-")
            yield Span(f"{value.label}: {chosen}", value)
        case Slider():
            yield Span(f"{value.label}: - {value.shown} +", value)
        case TextField():
            yield Span(f"{value.label}: {value.value[-40:]}", value)
            yield from spans_of(value.submit)
        case SharedLink():
            yield from spans_of([f"{value.label}: {value.url:.80}", value.copy])
        case KeyHelp():
            yield Span(f"{value.meaning}: {', '.join(value.keys)}")
        case Star():
            yield Span(f"[{'x' if value.is_met else ' '}] {value.goal}")
        case Struct():
            yield from spans_of([field for name, field in asdict(value).items() if name not in _NOT_SHOWN])
        case Sequence() if not isinstance(value, str):
            for each in value:
                yield from spans_of(each)
