"""A room's side of a match: it passes commands to the match worker, and snapshots and the result back."""

from dataclasses import dataclass, field
from random import Random

from game.content.cast import NAMES, Look
from game.net.messages import Commands, MatchResult, MatchStart, Record
from game.net.room.levels import RoomLevel
from game.net.room.member import Member
from game.net.room.saved_play import SavedPlay
from game.net.room.scorebook import Account
from game.net.room.tick_messages import TickInput, TickResult
from game.sim.match.match import Phase
from game.sim.modes import MODES


@dataclass(eq=False)
class RunningMatch:
    start: MatchStart
    level: RoomLevel
    outs: list[int]
    play: SavedPlay | None  # the latest that the worker has sent
    phase: Phase = Phase.COUNTDOWN
    clock: int = 0
    commands: list[tuple[int, Commands]] = field(default_factory=list)  # for the next tick
    names: dict[int, str] = field(default_factory=dict)  # of everyone who has had a seat, by member number

    def note_names(self, members: list[Member]) -> None:
        self.names |= {each.number: each.name for each in members if each.seat is not None or each.number in self.names}

    def tick(self, members: list[Member]) -> None:
        seated = {each.seat: each for each in members if each.seat is not None}
        owners = {seat: each.number for seat, each in seated.items()}
        present = {seat for seat, each in seated.items() if not (each.away or each.idle)}
        commands, self.commands = self.commands, []
        self.level.worker.send(TickInput(commands, owners, present))

    def on_tick_result(self, result: TickResult, members: list[Member]) -> None:
        self.outs, self.phase, self.clock, self.play = result.outs, result.phase, result.clock, result.play or self.play
        for member in members if result.snapshots else ():
            if not member.away:
                member.post(result.snapshots.get(member.seat) or result.snapshots[None])

    def final_result(self, result: TickResult) -> MatchResult:
        """It lists everyone who has played, and the bots that played at the end."""
        assert self.play
        accounts, setup, bot_names = self.play.accounts, self.start.setup, self._cast()
        mode = MODES[setup.mode]

        def record(number: int | None, account: Account) -> Record:
            team = mode.team_of(account.seat, setup.size)
            return Record(
                name=bot_names[account.seat] if number is None else self.names[number],
                team=team,
                number=number,
                stats=account.stats,
                score=account.score if mode.free_for_all else result.score[team],
                won=team == result.winner and accounts.owners.get(account.seat) == number,
            )

        bots = [each for each in accounts.bots if each.seat not in accounts.owners and each.seat != result.vacant]
        records = [record(None, each) for each in bots] + [record(*each) for each in accounts.people.items()]
        return MatchResult(self.start.match_id, winner=result.winner, score=result.score, records=tuple(records))

    def names_by_seat(self, members: list[Member]) -> tuple[str, ...]:
        seated = self._people_by_seat(members)
        return tuple(seated.get(seat, bot) for seat, bot in enumerate(self._cast()))

    def namesake_seats(self, members: list[Member]) -> tuple[int, ...]:
        """The seats of the bots that are called as one of the match's people is."""
        taken, people = {name.casefold() for name in self.names.values()}, self._people_by_seat(members)
        return tuple(seat for seat, name in enumerate(self._cast()) if name.casefold() in taken and seat not in people)

    def looks_by_seat(self, members: list[Member]) -> tuple[Look, ...]:
        seated = {each.seat: each.look for each in members}
        return tuple(seated.get(seat) or Look(bot) for seat, bot in enumerate(self._cast()))

    def _people_by_seat(self, members: list[Member]) -> dict[int, str]:
        """Once the match is over, each seat keeps the name of whoever earned its score."""
        if self.play and self.phase == Phase.OVER:
            return {seat: self.names[number] for seat, number in self.play.accounts.owners.items()}
        return {each.seat: each.name for each in members if each.seat is not None}

    def _cast(self) -> list[str]:
        """The character of the bot for each seat."""
        return Random(self.start.seed).sample(NAMES, len(self.outs))
