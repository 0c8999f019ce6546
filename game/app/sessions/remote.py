"""The online session, which combines the predicted local player with interpolated remote players."""

import struct
from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence

from msgspec.structs import replace

from game.app.fixed_timestep import FixedTimestep
from game.app.sessions.session import Tick
from game.content.cast import Look
from game.errors import UserError
from game.net import wire_format
from game.net.client.clock_sync import ClockSync
from game.net.client.connection import Client
from game.net.client.error_smoothing import ErrorSmoothing
from game.net.client.interpolation import Interpolation
from game.net.client.prediction import Prediction
from game.net.client.state_checks import is_possible
from game.net.messages import Commands, MatchResult, MatchStart, RoomState, Snapshot
from game.physics.units import TICK_RATE
from game.problems import ProblemError
from game.sim.arena import Arena
from game.sim.command import Command
from game.sim.events import Event, EventKind, TieBreak, is_about
from game.sim.match.match import Match, Phase, Stats
from game.sim.modes import MODES
from game.store.settings import Role
from game.translation import _
from game.ui.activity_messages import Results
from game.ui.results_table import Identity, PlayerResult, results_of
from game.vector import length

_MAX_TICKS = 15  # per frame. It is high because the server does not wait for a slow client.
_MAX_DRIFT = 20  # ticks of clock error beyond which the client jumps ahead or waits
_MAX_PREDICTION = 50  # ticks that prediction may run ahead of the latest snapshot
_SLEW, _MAX_SLEW = 0.03, 0.12  # the change in clock rate per tick of error, and its limit
_COUNTDOWN_EVENTS = EventKind.COUNT, EventKind.GO  # A client predicts these as well as its own.
_REPEATED_COMMANDS = 12  # in each message, so that a command is lost only if six messages in a row are


