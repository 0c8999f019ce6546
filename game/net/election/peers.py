"""The other pages that this one is connected to, and what each of them last said."""

from dataclasses import dataclass

from game.net.election.messages import Status

SILENCE = 4.0  # seconds after which a page counts as gone
_MAX_PEERS = 40


@dataclass
class _Peer:
    status: Status | None = None
    silence: float = 0.0  # seconds for which this page has listened and heard nothing
    other_version: bool = False


class Peers:
    def __init__(self) -> None:
        self._peers: dict[str, _Peer] = {}
        self.heard: dict[str, Status] = {}  # those that are not silent

    def __contains__(self, peer: str) -> bool:
        return peer in self._peers

    @property
    def connected(self) -> tuple[str, ...]:
        return tuple(self._peers)

    @property
    def is_full(self) -> bool:
        return len(self._peers) >= _MAX_PEERS

    @property
    def has_other_version(self) -> bool:
        return any(each.other_version for each in self._peers.values())

    def add(self, peer: str) -> None:
        self._peers[peer] = _Peer()

    def remove(self, peer: str) -> bool:
        """Return whether it left on purpose. A connection that fails is silent for a long time first."""
        self.heard.pop(peer, None)
        return self._peers.pop(peer).silence < SILENCE

    def hear(self, peer: str, status: Status | None = None) -> None:
        """Note a sign of life, which may be a new status."""
        if known := self._peers.get(peer):
            known.status, known.silence = status or known.status, 0.0
            if known.status:
                self.heard[peer] = known.status

    def mark_other_version(self, peer: str) -> None:
        self._peers[peer] = _Peer(other_version=True)
        self.heard.pop(peer, None)

    def pass_time(self, seconds: float) -> list[str]:
        """Return the peers that are silent."""
        silent = []
        for peer, known in self._peers.items():
            known.silence += seconds
            if known.silence >= SILENCE:
                self.heard.pop(peer, None)
                silent.append(peer)
        return silent

    def hosts(self) -> list[str]:
        return [peer for peer, status in self.heard.items() if status.host == peer and status.history]

    def followers(self, host: str) -> dict[str, Status]:
        return {peer: status for peer, status in self.heard.items() if status.host == host and peer != host}
