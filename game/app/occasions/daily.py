"""A go at a daily challenge."""

from msgspec.structs import replace

from game.app.occasions.occasion import Occasion, Performance
from game.career.daily import Daily
from game.career.progress import Progress
from game.career.rewards import Rewards, reward_daily
from game.translation import _
from game.ui.activity_messages import Dare, Results


class DailyMatch(Occasion):
    has_status = True

    def __init__(self, daily: Daily, to_beat: int | None) -> None:
        self._daily, self._to_beat = daily, to_beat

    def briefing(self) -> str:
        return _(self._daily.goal.text)

    def status(self, so_far: Performance) -> str:
        goal = so_far.plays.tally_for(self._daily.goal)
        return _("{score:,} points.  {goal}").format(score=self._score(so_far), goal=goal)

    def rewards(self, before: Progress, done: Performance) -> Rewards:
        return reward_daily(before, self._daily.day.isoformat(), self._score(done))

    def reworded(self, results: Results, done: Performance, progress: Progress) -> Results:
        daily, score = self._daily, self._score(done)
        stars = [(_(daily.goal.text), done.plays.has_met(daily.goal)), (_("Win"), done.won)]
        marks = "".join("⭐" if is_met else "▫️" for _goal, is_met in stars)
        if self._to_beat is not None:
            stars.append((_("Beat your friend's {score:,}").format(score=self._to_beat), score > self._to_beat))
        line = _("Dodgeball daily {date}: {score:,} points {stars} Can you beat that?")
        dare = Dare(line.format(date=daily.day, score=score, stars=marks), daily.address(score))
        headline = _("{score:,} points").format(score=score)
        return replace(results, headline=headline, stars=tuple(stars), dare=dare, next_rival="")

    def _score(self, done: Performance) -> int:
        return self._daily.score(done.plays, done.stats.outs, done.won)
