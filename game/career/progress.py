"""A player's stars, hats, experience and records. The field names are those of the stored JSON."""

from typing import Annotated

from msgspec import Meta, Struct
from msgspec.structs import force_setattr, replace

from game.career.experience import unlocked_count
from game.career.rival import Rival
from game.career.rivals import MAX_STARS, RIVALS, STARS_FOR_HAT
from game.content.gear import GEAR, Gear
from game.errors import UserError
from game.translation import N_

FORMAT = 1
_DAYS_KEPT = 400
RECORDS = {
    "matches": N_("Matches"),
    "wins": N_("Wins"),
    "best_streak": N_("Wins in a row"),
    "most_hits": N_("Hits in a match"),
    "most_catches": N_("Catches in a match"),
    "most_perfect_catches": N_("Perfect catches in a match"),
    "longest_hit": N_("Longest hit, in metres"),
    "best_waves": N_("Waves cleared in a run"),
    "dailies": N_("Daily challenges played"),
    "best_daily": N_("Best daily score"),
}

Count = Annotated[int, Meta(ge=0, lt=2**53)]


class Progress(Struct, frozen=True):
    format: int = FORMAT
    taught: bool = False  # whether the first lesson has been finished or skipped
    stars: dict[str, Annotated[int, Meta(ge=0, le=MAX_STARS)]] = {}  # by rival
    records: dict[str, Count] = {}  # by the keys of RECORDS
    streak: Count = 0  # wins since the last loss
    hat: str = ""  # the one that is worn
    counted: tuple[str, ...] = ()  # the latest online matches, whose results a reload or a second tab may show again
    losses: dict[str, Count] = {}  # to each rival, since the last win
    experience: Count = 0
    gear: dict[str, str] = {}  # what is worn, by slot. An empty name is a choice of none.
    daily: dict[str, Count] = {}  # the best score in each of the latest daily challenges, by date

    def __post_init__(self) -> None:
        if self.hat not in self.hats():
            force_setattr(self, "hat", "")

    def is_open(self, rival: Rival) -> bool:
        """A rival can be played once the one before has been beaten."""
        index = RIVALS.index(rival)
        return index == 0 or any(self.stars.get(each.name) for each in RIVALS[index - 1 :])

    def next_rival(self) -> Rival | None:
        """The first who is unbeaten, or else the first with a star left to win."""
        unfinished = [rival for rival in RIVALS if self.stars.get(rival.name, 0) < MAX_STARS]
        return min(unfinished, key=lambda rival: self.stars.get(rival.name, 0) > 0, default=None)

    def hats(self) -> list[str]:
        return [rival.look.hat for rival in RIVALS if self.stars.get(rival.name, 0) >= STARS_FOR_HAT]

    def unlocked(self) -> tuple[Gear, ...]:
        return GEAR[: unlocked_count(self.experience)]

    def worn_gear(self) -> dict[str, str]:
        return {each.slot: each.name for each in self.unlocked() if self.gear.get(each.slot) == each.name}

    def with_experience(self, more: int) -> "Progress":
        """The first piece that is unlocked for a slot is put on."""
        after = replace(self, experience=self.experience + more)
        firsts = {each.slot: each.name for each in reversed(after.unlocked()[len(self.unlocked()) :])}
        return replace(after, gear=firsts | self.gear)

    def wearing(self, hat: str) -> "Progress":
        if hat not in ("", *self.hats()):
            raise UserError(f"You have not won a hat called {hat:.40}. Yours are: {', '.join(self.hats()) or 'none'}")
        return replace(self, hat=hat)

    def merged_with(self, other: "Progress") -> "Progress":
        """The better of each figure, so that loading a file loses nothing."""
        stars, records = _maxima(self.stars, other.stars), _maxima(self.records, other.records)
        return replace(
            self,
            taught=self.taught or other.taught,
            stars=stars,
            records=records,
            streak=max(self.streak, other.streak),
            hat=other.hat or self.hat,
            losses=_maxima(self.losses, other.losses),
            experience=max(self.experience, other.experience),
            gear=self.gear | other.gear,
            daily=dict(sorted(_maxima(self.daily, other.daily).items())[-_DAYS_KEPT:]),
        )


def _maxima(first: dict[str, int], second: dict[str, int]) -> dict[str, int]:
    return {key: max(first.get(key, 0), second.get(key, 0)) for key in first | second}
