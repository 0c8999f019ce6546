"""Who may connect, and how much they may say."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from time import monotonic
from urllib.parse import urlsplit

from aiohttp import web

from game.errors import UserError
from game.server import metrics
from game.server.options import Options

_MOST_CONNECTIONS = 1000
_ADDRESSES = 10_000  # whose recent attempts are remembered


class Refused(UserError):
    def __init__(self, reason: str, words: str) -> None:
        super().__init__(words)
        metrics.REFUSED.labels(reason).inc()


class Allowance:
    """A token bucket."""

    def __init__(self, per_second: float, most: float) -> None:
        self._rate, self._most, self._left, self._at = per_second, most, most, monotonic()

    def spend(self, cost: float = 1.0) -> bool:
        now = monotonic()
        self._left, self._at = min(self._left + (now - self._at) * self._rate, self._most), now
        if self._left < cost:
            return False
        self._left -= cost
        return True


class Gate:
    def __init__(self, options: Options) -> None:
        self._options, self._open = options, Counter[str]()
        self._attempts = lru_cache(_ADDRESSES)(
            lambda _: Allowance(options.max_per_address / 8, 3 * options.max_per_address)
        )

    def allows_origin(self, request: web.Request) -> bool:
        """A browser always names one, and the desktop game none."""
        origin = request.headers.get("Origin")
        if origin is None or origin in (each.rstrip("/").lower() for each in self._options.origins):
            return True
        try:
            return urlsplit(origin).netloc.lower() == request.host.lower()
        except ValueError:
            return False

    def address(self, request: web.Request) -> str:
        """Only what the trusted proxies added to X-Forwarded-For counts. IPv6 counts by the /64 that a home has."""
        hops = [hop.strip() for header in request.headers.getall("X-Forwarded-For", ()) for hop in header.split(",")]
        try:
            address = ip_address([*hops, request.remote or ""][-1 - min(self._options.proxies, len(hops))])
        except ValueError:
            return request.remote or ""
        if isinstance(address, IPv6Address):
            return str(address.ipv4_mapped or ip_network((int(address), 64), strict=False))
        return str(address)

    @contextmanager
    def admit(self, address: str) -> Iterator[None]:
        if not self._attempts(address).spend():
            raise Refused("attempts", "There have been too many attempts from your address: wait a minute")
        if self._open[address] >= self._options.max_per_address or self._open.total() >= _MOST_CONNECTIONS:
            raise Refused("connections", "There are too many connections from your address, or to this server")
        self._open[address] += 1
        try:
            with metrics.CONNECTIONS.track_inprogress():
                yield
        finally:
            self._open -= Counter([address])
