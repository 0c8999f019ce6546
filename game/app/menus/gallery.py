"""My arenas: a card for each that the player has built or been sent."""

from __future__ import annotations

from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from game.app.controller import Controller
from game.app.links import LEVEL_MARK
from game.app.menus import editing
from game.app.menus.link_field import LinkField
from game.app.screen import Menu
from game.app.widgets import Button, TextField, Widgets
from game.content.level import MAX_NAME
from game.editor.thumbnail import thumbnail
from game.errors import UserError
from game.store.storage import Item
from game.translation import _
from game.ui.controls import Input

if TYPE_CHECKING:
    from game.app.app import App

_PICTURE_SIZE = 480, 270


class Card(Struct, frozen=True):
    key: str
    title: str
    rename: TextField | None  # in place of the title
    picture: str  # a URL, or empty until it is drawn
    time: int  # milliseconds since 1970
    label: str
    is_deleted: bool
    buttons: list[Button]


class GalleryMenu(Menu, frozen=True):
    title: str
    cards: list[Card]
    about: list[str]
    link: TextField
    buttons: list[Button]


class Gallery(Controller):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._arenas, self._pictures = app.store.arenas, app.pictures.thumbnails
        self._link = LinkField(app, "pasted-level", LEVEL_MARK)
        self._renaming = ""  # the key of the arena whose name is being typed
        self._is_drawing = False

    async def on_show(self) -> None:
        await self._arenas.refresh()

    on_storage_changed = on_show

    def menu(self, widgets: Widgets) -> GalleryMenu:
        app, titles = self.app, self._arenas.titles()
        cards = [self._card(widgets, item, titles.get(item.key, item.name)) for item in self._arenas.with_deleted()]
        about = [] if cards else [_("None yet. Those that you build, and those that friends send you, are kept here.")]
        if error := self._arenas.read_error:
            about = [str(error)]
        buttons = [self.back_button(widgets), widgets.button("level-new", _("New"), partial(editing.edit, app))]
        tip = _("An arena or a backup. You can also drop it on the game.")
        buttons += [
            app.safekeeping.backup_button(widgets),
            widgets.button("pick-files", _("Open a file…"), app.platform.pick_files, primary=True, tip=tip),
        ]
        link = self._link.widget(widgets, _("A level's link"), _("Open"))
        return GalleryMenu(_("My arenas"), cards, [*about, app.safekeeping.risk], link, buttons)

    def on_frame(self, inputs: Input) -> None:
        """At most one picture is drawn in a frame."""
        if self is self.app.stack[-1] and not self._is_drawing:
            lacking = (item for item in self._arenas.newest_first() if (item.key, item.time) not in self._pictures)
            if item := next(lacking, None):
                self.app.attempt(partial(self._draw_picture, item))

    def cancel(self) -> None:
        if self._renaming:
            self._renaming = ""
        else:
            self.close()

    def _card(self, widgets: Widgets, item: Item, title: str) -> Card:
        arenas, key = self._arenas, item.key
        picture = self._pictures.get((key, item.time), "")
        if key not in arenas:
            undo = widgets.button(f"undo-{key}", _("Undo"), partial(arenas.undelete, key))
            return Card(key, title, None, picture, item.time, _("Deleted"), True, [undo])
        tip = _("Against bots, as you last set up a match")
        buttons = [
            widgets.button(f"play-{key}", _("Play"), partial(self._play, key), tip=tip),
            widgets.button(f"edit-{key}", _("Edit"), partial(editing.edit_stored, self.app, key)),
            widgets.button(f"copy-{key}", _("Copy"), partial(arenas.copy, key)),
            widgets.button(f"rename-{key}", _("Rename"), partial(self._begin_renaming, key)),
            widgets.button(f"delete-{key}", _("Delete"), partial(arenas.delete, key)),
        ]
        rename = None
        if key == self._renaming:
            on_change, label = partial(self._rename, item), _("The arena's name")
            rename = widgets.text_field("arena-name", label, item.name, on_change, max_length=MAX_NAME, live=False)
        return Card(key, title, rename, picture, item.time, _("From a friend") if item.marked else "", False, buttons)

    def _begin_renaming(self, key: str) -> None:
        self._renaming = key

    async def _rename(self, item: Item, name: str) -> None:
        self._renaming = ""
        if name != item.name:
            await self._arenas.rename(item.key, name)

    async def _play(self, key: str) -> None:
        editing.play_level(self.app, await self.app.wait_here(self._arenas.level(key)))

    async def _draw_picture(self, item: Item) -> None:
        store, platform, url = self.app.store, self.app.platform, ""
        self._is_drawing = True
        with suppress(UserError):  # A damaged level has no picture.
            if not (encoded := await store.cached_picture(item)):
                encoded = platform.encode_picture(thumbnail(await self._arenas.level(item.key), *_PICTURE_SIZE))
                await store.cache_picture(item, encoded)
            url = platform.picture_url(encoded)
        self._pictures[item.key, item.time], self._is_drawing = url, False
