"""Works out what a finished match adds to a player's progress."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from game.career.play_counts import PlayCounts
from game.career.progress import RECORDS, Progress
from game.career.rival import Rival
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
            won and plays.has_met(rival.challenge),
            won and max(score) >= 2 * sorted(score)[-2],
        )
        stars, gains = list(zip(rival.star_goals(), met, strict=True)), replace(gains, stars={rival.name: sum(met)})
    after = replace(before.merged_with(gains), streak=streak)
    if rival:
        after = replace(after, losses=after.losses | {rival.name: 0 if won else after.losses.get(rival.name, 0) + 1})
    notes = [_("You have won the {hat} hat!").format(hat=_(hat)) for hat in after.hats() if hat not in before.hats()]
    return Rewards(after, tuple(stars), (*notes, *_new_records(before, bests)))


def reward_waves(before: Progress, cleared: int) -> Rewards:
    """Nearly every run ends in defeat, so it is neither a win nor a loss."""
    bests = {"best_waves": cleared}
    return Rewards(before.merged_with(Progress(records=bests)), (), _new_records(before, bests))


def reward_daily(before: Progress, day: str, score: int) -> Rewards:
    bests, days = {"best_daily": score}, before.records.get("dailies", 0) + (day not in before.daily)
    after = before.merged_with(Progress(records=bests | {"dailies": days}, daily={day: score}))
    return Rewards(after, (), _new_records(before, bests))


def _new_records(before: Progress, bests: dict[str, int]) -> tuple[str, ...]:
    """A first figure is no record."""
    beaten = [key for key, value in bests.items() if value > before.records.get(key, 0) > 0]
    return tuple(
        _("New record. {record}: {figure}").format(record=_(RECORDS[key]), figure=bests[key]) for key in beaten
    )
