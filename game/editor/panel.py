"""The editor's immediate-mode GUI. It is laid out every frame, in units that make the window at least 780 x 440."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial
from typing import NamedTuple

import pygame

from game.content.things.controls import Choice, Number
from game.editor.state import snap
from game.render.lighting import rgb
from game.ui.hud.text import GOLD, NAVY, WHITE, Color, blit_image, render_text, transparent_surface

_ROW, _GAP, _MARGIN, _FONT_SIZE = 22, 2, 6, 12
_TOOLS_WIDTH, _INSPECTOR_WIDTH = 116, 168
_PLAIN, _HOVERED, _ACTIVE = (*NAVY, 235), (52, 80, 122, 255), (188, 74, 0, 255)
_DIM = (160, 175, 195)
_MAX_LISTED = 6  # options of a choice. More are stepped through, in one row.


class Button(NamedTuple):
    id: str
    label: str
    on_click: Callable[[], object] | None = None  # None for a plain label or a disabled button
    active: bool = False
    color: str = ""  # shown in place of the label
    repeats: bool = False  # whether both halves of a double-click count


Buttons = Sequence[Button]
Row = Buttons | Number[object] | Choice[object]


class Cell(NamedTuple):
    area: pygame.FRect
    button: Button
    number: Number[object] | None = None  # that it is a part of, which the wheel changes
    caption: str = ""  # in place of the label


def nudge(number: Number[object], steps: int) -> None:
    number.apply(min(max(snap(number.value + steps * number.step, number.step), number.low), number.high))


class Panel:
    def __init__(self, size: tuple[int, int], top: Buttons, left: Buttons, right: Sequence[Row]) -> None:
        """`size` is the window's size in pixels."""
        self.unit = max(min(size[0] / 780, size[1] / 440), 0.01)
        self._window, width = size, size[0] / self.unit
        below = _MARGIN + _ROW + 8
        self.cells = [
            *_row(top, _MARGIN, _MARGIN, min(width - 2 * _MARGIN, 70 * len(top))),
            *_column([[button] for button in left], _MARGIN, below, _TOOLS_WIDTH),
            *_column(right, width - _MARGIN - _INSPECTOR_WIDTH, below, _INSPECTOR_WIDTH),
        ]

    def cell_at(self, pointer: tuple[float, float]) -> Cell | None:
        x, y = pointer[0] / self.unit, pointer[1] / self.unit
        return next((cell for cell in self.cells if cell.area.inflate(_GAP, _GAP).collidepoint(x, y)), None)

    def draw(self, surface: pygame.Surface, hovered: Cell | None) -> None:
        scale = self.unit * surface.width / max(self._window[0], 1)
        for cell in self.cells:
            area, (id, label, on_click, active, color, _repeats) = cell.area, cell.button
            is_hovered = on_click and hovered and id == hovered.button.id
            fill = (*rgb(color), 255) if color else _ACTIVE if active else _HOVERED if is_hovered else _PLAIN
            text_color = GOLD if color else WHITE if on_click or cell.number else _DIM
            caption = cell.caption or label
            if color:
                caption = "•" if active else ""
            width, height = round(area.w * scale), round(area.h * scale)
            image = _button_image(caption, width, height, round(_FONT_SIZE * scale), fill, text_color)
            blit_image(surface, image, topleft=(round(area.x * scale), round(area.y * scale)))


def _column(rows: Sequence[Row], x: float, y: float, width: float) -> Iterator[Cell]:
    for row in rows:
        if isinstance(row, Number):
            lines = [_spinner(row, x, y, width)]
        elif isinstance(row, Choice) and len(row.options) > _MAX_LISTED:
            lines = [_stepper(row, x, y, width)]
        elif isinstance(row, Choice):
            lines = [_row(pair, x, y + line * (_ROW + _GAP), width) for line, pair in enumerate(_options(row))]
        else:
            lines = [_row(row, x, y, width)]
        for cells in lines:
            yield from cells
            y += _ROW + _GAP


def _spinner(number: Number[object], x: float, y: float, width: float) -> Iterator[Cell]:
    less = Button(f"{number.id}.less", f"{number.label} -", partial(nudge, number, -1), repeats=True)
    more = Button(f"{number.id}.more", f"{number.label} +", partial(nudge, number, 1), repeats=True)
    middle = pygame.FRect(x + _ROW + _GAP, y, width - 2 * (_ROW + _GAP), _ROW)
    yield Cell(pygame.FRect(x, y, _ROW, _ROW), less, number, "-")
    yield Cell(middle, Button(number.id, number.label), number, f"{number.label}  {round(number.value, 2):g}")
    yield Cell(pygame.FRect(x + width - _ROW, y, _ROW, _ROW), more, number, "+")


def _stepper(choice: Choice[object], x: float, y: float, width: float) -> Iterator[Cell]:
    values, label = list(choice.options), choice.options[choice.value]

    def choose(index: float) -> object:
        return choice.apply(values[round(index) % len(values)])

    less, middle, more = _spinner(
        Number(choice.id, label, values.index(choice.value), 1, -1, len(values), choose), x, y, width
    )
    yield from (less._replace(caption="«"), middle._replace(caption=label), more._replace(caption="»"))


def _options(choice: Choice[object]) -> list[Buttons]:
    """A button for each option, two to a line."""
    buttons = [
        Button(f"{choice.id}.{value}", label, partial(choice.apply, value), value == choice.value)
        for value, label in choice.options.items()
    ]
    return [buttons[first : first + 2] for first in range(0, len(buttons), 2)]


def _row(buttons: Buttons, x: float, y: float, width: float) -> Iterator[Cell]:
    pitch = (width + _GAP) / len(buttons)
    for index, button in enumerate(buttons):
        yield Cell(pygame.FRect(x + index * pitch, y, pitch - _GAP, _ROW), button)


@lru_cache(256)
def _button_image(caption: str, width: int, height: int, size: int, fill: Color, text_color: Color) -> pygame.Surface:
    image = transparent_surface(max(width, 1), max(height, 1))
    pygame.draw.rect(image, fill, image.get_rect(), border_radius=height // 4)
    text = render_text(caption, size, text_color)
    if text.width > width - 4:  # It shrinks a little to fit, and past that, only its end shows.
        text = render_text(caption, int(size * max((width - 6) / text.width, 0.7)), text_color)
    image.blit(text, text.get_rect(midright=(min((width + text.width) / 2, width - 2), height / 2)))
    return image
