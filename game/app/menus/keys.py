"""The key bindings."""

from functools import partial

from msgspec import Struct
from msgspec.structs import replace

from game.app.controller import Controller
from game.app.screen import Menu
from game.app.widgets import Button, Widgets
from game.store.key_bindings import Rebinding, rebind, unbind
from game.store.settings import KEYS, KeyAction
from game.translation import _
from game.ui.controls import ACTION_TITLES


class Binding(Struct, frozen=True):
    title: str
    boxes: list[Button]  # The one that awaits a key is pressed.


class KeysMenu(Menu, frozen=True):
    title: str
    bindings: list[Binding]
    status: str
    buttons: list[Button]


class KeysController(Controller):
    _awaited: tuple[KeyAction, int] | None = None  # an action, and which of its two keys
    _status = ""

    @property
    def awaits_key(self) -> bool:
        return self._awaited is not None

    def menu(self, widgets: Widgets) -> KeysMenu:
        def box(action: KeyAction, slot: int) -> Button:
            keys, is_awaited = self.app.store.settings.value.keys[action], self._awaited == (action, slot)
            label = self._name(keys[slot]) if slot < len(keys) else "\N{EN DASH}"
            on_press = partial(self._await_key, action, slot)
            return widgets.button(
                f"key-{action}-{slot}", _("Press…") if is_awaited else label, on_press, pressed=is_awaited
            )

        bindings = [Binding(_(ACTION_TITLES[action]), [box(action, 0), box(action, 1)]) for action in KEYS]
        status = self._status or _("Choose a box, then press a key, or a mouse button on the box. Delete clears it.")
        return KeysMenu(_("Keys"), bindings, status, [self.done_button(widgets)])

    def on_key(self, code: str) -> None:
        if not self._awaited or code == "Escape":
            return self.cancel()
        settings, (action, slot) = self.app.store.settings, self._awaited
        before = settings.value.keys
        result = unbind(before, action, slot) if code in ("Delete", "Backspace") else rebind(before, action, slot, code)
        changed = {each: keys for each, keys in result.keys.items() if keys != before[each]}
        settings.change(lambda stored: replace(stored, keys=stored.keys | changed))
        self._status = self._describe(result, code)
        self._awaited = self._awaited if result.outcome == "reserved" else None
        return None

    def cancel(self) -> None:
        if self._awaited:
            self._awaited, self._status = None, ""
        else:
            self.close()

    def _await_key(self, action: KeyAction, slot: int) -> None:
        self._awaited, self._status = (action, slot), ""

    def _name(self, code: str) -> str:
        return self.app.inputs.key_name(code, with_side=True)

    def _describe(self, result: Rebinding, code: str) -> str:
        if result.outcome == "reserved":
            return _("The browser needs that key. Try another.")
        if not (other := result.other):
            return ""
        sentences = {
            "taken": _("{key} was taken from {action}."),
            "swapped": _("{action} is now {key}."),
            "only key": _("{key} is the only key for {action}. Give that another first."),
        }
        key = code if result.outcome == "taken" else result.keys[other][0]
        return sentences[result.outcome].format(key=self._name(key), action=_(ACTION_TITLES[other]))
