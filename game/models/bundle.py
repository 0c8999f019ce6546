"""A model's file and the files beside it, on disk or in a zip. Nothing outside them is ever read."""

import posixpath
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from game.errors import UserError

MAX_BYTES = 64 * 1024 * 1024
MAX_FILES = 5000
SUFFIXES = (".glb", ".vrm", ".gltf", ".obj")  # the most preferred first
FOREIGN = (".fbx", ".blend", ".dae", ".stl", ".ply", ".3ds", ".max", ".usd", ".usdz")
EXPORT = "export it as glTF Binary (.glb)"

Entry = Path | zipfile.Path


class Bundle:
    def __init__(self, root: Entry, main: str) -> None:
        """`main` is the model's own file, as a path under `root`."""
        self._root, self.main = root, PurePosixPath(main)
        self._read: dict[str, bytes] = {}

    def read(self, reference: str) -> bytes | None:
        """A file that the model names. Exporters write their own machine's paths, so its name alone will do."""
        path = reference.replace("\\", "/")
        name = posixpath.basename(path)
        for guess in (path, name, f"textures/{name}", f"../textures/{name}"):
            entry = self._find(posixpath.normpath(posixpath.join(self.main.parent, guess)))
            if entry is not None:
                return self._contents(entry)
        return None

    def _find(self, path: str) -> Entry | None:
        """Only what a folder lists is followed, which rules out `..` and absolute paths."""
        entry = self._root
        for part in path.split("/"):
            matches = (
                [child for child in entry.iterdir() if _plain(child.name) == _plain(part)] if entry.is_dir() else []
            )
            if not matches:
                return None
            entry = max(matches, key=lambda child: child.name == part)
        if isinstance(entry, Path) and isinstance(self._root, Path) and not entry.resolve().is_relative_to(self._root):
            return None  # a link that leads out
        return entry if entry.is_file() else None

    def _contents(self, entry: Entry) -> bytes:
        if str(entry) not in self._read:
            room = MAX_BYTES - sum(map(len, self._read.values()))
            with entry.open("rb") as file:
                data = file.read(room + 1)
            check_size(MAX_BYTES - room + len(data))
            self._read[str(entry)] = data
        return self._read[str(entry)]


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise UserError(f"it is over {MAX_BYTES >> 20} MB unpacked: export it with smaller textures and no animations")


@contextmanager
def open_bundle(path: Path) -> Iterator[Bundle]:
    """A model, a zip, or a folder that holds either."""
    path = path.resolve(strict=True)
    root, main = path.parent, path.name
    if path.is_dir():
        files = islice((file.relative_to(path).as_posix() for file in path.rglob("*")), MAX_FILES + 1)
        root, main = path, _choose(list(files), (*SUFFIXES, ".zip"))
    if not main.lower().endswith(".zip"):
        yield Bundle(root, main)
        return
    try:
        with zipfile.ZipFile(root / main) as archive:
            check_size(sum(member.file_size for member in archive.infolist()))
            if any(member.flag_bits & 1 for member in archive.infolist()):
                raise UserError("the zip has a password: unpack it, and import the model itself")
            for member in archive.infolist():  # some Windows tools write backslashes
                member.filename = member.filename.replace("\\", "/")
                archive.NameToInfo[member.filename] = member
            yield Bundle(zipfile.Path(archive), _choose(archive.namelist(), SUFFIXES))
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError) as error:
        raise UserError(f"the zip is cut short or damaged ({error}): download or pack it again") from None


def _choose(names: list[str], suffixes: tuple[str, ...]) -> str:
    if len(names) > MAX_FILES:
        raise UserError(f"it holds over {MAX_FILES:,} files: give just one model and its textures")
    names = [name for name in names if not posixpath.basename(name).startswith("._")]  # macOS adds these
    for suffix in (*suffixes, *FOREIGN):
        if found := [name for name in names if name.lower().endswith(suffix)]:
            return min(found, key=lambda name: (name.count("/"), name))
    raise UserError(f"there is no .glb, .gltf or .obj in it: {EXPORT}")


def _plain(name: str) -> str:
    return normalize("NFC", name).casefold()
