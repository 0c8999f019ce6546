"""A room's match: people's commands and bots' in, snapshots out."""

from collections import deque
from collections.abc import Container
from secrets import randbelow

from msgspec.structs import astuple

from game.net import rows
from game.net.messages import Begin, Moves, Snapshot, State
from game.physics.stage import Stage
from game.physics.units import TICK_RATE
from game.server.inbox import PATIENCE, Inbox
from game.sim.bots.bot import Bot
from game.sim.bots.skill import SKILLS
from game.sim.catches import Flying, Late
from game.sim.command import Command
from game.sim.events import Act, Event
from game.sim.field import Field
from game.sim.match import Phase
from game.sim.modes import new_match

_EVERY = 3  # ticks between snapshots. A throw gets one at once, to give its target all the time there is.


class Contest:
    def __init__(self, field: Field, begin: Begin) -> None:
        self.begin, self.match = begin, new_match(field, begin.setup)
        self.match.animated = False
        self._inboxes: dict[int, Inbox] = {}
        self._bots: dict[int, Bot] = {}
        self._flying: deque[dict[int, Flying]] = deque(maxlen=PATIENCE + 1)  # as each of the latest ticks began
        self._events: list[Event] = []
        self._sent = 0  # the tick of the last state

    def receive(self, seat: int, moves: Moves) -> None:
        if moves.serial == self.begin.serial:
            self._inbox(seat).receive(moves.first, rows.unpack_commands(moves.commands), self.match.tick)

    def tick(self, people: Container[int | None]) -> State | None:
        """Bots play the seats that `people` lacks. Returns a state when one is to be sent."""
        match, now = self.match, self.match.tick
        self._flying.append(match.flying())
        stage, commands, late = Stage(match.arena.scenery, now), list[Command | None](), list[Late]()
        for seat in range(len(match.players)):
            if seat in people:
                self._bots.pop(seat, None)
                due = self._inbox(seat).due(now)
                commands.append(due.pop()[1] if due and due[-1][0] == now else None)
                late += [Late(seat, command, tick, self._flying[tick - now - 1]) for tick, command in due]
            else:
                self._inboxes.pop(seat, None)
                commands.append(self._bot(seat).command(match, stage))
        match.step(commands, late)
        self._events += match.events
        if match.tick - self._sent >= _EVERY or any(event.act == Act.THROW for event in match.events):
            return self._state()
        return None

    def snapshot(self, state: State, seat: int | None) -> Snapshot:
        if seat is None:
            return Snapshot(self.begin.serial, state, None, b"", 0)
        behind = max(state.tick - self._inboxes[seat].next, 0) if seat in self._inboxes else 0
        return Snapshot(self.begin.serial, state, seat, rows.pack_own(self.match.players[seat]), behind)

    def _inbox(self, seat: int) -> Inbox:
        if seat not in self._inboxes:
            self._inboxes[seat] = Inbox(self.match.tick, self.match.players[seat].yaw)
        return self._inboxes[seat]

    def _bot(self, seat: int) -> Bot:
        if seat not in self._bots:
            self._bots[seat] = Bot(self.match, seat, SKILLS[self.begin.setup.skill], randbelow(10**6))
        return self._bots[seat]

    def _state(self) -> State:
        match = self.match
        counted = match.phase == Phase.OVER or match.tick // (TICK_RATE // 2) > self._sent // (TICK_RATE // 2)
        events, self._events, self._sent = self._events, [], match.tick
        return State(
            match.tick,
            match.phase,
            match.clock,
            match.score,
            match.stall,
            match.winner,
            rows.pack_players(match),
            rows.pack_balls(match.balls),
            rows.pack_live(match),
            rows.pack_events(events),
            [astuple(tally) for tally in match.tallies] if counted else [],
        )
