"""The two ends of the link that carries a player's game to the room: when to open one, and on which data channel."""

from math import inf

from game.net.election.commands import Admit, Command, Dismiss, OpenLink, Send
from game.net.election.messages import Handover, Status

# A link takes two streams. A slot has room for one in each direction, and Firefox has 256 streams in all.
_FIRST_STREAM, _SLOTS, _SLOT_SIZE = 8, 60, 4
_STREAMS = range(_FIRST_STREAM, _FIRST_STREAM + _SLOTS * _SLOT_SIZE, 2)
_ANSWER_TIME, _RETRY_TIME, _ADMIT_INTERVAL = 4.0, 1.0, 0.5  # seconds


class OwnLink:
    def __init__(self, own_id: str) -> None:
        self.stream = 0
        self._own_id, self._made = own_id, 0
        self._opened_at = self._retry_at = -inf

    def reset(self) -> None:
        self.stream, self._retry_at = 0, -inf

    def on_opened(self) -> None:
        self._retry_at = inf

    def on_closed(self) -> None:
        self._retry_at = self._opened_at + _RETRY_TIME

    def keep_open(self, host: str, now: float) -> list[Command]:
        if now < self._retry_at:
            return []
        direction = 0 if self._own_id < host else 2
        self.stream = _FIRST_STREAM + self._made % _SLOTS * _SLOT_SIZE + direction
        self._made += 1
        self._opened_at, self._retry_at = now, now + _ANSWER_TIME
        return [OpenLink(host, self.stream)]


class GuestLinks:
    """A host's guests."""

    def __init__(self) -> None:
        self._admitted: dict[str, tuple[int, float]] = {}  # each guest's stream, and when it was admitted

    @property
    def guests(self) -> tuple[str, ...]:
        return tuple(self._admitted)

    def admit(self, followers: dict[str, Status], handover: Handover, now: float) -> list[Command]:
        """Answer each follower who asks for a new link. A new guest is also given the room as it stands."""
        commands: list[Command] = []
        for peer, status in followers.items():
            stream, admitted_at = self._admitted.get(peer, (0, -inf))
            if status.stream != stream and status.stream in _STREAMS and now >= admitted_at + _ADMIT_INTERVAL:
                self._admitted[peer] = status.stream, now
                commands += [Send((peer,), handover), Admit(peer, status.stream)]
        return commands

    def dismiss(self, peer: str) -> list[Command]:
        return [Dismiss(peer)] if self._admitted.pop(peer, None) else []
