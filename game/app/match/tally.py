"""Counts what each person and bot does in a match, whichever seats they have."""

from collections import defaultdict
from collections.abc import Sequence

from game.app.sessions.session import Session
from game.career.play_counts import PlayCounts, doer_of
from game.sim.events import Event
from game.sim.match.match import Phase
from game.ui.results_table import Identity, PlayerResult


class Tally:
    def __init__(self) -> None:
        self._plays = defaultdict[Identity, PlayCounts](PlayCounts)
        self._has_begun = False
        self.is_whole = True  # whether it has counted all of the match

    def on_tick(self, session: Session, counted: Sequence[Event]) -> None:
        if session.has_missed_play or (not self._has_begun and any(session.match.score)):
            self.is_whole = False
        self._has_begun = True
        for event in counted:
            if (seat := doer_of(event)) is not None and (identity := session.identities[seat]) is not None:
                self._plays[identity].add(event, session.before.players[seat].chest)  # A hit may move its thrower.

    def on_end(self, session: Session) -> None:
        """The results can arrive before the last events do, as in a tab that was hidden."""
        if session.has_missed_play or session.match.phase != Phase.OVER:
            self.is_whole = False

    def plays_of(self, player: PlayerResult) -> PlayCounts:
        return self._plays[player.identity].agreeing_with(player.stats)
