"""Runs the programs that a build needs, and shows what they print only if they fail."""

import subprocess
from pathlib import Path

from game.errors import UserError


class ProgramFailed(UserError):
    """Unlike other errors, it keeps the lines of the log that follows its message."""

    def __init__(self, failure: str, log: str) -> None:
        super().__init__(failure)
        self._log = log.rstrip()

    def __str__(self) -> str:
        return f"{super().__str__()}:\n{self._log}"


def run_quietly(failure: str, *command: str | Path, folder: Path | None = None) -> None:
    """`failure` says what has gone wrong if the command fails. The command's whole log follows it."""
    result = subprocess.run(
        command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace"
    )
    if result.returncode:
        raise ProgramFailed(failure, result.stdout)
