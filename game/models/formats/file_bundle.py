"""Reads a model file and its side files from a folder or a zip. Nothing outside that folder or zip is read."""

import io
import posixpath
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from itertools import islice
from pathlib import Path, PurePosixPath
from unicodedata import normalize

from game.errors import UserError
from game.translation import _

MAX_BYTES = 64 * 1024 * 1024
MAX_FILES = 5000
SUFFIXES = (".glb", ".vrm", ".gltf", ".fbx", ".obj", ".stl")  # the most preferred first
UNSUPPORTED = (
    *(".blend", ".dae", ".ply", ".3ds", ".max", ".usd", ".usdz", ".usda", ".usdc", ".vox", ".3mf", ".skp", ".c4d"),
    *(".ma", ".mb", ".abc", ".x3d", ".wrl", ".step", ".stp", ".iges", ".igs", ".rbxm", ".bbmodel", ".pmx", ".3dm"),
)

_ZIP_METHODS = (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)  # Other methods cannot be unpacked incrementally.
_UTF_8_FLAG = 0x800
_ZIP_OVERHEAD = 4 * 1024 * 1024  # bytes of names and headers, at most


class Bundle:
    def __init__(self, main: str) -> None:
        self.main = PurePosixPath(main)  # the path of the model file itself
        self._cache: dict[str, bytes] = {}

    def read(self, reference: str) -> bytes | None:
        """Read a file that the model refers to. Exporters write local paths, so the bare name is also tried."""
        path = reference.replace("\\", "/")
        name = posixpath.basename(path)
        for guess in (path, name, f"textures/{name}", f"../textures/{name}"):
            found = self._find(posixpath.normpath(posixpath.join(self.main.parent, guess)))
            if found is not None:
                if found not in self._cache:
                    self._cache[found] = self._load(found)
                return self._cache[found]
        return None

    def _find(self, path: str) -> str | None:
        """Return the file's path as it is actually spelt, or None if there is no such file."""
        raise NotImplementedError

    def _load(self, path: str) -> bytes:
        raise NotImplementedError


class _Folder(Bundle):
    def __init__(self, root: Path, main: str) -> None:
        super().__init__(main)
        self._root, self._listing = root, cache(lambda folder: _NameIndex(each.name for each in folder.iterdir()))

    def _find(self, path: str) -> str | None:
        """Follow only the entries that each folder lists, which rules out `..` and absolute paths."""
        entry = self._root
        for part in path.split("/"):
            if not entry.is_dir() or (name := self._listing(entry).find(part)) is None:
                return None
            entry /= name
        return str(entry) if entry.is_file() and entry.resolve().is_relative_to(self._root) else None

    def _load(self, path: str) -> bytes:
        check_size(sum(map(len, self._cache.values())) + Path(path).stat().st_size)
        return _read(Path(path))


class _Zip(Bundle):
    def __init__(self, data: bytes, outer: Bundle | None = None) -> None:
        """`outer` is what holds this zip. Sites such as Sketchfab put the textures there."""
        archive, self._outer = checked_zip(data), outer
        self._members = {_name_of(member): member for member in archive.infolist()}
        self._archive, self._names = archive, _NameIndex(self._members)
        super().__init__(_choose_main(list(self._members)))

    def read(self, reference: str) -> bytes | None:
        found = super().read(reference)
        return self._outer.read(reference) if found is None and self._outer else found

    def _find(self, path: str) -> str | None:
        return self._names.find(path)

    def _load(self, path: str) -> bytes:
        with zip_errors(), self._archive.open(member := self._members[path]) as file:
            return file.read(member.file_size)  # This unpacks no more than the declared size, even if that is false.


def checked_zip(data: bytes) -> zipfile.ZipFile:
    """Open a zip that is within the limits, by the sizes that it declares. Read no more than those from it."""
    _check_count(data.count(b"PK\x01\x02"))  # Count entries, as the header may lie.
    with zip_errors():
        archive = zipfile.ZipFile(io.BytesIO(data))
    members = archive.infolist()
    check_size(sum(member.file_size for member in members))
    if any(member.flag_bits & 1 for member in members):
        raise UserError(_("the zip has a password: unpack it, and use the file itself"))
    if any(member.compress_type not in _ZIP_METHODS for member in members):
        raise UserError(_("the zip is not packed with Deflate, the usual way: unpack it, and use the file itself"))
    return archive


def _name_of(member: zipfile.ZipInfo) -> str:
    name = member.filename.replace("\\", "/")  # Some Windows tools write backslashes.
    if not member.flag_bits & _UTF_8_FLAG:  # Finder writes UTF-8 without saying so, and zipfile reads it as CP437.
        with suppress(UnicodeError):
            name = name.encode("cp437").decode()
    return normalize("NFC", posixpath.normpath(name))


class _NameIndex:
    """Looks a name up exactly, and then ignoring letter case and Unicode normalisation."""

    def __init__(self, names: Iterable[str]) -> None:
        self._exact = set(names)
        self._folded = {_folded(name): name for name in sorted(self._exact)}

    def find(self, name: str) -> str | None:
        return name if name in self._exact else self._folded.get(_folded(name))


def check_size(size: int) -> None:
    if size > MAX_BYTES:
        message = _("it is over {limit} MB unpacked: export it with smaller textures and no animations")
        raise UserError(message.format(limit=MAX_BYTES >> 20))


def open_bundle(path: Path) -> Bundle:
    """Open a model file, a zip, a zip in a zip, or a folder that holds one of those."""
    path = path.resolve(strict=True)
    root, main = path.parent, path.name
    if path.is_dir():
        files = islice((file.relative_to(path).as_posix() for file in path.rglob("*")), MAX_FILES + 1)
        root, main = path, _choose_main(list(files))
    bundle: Bundle = _Folder(root, main)
    if _is_zip(bundle):
        check_size((root / main).stat().st_size - _ZIP_OVERHEAD)
        bundle = _Zip(_read(root / main))
    if _is_zip(bundle):
        bundle = _Zip(bundle.read(bundle.main.name) or b"", bundle)
    if _is_zip(bundle):
        raise UserError(_("it is a zip in a zip in a zip: unpack them, and import the model itself"))
    return bundle


def _read(path: Path) -> bytes:
    """A piece at a time, since a browser makes a copy of its own of all that one read asks for."""
    contents = io.BytesIO(bytes(path.stat().st_size))  # Growing it would leave holes in the heap.
    with path.open("rb") as file:
        shutil.copyfileobj(file, contents, 1 << 20)
    return contents.getvalue()


def _is_zip(bundle: Bundle) -> bool:
    return bundle.main.suffix.lower() == ".zip"


@contextmanager
def zip_errors() -> Iterator[None]:
    try:
        yield
    except (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, ValueError, OverflowError):
        raise UserError(_("the zip is cut short or damaged: download or pack it again")) from None


def _check_count(files: int) -> None:
    if files > MAX_FILES:
        message = _("it holds over {limit:,} files: give just one model and its textures")
        raise UserError(message.format(limit=MAX_FILES))


def _choose_main(names: list[str]) -> str:
    _check_count(len(names))
    names = [name for name in names if not posixpath.basename(name).startswith("._")]  # macOS metadata files
    for suffix in (*SUFFIXES, ".zip", *UNSUPPORTED):
        if found := [name for name in names if name.lower().endswith(suffix)]:
            return min(found, key=lambda name: (name.count("/"), name))
    raise UserError(_("there is no .glb, .gltf, .fbx, .obj or .stl in it: export it as glTF Binary (.glb)"))


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()
