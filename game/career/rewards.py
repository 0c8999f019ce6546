"""Works out what a finished match adds to a player's progress."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.career.play_counts import PlayCounts
from game.career.progress import RECORDS, Progress
from game.career.rivals import Rival
from game.translation import _


class Rewards(NamedTuple):
    progress: Progress
    stars: tuple[tuple[str, bool], ...]  # each goal of a ladder match, and whether it was met
    notes: tuple[str, ...]  # new records and hats


def reward(before: Progress, plays: PlayCounts, won: bool, score: Sequence[int], rival: Rival | None) -> Rewards:
    streak, old, stars = before.streak + 1 if won else 0, before.records, list[tuple[str, bool]]()
    bests = {
        "best_streak": streak,
        "most_hits": plays.counts["hit"],
        "most_catches": plays.counts["catch"],
        "most_perfect_catches": plays.counts["perfect catch"],
        "longest_hit": round(plays.longest_hit),
    }
    totals = {"matches": old.get("matches", 0) + 1, "wins": old.get("wins", 0) + won}
    gains = Progress(records=bests | totals)
    if rival:
        met = (
            won,
            won and plays.counts[rival.challenge.play] >= rival.challenge.times,
            won and max(score) >= 2 * min(score),
        )
        stars, gains = list(zip(rival.star_goals(), met, strict=True)), replace(gains, stars={rival.name: sum(met)})
    after = replace(before.merged_with(gains), streak=streak)
    notes = [_("You have won the {hat} hat!").format(hat=_(hat)) for hat in after.hats() if hat not in before.hats()]
    beaten = [key for key, value in bests.items() if value > old.get(key, 0) > 0]  # A first figure is no record.
    notes += [_("New record. {record}: {figure}").format(record=_(RECORDS[key]), figure=bests[key]) for key in beaten]
    return Rewards(after, tuple(stars), tuple(notes))
