"""A room's side of a match: it passes commands to the match worker, and snapshots and the result back."""

from dataclasses import dataclass, field
from random import Random

from game.content.cast import NAMES, Look
from game.net.messages import Commands, MatchResult, MatchStart, Progress, Record
from game.net.room.levels import Level
from game.net.room.member import Member
from game.net.room.tick_messages import TickInput, TickResult
from game.sim.match.match import Phase
from game.sim.modes import MODES


@dataclass
class RunningMatch:
    start: MatchStart
    level: Level
    outs: list[int]
    progress: Progress
    phase: Phase = Phase.COUNTDOWN
    clock: int = 0
    commands: list[tuple[int, Commands]] = field(default_factory=list)  # for the next tick
    names: dict[int, str] = field(default_factory=dict)  # the name of everyone who has taken part, by member id

    @property
    def teams(self) -> list[int]:
        """The team of each seat."""
        setup = self.start.setup
        return [MODES[setup.mode].team_of(seat, setup.size) for seat in range(len(self.outs))]

    def tick(self, members: list[Member]) -> None:
        seated = {each.seat: each for each in members if each.seat is not None}
        owners = {seat: each.number for seat, each in seated.items()}
        present = {seat for seat, each in seated.items() if not (each.away or each.idle)}
        commands, self.commands = self.commands, []
        self.level.worker.send(TickInput(commands, owners, present))

    def on_tick_result(self, result: TickResult, members: list[Member]) -> None:
        self.outs, self.phase, self.clock = result.outs, result.phase, result.clock
        if result.records and result.phase != Phase.OVER:
            self.progress = Progress(result.score, [(*key, tuple(stats)) for key, stats in result.records.items()])
        for member in members if result.snapshots else ():
            if not member.away:
                member.post(result.snapshots.get(member.seat) or result.snapshots[None])

    def final_result(self, result: TickResult) -> MatchResult:
        bots, teams = self._bot_names(), self.teams
        records = tuple(
            Record(bots[seat] if who is None else self.names[who], teams[seat], who, tuple(stats))
            for (who, seat), stats in result.records.items()
        )
        return MatchResult(result.serial, self.start.match_id, result.winner, result.score, records)

    def names_by_seat(self, members: list[Member]) -> tuple[str, ...]:
        seated = {each.seat: each.name for each in members}
        return tuple(seated.get(seat, bot) for seat, bot in enumerate(self._bot_names()))

    def looks_by_seat(self, members: list[Member]) -> tuple[Look, ...]:
        seated = {each.seat: each.look for each in members}
        return tuple(seated.get(seat) or Look(bot) for seat, bot in enumerate(self._cast()))

    def _cast(self) -> list[str]:
        """The character of the bot for each seat."""
        return Random(self.start.seed).sample(NAMES, len(self.outs))

    def _bot_names(self) -> list[str]:
        taken = {name.casefold() for name in self.names.values()}
        return [f"{name} (bot)" if name.casefold() in taken else name for name in self._cast()]
