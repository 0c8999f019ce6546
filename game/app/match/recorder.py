"""Records a match, with who had each seat, and hands its replay to the host."""

from collections.abc import Sequence

from game.app.sessions.session import Session
from game.physics.units import TICK_RATE
from game.replay.recording import Occupant, Recording
from game.sim.events import Event
from game.sim.match.match import Match
from game.ui.activity import AppContext
from game.ui.host_messages import SaveReplay

_MIN_KEPT = 10 * TICK_RATE  # A match that is left sooner is not worth a place among the last ten.


class MatchRecorder:
    def __init__(self, match: Match, context: AppContext, rival: str) -> None:
        self.recording, self._context = Recording.of(match), context
        self.recording.rival = rival
        self._line_up: object = None  # what the recording's seats were last assigned from
        self._is_saved = False

    def on_tick(self, session: Session, events: Sequence[Event]) -> None:
        if (line_up := (session.names, session.looks, session.match.vacant)) != self._line_up:
            self._line_up = line_up
            self.recording.assign_seats([self._occupant(session, seat) for seat in range(len(session.names))])
        if session.seat is not None:
            self.recording.seat = session.seat
        self.recording.add(session.match, events)

    def pack(self) -> SaveReplay | None:
        """The replay of the match so far, or None while that is too short to keep."""
        recording = self.recording
        if recording.length < _MIN_KEPT:
            return None
        from game.replay.replay_file import pack  # A match starts sooner without it.

        score = " : ".join(map(str, recording.score_at(recording.length - 1))) if recording.team_count == 2 else ""
        return SaveReplay(f"{recording.title}  {score}".strip(), pack(recording))

    def save(self) -> None:
        """Hand the replay to the host, once."""
        if not self._is_saved and (replay := self.pack()):
            self._is_saved = True
            self._context.host_messages.append(replay)

    def _occupant(self, session: Session, seat: int) -> Occupant | None:
        name, look = session.names[seat], session.looks[seat]
        if seat == session.match.vacant:
            return None
        if session.offline and seat == session.seat:  # "You" would mean someone else to whoever is sent the replay.
            name = self._context.settings.name or look.character
        return Occupant(name, look)
