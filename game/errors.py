"""The exception for failures that the user can fix."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

_MAX_LENGTH = 500  # characters


class UserError(Exception):
    """An error shown without a traceback. Its message names the file or tool, the location and the cause.

    A message may quote a damaged file, so it is reduced to one short line of printable characters.
    """

    def __init__(self, message: str) -> None:
        if len(message) > _MAX_LENGTH:  # keep the location at the start and the advice at the end
            message = f"{message[: _MAX_LENGTH // 2]}…{message[1 - _MAX_LENGTH // 2 :]}"
        super().__init__(printable(message))


def printable(text: str) -> str:
    return "".join(char if char.isprintable() else " " for char in text)


@contextmanager
def naming_the_file(path: Path) -> Iterator[None]:
    """Report a failure to use a file, or a fault in its contents, as a UserError that begins with its path."""
    try:
        yield
    except OSError as error:
        raise UserError(f"{path}: {error.strerror}") from None
    except UserError as error:
        raise UserError(f"{path}: {error}") from None
