"""The screen at the end of a match."""

from collections.abc import Sequence

from msgspec import Struct

from game.app.screen import Menu
from game.app.widgets import Button
from game.ui.activity_messages import ResultRow, Results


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


class ResultsMenu(Menu, frozen=True):
    headline: str
    score: Sequence[int]
    stars: Sequence[Star]
    columns: Sequence[str]
    rows: Sequence[ResultRow]
    awards: Sequence[str]
    rewards: Sequence[str]
    vote: RematchVote | None
    buttons: Sequence[Button]


def results_menu(results: Results, buttons: Sequence[Button], vote: RematchVote | None = None) -> ResultsMenu:
    return ResultsMenu(
        headline=results.headline,
        score=results.score,
        stars=[Star(*each) for each in results.stars],
        columns=results.columns,
        rows=results.lines,
        awards=results.awards,
        rewards=results.notes,
        vote=vote,
        buttons=buttons,
    )
