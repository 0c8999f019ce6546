"""Runs a room's authoritative match: it applies commands from people and bots, and produces snapshots."""

from collections import deque
from functools import partial
from typing import Final

from msgspec.structs import replace

from game.bots.registry import BOT_KINDS
from game.match_setup import new_match
from game.net.messages import MatchStart, Snapshot
from game.net.room.command_buffer import MAX_WAIT, CommandBuffer
from game.net.room.event_log import EventLog
from game.net.room.saved_play import SavedPlay, restore_play, save_play
from game.net.room.scorebook import Scorebook
from game.net.room.tick_messages import TickInput, TickResult
from game.net.state_bounds import confine
from game.net.wire_format import deflate_state
from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.sim.arena import Arena
from game.sim.catches import BallInFlight, LateCommand
from game.sim.command import Absent, Command
from game.sim.events import EventKind
from game.sim.match.match import Match, Phase
from game.sim.match_runner import Runner

_SNAPSHOT_INTERVAL: Final = 3  # in ticks. A throw is sent at once, to give its target the most time to react.
_STATS_INTERVAL: Final = TICK_RATE // 2
_SAVE_INTERVAL: Final = TICK_RATE  # Each save goes to all of a page's guests, so this costs its upload.


class AuthoritativeMatch:
    def __init__(self, arena: Arena, start: MatchStart, saved: SavedPlay | None = None) -> None:
        self._serial, self._seed, self.match = start.serial, start.seed, new_match(arena, start.setup)
        if saved:
            restore_play(self.match, saved)
        self._scorebook = Scorebook(self.match, saved.accounts if saved else None)
        self._new_bot = partial(BOT_KINDS[start.setup.skill], self.match)
        self._runner = Runner(self.match, [self._new_bot(seat, start.seed) for seat in range(2 * start.setup.size)])
        self._buffers: dict[int, CommandBuffer] = {}  # for the seats that people are playing
        self._ball_history = deque[dict[int, BallInFlight]](maxlen=MAX_WAIT + 1)  # the live balls at recent ticks
        self._event_log = EventLog()
        self._snapshot_tick = 0  # the tick of the last snapshot
        self._saved_standing: object = None  # what a save must not be out of date on

    def tick(self, inputs: TickInput) -> TickResult:
        match = self.match
        self._scorebook.seat_people(inputs.owners)
        self._assign_seats(inputs.present)
        if match.mode.free_for_all and match.phase != Phase.OVER:  # An odd number of friends need no bot.
            free = [seat for seat in range(len(match.players)) if seat not in inputs.owners]
            match.leave_vacant(free[0] if len(free) == 1 < len(inputs.owners) else NOBODY)
        for seat, batch in inputs.commands:
            if batch.serial == self._serial and seat in self._buffers:
                self._buffers[seat].receive(batch.first, batch.commands, match.tick)
        self._ball_history.append(match.balls_in_flight())
        before = match.stats.copy()
        self._runner.step()
        confine(match)
        self._event_log.add(match.tick, match.events)
        self._scorebook.credit(before, inputs.present)
        thrown = any(event.kind == EventKind.THROW for event in match.events)
        due = thrown or match.tick - self._snapshot_tick >= _SNAPSHOT_INTERVAL
        return TickResult(
            serial=self._serial,
            snapshots=self._snapshots() if due else {},
            outs=[player.out for player in match.players],
            phase=match.phase,
            clock=match.clock,
            winner=match.winner,
            score=match.score,
            vacant=match.vacant,
            play=self._save_if_due(),
        )

    def _save_if_due(self) -> SavedPlay | None:
        match = self.match
        standing: object = match.score, match.phase, self._scorebook.owners, [each.is_in for each in match.players]
        if standing == self._saved_standing and match.tick % _SAVE_INTERVAL:
            return None
        self._saved_standing = standing
        return save_play(match, self._scorebook.accounts())

    def _assign_seats(self, present: set[int]) -> None:
        """Give a seat to each person who has taken control, and to a new bot for each who has left."""
        if present == self._buffers.keys():
            return
        self.match.people = tuple(sorted(present))
        for seat in present - self._buffers.keys():
            self._buffers[seat] = CommandBuffer(self.match.tick, self.match.players[seat].yaw)
            self._runner.seats[seat] = partial(self._remote_command, seat)
        for seat in self._buffers.keys() - present:
            del self._buffers[seat]
            self._runner.seats[seat] = self._new_bot(seat, self._seed + self.match.tick)

    def _remote_command(self, seat: int, match: Match) -> Command | Absent:
        due, now = self._buffers[seat].due(match.tick), match.tick
        command = due.pop()[1] if due and due[-1][0] == now else Absent.LATE
        for tick, late in due:
            self._runner.late.append(LateCommand(seat, late, tick, self._ball_history[tick - now - 1]))
        return command

    def _snapshots(self) -> dict[int | None, Snapshot]:
        match = self.match
        with_stats = match.phase == Phase.OVER or match.tick // _STATS_INTERVAL > self._snapshot_tick // _STATS_INTERVAL
        stats = self._scorebook.stats_by_seat() if with_stats else []
        first_event, events = self._event_log.take(match.tick)
        state = deflate_state(match.pack("others"))
        common = Snapshot(self._serial, match.tick, state=state, events=events, stats=stats, first_event=first_event)
        self._snapshot_tick = match.tick
        snapshots: dict[int | None, Snapshot] = {None: common}
        for seat, buffer in self._buffers.items():
            own, behind = match.players[seat].pack("owner"), max(match.tick - buffer.next, 0)
            snapshots[seat] = replace(common, seat=seat, own=own, behind=behind)
        return snapshots
