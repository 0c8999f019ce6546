"""The controls that menus are made of. Each is plain data for a platform to draw, with an id by which it is worked."""

from collections.abc import Callable, Sequence
from typing import Any

from msgspec import Struct

Handler = Callable[..., object]  # It may return a coroutine, which the application then runs.


class Button(Struct, frozen=True):
    id: str
    label: str
    primary: bool = False  # the one that Enter presses, and that a new menu puts the focus on
    enabled: bool = True
    pressed: bool | None = None  # for a button that stays down
    tip: str = ""  # what it does, if the label is only a sign or leaves something out
    repeats: bool = False  # whether both halves of a double press count, as for a step
    picture: str = ""  # a URL
    caption: str = ""  # a second line


class TextField(Struct, frozen=True):
    id: str
    label: str
    value: str
    max_length: int = 100_000
    placeholder: str = ""
    live: bool = True  # whether each letter is a change. If not, the text is sent when the field is left.
    submit: Button | None = None  # Enter presses it.


class Checkbox(Struct, frozen=True):
    id: str
    label: str
    checked: bool
    enabled: bool = True


class Slider(Struct, frozen=True):
    id: str
    label: str
    value: float
    low: float
    high: float
    step: float
    shown: str  # the value, in words


class Option(Struct, frozen=True):
    value: str
    label: str
    enabled: bool = True
    picture: str = ""  # a URL
    caption: str = ""


class Choice(Struct, frozen=True):
    id: str
    label: str
    options: Sequence[Option]
    chosen: str | None
    enabled: bool = True


class Widgets:
    """Makes the widgets of one screen, and remembers what each does. One that is not on the screen does nothing."""

    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {}
        self.repeating: set[str] = set()

    def button(self, id: str, label: str, on_press: Callable[[], object], **options: Any) -> Button:  # noqa: ANN401
        button = Button(id, label, **options)
        self._connect(id, on_press, button.enabled, button.repeats)
        return button

    def text_field(
        self,
        id: str,
        label: str,
        value: str,
        on_change: Callable[[str], object],
        **options: Any,  # noqa: ANN401
    ) -> TextField:
        field = TextField(id, label, value, **options)
        self._connect(id, lambda text: on_change(text[: field.max_length]), repeats=True)
        return field

    def checkbox(
        self, id: str, label: str, checked: bool, on_change: Callable[[bool], object], enabled: bool = True
    ) -> Checkbox:
        self._connect(id, on_change, enabled)
        return Checkbox(id, label, checked, enabled)

    def slider(self, slider: Slider, on_change: Callable[[float], object]) -> Slider:
        self._connect(slider.id, lambda value: on_change(min(max(value, slider.low), slider.high)), repeats=True)
        return slider

    def choice(self, choice: Choice, on_change: Callable[[str], object]) -> Choice:
        allowed = {option.value for option in choice.options if option.enabled}
        self._connect(choice.id, lambda value: on_change(value) if value in allowed else None, choice.enabled)
        return choice

    def _connect(self, id: str, handler: Handler, enabled: bool = True, repeats: bool = False) -> None:
        if enabled:
            self.handlers[id] = handler
        if repeats:
            self.repeating.add(id)
