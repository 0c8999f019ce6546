"""Places the HUD's text and pictures, so that they overlap neither each other nor the touch buttons."""

from typing import Final

from pygame import Rect, Surface

from game.ui.hud.fit import fit
from game.ui.hud.text import SMALL, WHITE, Color, Point, Spans, blit_image, label_image, ui_scale

UP: Final = -1  # the ways in which something can slide to a free place
DOWN: Final = 1

_GAP = 4  # This and the next two are in HUD units.
_NARROW = 600  # below this width, text does not fit beside the touch buttons
_TAG_SLACK = 44  # how far a tag may be moved from what it is about
# These are in the window's pixels, as in web/page/styles/touch.css.
_BUTTONS = 200, 190  # the corner that holds the touch buttons
_PAUSE = 58  # the side of the corner that holds the pause button


class Layout:
    """One frame's layout. Whatever is placed first keeps its place, and what finds no room is not drawn."""

    def __init__(self, surface: Surface, touch: bool = False, is_under_menu: bool = False) -> None:
        """Under a menu, only the first thing at the top is drawn."""
        self.surface, self.unit = surface, (unit := ui_scale(surface))
        self.narrow, self._is_under_menu = surface.width < _NARROW * unit, is_under_menu
        pixel = surface.width / fit.window_width
        left, top, right, bottom = [round(each * pixel) for each in fit.notches]
        self._safe = safe = Rect(left, top, surface.width - left - right, surface.height - top - bottom)
        buttons = Rect(0, 0, _BUTTONS[0] * fit.button_size * pixel, _BUTTONS[1] * fit.button_size * pixel)
        self._first_top = self.top = safe.top + 6 * unit
        self._bottom = safe.bottom - 10 * unit - (buttons.height if touch and self.narrow else 0)
        self._top_width = safe.width - 2 * (_PAUSE * pixel if touch else _GAP * unit)
        self._bottom_width = safe.width - 2 * (buttons.width if touch and not self.narrow else _GAP * unit)
        self._taken: list[Rect] = []
        if touch:
            buttons.bottomleft = safe.left if fit.is_left_handed else safe.right - buttons.width, safe.bottom
            pause = Rect(safe.left, safe.top + (50 * pixel if self.narrow else 0), _PAUSE * pixel, _PAUSE * pixel)
            self._taken = [buttons, pause]

    def label_image(self, text: str | Spans, size: float, color: Color = WHITE, max_width: float = 0.0) -> Surface:
        parts = ((text, color),) if isinstance(text, str) else text
        return label_image(parts, round(size * self.unit), round(max_width or self._top_width))

    def place(self, image: Surface, way: int, slack: float | None = None, **anchor: Point) -> Rect | None:
        """Draw an image at the nearest free place, at most `slack` pixels up or down from where it is anchored."""
        area = self.reserve(image.get_rect(**anchor), way, slack)
        return area and blit_image(self.surface, image, topleft=area.topleft)

    def reserve(self, area: Rect, way: int, slack: float | None = None) -> Rect | None:
        """The same, for something that the caller draws."""
        area, gap = area.clamp(self._safe), round(_GAP * self.unit / 2)
        wanted = area.top
        while (other := area.collidelist(self._taken)) >= 0:
            area.top = self._taken[other].bottom + gap if way == DOWN else self._taken[other].top - gap - area.height
        has_left = area.top != wanted and (area.top < 0 or area.bottom > self.surface.height)
        has_strayed = slack is not None and abs(area.top - wanted) > slack
        if has_left or has_strayed or (self._is_under_menu and self.top > self._first_top):
            return None
        self._taken.append(area)
        return area

    def add_top(self, image: Surface) -> None:
        if area := self.place(image, DOWN, midtop=(self.surface.width / 2, self.top)):
            self.top = area.bottom + _GAP * self.unit

    def add_bottom(self, image: Surface) -> None:
        if area := self.place(image, UP, midbottom=(self.surface.width / 2, self._bottom)):
            self._bottom = area.top - _GAP * self.unit

    def footnote(self, text: str, size: float = 14, color: Color = WHITE) -> None:
        if text:
            self.add_bottom(self.label_image(text, size, color, self._bottom_width))

    def pin(self, image: Surface, position: Point) -> None:
        """Draw an image just above a place in the picture."""
        self.place(image, UP, _TAG_SLACK * self.unit, midbottom=position)

    def tag(self, name: str, color: Color, position: Point, size: float = SMALL) -> None:
        self.pin(self.label_image(name, size, color), position)
