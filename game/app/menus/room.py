"""Being in a room, from looking for it, through its lobby and its matches, to leaving it."""

from __future__ import annotations

from functools import partial
from hashlib import sha256
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.app.activities.room import RoomActivity
from game.app.menus.lobby import LobbyView
from game.app.menus.play import PlayController
from game.app.menus.rematch_vote import rematch_vote
from game.app.menus.results import ResultsMenu, results_menu
from game.app.screen import InputMode, Menu
from game.app.widgets import Button, Widgets
from game.errors import UserError
from game.match_setup import Setup
from game.net.messages import NEW, QUICK, Configure, Hello, PlayAgain, RoomState
from game.net.room_code import PEER_CODE_LENGTH, SERVER_CODE_LENGTH, new_code, read_code
from game.translation import _
from game.ui.activity_messages import ActivityMessage, Left, Results, Started
from game.ui.controls import Input

if TYPE_CHECKING:
    from game.app.app import App


class ConnectingMenu(Menu, frozen=True):
    title: str
    problem: str
    about: str
    buttons: list[Button]


async def join(app: App, typed: str, watch: bool = False, name: str = "", setup: Setup | None = None) -> InRoom:
    """`typed` is a code, an invite link, "new" or "quick". `name` is in place of the one in the settings.

    A new room begins with `setup`, if there is one.
    """
    has_server = bool(app.environment.server_url)
    code = read_code(typed, SERVER_CODE_LENGTH if has_server else PEER_CODE_LENGTH)
    is_new, secret = code.lower() == NEW, await app.wait_here(app.store.device_secret())
    if not has_server:
        _check_peers_can_meet(app, code)
        code = new_code(PEER_CODE_LENGTH) if is_new else code
        secret = sha256(f"{secret} {code}".encode()).hexdigest()  # so that its host cannot use it in another room
    app.game.show_menu_background()
    app.notices.clear()
    app.begin(room := InRoom(app, code, is_new, Hello(name, watch=watch, device=secret), setup))
    return room


def _check_peers_can_meet(app: App, code: str) -> None:
    environment = app.environment
    if not environment.allows_peers:
        raise UserError(_("This copy of the game was built without online play."))
    if not environment.has_webrtc:
        raise UserError(_("This browser has WebRTC turned off, and a room needs it. Try another."))
    if not environment.is_secure:
        raise UserError(_("Without a server, rooms work only on an https page or on localhost."))
    if code.lower() == QUICK:
        raise UserError(_("Quick play needs a server, and this site has none. Try Friends."))


