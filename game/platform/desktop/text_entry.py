"""Typing into a text field in the window. It begins with all of the text selected, as Ctrl+A leaves it."""

from game.app.actions import Action, Change, Press
from game.app.widgets import TextField


class TextEntry:
    def __init__(self, field: TextField) -> None:
        self.field, self.is_done = field, False
        self._text, self._is_selected = field.value, True

    @property
    def shown(self) -> str:
        return f"{self.field.label}: [{self._text}]" if self._is_selected else f"{self.field.label}: {self._text}|"

    def read(self, pressed: tuple[str, ...], typed: str) -> list[Action]:
        field, before = self.field, self._text
        erased = sum(code in ("Backspace", "Delete") for code in pressed)
        if typed or erased:
            kept = "" if self._is_selected else before[: max(len(before) - erased, 0)]
            self._text, self._is_selected = (kept + typed)[: field.max_length], False
        if "Ctrl+a" in pressed:
            self._is_selected = True
        self.is_done = not {"Enter", "Escape", "Mouse0"}.isdisjoint(pressed)
        actions: list[Action] = []
        if self._text != before if field.live else self.is_done:
            actions.append(Change(field.id, self._text))
        if field.submit and "Enter" in pressed:
            actions.append(Press(field.submit.id))
        return actions