class RemoteSession:
    offline = False

    def __init__(self, arena: Arena, start: MatchStart, client: Client) -> None:
        if start.level and (reason := MODES[start.setup.mode].why_unplayable(arena)):
            raise ProblemError(reason)
        setup, arena = start.setup, arena.with_rules(start.setup.rules)
        match = Match(arena, mode=MODES[setup.mode](), size=setup.size, specials=setup.specials)  # with no referee
        self.match, self.before, self.clock = match.copy(), match.copy(), FixedTimestep(_MAX_TICKS)
        self.seat: int | None = None
        self.model_roles: Mapping[int, Role] = {}
        self.serial, self._client = start.serial, client
        self.corrections: deque[float] = deque(maxlen=2000)  # metres by which each snapshot moved the player
        self._interpolation, self._prediction = Interpolation(match), Prediction(match)
        self._clock_sync, self._smoothing = ClockSync(), ErrorSmoothing()
        self.names: Sequence[str] = [""] * len(match.players)
        self._own_names: Sequence[str] = self.names  # as the room has them, with no word for a bot
        self.looks: Sequence[Look] = [Look()] * len(match.players)
        self.identities: Sequence[Identity | None] = [None] * len(match.players)
        self._owners: dict[int | None, int] = {}  # the number of the person who has each seat
        self._played_seats: Sequence[int] = ()  # those of them that no bot stands in for
        self.table: Sequence[PlayerResult] = ()
        self.results: Results | None = None
        self.has_missed_play, self.match_id = False, start.match_id
        self._is_in_play = False  # as of the last event that arrived
        self._counted: list[Event] = []  # since the last tick
        self._tie_break: TieBreak | None = None
        self._pending: tuple[Snapshot, Match] | None = None  # a snapshot that is not yet reconciled
        self._server_tick = -1  # the tick of the latest snapshot
        self._remote_tick = 0.0  # the tick at which remote players are rendered
        self._events: list[Event] = []
        self._predicted_events: deque[tuple[int, EventKind, int]] = deque(maxlen=24)
        self._events_seen = 0  # how many of the match's events have arrived, or been missed
        self._recent_commands: deque[bytes] = deque(maxlen=_REPEATED_COMMANDS)
        self._unsent = 0  # how many of those have never been sent

    def on_room_state(self, view: RoomState) -> None:
        if len(view.names) == len(view.looks) == len(self.names):  # otherwise the room has moved on to another match
            self.looks = view.looks
            bot_seats = {each.seat for each in view.people if each.away} | set(view.namesakes)
            self.names = [_as_bot(name) if seat in bot_seats else name for seat, name in enumerate(view.names)]
            self._own_names = view.names
            self._owners = {each.seat: each.number for each in view.people}
            self._update_identities()

    def on_result(self, outcome: MatchResult, you: int) -> None:
        teams = self.match.team_count
        if len(outcome.score) != teams or max([outcome.winner, *(each.team for each in outcome.records)]) >= teams:
            raise UserError(_("The room sent a result that the match cannot have, so you have left it"))
        taken = {each.name.casefold() for each in outcome.records if each.number is not None}
        self.table = [
            PlayerResult(
                each.name if each.number is None else each.number,
                _as_bot(each.name) if each.number is None and each.name.casefold() in taken else each.name,
                each.team,
                each.number == you,
                Stats(*each.stats),
            )
            for each in outcome.records
        ]
        self.results = results_of(self.match.mode, outcome.winner, outcome.score, self.table, self._tie_break)

    def on_snapshot(self, snapshot: Snapshot) -> list[Event]:
        """Return its events that are new. A snapshot that a later one has overtaken is dropped."""
        if snapshot.tick <= self._server_tick:
            return []
        actual, events = self._decode(snapshot)
        if snapshot.first_event > self._events_seen and (actual.phase != Phase.COUNTDOWN or self._events_seen):
            self.has_missed_play = True
        if actual.people != self._played_seats:
            self._played_seats = actual.people
            self._update_identities()
        self._count(events, actual.phase)
        self._events_seen = snapshot.first_event + wire_format.count_events(snapshot.events)
        self._pending, self._server_tick = (snapshot, actual), snapshot.tick
        self._clock_sync.on_snapshot(snapshot.tick, self._client.clock())
        self._interpolation.add(actual, events)
        self._events += [event for event in events if not self._was_predicted(event)]
        return events

    def advance(self, seconds: float, command: Callable[[], Command]) -> Iterator[Tick]:
        if self._server_tick < 0:
            return
        now = self._client.clock()
        self._clock_sync.on_frame(seconds)
        target = min(
            self._clock_sync.prediction_tick(now, self._client.round_trip), self._server_tick + _MAX_PREDICTION
        )
        if self._pending:
            self._reconcile(*self._pending, target)
        gap = target - self._prediction.match.tick - self.clock.blend - seconds * TICK_RATE
        self.clock.rate = 1 + min(max(gap * _SLEW, -_MAX_SLEW), _MAX_SLEW)
        if gap < -_MAX_DRIFT or self._prediction.match.tick >= self._server_tick + _MAX_PREDICTION:
            self.clock.rate = 0.0
        due = self.clock.ticks_due(seconds)
        for remaining in reversed(range(due)):
            yield self._tick(command(), self._clock_sync.interpolation_tick(now) - remaining - self.clock.blend)

    def _update_identities(self) -> None:
        stood_in_for = self._owners.keys() - self._played_seats
        self.identities = [
            None if seat in stood_in_for else self._owners.get(seat, name) for seat, name in enumerate(self._own_names)
        ]

    def _count(self, events: Sequence[Event], phase: Phase) -> None:
        """Keep a snapshot's events from before play stopped. `phase` is the one that it ends in."""
        for event in events:
            if event.kind == EventKind.TIE_BREAK:
                self._tie_break = TieBreak(event.other)
            if event.kind in (EventKind.GO, EventKind.ROUND_WON, EventKind.MATCH_WON):
                self._is_in_play = event.kind == EventKind.GO
            elif self._is_in_play:
                self._counted.append(event)
        self._is_in_play = phase == Phase.PLAY

    def _decode(self, snapshot: Snapshot) -> tuple[Match, list[Event]]:
        try:
            actual = self._prediction.decode(replace(snapshot, state=wire_format.inflate_state(snapshot.state)))
            if actual.tick == snapshot.tick and is_possible(actual):
                known = max(self._events_seen - snapshot.first_event, 0)
                events = wire_format.unpack_events(snapshot.events, len(actual.players), actual.team_count, known)
                return actual, list(events)
        except (struct.error, ValueError, IndexError):
            pass
        raise UserError(_("The room sent a state that the match cannot have, so you have left it"))

    def _reconcile(self, snapshot: Snapshot, actual: Match, target: float) -> None:
        prediction, old, seat = self._prediction, self._prediction.match, self.seat
        resync = target - old.tick > _MAX_DRIFT or snapshot.tick > old.tick
        if resync:
            self._send()
            self._recent_commands.clear()  # A message's commands are for consecutive ticks.
        if prediction.reconcile(snapshot, actual, round(target) if resync else old.tick):
            kept_seat = seat if seat == snapshot.seat else None
            self._smoothing.on_correction(old, prediction.match, kept_seat, self._interpolation.players)
        self.seat, self._pending = snapshot.seat, None
        if seat is not None and seat == self.seat and not resync:
            error = old.players[seat].controller.feet - prediction.match.players[seat].controller.feet
            self.corrections.append(length(error))

    def _tick(self, command: Command, remote_tick: float) -> Tick:
        packed, prediction, seat = wire_format.pack_command(command), self._prediction, self.seat
        report = prediction.step(wire_format.unpack_commands(packed)[0])  # quantised, as on the server
        self._recent_commands.append(packed)
        self._unsent += 1
        if self._unsent >= 2 or command.throw or command.catch:
            self._send()

        self.before, self.match = self.match, (shown := prediction.match.copy())
        self._smoothing.apply(shown, seat)
        drift = remote_tick - self._remote_tick
        self._remote_tick = remote_tick if abs(drift) > _MAX_DRIFT else self._remote_tick + 1 + (drift - 1) * _SLEW
        self._interpolation.step(self._remote_tick, shown, seat)
        for other, remote in enumerate(self._interpolation.players):
            if other != seat or remote.out:
                shown.players[other] = remote.copy()
            else:  # so that its ragdoll starts from the predicted position
                remote.controller, remote.yaw = shown.players[other].copy().controller, shown.players[other].yaw

        own = [event for event in shown.events if is_about(event, seat) or event.kind in _COUNTDOWN_EVENTS]
        self._predicted_events += [(shown.tick, event.kind, event.who) for event in own]
        events, self._events = own + self._events, []
        counted, self._counted = self._counted, []
        return Tick(events, report.impacts, counted)

    def _send(self) -> None:
        if self._unsent and self.seat is not None:
            first = self._prediction.match.tick - len(self._recent_commands)
            self._client.send(Commands(self.serial, first, b"".join(self._recent_commands)))
        self._unsent = 0

    def _was_predicted(self, event: Event) -> bool:
        for each in self._predicted_events:
            if each[1:] == (event.kind, event.who) and each[0] > self._server_tick - TICK_RATE // 2:
                self._predicted_events.remove(each)
                return True
        return False


def _as_bot(name: str) -> str:
    return _("{name} (bot)").format(name=name)
