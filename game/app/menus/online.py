"""Play online: quick play, the list of open rooms, a new room, or a code."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.app import routes
from game.app.controller import Controller
from game.app.menus.link_field import LinkField
from game.app.screen import Menu
from game.app.widgets import Button, TextField, Widgets
from game.errors import UserError
from game.match_setup import title_of
from game.net.player_name import MAX_NAME
from game.translation import _, ngettext
from game.ui.controls import Input

if TYPE_CHECKING:
    from game.app.app import App

_REFRESH_SECONDS = 3.0


class _Listing(Struct):
    code: str
    mode: str
    arena: str
    size: int
    people: int
    free: int


class RoomRow(Struct, frozen=True):
    about: str
    buttons: list[Button]


class OnlineMenu(Menu, frozen=True):
    title: str
    name: TextField
    ways: list[Button]
    code: TextField
    rooms: list[RoomRow]
    status: str  # in place of the rooms
    buttons: list[Button]


class Online(Controller):
    def __init__(self, app: App) -> None:
        super().__init__(app)
        self._code, self._has_server = LinkField(app, "room-code"), bool(app.environment.server_url)
        self._rooms: list[_Listing] = []
        self._status, self._refresh_at = "", 0.0

    def menu(self, widgets: Widgets) -> OnlineMenu:
        app, ways = self.app, []
        name = app.store.settings.value.name
        if self._has_server:
            ways = [
                widgets.button("quick-play", _("Quick play"), partial(routes.join, app, "quick"), primary=True),
                widgets.button("new-room", _("Make a private room"), partial(routes.join, app, "new")),
            ]
        return OnlineMenu(
            _("Play online") if self._has_server else _("Join a room"),
            widgets.text_field(
                "own-name", _("Your name"), name, self._rename, max_length=MAX_NAME, placeholder=_("Player")
            ),
            ways,
            self._code.widget(widgets, _("Code or link"), _("Join")),
            [self._row(widgets, room) for room in self._rooms],
            self._status,
            [self.back_button(widgets)],
        )

    def on_frame(self, inputs: Input) -> None:
        if self._has_server and self is self.app.stack[-1] and self.app.seconds >= self._refresh_at:
            self._refresh_at = self.app.seconds + _REFRESH_SECONDS
            self.app.attempt(self._list_rooms)

    async def _list_rooms(self) -> None:
        try:
            self._rooms = msgspec.json.decode(await self.app.platform.list_rooms(), type=list[_Listing])
            self._status = (
                "" if self._rooms else _("No rooms are open. Quick play opens one, with bots until others come.")
            )
        except (UserError, msgspec.DecodeError):
            self._rooms, self._status = [], _("The server cannot be reached.")

    def _row(self, widgets: Widgets, room: _Listing) -> RoomRow:
        about = ngettext(
            "{mode}, {arena}, {size} a side: {people} person",
            "{mode}, {arena}, {size} a side: {people} people",
            room.people,
        ).format(
            mode=title_of("mode", room.mode), arena=title_of("arena", room.arena), size=room.size, people=room.people
        )
        buttons = [
            widgets.button(f"watch-{room.code}", _("Watch"), partial(routes.join, self.app, room.code, watch=True))
        ]
        if room.free:
            buttons.insert(0, widgets.button(f"join-{room.code}", _("Join"), partial(routes.join, self.app, room.code)))
        return RoomRow(about, buttons)

    def _rename(self, name: str) -> None:
        self.app.store.settings.change(lambda settings: replace(settings, name=name))
