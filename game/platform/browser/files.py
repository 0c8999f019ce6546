"""The files that the player gives to the page, and those that it gives to them."""

from collections.abc import Iterator, Sequence
from contextlib import chdir, contextmanager
from pathlib import Path

import page
from pyodide.ffi import JsProxy, to_js

from game.app.platform import SavedFile
from game.errors import UserError
from game.platform.browser.promises import Rejection, settled
from game.translation import _


class BrowserFile:
    """A PlayerFile."""

    def __init__(self, handle: JsProxy) -> None:
        self.handle, self.name, self.size = handle, str(handle.name), int(handle.data.size)

    async def read(self, start: int, length: int) -> bytes:
        try:
            data: bytes = (await settled(page.readFile, self.handle, start, length)).to_bytes()
        except Rejection as error:
            raise UserError(_("The file cannot be read: {cause}").format(cause=error)) from None
        return data


class Download:
    def __init__(self, name: str) -> None:
        self._file = page.newFile(name)

    def write(self, data: bytes) -> None:
        self._file.write(to_js(data))

    def finish(self) -> SavedFile:
        self._file.finish()
        return SavedFile()


@contextmanager
def written_out(files: Sequence[tuple[str, bytes]]) -> Iterator[Sequence[Path]]:
    """Put files in Python's own file system. Their paths are their bare names, which is how errors then name them."""
    paths = [Path(Path(name).name) for name, _data in files]
    (folder := Path("/tmp/opened")).mkdir(exist_ok=True)
    with chdir(folder):
        try:
            for path, (_name, data) in zip(paths, files):
                path.write_bytes(data)
            yield paths
        finally:
            for path in paths:
                path.unlink(missing_ok=True)
