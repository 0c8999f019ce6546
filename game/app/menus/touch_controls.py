"""The touch controls: at most three buttons, for what the player can do just now."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from msgspec import Struct

from game.app.screen import Menu
from game.store.settings import KeyAction
from game.translation import _
from game.ui.controls import ACTION_TITLES

if TYPE_CHECKING:
    from game.app.app import App

_FLICKS: dict[str, KeyAction] = {"left": "curve_left", "right": "curve_right", "up": "lob", "down": "pass"}


class TouchButton(Struct, frozen=True):
    action: str
    label: str  # for a screen reader
    flicks: dict[str, str]  # the action that a flick off it in each direction gives


class PlayingMenu(Menu, frozen=True):
    """A platform shows it if the player is using touch."""

    buttons: Sequence[TouchButton]
    tap: str  # the action of a tap on the picture
    size: float
    is_left_handed: bool
    look: str
    pause: str
    skip: str  # in the lesson


def touch_controls(app: App, has_calls: bool) -> PlayingMenu:
    player, settings = app.game.activity.player, app.store.settings.value
    actions: list[KeyAction] = ["catch", "dodge"] if player and player.is_in else []
    if player and player.armed:
        actions.append("throw")
    elif has_calls:
        actions.append("call")
    elif player:
        actions.append("jump")
    buttons = [TouchButton(each, _(ACTION_TITLES[each]), dict(_FLICKS) if each == "throw" else {}) for each in actions]
    skip = _("Skip") if app.game.lesson else ""
    return PlayingMenu(buttons, "jump", settings.button_size, settings.left_handed, _("Drag to look"), _("Pause"), skip)
