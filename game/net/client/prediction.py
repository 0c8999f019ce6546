"""Client-side prediction: the local player and all the balls are simulated ahead of the server's latest snapshot.

Each snapshot is compared with what was predicted for its tick. If they differ, the later ticks are replayed.
"""

from collections.abc import Sequence
from typing import Final

from game.net.messages import Snapshot
from game.physics.balls.state import Ball
from game.physics.collision.scene import StepReport
from game.sim.catches import LateCommand
from game.sim.characters.player import Player
from game.sim.command import Absent, Command
from game.sim.match.match import Match, Stats
from game.vector import length

_POSITION_TOLERANCE: Final = 0.003  # metres
_VELOCITY_TOLERANCE: Final = 0.03  # metres per second
_HISTORY: Final = 32  # ticks of history to keep, which is more than the server ever waits for a command


class Prediction:
    def __init__(self, match: Match) -> None:
        self.match = match
        self.seat: int | None = None
        self._history: dict[int, Match] = {}  # the state at the start of each tick
        self._commands: dict[int, Command] = {}

    def decode(self, snapshot: Snapshot) -> Match:
        """Rebuild the server's state from a snapshot."""
        match = self.match.copy()
        match.unpack(snapshot.state, "others")
        match.stats = [Stats(*row) for row in snapshot.stats] or match.stats
        for each in match.balls:
            each.supports = None
        if snapshot.seat is not None:
            match.players[snapshot.seat].unpack(snapshot.own, "owner")
        for tick in range(snapshot.tick - snapshot.behind, snapshot.tick):
            if past := self._history.get(tick):
                for ball, live in past.live.items():
                    match.thrown[ball] = live.throw_tick
        return match

    def step(self, command: Command, late: Sequence[LateCommand] = ()) -> StepReport:
        match = self.match
        self._history[match.tick], self._commands[match.tick] = match.copy(), command
        commands: list[Command | Absent] = [Absent.LATE] * len(match.players)
        if self.seat is not None:
            # Balls pass through teammates, who may have moved: it is safer to show an opponent's throw as still coming.
            team = match.players[self.seat].team
            commands = [Absent.LATE if player.team == team else Absent.FROZEN for player in match.players]
            commands[self.seat] = command
        return match.step(commands, late)

    def reconcile(self, snapshot: Snapshot, actual: Match, now: int) -> bool:
        """Return whether the prediction was wrong. If so, roll back to the snapshot and replay up to tick `now`."""
        tick, predicted = snapshot.tick, self._history.get(snapshot.tick)
        self._history = {past: match for past, match in self._history.items() if past >= tick - _HISTORY}
        self._commands = {past: command for past, command in self._commands.items() if past >= tick - _HISTORY}
        comparable = now == self.match.tick and snapshot.seat == self.seat and not snapshot.behind
        if predicted and comparable and _same_state(predicted, actual, self.seat):
            self._copy_unpredicted_state(actual)
            return False
        self.match, self.seat = actual, snapshot.seat
        late = [
            LateCommand(self.seat, self._commands[past], past, self._history[past].balls_in_flight())
            for past in range(tick - snapshot.behind, tick)
            if self.seat is not None and past in self._commands
        ]
        for replayed in range(tick, now):
            own = actual.players[self.seat or 0]
            self.step(self._commands.get(replayed) or Command(yaw=own.yaw, pitch=own.pitch), late)
            late = []
        return True

    def _copy_unpredicted_state(self, actual: Match) -> None:
        match = self.match
        match.score, match.mode, match.winner, match.stats = actual.score, actual.mode, actual.winner, actual.stats
        match.vacant = actual.vacant
        for seat, player in enumerate(actual.players):
            if seat != self.seat or player.out:
                match.players[seat] = player


def _same_state(predicted: Match, actual: Match, seat: int | None) -> bool:
    if (predicted.phase, predicted.clock, predicted.live) != (actual.phase, actual.clock, actual.live):
        return False
    if seat is not None and not _same_player(predicted.players[seat], actual.players[seat]):
        return False
    return all(_same_ball(a, b) for a, b in zip(predicted.balls, actual.balls))


def _same_ball(a: Ball, b: Ball) -> bool:
    return (
        (a.held, a.last_surface, a.fuse) == (b.held, b.last_surface, b.fuse)
        and (a.held or abs(a.position - b.position).max_component() < 3 * _POSITION_TOLERANCE)
        and abs(a.velocity - b.velocity).max_component() < _VELOCITY_TOLERANCE
    )


def _same_player(a: Player, b: Player) -> bool:
    """Compare the player's integer fields exactly, and its position and velocity within a tolerance."""
    if a.out or b.out:
        return bool(a.out and b.out)
    names = [name for name in a.synced_names("owner") if isinstance(getattr(a, name), int)]
    return (
        all(getattr(a, name) == getattr(b, name) for name in names)
        and length(a.controller.feet - b.controller.feet) < _POSITION_TOLERANCE
        and length(a.controller.velocity - b.controller.velocity) < _VELOCITY_TOLERANCE
    )
