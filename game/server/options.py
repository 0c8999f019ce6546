"""The server's command-line options."""

from collections.abc import Sequence
from typing import NamedTuple


class Options(NamedTuple):
    host: str = "127.0.0.1"
    port: int = 8000
    redis: str | None = None
    advertise: str | None = None  # the address at which other processes reach this one
    origins: Sequence[str] = ()  # the origins of pages on other hosts that may connect
    proxies: int = 0  # the number of trusted reverse proxies, each of which adds to X-Forwarded-For
    max_rooms: int | None = None
    max_load: float | None = (
        0.75  # the share of a core that matches may be promised, or None to refuse nothing for load
    )
    max_per_address: int = 32  # connections
    drain: float = 300.0  # seconds that matches have to end after SIGTERM
    name_filter: bool = True  # whether a name in an open room must pass a filter of rude words
    seed: int | None = None  # a fixed seed for every room's bots, or None for a random one
