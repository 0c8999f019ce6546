"""An ordinary match, offline or online, and what it adds to the player's progress. The other occasions build on it."""

from typing import NamedTuple

from msgspec.structs import replace

from game.career import experience
from game.career.play_counts import PlayCounts
from game.career.progress import Progress
from game.career.rewards import Rewards, reward, reward_waves
from game.career.rival import Rival
from game.sim.characters.player import BLUE
from game.sim.match.match import Match, Stats
from game.ui.activity import AppContext
from game.ui.activity_messages import Earnings, Results

_MAX_COUNTED = 20


class Performance(NamedTuple):
    """How the player has done."""

    match: Match
    plays: PlayCounts
    stats: Stats
    won: bool = False


class Occasion:
    rival: Rival | None = None
    has_status = False

    def briefing(self) -> str:
        """For the start of the match."""
        return ""

    def status(self, so_far: Performance) -> str:
        """A line of the HUD, if it `has_status`."""
        return ""

    def rewards(self, before: Progress, done: Performance) -> Rewards:
        if done.match.mode.cooperative and self.rival is None:
            return reward_waves(before, done.match.score[BLUE])
        return reward(before, done.plays, done.won, done.match.score, self.rival)

    def reworded(self, results: Results, done: Performance, progress: Progress) -> Results:
        """`progress` has the match in it."""
        return results

    def conclude(self, results: Results, done: Performance, match_id: str, context: AppContext) -> Results:
        """Add the match to the progress, and return the results with what was won. Offline, `match_id` is empty."""
        before, waves = context.progress, done.match.score[BLUE] if done.match.mode.cooperative else 0
        points = experience.earned(done.plays, done.won, waves)

        def counted(progress: Progress) -> Progress:
            """A reload or a second tab may show an online match's results again."""
            if match_id in progress.counted:
                return progress
            latest = (*progress.counted, match_id)[-_MAX_COUNTED:] if match_id else progress.counted
            return replace(self.rewards(progress, done).progress.with_experience(points), counted=latest)

        if match_id in before.counted:
            return results
        rewards = self.rewards(before, done)
        context.store.progress.change(counted)
        next_rival = None if match_id else context.progress.next_rival()
        results = replace(
            results,
            stars=rewards.stars,
            notes=rewards.notes,
            earnings=Earnings(before.experience, before.experience + points),
            next_rival=next_rival.name if next_rival and next_rival != self.rival else "",
        )
        return self.reworded(results, done, context.progress)
