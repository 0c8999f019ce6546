"""The list of the player's controls, for the More menu and the pause menu."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from game.store.settings import KeyAction
from game.translation import N_, _

if TYPE_CHECKING:
    from game.app.app import App

_ROWS: tuple[tuple[tuple[KeyAction, ...], str], ...] = (
    (("forward", "left", "back", "right"), N_("Walk")),
    (("throw",), N_("Throw; hold to charge")),
    (("jump",), N_("Jump")),
    (("catch",), N_("Catch, block, fake")),
    (("dodge",), N_("Dodge")),
    (("curve_left", "curve_right", "lob"), N_("Curve, lob")),
    (("pass",), N_("Pass")),
)


class KeyHelp(Struct, frozen=True):
    keys: Sequence[str]
    meaning: str


class ControlsHelp(Struct, frozen=True):
    keys: Sequence[KeyHelp]
    touch: str  # in place of the keys


def controls_help(app: App, has_calls: bool = False) -> ControlsHelp:
    if app.inputs.device == "touch":
        text = _(
            "Your left thumb walks, and dragging anywhere else looks. Walk over a ball to pick it up. "
            "Hold Throw, Curve or Lob to wind up, and let go. Press Catch as a ball arrives."
        )
        return ControlsHelp((), text)
    bound, name = app.store.settings.value.keys, app.inputs.key_name

    def row(actions: Sequence[KeyAction], meaning: str) -> KeyHelp:
        """Catch has both of its keys shown, since a trackpad cannot use the first."""
        return KeyHelp([name(key) for each in actions for key in bound[each][: 2 if each == "catch" else 1]], meaning)

    rows = [*(row(actions, _(meaning)) for actions, meaning in _ROWS), KeyHelp([name("Escape")], _("Pause"))]
    if has_calls:
        rows.append(row(["call"], _("Call; hold and point")))
    return ControlsHelp(rows, "")


def debug_keys_help(app: App) -> Sequence[KeyHelp]:
    if app.inputs.device == "touch":
        return ()
    meanings = {"KeyG": _("physics"), "KeyP": _("freeze"), "KeyN": _("step"), "KeyT": _("slow")}
    return [
        *(KeyHelp([app.inputs.key_name(key)], text) for key, text in meanings.items()),
        KeyHelp(["⌫"], _("restart")),
    ]
