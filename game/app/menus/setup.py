"""Set up a match against bots."""

from functools import partial

from msgspec.structs import replace

from game.app.controller import Controller
from game.app.menus.play import start
from game.app.menus.setup_form import SetupForm, own_arena_choice, setup_form
from game.app.screen import Menu
from game.app.widgets import Button, Checkbox, Widgets
from game.translation import _


class SetupMenu(Menu, frozen=True):
    title: str
    form: SetupForm
    wear: Checkbox | None
    buttons: list[Button]


class SetupController(Controller):
    _own_arena = ""  # its key

    async def on_show(self) -> None:
        await self.app.store.arenas.refresh()

    on_storage_changed = on_show

    def menu(self, widgets: Widgets) -> SetupMenu:
        store, wear = self.app.store, None
        setup = store.settings.value.match
        own_arena = own_arena_choice(widgets, store.arenas, self._own_arena, self._choose_own_arena)
        form = setup_form(widgets, self.app.pictures, setup, self._change, own_arena, self._own_arena in store.arenas)
        if store.models.newest_first():
            wear = widgets.checkbox("wear", _("Bots wear your model"), setup.wear, partial(self._change, "wear"))
        buttons = [self.back_button(widgets), widgets.button("setup-start", _("Start"), self._start, primary=True)]
        return SetupMenu(_("Set up a match"), form, wear, buttons)

    def _choose_own_arena(self, key: str) -> None:
        self._own_arena = key

    def _change(self, name: str, value: object) -> None:
        if name == "arena":
            self._own_arena = ""
        self.app.store.settings.change(lambda old: replace(old, match=replace(old.match, **{name: value})))

    async def _start(self) -> None:
        app, arenas = self.app, self.app.store.arenas
        level = await app.wait_here(arenas.level(self._own_arena)) if self._own_arena in arenas else None
        start(app, partial(app.game.play, app.store.settings.value.match, level))