class InRoom(PlayController):
    has_calls = True

    def __init__(self, app: App, code: str, is_new: bool, hello: Hello, setup: Setup | None) -> None:
        super().__init__(app)
        self._code, self._is_new, self._hello, self._first_setup = code, is_new, hello, setup
        self._lobby = LobbyView(app, self.close, self._enter_match)
        self._activity: RoomActivity | None = None  # from when the link opens until the room is lost
        self.room: RoomState | None = None  # as the menus show it
        self._is_in_lobby = False  # even though a match is on
        self._has_ended = False
        self._link = app.platform.link_to_room(code, is_new, self)
        self.is_online, self.keeps_awake = True, not app.environment.server_url
        self.address = "" if is_new or code.lower() == QUICK else f"room={code}"

    @property
    def is_underway(self) -> bool:
        return bool(self.room and self.room.playing) and not self.results

    @property
    def mode(self) -> InputMode:
        return "paused" if self.is_underway and self._is_in_lobby else super().mode

    def is_in_match(self) -> bool:
        return bool(self.room and self.room.playing)

    def say(self, text: str) -> None:
        if self._activity:
            self._activity.status.say(text)

    def notify(self, text: str) -> None:
        self.app.notices.show(text)

    async def on_show(self) -> None:
        await self.app.store.arenas.refresh()

    on_storage_changed = on_show

    def menu(self, widgets: Widgets) -> Menu | None:
        if not self.results:
            if not self.room:
                return self._connecting_menu(widgets)
            if self._is_in_lobby or not self.room.playing:
                return self._lobby.menu(widgets, self.room, self._link.problem)
        return super().menu(widgets)

    def pause_buttons(self, widgets: Widgets) -> list[Button]:
        return [widgets.button("go-lobby", _("Room"), self._show_lobby)]

    def results_menu(self, widgets: Widgets, results: Results, enabled: bool) -> ResultsMenu:
        buttons, send = [self.leave_button(widgets, "results-leave", enabled)], self.app.game.send_request
        if not self.room:
            return results_menu(results, self.app.pictures, buttons)
        label = _("Waiting…") if self.room.own.ready else _("Play again")
        buttons += [
            widgets.button("results-room", _("Back to the room"), self._show_lobby, enabled=enabled),
            widgets.button("play-again", label, partial(send, PlayAgain()), primary=True, enabled=enabled),
        ]
        pictures = self.app.pictures
        return results_menu(results, pictures, buttons, rematch_vote(widgets, pictures, self.room, send, enabled))

    def resume(self) -> None:
        if not self._is_in_lobby:
            super().resume()

    def back(self) -> None:
        if self.results and self.room:
            self._show_lobby()
        elif self._is_in_lobby and self.is_underway:
            self._is_in_lobby = False
        else:
            super().back()

    def on_frame(self, inputs: Input) -> None:
        if self._has_ended:
            return
        if self._link.failure:
            self._end(self._link.failure)
        elif self._activity:
            self._follow(self._activity)
        elif self._link.is_open:
            self._enter()

    def on_message(self, message: ActivityMessage) -> None:
        if isinstance(message, Started):
            self._is_in_lobby = False
            if self._activity:
                self._follow(self._activity)
            self.invite()
        elif isinstance(message, Left) and self._link.is_open:
            self._end(message.text)
        elif isinstance(message, Left):  # The room has no host. The player waits, and goes in again if one comes.
            self._forget_room()
            self.results = None
            self.app.game.show_menu_background()
        else:
            super().on_message(message)

    def on_close(self) -> None:
        """The last message must go before the link does."""
        if self._activity:
            self._activity.end()
        self._link.close()

    def _connecting_menu(self, widgets: Widgets) -> ConnectingMenu:
        title = _("Opening a room…") if self._is_new else _("Looking for the room…")
        about = _("This page keeps trying until you go back.") if self._link.problem else ""
        return ConnectingMenu(
            title, self._link.problem, about, [widgets.button("connecting-cancel", _("Back"), self.close)]
        )

    def _enter(self) -> None:
        """The token returns this tab to its seat after a reload."""
        app = self.app
        token, name = app.platform.tab_value(f"seat.{self._code}"), self._hello.name or app.store.settings.value.name
        hello = replace(self._hello, name=name, token=token, idle=bool(token))
        self._activity = app.game.join(self._link.connect, self._code, hello)

    def _follow(self, activity: RoomActivity) -> None:
        room, before = activity.client.view, self.room
        self.remark = f"{activity.status.seat_status} {activity.status.remark}".strip()
        if not room or activity.is_in_finale:
            return
        if not before or room.token != before.token:
            self._code, self._is_new, self.address = room.code, False, f"room={room.code}"
            self.app.platform.set_tab_value(f"seat.{room.code}", room.token)
        if self._first_setup and room.host == room.you:
            self.app.game.send_request(Configure(self._first_setup))
            self._first_setup = None
        if before and before.playing and not room.playing:
            self.app.close_over(self)
        self.room = room

    def _show_lobby(self) -> None:
        self.results, self._is_in_lobby = None, True

    def _enter_match(self) -> None:
        self._is_in_lobby = False
        self.resume()

    def _forget_room(self) -> None:
        self._activity, self.room, self.remark = None, None, ""

    def _end(self, reason: str) -> None:
        """The player is out of the room for good. Results that are on the screen stay there."""
        self._has_ended, self.is_online, self.keeps_awake, self.address = True, False, False, ""
        self._forget_room()
        self._link.close()
        if not self.results:
            self.close()
        self.app.notices.show_error(UserError(reason))
