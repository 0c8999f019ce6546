"""A player's stars, hats and records, and the JSON that they are stored as."""

from typing import Annotated, Any

import msgspec
from msgspec import Meta, Struct
from msgspec.structs import replace

from game.career.rivals import MAX_STARS, RIVALS, STARS_FOR_HAT, Rival
from game.errors import UserError
from game.translation import N_

FORMAT = 1
MAX_BYTES = 64 * 1024
RECORDS = {
    "matches": N_("Matches"),
    "wins": N_("Wins"),
    "best_streak": N_("Wins in a row"),
    "most_hits": N_("Hits in a match"),
    "most_catches": N_("Catches in a match"),
    "most_perfect_catches": N_("Perfect catches in a match"),
    "longest_hit": N_("Longest hit, in metres"),
}

Count = Annotated[int, Meta(ge=0, lt=2**53)]


class Progress(Struct, frozen=True, forbid_unknown_fields=True):
    format: int = FORMAT
    taught: bool = False  # whether the first lesson has been finished or skipped
    stars: dict[str, Annotated[int, Meta(ge=0, le=MAX_STARS)]] = {}  # by rival
    records: dict[str, Count] = {}  # by the keys of RECORDS
    streak: Count = 0  # wins since the last loss
    hat: str = ""  # the one that is worn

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

    def wearing(self, hat: str) -> "Progress":
        if hat not in ("", *self.hats()):
            raise UserError(f"You have not won a hat called {hat:.40}. Yours are: {', '.join(self.hats()) or 'none'}")
        return replace(self, hat=hat)

    def merged_with(self, other: "Progress") -> "Progress":
        """The better of each figure, so that loading a file loses nothing."""
        stars, records = _maxima(self.stars, other.stars), _maxima(self.records, other.records)
        streak, hat = max(self.streak, other.streak), other.hat or self.hat
        return Progress(FORMAT, self.taught or other.taught, stars, records, streak, hat)

    def to_json(self) -> str:
        return msgspec.json.format(msgspec.json.encode(self), indent=1).decode() + "\n"


def _maxima(first: dict[str, int], second: dict[str, int]) -> dict[str, int]:
    return {key: max(first.get(key, 0), second.get(key, 0)) for key in first | second}


def parse_progress(data: bytes) -> Progress:
    if len(data) > MAX_BYTES:
        raise UserError(f"a progress file may be at most {MAX_BYTES >> 10} kB")
    try:
        document = msgspec.json.decode(data.decode("utf-8-sig"), type=dict[str, Any])
        if (version := document.get("format")) != FORMAT:
            raise UserError(f"its `format` is {version!r:.20}, and this game reads format {FORMAT}")
        progress = msgspec.convert(document, Progress)
    except (UnicodeDecodeError, msgspec.DecodeError, RecursionError) as error:
        raise UserError(f"it is not a progress file: {error}".replace("`$.", "`")) from None
    return progress if progress.hat in progress.hats() else progress.wearing("")
