"""Draws a Screen over the window's picture, and turns clicks and keys into actions."""

from collections.abc import Iterator
from time import monotonic

import pygame

from game.app.actions import Action, Cancel, Change, ChooseKey, Gesture, Press, PressPicture
from game.app.menus.editor_panels import EditorMenu
from game.app.menus.viewer import ViewerMenu
from game.app.screen import Screen
from game.app.widgets import Button, Checkbox, Choice, Slider, TextField
from game.platform.desktop import timeline
from game.platform.desktop.editor_panel import draw_editor
from game.platform.desktop.menu_text import Span, Widget, lines_of, spans_of
from game.platform.desktop.text_entry import TextEntry
from game.ui.controls import Input
from game.ui.hud.text import GOLD, SMALL, WHITE, label_image, ui_scale

# The keys that work a widget, by its id. Enter and a pad's A press the primary button.
_HOTKEYS = {
    "side-blue": "KeyB",
    "side-playing": "KeyB",
    "side-orange": "KeyO",
    "side-watching": "KeyV",
    "room-shuffle": "KeyH",
    "allow-models": "KeyL",
    "play-again": "KeyG",
    "next-rival": "KeyN",
    "viewer-keep": "KeyK",
    "model-adjust": "KeyM",
    "model": "KeyN",
    "model-turn": "KeyR",
    "model-tip": "KeyU",
    "model-build": "KeyB",
    "model-remove": "Delete",
    "worn-by-dummy": "Digit1",
    "worn-by-player": "Digit2",
    "worn-by-bots": "Digit3",
}
_CONFIRM = {"Enter", "Pad0"}
_DIM = (160, 175, 195)
_TOP = 0.58  # of the height, so that a click in the middle of the picture presses no button
_LOW_MENUS = "viewer", "models"  # They leave the picture in sight.


class WindowMenus:
    def __init__(self) -> None:
        self._placed: list[tuple[pygame.Rect, Widget]] = []
        self._entry: TextEntry | None = None
        self._scroll = 0.0  # in lines
        self._last_pressed: tuple[str, ...] = ()

    def read(self, screen: Screen, inputs: Input, typed: str) -> list[Action] | None:
        """Return None if the input is for the game."""
        pressed = inputs.pressed
        if self._entry and not any(widget.id == self._entry.field.id for _area, widget in self._placed):
            self._entry = None
        if entry := self._entry:
            actions, self._entry = entry.read(pressed, typed), None if entry.is_done else entry
            if "Mouse0" not in pressed:
                return actions
            return actions + (self.read(screen, inputs, "") or []) or None
        if screen.awaits_key:
            return [ChooseKey(code) for code in pressed[:1]]
        if "Escape" in pressed and screen.mode != "editing":
            return [Cancel()]
        if screen.mode == "playing":
            return None
        if (
            isinstance(screen.menu, ViewerMenu)
            and (frame := timeline.frame_at(inputs, screen.menu.playhead)) is not None
        ):
            return [Change(screen.menu.playhead.id, frame)]
        self._scroll = max(self._scroll - inputs.wheel, 0)
        return self._press(screen, inputs) if pressed else None

    def draw(self, surface: pygame.Surface, screen: Screen, inputs: Input) -> None:
        menu, self._placed = screen.menu, []
        messages = [screen.unsaved, screen.notice, screen.hint] if screen.mode != "playing" else [screen.unsaved]
        self._draw_lines(surface, [list(spans_of(each)) for each in messages], 0.08, inputs)
        if isinstance(menu, EditorMenu):
            self._placed += draw_editor(surface, menu, self._typed_in)
        elif menu and screen.mode != "playing":
            lines = [*lines_of(menu), list(spans_of(screen.remark))]
            self._draw_lines(surface, lines, 1.0 if menu.__struct_config__.tag in _LOW_MENUS else _TOP, inputs)
        if isinstance(menu, ViewerMenu):
            timeline.draw(surface, menu.playhead, menu.marks)

    def _press(self, screen: Screen, inputs: Input) -> list[Action] | None:
        is_click, pressed = "Mouse0" in inputs.pressed, set(inputs.pressed)
        is_again = inputs.is_double_click if is_click else inputs.pressed == self._last_pressed
        gesture, self._last_pressed = Gesture(1000 * monotonic(), is_again), inputs.pressed
        for area, widget in self._placed:
            is_confirmed = isinstance(widget, Button) and widget.primary and pressed & _CONFIRM
            if (
                (is_click and area.collidepoint(inputs.pressed_at))
                or is_confirmed
                or _HOTKEYS.get(widget.id) in pressed
            ):
                return list(self._work(widget, gesture, goes_up=inputs.pressed_at[0] > area.centerx))
        if screen.mode in ("invited", "paused") and any(code.startswith(("Mouse", "Pad")) for code in pressed):
            return [PressPicture(gesture)]
        return None

    def _work(self, widget: Widget, gesture: Gesture, goes_up: bool) -> Iterator[Action]:
        match widget:
            case Button():
                yield Press(widget.id, gesture)
            case Checkbox():
                yield Change(widget.id, not widget.checked, gesture)
            case Choice():
                values = [option.value for option in widget.options if option.enabled]
                following = values.index(widget.chosen) + 1 if widget.chosen in values else 0
                yield Change(widget.id, values[following % len(values)])
            case Slider():
                yield Change(widget.id, round(widget.value + (widget.step if goes_up else -widget.step), 6), gesture)
            case TextField():
                self._entry = TextEntry(widget)

    def _typed_in(self, field: TextField) -> str | None:
        return self._entry.shown if self._entry and self._entry.field.id == field.id else None

    def _image(self, span: Span, size: float, max_width: int, inputs: Input) -> pygame.Surface:
        text, widget = span
        if isinstance(widget, TextField) and (typed := self._typed_in(widget)):
            text = typed
        elif widget and (key := "Enter" if getattr(widget, "primary", False) else _HOTKEYS.get(widget.id)):
            text = f"{text} ({inputs.key_name(key)})"
        color = WHITE if not widget else GOLD if getattr(widget, "enabled", True) else _DIM
        return label_image(((text, color),), round(size), max_width)

    def _draw_lines(self, surface: pygame.Surface, lines: list[list[Span]], top: float, inputs: Input) -> None:
        """`top` is a share of the height. The lines start higher if they would not fit, and then the wheel scrolls."""
        gap, max_width = round(2 * ui_scale(surface)), round(0.94 * surface.width)
        rows: list[list[tuple[pygame.Surface, Widget | None]]] = []
        for line in filter(None, lines):
            rows.append([])
            for span in line:
                image = self._image(span, SMALL * ui_scale(surface), max_width, inputs)
                if rows[-1] and sum(each.width + gap for each, _widget in rows[-1]) + image.width > max_width:
                    rows.append([])
                rows[-1].append((image, span.widget))
        heights = [max(image.height for image, _widget in row) + gap for row in rows]
        y = min(top * surface.height, timeline.TOP * surface.height - sum(heights))
        if y < 0:
            y = max(-self._scroll * heights[0], y)
        for row, height in zip(rows, heights):
            x = (surface.width - sum(image.width + gap for image, _widget in row)) / 2
            for image, widget in row:
                area = surface.blit(image, (x, y))
                x += image.width + gap
                if widget:
                    self._placed.append((area, widget))
            y += height
