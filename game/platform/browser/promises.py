"""Waits for JavaScript's promises, without asyncio."""

from typing import Any

import page
from pyodide.ffi import JsProxy, create_once_callable

from game import tasks


class Rejection(Exception):
    def __init__(self, name: str, message: str) -> None:
        super().__init__(message)
        self.name = name  # of the JavaScript error


def settled(function: JsProxy, *arguments: object) -> tasks.Future[Any]:
    """Call an async function of the page's. Awaiting the result raises Rejection if it fails.

    The page makes the call, because Pyodide would turn a promise that reached Python into one of asyncio's futures.
    """
    future = tasks.Future[Any]()

    def on_settled(value: object, error_name: str, message: str) -> None:
        if error_name:
            future.set_exception(Rejection(error_name, message))
        else:
            future.set_result(value)

    page.settle(create_once_callable(on_settled), function, *arguments)
    return future
