"""The settings. Each field of Settings that has a title is shown, as a slider or a checkbox."""

from functools import cache, partial
from typing import Any, get_type_hints

from msgspec import Meta
from msgspec.structs import replace

from game.app.controller import Controller
from game.app.menus.keys import KeysController
from game.app.screen import Menu
from game.app.widgets import Button, Checkbox, Choice, Slider, Widgets
from game.store.settings import KEYS
from game.translation import _, localised


class SettingsMenu(Menu, frozen=True):
    title: str
    language: Choice | None
    sliders: list[Slider]
    checkboxes: list[Checkbox]
    risk: str
    buttons: list[Button]


@cache
def _titled_fields(struct: type) -> dict[str, Any]:
    """The Meta of each field that has a title, by the field's name."""
    hints = get_type_hints(struct, include_extras=True).items()
    metas = ((name, meta) for name, hint in hints for meta in getattr(hint, "__metadata__", ()))
    return {name: meta for name, meta in metas if isinstance(meta, Meta) and meta.title}


class SettingsController(Controller):
    def menu(self, widgets: Widgets) -> SettingsMenu:
        app, settings = self.app, self.app.store.settings.value
        sliders, checkboxes = [], []
        for name, meta in _titled_fields(type(settings)).items():
            value, on_change = getattr(settings, name), partial(self._change, name)
            if isinstance(value, bool):
                checkboxes.append(widgets.checkbox(name, _(meta.title), value, on_change))
                continue
            step, at_zero = meta.extra["step"], meta.extra["at_zero"]
            shown = _(at_zero) if at_zero and not value else localised(meta.extra["shown"], value)
            sliders.append(widgets.slider(Slider(name, _(meta.title), value, meta.ge, meta.le, step, shown), on_change))
        buttons = [
            widgets.button("go-keys", _("Keys…"), lambda: app.push(KeysController(app))),
            app.safekeeping.backup_button(widgets),
            widgets.button("settings-reset", _("Defaults"), self._reset),
            self.done_button(widgets),
        ]
        return SettingsMenu(
            _("Settings"), app.languages.choice(widgets), sliders, checkboxes, app.safekeeping.risk, buttons
        )

    def _change(self, name: str, value: object) -> None:
        self.app.store.settings.change(lambda settings: replace(settings, **{name: value}))

    def _reset(self) -> None:
        """Only what this screen and Keys show is reset. The player's name, look and models stay."""
        document, before = self.app.store.settings, self.app.store.settings.value
        defaults = {name: getattr(document.defaults, name) for name in _titled_fields(type(before))}
        document.change(lambda settings: replace(settings, keys=KEYS, **defaults))
        if document.value != before:
            self.app.notices.show_undoable(_("The settings and the keys are the defaults."), document.undoing(before))
