"""How much experience a match earns, and how much each piece of gear takes."""

from bisect import bisect_right
from itertools import accumulate

from game.career.play_counts import PlayCounts
from game.content.gear import GEAR

FOR_PLAYING, FOR_WINNING, FOR_A_WAVE = 50, 30, 15
_FOR_A_PLAY, _MOST_PLAYS = 4, 15

# The first match unlocks the first piece.
THRESHOLDS = tuple(accumulate(FOR_PLAYING if index == 0 else 100 + 15 * index for index in range(len(GEAR))))


def earned(plays: PlayCounts, won: bool, waves: int = 0) -> int:
    good_plays = sum(plays.counts[name] for name in ("hit", "catch", "block", "pass"))
    return FOR_PLAYING + (FOR_WINNING if won else 0) + FOR_A_WAVE * waves + _FOR_A_PLAY * min(good_plays, _MOST_PLAYS)


def unlocked_count(experience: int) -> int:
    return bisect_right(THRESHOLDS, experience)
