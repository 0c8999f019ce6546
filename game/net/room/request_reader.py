"""Decodes one connection's requests, and refuses those that are too large, malformed or too many."""

from collections.abc import Callable
from time import monotonic

from game.net.messages import (
    MAX_BYTES,
    REQUESTS,
    Commands,
    FetchModel,
    Hello,
    Ping,
    PlayAgain,
    Request,
    Start,
    UploadModel,
    UseLevel,
    decode,
)
from game.net.token_bucket import TokenBucket
from game.problems import Code, Problem, ProblemError

_RATE, _BURST = 120, 800  # A client sends about 35 messages a second, and a stall delivers many at once.
# In tokens.
_COSTS: dict[type, int] = {
    Commands: 1,
    Ping: 1,
    UploadModel: 2,
    FetchModel: 2,
    Hello: 60,
    PlayAgain: 60,
    Start: 100,
    UseLevel: 300,
}
_DEFAULT_COST = 8


class RequestReader:
    """Checks the size, the rate and every field of one connection's messages. An error should end the connection."""

    def __init__(self, clock: Callable[[], float] = monotonic) -> None:
        self._bucket = TokenBucket(_RATE, _BURST, clock)

    def read(self, data: bytes) -> Request:
        if len(data) > MAX_BYTES:
            raise ProblemError(Problem.of(Code.REQUEST_TOO_LARGE, limit=MAX_BYTES >> 10))
        request = decode(data, REQUESTS)
        if not self._bucket.spend(_COSTS.get(type(request), _DEFAULT_COST)):
            raise ProblemError(Code.TOO_MANY_REQUESTS)
        return request
