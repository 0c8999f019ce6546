"""Keeps a match's scores and statistics by person and bot. The simulation knows only seats, which change hands."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import replace

from game.net.messages import MAX_RECORDS, Count, Points, Seat, StatsRow
from game.sim.match.match import Match, Phase, Stats


class Account(Struct, frozen=True, array_like=True):
    seat: Seat  # the last that they had
    stats: StatsRow = tuple(Stats())
    score: Points = 0  # their own, in a free-for-all


class Accounts(Struct, frozen=True, array_like=True):
    people: Annotated[dict[Count, Account], Meta(max_length=MAX_RECORDS)]  # by member number
    bots: list[Account]  # one for each seat
    owners: dict[Seat, Count]  # the number of whoever has each seat, or had it when the match ended

    def fit(self, seats: int) -> bool:
        """Whether these can be the accounts of a match with this many seats."""
        return (
            [each.seat for each in self.bots] == list(range(seats))
            and all(each.seat < seats for each in self.people.values())
            and all(number in self.people and self.people[number].seat == seat for seat, number in self.owners.items())
        )


class Scorebook:
    def __init__(self, match: Match, saved: Accounts | None = None) -> None:
        self._match, self._seats = match, range(len(match.players))
        saved = saved or Accounts({}, [Account(seat) for seat in self._seats], {})
        self._people, self._bots, self.owners = saved.people.copy(), saved.bots.copy(), saved.owners

    def accounts(self) -> Accounts:
        self._note_scores()
        return Accounts(self._people.copy(), self._bots.copy(), self.owners)

    def stats_by_seat(self) -> list[StatsRow]:
        return [self._account_at(seat).stats for seat in self._seats]

    def seat_people(self, owners: dict[int, int]) -> None:
        """`owners` has the number of the person in each seat that is not a bot's. After the end, nothing changes."""
        match = self._match
        if owners == self.owners or match.phase == Phase.OVER:
            return
        self._note_scores()
        changed = [seat for seat in self._seats if owners.get(seat) != self.owners.get(seat)]
        self.owners = owners
        for seat, number in owners.items():
            self._people[number] = replace(self._people.get(number) or Account(seat), seat=seat)
        self._cancel_throws_from(changed)
        if match.mode.free_for_all:  # A seat is then a team, so its score and its tie-breaks go with its player.
            match.score = tuple(self._account_at(seat).score for seat in self._seats)
            for seat in changed:
                match.stats[seat] = Stats(*self._account_at(seat).stats)

    def credit(self, before: list[Stats], present: set[int]) -> None:
        """Credit a tick's statistics to whoever played. Those of a bot that stands in for a person are discarded."""
        for seat, (old, new) in enumerate(zip(before, self._match.stats)):
            if new is not old and (seat in present or seat not in self.owners):
                account = self._account_at(seat)
                stats = tuple(total + now - then for total, now, then in zip(account.stats, new, old, strict=True))
                self._store(replace(account, stats=stats))

    def _cancel_throws_from(self, seats: list[int]) -> None:
        """A ball that is still on its way would score for the seat's next player."""
        match = self._match
        match.live = {ball: live for ball, live in match.live.items() if live.thrower not in seats}
        for ball in match.balls:
            if ball.lit_by in seats:
                ball.fuse = 0

    def _note_scores(self) -> None:
        if self._match.mode.free_for_all:
            for seat, score in enumerate(self._match.score):
                self._store(replace(self._account_at(seat), score=score))

    def _account_at(self, seat: int) -> Account:
        return self._people[self.owners[seat]] if seat in self.owners else self._bots[seat]

    def _store(self, account: Account) -> None:
        if account.seat in self.owners:
            self._people[self.owners[account.seat]] = account
        else:
            self._bots[account.seat] = account
