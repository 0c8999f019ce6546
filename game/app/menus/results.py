"""The screen at the end of a match."""

from collections.abc import Sequence

from msgspec import Struct

from game.app.links import SharedLink
from game.app.pictures import Pictures
from game.app.screen import Menu
from game.app.widgets import Button
from game.career.experience import THRESHOLDS, unlocked_count
from game.content.gear import GEAR
from game.render.characters.skin import Mood
from game.sim.characters.player import ORANGE
from game.translation import _
from game.ui.activity_messages import Earnings, ResultRow, Results


class Star(Struct, frozen=True):
    goal: str
    is_met: bool


class RematchVote(Struct, frozen=True):
    """What a room adds to the results."""

    tally: str
    label: str
    arenas: Sequence[Button]
    leading: str  # the id of the button whose arena is next
    status: str


class Speech(Struct, frozen=True):
    picture: str
    text: str


class Prize(Struct, frozen=True):
    picture: str
    text: str
    is_won: bool


class ExperienceBar(Struct, frozen=True):
    earned: str
    progress: float  # toward the next piece of gear, from 0 to 1
    prizes: Sequence[Prize]  # what has just been unlocked, and what comes next


class ResultsMenu(Menu, frozen=True):
    headline: str
    score: Sequence[int]
    stars: Sequence[Star]
    columns: Sequence[str]
    rows: Sequence[ResultRow]
    awards: Sequence[str]
    rewards: Sequence[str]
    speech: Speech | None
    experience: ExperienceBar | None
    dare: SharedLink | None
    vote: RematchVote | None
    buttons: Sequence[Button]


def results_menu(
    results: Results,
    pictures: Pictures,
    buttons: Sequence[Button],
    vote: RematchVote | None = None,
    dare: SharedLink | None = None,
) -> ResultsMenu:
    speech = None
    if remark := results.remark:
        speech = Speech(
            pictures.portrait(remark.look, ORANGE, Mood.JOYFUL if remark.has_won else Mood.HURT), remark.text
        )
    return ResultsMenu(
        headline=results.headline,
        score=results.score,
        stars=[Star(*each) for each in results.stars],
        columns=results.columns,
        rows=results.lines,
        awards=results.awards,
        rewards=results.notes,
        speech=speech,
        experience=_experience_bar(results.earnings, pictures) if results.earnings else None,
        dare=dare,
        vote=vote,
        buttons=buttons,
    )


def _experience_bar(earnings: Earnings, pictures: Pictures) -> ExperienceBar:
    had, has, share = unlocked_count(earnings.before), unlocked_count(earnings.after), 1.0
    prizes = [Prize(pictures.gear(each), _("New: {gear}").format(gear=_(each.title)), True) for each in GEAR[had:has]]
    if has < len(GEAR):
        last, goal = THRESHOLDS[has - 1] if has else 0, THRESHOLDS[has]
        text = _("Next: {gear}, in {points} XP").format(gear=_(GEAR[has].title), points=goal - earnings.after)
        prizes, share = [*prizes, Prize(pictures.gear(GEAR[has]), text, False)], (earnings.after - last) / (goal - last)
    return ExperienceBar(_("+{points} XP").format(points=earnings.after - earnings.before), share, prizes)
