"""When a page asks for introductions: often at first and then seldom, because volunteers run the relays."""

from collections.abc import Iterable
from dataclasses import dataclass

from game.net.election.commands import Call

_GAPS = 3, 3, 3, 6, 10, 15, 60  # seconds between calls. The last one repeats.


@dataclass
class _Series:
    due: float
    made: int = 0


class Calls:
    def __init__(self) -> None:
        self._series: dict[str | None, _Series] = {}  # by the peer that they go through, or None for the relays

    def start_again(self) -> None:
        self._series.clear()

    def due(self, routes: Iterable[str | None], now: float) -> list[Call]:
        """`routes` are those that are worth a call at present."""
        self._series = {route: self._series.get(route) or _Series(now) for route in routes}
        calls = []
        for route, series in self._series.items():
            if now >= series.due:
                series.due = now + _GAPS[min(series.made, len(_GAPS) - 1)]
                series.made += 1
                calls.append(Call(route))
        return calls
