"""The list of the player's controls, for the More menu and the pause menu."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from game.store.settings import KeyAction
from game.translation import N_, _
from game.ui.controls import PAD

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
    (("look_up", "look_left", "look_down", "look_right"), N_("Look, with no mouse")),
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
            "One thumb walks. The other drags to look, and taps to jump. Hold the orange button to wind up, "
            "and let go. Flick off it sideways to curve, up to lob, or down to pass. "
            "Tap the blue one as a ball arrives."
        )
        return ControlsHelp((), text)
    if app.inputs.device == "pad":
        rows = [
            KeyHelp([PAD[each][1] for each in actions], _(meaning)) for actions, meaning in _ROWS if actions[0] in PAD
        ]
        sticks = [KeyHelp([_("Left stick")], _("Walk")), KeyHelp([_("Right stick")], _("Look"))]
        calls = [KeyHelp([PAD["call"][1]], _("Call; hold and point"))] if has_calls else []
        return ControlsHelp([*sticks, *rows, KeyHelp(["☰"], _("Pause")), *calls], "")
    settings, name = app.store.settings.value, app.inputs.key_name

    def row(actions: Sequence[KeyAction], meaning: str) -> KeyHelp:
        """A mouse's button is shown with the key that does the same. A trackpad has only the first button."""
        keys = [key for each in actions for key in settings.keys[each][: 2 if each in ("throw", "catch") else 1]]
        if settings.trackpad and "catch" in actions:
            keys = ["Mouse0" if key == "Mouse2" else key for key in keys]
        return KeyHelp(list(map(name, keys)), meaning)

    rows = [*(row(actions, _(meaning)) for actions, meaning in _ROWS), KeyHelp([name("Escape")], _("Pause"))]
    if has_calls:
        rows.append(row(["call"], _("Call; hold and point")))
    return ControlsHelp(rows, "")


def debug_keys_help(app: App) -> Sequence[KeyHelp]:
    if app.inputs.device in ("touch", "pad"):
        return ()
    meanings = {"KeyG": _("physics"), "KeyP": _("freeze"), "KeyN": _("step"), "KeyT": _("slow")}
    return [
        *(KeyHelp([app.inputs.key_name(key)], text) for key, text in meanings.items()),
        KeyHelp(["⌫"], _("restart")),
    ]
