"""A room's lobby: its people, the invitation, and the host's set-up."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from functools import partial
from textwrap import wrap
from typing import TYPE_CHECKING

from msgspec import Struct
from msgspec.structs import replace

from game.app.links import LinkBox, SharedLink, public_url
from game.app.menus.look import LookChooser
from game.app.menus.setup_form import SetupForm, own_arena_choice, setup_form
from game.app.screen import Menu
from game.app.widgets import Button, Checkbox, TextField, Widgets
from game.match_setup import Setup
from game.net import messages
from game.net.client.connection import format_ping
from game.net.messages import Person, RoomState, Team
from game.net.player_name import MAX_NAME
from game.net.room.level_limits import pack_for_room
from game.sim.modes import MODES
from game.translation import N_, _, ngettext

if TYPE_CHECKING:
    from game.app.app import App

# Each column has an id, a title, and the sides whose people it lists.
_Column = tuple[str, str, tuple[Team, ...]]
_WATCHING: _Column = "watching", N_("Watching"), (None,)
_TEAMS: tuple[_Column, ...] = ("blue", N_("Blue"), (0,)), ("orange", N_("Orange"), (1,)), _WATCHING
_NO_TEAMS: tuple[_Column, ...] = ("playing", N_("Playing"), (0, 1)), _WATCHING
_ANSWER_TIME = 1.0  # seconds for which a change is shown, and built on, before the room has confirmed it
_SHORT_CODE = 8  # A longer one is shown in fours.


class Member(Struct, frozen=True):
    number: int
    name: str
    about: str
    is_own: bool
    is_ready: bool
    buttons: list[Button]


class Side(Struct, frozen=True):
    id: str
    join: Button
    members: list[Member]
    bots: str


class LobbyMenu(Menu, frozen=True):
    title: str
    invite: SharedLink
    qr_label: str
    name: TextField
    problem: str
    sides: list[Side]
    form: SetupForm
    checkboxes: list[Checkbox]
    extras: list[Button]
    level: str
    note: str
    status: str
    buttons: list[Button]


class LobbyView:
    def __init__(self, app: App, leave: Callable[[], None], enter_match: Callable[[], None]) -> None:
        self._app, self._send, self._leave, self._enter_match = app, app.game.send_request, leave, enter_match
        self._invite = LinkBox(app, "invite")
        self._asked: tuple[Setup, float] | None = None  # the host's last set-up, and until when it is shown
        self._own_arena = ""  # the key of the one that was offered to the room

    def menu(self, widgets: Widgets, room: RoomState, problem: str) -> LobbyMenu:
        app, is_host, has_server = self._app, room.host == room.you, bool(self._app.environment.server_url)
        if self._asked and app.seconds < self._asked[1]:
            room = replace(room, setup=self._asked[0])
        url = f"{public_url(app.environment, room.site if has_server else '')}?room={room.code}"
        own_arena = None
        if is_host and not room.public:
            chosen = "" if room.level is None else self._own_arena
            own_arena = own_arena_choice(widgets, app.store.arenas, chosen, self._offer_arena)
        columns = _NO_TEAMS if MODES[room.setup.mode].free_for_all or MODES[room.setup.mode].cooperative else _TEAMS
        extras = [widgets.button("go-look", _("Your player"), lambda: app.push(LookChooser(app)))]
        if is_host and not room.playing and columns is _TEAMS:
            extras.append(
                widgets.button("room-shuffle", _("Shuffle the teams"), partial(self._send, messages.Shuffle()))
            )
        peer_note = _(
            "The host's page runs this room, and has the last word. The players learn each other's IP addresses."
        )
        return LobbyMenu(
            title=_title(room, has_server),
            invite=self._invite.widget(widgets, _("Invite"), url, _("Come and play dodgeball with me.")),
            qr_label=_("The invite link as a QR code. Select it to enlarge it."),
            name=widgets.text_field(
                "room-name", _("Your name"), room.own.name, self._rename, max_length=MAX_NAME, live=False
            ),
            problem=problem,
            sides=[self._side(widgets, room, column) for column in columns],
            form=setup_form(
                widgets,
                self._app.pictures,
                room.setup,
                partial(self._configure, room),
                own_arena,
                room.level is not None,
                is_host,
            ),
            checkboxes=self._model_checkboxes(widgets, room),
            extras=extras,
            level="" if room.level is None else _("The host's own level: {name}").format(name=room.level),
            note="" if has_server else peer_note,
            status=_status(room),
            buttons=[widgets.button("room-leave", _("Leave"), self._leave), self._way_on(widgets, room)],
        )

    def _way_on(self, widgets: Widgets, room: RoomState) -> Button:
        if room.playing:
            return widgets.button("room-return", _("To the match"), self._enter_match, primary=True)
        if room.host == room.you:
            return widgets.button("room-start", _("Start"), partial(self._send, messages.Start()), primary=True)
        label = _("Not ready") if room.own.ready else _("I'm ready")
        return widgets.button(
            "room-ready", label, partial(self._send, messages.SetReady(not room.own.ready)), primary=True
        )

    def _side(self, widgets: Widgets, room: RoomState, column: _Column) -> Side:
        id, title, teams = column
        people = [person for person in room.people if person.team in teams]
        has_bots = column is not _WATCHING and not MODES[room.setup.mode].cooperative
        bots = 0 if not has_bots else max(len(teams) * room.setup.size - len(people), 0)
        if len(teams) > 1 and bots == 1 and len(people) > 1:  # An odd number of friends need no bot.
            bots = 0
        request = messages.ChooseTeam(room.own.team if room.own.team in teams else teams[0])
        return Side(
            id,
            widgets.button(f"side-{id}", _(title), partial(self._send, request)),
            [self._member(widgets, room, person) for person in people],
            ngettext("{count} bot", "{count} bots", bots).format(count=bots) if bots else "",
        )

    def _member(self, widgets: Widgets, room: RoomState, person: Person) -> Member:
        buttons, is_own, hidden = [], person.number == room.you, self._app.game.hidden_people
        if not is_own:
            toggle, tip = (
                partial(hidden.symmetric_difference_update, {person.number}),
                _("Hide their name and their calls"),
            )
            buttons.append(
                widgets.button(f"hide-{person.number}", "\u2205", toggle, tip=tip, pressed=person.number in hidden)
            )
        if room.host == room.you and not is_own:
            on_press, tip = (
                partial(self._send, messages.Remove(person.number)),
                _("Remove {name}").format(name=person.name),
            )
            buttons.append(widgets.button(f"remove-{person.number}", "\u00d7", on_press, tip=tip))
        return Member(person.number, person.name, ", ".join(_labels(room, person)), is_own, person.ready, buttons)

    def _model_checkboxes(self, widgets: Widgets, room: RoomState) -> list[Checkbox]:
        store, checkboxes = self._app.store, []
        if not room.public:
            label, is_host = _("Show people's own models"), room.host == room.you
            checkboxes.append(widgets.checkbox("allow-models", label, room.models_allowed, self._allow_models, is_host))
        if room.models_allowed and store.models.newest_first():
            checkboxes.append(
                widgets.checkbox("wear-online", _("Wear mine"), store.settings.value.wear_online, self._wear)
            )
        return checkboxes

    def _allow_models(self, allowed: bool) -> None:
        self._send(messages.AllowModels(allowed))

    def _wear(self, wears: bool) -> None:
        self._app.store.settings.change(lambda settings: replace(settings, wear_online=wears))

    def _rename(self, name: str) -> None:
        self._app.store.settings.change(lambda settings: replace(settings, name=name))
        self._send(messages.Rename(name))

    def _configure(self, room: RoomState, name: str, value: object) -> None:
        if name == "arena" and room.level is not None:
            self._send(messages.UseLevel(b""))
        self._asked = replace(room.setup, **{name: value}), self._app.seconds + _ANSWER_TIME
        self._send(messages.Configure(self._asked[0]))

    async def _offer_arena(self, key: str) -> None:
        self._send(messages.UseLevel(pack_for_room(await self._app.store.arenas.level(key)) if key else b""))
        self._own_arena = key


def _title(room: RoomState, has_server: bool) -> str:
    code = "-".join(wrap(room.code, 4)) if len(room.code) > _SHORT_CODE else room.code
    if not has_server:
        return _("Room {code}").format(code=code)
    return (_("Open room {code}") if room.public else _("Private room {code}")).format(code=code)


def _labels(room: RoomState, person: Person) -> Sequence[str]:
    labels = []
    if person.number == room.host:
        labels.append(_("host"))
    if person.plays and person.team is None:
        labels.append(_("waiting"))
    if person.ready:
        labels.append(_("ready"))
    if room.matches:
        labels.append(_("{count} won").format(count=person.wins))
    return [*labels, _("away") if person.away else format_ping(person.ping)]


def _status(room: RoomState) -> str:
    if room.next_match:
        return _("The next match starts in {seconds}.").format(seconds=room.next_match)
    if room.playing:
        return _("Changes count from the next match.")
    if room.host != room.you:
        return _("Waiting for the host to start.")
    guests = [person for person in room.people if person.plays and person.number != room.you]
    ready = sum(person.ready for person in guests)
    if not guests:
        return _("Send the link, and start when everyone is here.")
    if ready == len(guests):
        return _("Everyone is ready.")
    return _("{ready} of {count} ready. You can start anyway.").format(ready=ready, count=len(guests))
