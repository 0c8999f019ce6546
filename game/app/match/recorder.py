"""Records a match, and hands its replay to the host."""

from collections.abc import Sequence
from dataclasses import replace

from game.app.sessions.session import Session
from game.physics.units import TICK_RATE
from game.replay.recording import Recording
from game.sim.events import Event
from game.sim.match.match import Match
from game.ui.activity import AppContext
from game.ui.host_messages import SaveReplay

_MIN_KEPT = 10 * TICK_RATE  # A match that is left sooner is not worth a place among the last ten.


class MatchRecorder:
    def __init__(self, match: Match, context: AppContext, rival: str) -> None:
        self.recording, self._context = Recording.of(match), context
        self._is_saved = self._offline = False

    def on_tick(self, session: Session, events: Sequence[Event]) -> None:
        recording, self._offline = self.recording, session.offline
        recording.add(session.match, events)
        recording.names, recording.looks, recording.seat = session.names, session.looks, session.seat or 0

    def pack(self) -> SaveReplay | None:
        """The replay of the match so far, or None while that is too short to keep."""
        recording = self.recording
        if recording.length < _MIN_KEPT:
            return None
        from game.replay.replay_file import pack  # A match starts sooner without it.

        if self._offline:  # "You" would mean someone else to whoever is sent the replay.
            own_name = self._context.settings.name or recording.looks[0].character
            recording = replace(recording, names=[own_name, *recording.names[1:]])
        score = " : ".join(map(str, recording.score_at(recording.length - 1))) if recording.team_count == 2 else ""
        return SaveReplay(f"{recording.title}  {score}".strip(), pack(recording))

    def save(self) -> None:
        """Hand the replay to the host, once."""
        if not self._is_saved and (replay := self.pack()):
            self._is_saved = True
            self._context.host_messages.append(replay)
