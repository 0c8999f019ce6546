"""The list of replays."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from game.app import routes
from game.app.controller import Controller
from game.app.links import REPLAY_MARK
from game.app.menus.link_field import LinkField
from game.app.screen import Menu
from game.app.widgets import Button, TextField, Widgets
from game.store.storage import Item
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App


class ReplayRow(Struct, frozen=True):
    key: str
    title: str
    time: int  # milliseconds since 1970
    is_deleted: bool
    buttons: list[Button]


class ReplaysMenu(Menu, frozen=True):
    title: str
    rows: list[ReplayRow]
    about: str
    link: TextField
    buttons: list[Button]


class ReplayList(Controller):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._replays, self._link = app.store.replays, LinkField(app, "pasted-clip", REPLAY_MARK)

    async def on_show(self) -> None:
        await self._replays.refresh()

    on_storage_changed = on_show

    def menu(self, widgets: Widgets) -> ReplaysMenu:
        pick = widgets.button(
            "pick-files",
            _("Open a file…"),
            self.app.platform.pick_files,
            primary=True,
            tip=_("You can also drop it on the game."),
        )
        return ReplaysMenu(
            _("Replays"),
            [self._row(widgets, item) for item in self._replays.with_deleted()],
            _("Every match is recorded. The last ten are kept, and those that you star stay."),
            self._link.widget(widgets, _("A clip's link"), _("Watch")),
            [self.back_button(widgets), pick],
        )

    def _row(self, widgets: Widgets, item: Item) -> ReplayRow:
        replays, key = self._replays, item.key
        if key not in replays:
            undo = widgets.button(f"undo-{key}", _("Undo"), partial(replays.undelete, key))
            return ReplayRow(key, item.name, item.time, True, [undo])
        star = partial(replays.star, key, not item.marked)
        buttons = [
            widgets.button(f"star-{key}", "★" if item.marked else "☆", star, pressed=item.marked, tip=_("Keep")),
            widgets.button(f"watch-{key}", _("Watch"), partial(routes.watch_stored, self.app, key)),
            widgets.button(f"save-{key}", _("Save"), partial(self._save, key)),
            widgets.button(f"delete-{key}", _("Delete"), partial(replays.delete, key)),
        ]
        return ReplayRow(key, item.name, item.time, False, buttons)

    async def _save(self, key: str) -> None:
        self.app.save_file("dodgeball.replay", (await self._replays.read(key)).data)
