"""Picks who gets a match's awards. Whatever the table of results shows, they take from it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.app.match.tally import Tally
from game.translation import _, ngettext
from game.ui.results_table import PlayerResult

_MAX_AWARDS = 4
_LONGEST_HIT = "longest hit"


class _Award(NamedTuple):
    counted: str  # a key of PlayCounts.counts, or _LONGEST_HIT
    sentence: Callable[[int], str]
    least: int = 2  # that earns it
    is_in_table: bool = True  # or else only someone who saw all of the match can know it


_AWARDS = (
    _Award("hit", lambda n: ngettext("Top shot: {name}, {count} hit", "Top shot: {name}, {count} hits", n)),
    _Award("catch", lambda n: ngettext("Safe hands: {name}, {count} catch", "Safe hands: {name}, {count} catches", n)),
    _Award(_LONGEST_HIT, lambda n: _("Long shot: {name}, from {count} m"), least=12, is_in_table=False),
    _Award("block", lambda n: ngettext("The wall: {name}, {count} block", "The wall: {name}, {count} blocks", n)),
    _Award("pass", lambda n: ngettext("Playmaker: {name}, {count} pass", "Playmaker: {name}, {count} passes", n)),
    _Award(
        "dodge",
        lambda n: ngettext("Slippery: {name}, {count} dodge", "Slippery: {name}, {count} dodges", n),
        is_in_table=False,
    ),
)


def awards(table: Sequence[PlayerResult], tally: Tally) -> tuple[str, ...]:
    """Of those who tie for an award, the first in the table has it."""
    players, found = [(player.name, tally.plays_of(player)) for player in table], []
    for award in _AWARDS:
        figures = [
            (plays.longest_hit if award.counted == _LONGEST_HIT else plays.counts[award.counted], name)
            for name, plays in players
        ]
        figure, name = max(figures, key=lambda each: each[0], default=(0, ""))
        if figure >= award.least and (award.is_in_table or tally.is_whole):
            found.append(award.sentence(round(figure)).format(name=name, count=round(figure)))
    return tuple(found[:_MAX_AWARDS])
