"""Players in a simulated room who have the real match activity, and whose commands come from a bot or a test."""

from game.app.activities.match import MatchActivity
from game.app.arena_cache import prepared_arena
from game.app.sessions.remote import RemoteSession
from game.bots.registry import BOT_KINDS
from game.net.client.connection import Client
from game.net.messages import Hello, MatchResult, MatchStart, RoomState, Snapshot
from game.sim.command import Command
from game.ui.activity import AppContext
from game.ui.activity_messages import Results
from game.ui.controls import Input


class SeatedPlayer:
    def __init__(self, sim, name, command=None, **hello):
        """Without a `command` to repeat, it plays as a hard bot does."""
        self.context, self.activity, self._command, self._bots = AppContext(), None, command, {}
        self.client = Client(lambda _: sim.connect(name), "TESTS", Hello(name, **hello), lambda: sim.now)
        sim.peers.append(self)
        sim.until(lambda: self.client.view)

    @property
    def session(self):
        return self.activity.session

    @property
    def results(self):
        return next((each for each in self.context.messages if isinstance(each, Results)), None)

    def frame(self, seconds):
        for message in self.client.poll():
            if isinstance(message, MatchStart) and not (self.activity and self.session.serial == message.serial):
                self._start(message)
            elif isinstance(message, Snapshot) and self.activity:
                self.session.on_snapshot(message)
            elif isinstance(message, RoomState) and self.activity:
                self.session.on_room_state(message)
            elif isinstance(message, MatchResult):
                self.session.on_result(message, self.client.view.you)
        if self.activity:
            self.activity.advance(Input(9, 9, seconds, pressed=("Space",) if self.activity.is_in_finale else ()))

    def _start(self, start):
        arena, renderer = prepared_arena(start.setup.arena)
        session = RemoteSession(arena, start, self.client)
        session.on_room_state(self.client.view)
        self.activity = MatchActivity(session, renderer, self.context)
        self.activity._command = self._next_command

    def _next_command(self):
        match, seat = self.session.match, self.session.seat
        if self._command or seat is None:
            return self._command or Command()
        if seat not in self._bots:
            self._bots[seat] = BOT_KINDS["hard"](match, seat, 1)
        return self._bots[seat](match)
