"""Lays the editor's panels out in the window, and draws them. Its units make the window at least 780 x 440."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

import pygame
from msgspec.structs import replace

from game.app.menus.editor_panels import EditorMenu, InspectorRow
from game.app.widgets import Choice, Option, TextField
from game.platform.desktop.menu_text import Span, Widget, spans_of
from game.render.lighting import rgb
from game.ui.hud.text import GOLD, NAVY, WHITE, Color, blit_image, draw_label, render_text, transparent_surface

_ROW, _GAP, _MARGIN, _FONT_SIZE = 19, 2, 6, 11
_PALETTE_WIDTH, _INSPECTOR_WIDTH = 156, 168
_PLAIN, _ACTIVE = (*NAVY, 235), (188, 74, 0, 255)
_DIM, _READY = (160, 175, 195), (160, 240, 150)


class _Cell(NamedTuple):
    span: Span
    share: float = 1.0  # of its line's width, beside the others'
    color: str = ""


def draw_editor(
    surface: pygame.Surface, menu: EditorMenu, typed_in: Callable[[TextField], str | None]
) -> list[tuple[pygame.Rect, Widget]]:
    """Return where each widget is. `typed_in` gives what a field shows while it is being typed in."""
    unit = max(min(surface.width / 780, surface.height / 440), 0.01)
    width, below, placed = surface.width / unit, _MARGIN + _ROW + 8, list[tuple[pygame.Rect, Widget]]()
    palette = [_cells(menu.palette[first : first + 2]) for first in range(0, len(menu.palette), 2)]
    inspector = [[_Cell(Span(menu.title))], _cells([menu.name]), *(line for row in menu.rows for line in _lines(row))]
    for lines, x, y, line_width in (
        ([_cells(menu.toolbar)], _MARGIN, _MARGIN, width - 2 * _MARGIN),
        ([*palette, _cells([menu.show_flaw])], _MARGIN, below, _PALETTE_WIDTH),
        (inspector, width - _MARGIN - _INSPECTOR_WIDTH, below, _INSPECTOR_WIDTH),
    ):
        for place, cell in _laid_out([line for line in lines if line], x, y, line_width):
            area, widget = pygame.Rect([round(part * unit) for part in place]), cell.span.widget
            caption = (isinstance(widget, TextField) and typed_in(widget)) or cell.span.text
            fill = (*rgb(cell.color), 255) if cell.color else _ACTIVE if getattr(widget, "pressed", False) else _PLAIN
            text_color = WHITE if widget and getattr(widget, "enabled", True) else _DIM
            image = _button_image(caption, area.width, area.height, round(_FONT_SIZE * unit), fill, text_color)
            blit_image(surface, image, topleft=area.topleft)
            if widget:
                placed.append((area, widget))
    bottom = surface.height - 5 * unit
    for line, color in [
        *((hint, WHITE) for hint in reversed(menu.hints)),
        (menu.verdict, _READY if menu.is_ready else GOLD),
    ]:
        bottom = draw_label(surface, line or " ", 10 * unit, color, midbottom=(surface.width / 2, bottom)).top - unit
    return placed


def _cells(widgets: Sequence[Widget | None]) -> list[_Cell]:
    return [_Cell(span) for span in spans_of(widgets)]


def _lines(row: InspectorRow) -> list[list[_Cell]]:
    if spinner := row.spinner:
        less, field, more = _cells([spinner.less, spinner.field, spinner.more])
        return [[less, field._replace(share=6), more]]
    if colors := row.colors:
        swatches = [_swatch(colors, option) for option in colors.options]
        return [swatches[first : first + 6] for first in range(0, len(swatches), 6)]
    return [[_Cell(Span(row.text))] if row.text else _cells([*row.buttons, row.choice])]


def _swatch(colors: Choice, option: Option) -> _Cell:
    """It is a choice of its one colour, which a click takes."""
    mark = "•" if option.value == colors.chosen else ""
    return _Cell(Span(mark, replace(colors, options=[option])), color=option.value)


def _laid_out(lines: list[list[_Cell]], x: float, y: float, width: float) -> Iterator[tuple[pygame.FRect, _Cell]]:
    for number, line in enumerate(lines):
        left, pitch = x, (width + _GAP) / sum(cell.share for cell in line)
        for cell in line:
            yield pygame.FRect(left, y + number * (_ROW + _GAP), cell.share * pitch - _GAP, _ROW), cell
            left += cell.share * pitch


@lru_cache(256)
def _button_image(caption: str, width: int, height: int, size: int, fill: Color, text_color: Color) -> pygame.Surface:
    image = transparent_surface(max(width, 1), max(height, 1))
    pygame.draw.rect(image, fill, image.get_rect(), border_radius=height // 4)
    text = render_text(caption, size, text_color)
    if text.width > width - 4:  # It shrinks a little to fit, and past that, only its end shows.
        text = render_text(caption, int(size * max((width - 6) / text.width, 0.7)), text_color)
    image.blit(text, text.get_rect(midright=(min((width + text.width) / 2, width - 2), height / 2)))
    return image
