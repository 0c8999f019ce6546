"""Importing a model, and the preview in which the player adjusts their models and chooses who wears each."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from game.app.controller import Controller
from game.app.screen import Menu
from game.app.widgets import Button, Checkbox, Choice, Option, Widgets
from game.errors import UserError
from game.store.settings import ROLES, Role
from game.store.storage import PlayerFile
from game.translation import N_, _

if TYPE_CHECKING:
    from game.app.app import App

_WEARERS: dict[Role, str] = {"dummy": N_("The dummy"), "player": N_("You"), "bots": N_("The bots")}


class ImportingMenu(Menu, frozen=True):
    progress: float  # from 0 to 1
    status: str
    cancel: Button


class ModelsMenu(Menu, frozen=True):
    models: Choice | None
    name: str
    about: list[str]
    worn_by: str
    roles: list[Checkbox]
    buttons: list[Button]


def model_buttons(app: App, widgets: Widgets) -> list[Button]:
    tip = _("A .glb, .gltf, .fbx, .obj, .stl or .zip. You can also drop it here.")
    buttons = [widgets.button("model-pick", _("Use your own model…"), app.platform.pick_files, tip=tip)]
    if app.store.models.newest_first():
        buttons.append(widgets.button("model-adjust", _("Your models"), partial(preview, app)))
    if app.store.models.deleted:
        buttons.append(widgets.button("model-restore", _("Bring back removed models"), partial(_restore_removed, app)))
    return buttons


async def import_files(app: App, files: Sequence[PlayerFile]) -> None:
    if any(isinstance(each, _Importing) for each in app.stack):
        return
    app.push(importing := _Importing(app))
    try:
        packed = await app.platform.import_model(files, importing.on_progress)
    finally:
        is_wanted = importing in app.stack
        app.close(importing)
    if is_wanted:
        await add(app, packed)


async def add(app: App, packed: bytes) -> None:
    await preview(app, app.game.model_library.add(packed))


async def preview(app: App, key: str = "") -> None:
    """Show a model, by default the dummy's. If it cannot be loaded, say so, and show the latest that can."""
    library, stored = app.game.model_library, app.store.models
    await app.wait_here(stored.refresh())
    wanted = [key or app.store.settings.value.models.dummy, *(item.key for item in stored.newest_first())]
    opened = next((each for each in app.stack if isinstance(each, _Preview)), None)
    for each in filter(stored.__contains__, dict.fromkeys(wanted)):
        title = library.title(each)
        try:
            loaded = await app.wait_here(library.read(each))
        except UserError as error:
            app.notices.show_error(UserError(_("{name} cannot be shown: {cause}").format(name=title, cause=error)))
            continue
        library.show(each, loaded)
        if not opened:
            app.push(_Preview(app))
        return
    if opened:
        app.close(opened)


async def _restore_removed(app: App) -> None:
    for key in (removed := list(app.store.models.deleted)):
        app.store.models.undelete(key)
    await app.game.model_library.load_worn()
    await preview(app, removed[-1] if removed else "")


class _Importing(Controller):
    has_the_picture = True
    _progress, _status = 0.0, ""

    def on_progress(self, fraction: float, status: str) -> None:
        self._progress, self._status = fraction, status

    def menu(self, widgets: Widgets) -> ImportingMenu:
        status = (self._status or _("Starting the importer")) + "…"
        return ImportingMenu(self._progress, status, widgets.button("import-cancel", _("Cancel"), self.close))

    def on_close(self) -> None:
        self.app.platform.cancel_import()


class _Preview(Controller):
    has_the_picture = True

    def menu(self, widgets: Widgets) -> ModelsMenu:
        app, library = self.app, self.app.game.model_library
        options = [Option(item.key, library.title(item.key)) for item in reversed(app.store.models.newest_first())]
        choice = widgets.choice(Choice("model", _("Your models"), options, library.shown), partial(preview, app))
        roles = [
            widgets.checkbox(
                f"worn-by-{role}", _(_WEARERS[role]), role in library.roles(), partial(library.set_role, role)
            )
            for role in ROLES
        ]
        build_tip = _("Its own skeleton, limbs found from its shape, or one piece")
        buttons = [
            widgets.button("model-turn", _("Turn"), library.turn, repeats=True),
            widgets.button("model-tip", _("Change up axis"), library.tip, repeats=True),
            widgets.button("model-build", _("Change build"), library.next_build, tip=build_tip, repeats=True),
            widgets.button("model-remove", _("Remove"), self._remove),
            widgets.button("model-done", _("Done"), self.close, primary=True),
        ]
        name, *about = library.about()
        return ModelsMenu(choice if len(options) > 1 else None, name, about, _("Worn by"), roles, buttons)

    def on_close(self) -> None:
        self.app.game.model_library.close_preview()

    async def _remove(self) -> None:
        """The latest of the others becomes the dummy, if this one was."""
        app, library = self.app, self.app.game.model_library
        key, name, was_dummy = library.shown, library.shown_model.name, "dummy" in library.roles()
        await app.store.models.delete(key)  # Its roles go on naming it, and so are vacant until this is undone.

        async def undo() -> None:
            app.store.models.undelete(key)
            if was_dummy:
                library.set_role("dummy", True, key)
            await preview(app, key)

        if was_dummy and (others := app.store.models.newest_first()):
            library.set_role("dummy", True, others[0].key)
        app.notices.show_undoable(_("{name} has been removed.").format(name=name), undo)
        await preview(app)
