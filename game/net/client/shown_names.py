"""The names in a room as one player reads them: the nameless in their language, and none that they have hidden."""

from collections.abc import Container

from msgspec.structs import replace

from game.net.messages import MatchResult, RoomState
from game.net.player_name import default_name
from game.translation import _


def _shown(name: str, number: int, hidden: Container[int]) -> str:
    return _("Player {number}").format(number=number) if number in hidden or name == default_name(number) else name


def shown_state(state: RoomState, hidden: Container[int]) -> RoomState:
    people = tuple(replace(each, name=_shown(each.name, each.number, hidden)) for each in state.people)
    changed = {old.name: new.name for old, new in zip(state.people, people, strict=True)}
    names = tuple(name if seat in state.namesakes else changed.get(name, name) for seat, name in enumerate(state.names))
    tally = tuple(replace(line, name=_shown(line.name, line.number, hidden)) for line in state.tally)
    return replace(state, people=people, names=names, tally=tally)


def shown_result(result: MatchResult, hidden: Container[int]) -> MatchResult:
    records = [
        each if each.number is None else replace(each, name=_shown(each.name, each.number, hidden))
        for each in result.records
    ]
    return replace(result, records=tuple(records))
