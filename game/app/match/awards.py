"""Picks who gets a match's awards. Whatever the table of results shows, they take from it."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from game.app.match.tally import Tally
from game.career.feats import Feats
from game.ui.results_table import PlayerResult

_MAX_AWARDS = 4


class _Award(NamedTuple):
    sentence: str
    figure: Callable[[Feats], float]
    least: int = 2  # that earns it
    is_in_table: bool = True  # or else only someone who saw all of the match can know it


_AWARDS = (
    _Award("Top shot: {name}, {figure} hits", lambda feats: feats.counts["hit"]),
    _Award("Safe hands: {name}, {figure} catches", lambda feats: feats.counts["catch"]),
    _Award("Long shot: {name}, from {figure} m", lambda feats: feats.longest_hit, least=12, is_in_table=False),
    _Award("The wall: {name}, {figure} blocks", lambda feats: feats.counts["block"]),
    _Award("Playmaker: {name}, {figure} passes", lambda feats: feats.counts["pass"]),
    _Award("Slippery: {name}, {figure} dodges", lambda feats: feats.counts["dodge"], is_in_table=False),
)


def awards(table: Sequence[PlayerResult], tally: Tally) -> tuple[str, ...]:
    """Of those who tie for an award, the first in the table has it."""
    players, found = [(player.name, tally.feats_of(player)) for player in table], []
    for award in _AWARDS:
        figures = [(award.figure(feats), name) for name, feats in players]
        figure, name = max(figures, key=lambda each: each[0], default=(0, ""))
        if figure >= award.least and (award.is_in_table or tally.is_whole):
            found.append(award.sentence.format(name=name, figure=round(figure)))
    return tuple(found[:_MAX_AWARDS])
