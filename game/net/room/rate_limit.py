"""The name under which peer_host.py imports request_reader.py."""

from game.net.room.request_reader import RequestReader

__all__ = ["RequestReader"]
