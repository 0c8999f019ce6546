"""Runs coroutines without asyncio, which the page cannot afford to import.

There is no event loop. A coroutine runs until it awaits a Future that is not done, and whoever completes that Future
resumes it. Where everything completes at once, as the window's files do, `start` returns with the work finished.
"""

from collections.abc import Callable, Coroutine, Generator
from typing import Any, Generic, TypeVar

T = TypeVar("T")


class Future(Generic[T]):
    """A result that may not have arrived yet."""

    def __init__(self) -> None:
        self.is_done = False
        self._result: T
        self._error: Exception | None = None
        self._waiters: list[Callable[[], None]] = []

    def set_result(self, result: T) -> None:
        self._result = result
        self._finish()

    def set_exception(self, error: Exception) -> None:
        self._error = error
        self._finish()

    def result(self) -> T:
        if self._error:
            raise self._error
        return self._result

    def when_done(self, waiter: Callable[[], None]) -> None:
        self._waiters.append(waiter)
        if self.is_done:
            self._finish()

    def __await__(self) -> Generator["Future[T]", None, T]:
        if not self.is_done:
            yield self
        return self.result()

    def _finish(self) -> None:
        self.is_done = True
        while self._waiters:
            self._waiters.pop(0)()


def start(coroutine: Coroutine[Any, None, T]) -> Future[T]:
    """Run a coroutine as far as it can go. An exception that it does not catch reaches whoever resumed it."""
    outcome = Future[T]()

    def resume() -> None:
        try:
            awaited: Future[Any] = coroutine.send(None)
        except StopIteration as stop:
            result = stop.value
        else:
            awaited.when_done(resume)
            return
        outcome.set_result(result)

    resume()
    return outcome


def run(coroutine: Coroutine[Any, None, T]) -> T:
    """Return the result of a coroutine that has nothing to wait for."""
    return start(coroutine).result()
