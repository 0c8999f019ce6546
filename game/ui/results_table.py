"""Sorts a finished match's statistics into the table of the results screen, and words its headline."""

from collections.abc import Sequence
from typing import NamedTuple

from game.sim.characters.player import BLUE, team_title
from game.sim.events import TieBreak
from game.sim.match.match import Stats
from game.sim.match.mode import Mode
from game.translation import N_, _
from game.ui.activity_messages import ResultRow, Results
from game.ui.hud.text import TEAM_COLORS

Identity = int | str  # a person's number in their room, or a bot's name

_COLUMNS = N_("score"), N_("throws"), N_("hits"), N_("catches"), N_("blocks"), N_("passes"), N_("outs")
# Each pair is the headline for the winners, and for everyone else.
_OUTRIGHT = N_("You win!"), N_("{name} wins")
_AFTER_A_TIE = N_("You win on a tie-break!"), N_("{name} wins on a tie-break")
_BY_TIE_BREAK: dict[TieBreak | None, tuple[str, str]] = {
    TieBreak.ATTACKS: (N_("You win for attacking more!"), N_("{name} wins for attacking more")),
    TieBreak.HITS: (N_("You win on hits!"), N_("{name} wins on hits")),
    TieBreak.CATCHES: (N_("You win on catches!"), N_("{name} wins on catches")),
    TieBreak.COIN: (N_("You win on a coin toss!"), N_("{name} wins on a coin toss")),
}


class PlayerResult(NamedTuple):
    identity: Identity
    name: str
    team: int
    own: bool
    stats: Stats


def results_of(
    mode: Mode, winner: int, score: Sequence[int], table: Sequence[PlayerResult], tie_break: TieBreak | None
) -> Results:
    """`tie_break` is the match's last, if it had one and this page saw it."""
    has_teams = not mode.free_for_all
    columns = [name for name in _COLUMNS if name != ("score" if has_teams else "passes")]

    def row(player: PlayerResult) -> ResultRow:
        figures, color = player.stats._asdict() | {"score": score[player.team]}, bytes(TEAM_COLORS[player.team]).hex()
        return ResultRow(player.name, player.team, f"#{color}", player.own, tuple(figures[name] for name in columns))

    if mode.cooperative:  # Bots come and go in the other seats.
        table = [each for each in table if each.team == BLUE and (each.own or any(each.stats))]
    ranked = sorted(
        table, key=lambda each: (each.team != winner, -score[each.team], -each.stats.hits - each.stats.catches)
    )
    winners = [each for each in ranked if each.team == winner]
    is_level = score.count(score[winner]) > 1 and not mode.cooperative
    for_winners, for_others = _BY_TIE_BREAK.get(tie_break, _AFTER_A_TIE) if is_level else _OUTRIGHT
    name = winners[0].name if winners and not has_teams else team_title(winner)
    headline = _(for_winners) if any(each.own for each in winners) else _(for_others).format(name=name)
    return Results(
        headline=mode.headline(tuple(score)) or headline,
        score=tuple(score) if has_teams and not mode.cooperative else (),
        columns=tuple(map(_, columns)),
        lines=tuple(map(row, ranked)),
        winner=BLUE if mode.cooperative and score[BLUE] else winner,
        tie_break=headline if is_level else "",
    )
