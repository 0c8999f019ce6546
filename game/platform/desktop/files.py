"""The player's own files on disk: reading one, noticing that it has been saved, choosing one, and writing one."""

import subprocess
import sys
from itertools import count, islice
from pathlib import Path
from time import monotonic

from game.app.platform import SavedFile
from game.atomic_write import write_atomically
from game.content.level_reader import load_level
from game.content.level_writer import to_toml
from game.errors import UserError, naming_the_file
from game.translation import _

_POLL_INTERVAL = 0.25  # seconds
# The file picker runs in a separate process, because Tk and SDL cannot share one on macOS.
_PICKER = "import tkinter as t, tkinter.filedialog as f; t.Tk().withdraw(); print(f.askopenfilename() or '')"


class DiskFile:
    """A PlayerFile."""

    def __init__(self, path: Path) -> None:
        self.path, self.name, self._polled_at = path, str(path), monotonic()
        self._loaded = self._seen = self._signature()

    @property
    def size(self) -> int:
        with naming_the_file(self.path):
            return self.path.stat().st_size

    async def read(self, start: int, length: int) -> bytes:
        with naming_the_file(self.path), self.path.open("rb") as file:
            file.seek(start)
            return file.read(length)

    def has_been_saved(self) -> bool:
        """True once for each change, when the file has stayed the same for one polling interval."""
        if monotonic() < self._polled_at + _POLL_INTERVAL:
            return False
        before, self._seen, self._polled_at = self._seen, self._signature(), monotonic()
        if not self._seen or self._seen != before or self._seen == self._loaded:
            return False
        self._loaded = self._seen
        return True

    def _signature(self) -> tuple[int, int] | None:
        try:
            status = self.path.stat()
        except OSError:  # A text editor may remove the file while saving it.
            return None
        return status.st_mtime_ns, status.st_size


def files_at(paths: list[Path], limit: int = 5001) -> list[DiskFile]:
    """A folder stands for the files in it."""
    found = (each for path in paths for each in (path.rglob("*") if path.is_dir() else [path]) if not each.is_dir())
    return list(map(DiskFile, islice(found, limit)))


def pick_file() -> Path | None:
    picked = subprocess.run((sys.executable, "-X", "utf8", "-c", _PICKER), capture_output=True, encoding="utf-8")
    if picked.returncode:
        raise UserError(_("This Python has no tkinter for a file picker. Drop the file on the window."))
    return Path(picked.stdout.strip()) if picked.stdout.strip() else None


class DiskWriter:
    """Writes over a level's file, or else makes a new file in the working folder."""

    def __init__(self, name: str, replaces: DiskFile | None) -> None:
        self._path, self._parts = replaces.path if replaces else _unused_path(Path(name)), list[bytes]()

    def write(self, data: bytes) -> None:
        self._parts.append(data)

    def finish(self) -> SavedFile:
        """Saving drops a level's comments, so a file that was written by hand is copied first."""
        path, copy = self._path, None
        try:
            if path.exists() and not _was_written_by_editor(path):
                write_atomically(copy := _unused_path(path.with_suffix(".old.toml")), path.read_bytes())
            write_atomically(path, b"".join(self._parts))
        except OSError as error:
            if copy:
                copy.unlink(missing_ok=True)
            raise UserError(f"{path}: {error.strerror}") from None
        report = _("Saved as {path}. What it held is in {copy}.") if copy else _("Saved as {path}.")
        return SavedFile(DiskFile(path), report.format(path=path.resolve(), copy=copy and copy.name))


def _was_written_by_editor(path: Path) -> bool:
    try:
        return to_toml(load_level(path)).encode() == path.read_bytes()
    except UserError:
        return False


def _unused_path(path: Path) -> Path:
    paths = (path.with_stem(f"{path.stem}-{suffix}") if suffix > 1 else path for suffix in count(1))
    return next(each for each in paths if not each.exists())
