"""Sorts a finished match's statistics into the table of the results screen, and words its headline."""

from collections.abc import Sequence
from typing import NamedTuple

from game.sim.characters.player import TEAMS
from game.sim.events import TieBreak
from game.sim.match.match import Stats
from game.sim.match.mode import Mode
from game.ui.host_messages import ResultRow, Results
from game.ui.hud.text import TEAM_COLORS

Identity = int | str  # a person's number in their room, or a bot's name

# Each pair is the headline for the winners, and for everyone else.
_OUTRIGHT = "You win!", "{name} wins"
_AFTER_A_TIE = "You win on a tie-break!", "{name} wins on a tie-break"
_BY_TIE_BREAK: dict[TieBreak | None, tuple[str, str]] = {
    TieBreak.HITS: ("You win on hits!", "{name} wins on hits"),
    TieBreak.CATCHES: ("You win on catches!", "{name} wins on catches"),
    TieBreak.COIN: ("You win on a coin toss!", "{name} wins on a coin toss"),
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
    columns = Stats._fields if has_teams else ("score", *(name for name in Stats._fields if name != "passes"))

    def row(player: PlayerResult) -> ResultRow:
        figures, color = player.stats._asdict() | {"score": score[player.team]}, bytes(TEAM_COLORS[player.team]).hex()
        return ResultRow(player.name, player.team, f"#{color}", player.own, tuple(figures[name] for name in columns))

    ranked = sorted(
        table, key=lambda each: (each.team != winner, -score[each.team], -each.stats.hits - each.stats.catches)
    )
    winners = [each for each in ranked if each.team == winner]
    is_level = score.count(score[winner]) > 1
    for_winners, for_others = _BY_TIE_BREAK.get(tie_break, _AFTER_A_TIE) if is_level else _OUTRIGHT
    name = winners[0].name if winners and not has_teams else TEAMS[winner].capitalize()
    headline = for_winners if any(each.own for each in winners) else for_others.format(name=name)
    return Results(headline, tuple(score) if has_teams else (), columns, tuple(map(row, ranked)), winner)
