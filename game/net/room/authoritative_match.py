"""Runs a room's authoritative match: it applies commands from people and bots, and produces snapshots."""

from collections import defaultdict, deque
from functools import partial
from typing import Final

from msgspec.structs import replace

from game.bots.registry import BOT_KINDS
from game.match_setup import new_match
from game.net.messages import MatchStart, Progress, Snapshot
from game.net.room.command_buffer import MAX_WAIT, CommandBuffer
from game.net.room.event_log import EventLog
from game.net.room.tick_messages import TickInput, TickResult
from game.net.wire_format import deflate_state
from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.sim.arena import Arena
from game.sim.catches import BallInFlight, LateCommand
from game.sim.command import Absent, Command
from game.sim.events import EventKind
from game.sim.match.match import Match, Phase, Stats
from game.sim.match_runner import Runner

_SNAPSHOT_INTERVAL: Final = 3  # in ticks. A throw is sent at once, to give its target the most time to react.
_STATS_INTERVAL: Final = TICK_RATE // 2


class AuthoritativeMatch:
    def __init__(self, arena: Arena, start: MatchStart) -> None:
        self._serial, self._seed, self.match = start.serial, start.seed, new_match(arena, start.setup)
        self._new_bot = partial(BOT_KINDS[start.setup.skill], self.match)
        self._runner = Runner(self.match, [self._new_bot(seat, start.seed) for seat in range(2 * start.setup.size)])
        self._buffers: dict[int, CommandBuffer] = {}  # for the seats that people are playing
        self._ball_history = deque[dict[int, BallInFlight]](maxlen=MAX_WAIT + 1)  # the live balls at recent ticks
        self._event_log = EventLog()
        self._snapshot_tick = 0  # the tick of the last snapshot
        self._member_stats, self._bot_stats = defaultdict[int, Stats](Stats), defaultdict[int, Stats](Stats)
        self._last_seats: dict[int, int] = {}  # each person's last seat, by member id
        self._last_owners: dict[int, int] = {}  # the seats that people had on the last tick of play
        if start.progress:
            self._resume(start.progress)

    def tick(self, inputs: TickInput) -> TickResult:
        match, before, score = self.match, self.match.stats.copy(), self.match.score
        self._assign_seats(inputs.present)
        if match.mode.free_for_all and match.phase != Phase.OVER:  # An odd number of friends need no bot.
            free = [seat for seat in range(len(match.players)) if seat not in inputs.owners]
            match.leave_vacant(free[0] if len(free) == 1 < len(inputs.owners) else NOBODY)
        for seat, batch in inputs.commands:
            if batch.serial == self._serial and seat in self._buffers:
                self._buffers[seat].receive(batch.first, batch.commands, match.tick)
        self._ball_history.append(match.balls_in_flight())
        self._runner.step()
        self._event_log.add(match.tick, match.events)
        self._credit_stats(before, inputs)
        thrown = any(event.kind == EventKind.THROW for event in match.events)
        due = thrown or match.tick - self._snapshot_tick >= _SNAPSHOT_INTERVAL
        snapshots = self._snapshots(inputs.owners) if due else {}
        outs, records = [player.out for player in match.players], dict[tuple[int | None, int], Stats]()
        if match.phase == Phase.OVER or match.score != score:
            bots = [seat for seat in range(len(outs)) if seat not in self._last_owners and seat != match.vacant]
            records = {(None, seat): self._bot_stats[seat] for seat in bots}
            records |= {(member, seat): self._member_stats[member] for member, seat in self._last_seats.items()}
        return TickResult(self._serial, snapshots, outs, match.phase, match.clock, match.winner, match.score, records)

    def _resume(self, progress: Progress) -> None:
        self.match.score = progress.score
        for member_id, seat, row in progress.stats:
            if member_id is None:
                self._bot_stats[seat] = Stats(*row)
            else:
                self._member_stats[member_id] = Stats(*row)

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

    def _credit_stats(self, before: list[Stats], inputs: TickInput) -> None:
        """Credit new statistics to whoever played. Those of a bot that stands in for a person are discarded."""
        if self.match.phase != Phase.OVER and inputs.owners != self._last_owners:
            self._last_seats |= {member_id: seat for seat, member_id in inputs.owners.items()}
            self._last_owners = inputs.owners
        for seat, (old, new) in enumerate(zip(before, self.match.stats)):
            if new is not old and (seat in inputs.present or seat not in inputs.owners):
                table, key = self._stats_slot(seat, inputs.owners)
                table[key] = Stats(*[a + b - c for a, b, c in zip(table[key], new, old, strict=True)])

    def _stats_slot(self, seat: int, owners: dict[int, int]) -> tuple[dict[int, Stats], int]:
        """Return the table and the key that hold the statistics of a seat's occupant."""
        return (self._member_stats, owners[seat]) if seat in owners else (self._bot_stats, seat)

    def _snapshots(self, owners: dict[int, int]) -> dict[int | None, Snapshot]:
        match = self.match
        with_stats = match.phase == Phase.OVER or match.tick // _STATS_INTERVAL > self._snapshot_tick // _STATS_INTERVAL
        slots = [self._stats_slot(seat, owners) for seat in range(len(match.players))] if with_stats else []
        (first_event, events), stats = self._event_log.take(match.tick), [tuple(table[key]) for table, key in slots]
        state = deflate_state(match.pack("others"))
        common = Snapshot(self._serial, match.tick, state, events, stats, first_event)
        self._snapshot_tick = match.tick
        snapshots: dict[int | None, Snapshot] = {None: common}
        for seat, buffer in self._buffers.items():
            own, behind = match.players[seat].pack("owner"), max(match.tick - buffer.next, 0)
            snapshots[seat] = replace(common, seat=seat, own=own, behind=behind)
        return snapshots
