"""The activity for an online room. It shows the menu background until a match starts, then the latest match."""

from typing import Any

from game.app.activities.match import MatchActivity
from game.app.activities.menu_background import MenuBackground
from game.app.arena_cache import prepared_arena
from game.app.sessions.remote import RemoteSession
from game.app.shared_skins import SharedSkins
from game.errors import UserError
from game.net.client.connection import Client, format_ping
from game.net.client.model_exchange import ModelExchange
from game.net.messages import (
    CALLS,
    Call,
    CallsMade,
    Disconnect,
    MatchResult,
    MatchStart,
    ModelPart,
    Reply,
    RequestRefused,
    RoomState,
    Snapshot,
)
from game.net.room.level_limits import unpack_for_room
from game.render.canvas import Canvas
from game.sim.characters.player import Player
from game.sim.match.match import Phase
from game.translation import _
from game.ui.activity import Activity, AppContext
from game.ui.activity_messages import Left, Started
from game.ui.controls import Input
from game.ui.hud.call_wheel import CallWheel
from game.ui.hud.room_status import RoomStatus


class RoomActivity(Activity):
    pausable = True

    def __init__(self, client: Client, context: AppContext) -> None:
        self.client, self._context = client, context
        self.session: RemoteSession | None = None
        self._shown: Activity = MenuBackground(context)
        self.status = RoomStatus(client)
        self._wheel, self._models = CallWheel(), ModelExchange(client)
        self._skins = SharedSkins(self._models, context, self.status.say)
        self._disconnected = False

    @property
    def is_in_finale(self) -> bool:
        """Whether the match is still being shown, although the room may have ended it."""
        return isinstance(self._shown, MatchActivity) and self._shown.is_in_finale

    @property
    def is_still(self) -> bool:
        return self._shown.is_still

    @property
    def player(self) -> Player | None:
        return self._shown.player

    def advance(self, inputs: Input) -> None:
        if self.client.idle and (inputs.device or inputs.pressed):
            self.client.take_control()
        try:
            for message in () if self._disconnected else self.client.poll():
                self._on_message(message)
        except UserError as error:  # The room sent something impossible.
            self.client.leave()
            self._on_disconnect(str(error))
        if (view := self.client.view) and not self._disconnected:
            self.client.dress(self._context.chosen_look)
            self._skins.update(view, self._may_pause())
            if isinstance(self._shown, MatchActivity) and view.playing:
                self._shown.shared_skins = self._skins.by_seat(view)
                inputs, call = self._wheel.read(inputs, self._context.settings)
                if call is not None:
                    self.client.send(Call(call))
        self._shown.advance(inputs)

    def draw(self, canvas: Canvas) -> None:
        if isinstance(shown := self._shown, MatchActivity):
            shown.ping, shown.notice = format_ping(self.client.ping), self.status.seat_status or self.status.remark
            shown.draw_call_wheel = self._wheel.draw if self.client.view and self.client.view.playing else None
        shown.draw(canvas)

    def save_work(self) -> None:
        self._shown.save_work()

    def end(self) -> None:
        self._shown.end()
        if not self._disconnected:
            self._disconnected = True
            self.client.leave()

    def state(self) -> dict[str, Any]:
        view = None if self._disconnected else self.client.view
        room = view and {
            "code": view.code,
            "ping": self.client.ping,
            "people": len(view.people),
            "is_host": view.host == view.you,
        }
        return self._shown.state() | {"room": room}

    def _may_pause(self) -> bool:
        if not (session := self.session) or session.seat is None:
            return True
        return session.match.phase != Phase.PLAY or session.match.players[session.seat].out > 0

    def _on_message(self, message: Reply) -> None:
        session = self.session
        match message:
            case Snapshot() if session and message.serial == session.serial:
                session.on_snapshot(message)
            case MatchStart() if not session or message.serial != session.serial:
                self._start_match(message)
            case RoomState():
                if session:
                    session.on_room_state(message)
                self.status.note(message)
            case MatchResult() if session and self.client.view and message.match_id == session.match_id:
                session.on_result(message, self.client.view.you)
            case CallsMade() if isinstance(self._shown, MatchActivity) and self.client.view:
                people = {each.number: each for each in self.client.view.people}
                for number, call in message.calls:
                    if (caller := people.get(number)) and number not in self.client.hidden:
                        self._shown.show_call(caller.name, caller.seat, _(CALLS[call]))
            case ModelPart():
                self._models.on_part(message)
            case RequestRefused():
                self.status.say(str(message.problem))
            case Disconnect():
                self._on_disconnect(str(message.problem))

    def _on_disconnect(self, reason: str) -> None:
        self._disconnected = True
        self._context.messages.append(Left(reason))

    def _start_match(self, start: MatchStart) -> None:
        arena, renderer = prepared_arena(start.setup.arena, unpack_for_room(start.level) if start.level else None)
        is_resumed = self.session and self.session.match_id == start.match_id  # by a new host
        self.session, earlier = RemoteSession(arena, start, self.client), None
        if isinstance(self._shown, MatchActivity) and is_resumed:
            earlier = self._shown
        else:
            self._shown.end()
        self._shown = match_activity = MatchActivity(self.session, renderer, self._context, earlier=earlier)
        if view := self.client.view:
            self.session.on_room_state(view)
            match_activity.watch(view.own.seat or 0)
        self._context.messages.append(Started())
