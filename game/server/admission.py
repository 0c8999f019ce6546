"""Admission control: origin checks, and limits on connections and attempts for each address."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import lru_cache
from ipaddress import IPv6Address, ip_address, ip_network
from urllib.parse import urlsplit

from aiohttp import web
from yarl import URL

from game.errors import UserError
from game.net.token_bucket import TokenBucket
from game.problems import Code, Problem, ProblemError
from game.server import metrics
from game.server.options import Options

_MAX_ADDRESSES = 10_000  # the number of addresses whose recent attempts are remembered


class Refused(ProblemError):
    """A refusal that the metrics count, under `label`."""

    def __init__(self, label: str, code: Code, **fields: str) -> None:
        super().__init__(Problem.of(code, (), **fields))
        metrics.REFUSED.labels(label).inc()


class Admission:
    def __init__(self, options: Options, max_connections: int) -> None:
        self._options, self._open, self._limit = options, Counter[str](), max_connections
        self._origins = set(map(_origin_of, options.origins))
        rate, burst = options.max_per_address / 8, 3 * options.max_per_address
        self._attempts = lru_cache(_MAX_ADDRESSES)(lambda _: TokenBucket(rate, burst))

    def allows_origin(self, request: web.Request) -> bool:
        """A browser always sends an Origin header. The desktop game sends none, and is allowed."""
        origin = request.headers.get("Origin")
        if origin is None or origin in self._origins:
            return True
        try:
            return urlsplit(origin).netloc.lower() == request.host.lower()
        except ValueError:
            return False

    def is_local(self, request: web.Request) -> bool:
        """Whether the player is on the server's own machine, and has opened it by a name that only works there."""
        with suppress(ValueError):
            host = request.url.host or ""
            local_name = host == "localhost" or ip_address(host).is_loopback or ip_address(host).is_unspecified
            remote = ip_address(request.remote or "")
            from_loopback = (getattr(remote, "ipv4_mapped", None) or remote).is_loopback
            return local_name and from_loopback and not self._options.proxies
        return False

    def address(self, request: web.Request) -> str:
        """Return the client's address, trusting only the configured proxies. IPv6 addresses are grouped by /64."""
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
            raise Refused("attempts", Code.TOO_MANY_ATTEMPTS)
        if self._open[address] >= self._options.max_per_address:
            raise Refused("connections", Code.TOO_MANY_CONNECTIONS)
        if self._open.total() >= self._limit:
            raise Refused("connections", Code.SERVER_FULL)
        self._open[address] += 1
        try:
            with metrics.CONNECTIONS.track_inprogress():
                yield
        finally:
            self._open -= Counter([address])


def _origin_of(address: str) -> str:
    """Return the origin as a browser sends it, with no path and no default port."""
    with suppress(ValueError):
        if (url := URL(address)).scheme in ("http", "https"):
            return str(url.origin())
    raise UserError(f"--origin is {address}, but it must be an address such as https://you.github.io")
