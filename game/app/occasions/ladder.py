"""A match against a rival, and the drill that practises their counter."""

from msgspec.structs import replace

from game.app.occasions.occasion import Occasion, Performance
from game.career.play_counts import PlayCounts
from game.career.progress import Progress
from game.career.rewards import Rewards
from game.career.rival import LOSSES_FOR_DRILL, Rival
from game.sim.characters.player import BLUE, ORANGE
from game.sim.modes import MODES
from game.translation import _
from game.ui.activity_messages import Remark, Results


class LadderMatch(Occasion):
    rival: Rival

    def __init__(self, rival: Rival) -> None:
        self.rival, self.has_status = rival, MODES[rival.setup.mode].cooperative

    def briefing(self) -> str:
        return _(self.rival.counter)

    def status(self, so_far: Performance) -> str:
        """Waves has no score bar, which would show the goal."""
        return _("Waves cleared: {count} of {goal}").format(count=so_far.match.score[BLUE], goal=so_far.match.goal)

    def reworded(self, results: Results, done: Performance, progress: Progress) -> Results:
        rival, match = self.rival, done.match
        results = replace(results, winner=match.winner)  # In Waves, the results count any wave as a win.
        has_won = match.winner == match.team_of(match.size)
        if done.won:
            results = replace(results, headline=_("You beat {name}!").format(name=rival.name))
        elif has_won:
            results = replace(results, headline=_("{name} beats you").format(name=rival.name))
        if tie_break := results.tie_break:
            results = replace(results, notes=(tie_break, *results.notes))
        remark = Remark(rival.look, has_won, _(rival.lines.has_won if has_won else rival.lines.has_lost))
        needs_drill = progress.losses.get(rival.name, 0) >= LOSSES_FOR_DRILL
        return replace(results, remark=remark, drill=rival.name if needs_drill else "")


class Drill(Occasion):
    rival: Rival
    has_status = True

    def __init__(self, rival: Rival) -> None:
        self.rival = rival.in_drill()

    def briefing(self) -> str:
        return _(self.rival.counter)

    def status(self, so_far: Performance) -> str:
        return _with_escapes(so_far).tally_for(self.rival.drill)

    def rewards(self, before: Progress, done: Performance) -> Rewards:
        """It is neither a win nor a loss."""
        return Rewards(before, (), ())

    def reworded(self, results: Results, done: Performance, progress: Progress) -> Results:
        has_passed = _with_escapes(done).has_met(self.rival.drill)
        return replace(
            results,
            headline=_("Drill passed!") if has_passed else _("Keep practising"),
            winner=BLUE if has_passed else ORANGE,
            score=(),
            stars=((self.status(done), has_passed),),
            next_rival=self.rival.name,
        )


def _with_escapes(done: Performance) -> PlayCounts:
    """An escape is a throw of the rival's that has come down without a hit."""
    match, counts = done.match, done.plays.counts.copy()
    theirs, flying = match.stats[match.size], sum(live.team == ORANGE for live in match.live.values())
    counts["escape"] = max(theirs.throws - theirs.hits - flying, 0)
    return PlayCounts(counts)
