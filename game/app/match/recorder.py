"""Records a match, with who had each seat, and stores its replay."""

from collections.abc import Sequence

from game.app.sessions.session import Session
from game.physics.units import TICK_RATE
from game.replay.recording import Occupant, Recording
from game.sim.events import Event
from game.sim.match.match import Match
from game.ui.activity import AppContext

_MIN_KEPT = 10 * TICK_RATE  # A match that is left sooner is not worth a place among the last ten.


class MatchRecorder:
    def __init__(self, match: Match, context: AppContext, rival: str) -> None:
        self.recording, self._context = Recording.of(match), context
        self.recording.rival = rival
        self._line_up: object = None  # what the recording's seats were last assigned from
        self._start, self._saved_length = context.store.replays.new_start(), 0
        self.key = ""  # under which it was last stored

    def on_tick(self, session: Session, events: Sequence[Event]) -> None:
        if (line_up := (session.names, session.looks, session.match.vacant)) != self._line_up:
            self._line_up = line_up
            self.recording.assign_seats([self._occupant(session, seat) for seat in range(len(session.names))])
        if session.seat is not None:
            self.recording.seat = session.seat
        self.recording.add(session.match, events)

    def save(self) -> None:
        """Store the match as far as it has gone, unless that is too short or has been stored already."""
        recording, length = self.recording, self.recording.length
        if length < _MIN_KEPT or length == self._saved_length:
            return
        from game.replay.replay_file import pack  # A match starts sooner without it.

        score = " : ".join(map(str, recording.score_at(length - 1))) if recording.team_count == 2 else ""
        title, self._saved_length = f"{recording.title}  {score}".strip(), length
        self.key = self._context.store.replays.save(self._start, length, title, pack(recording))

    def _occupant(self, session: Session, seat: int) -> Occupant | None:
        name, look = session.names[seat], session.looks[seat]
        if seat == session.match.vacant:
            return None
        if session.offline and seat == session.seat:  # "You" would mean someone else to whoever is sent the replay.
            name = self._context.settings.name or look.character
        return Occupant(name, look)
