"""Makes the parts of the runtime that the page downloads: trimmed, as bytecode, and compressed.

The page decompresses them itself, so their size does not depend on the host. They use Brotli, whose decoder is one
more part, or else zlib, which browsers have. None uses gzip, because itch.io detects that by its first bytes
and has it inflated in transit.
"""

import hashlib
import io
import json
import shutil
import subprocess
import zlib
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZipFile, ZipInfo

import brotli
from filelock import FileLock

from game.atomic_write import write_atomically
from game.compiled_core import is_interpreted_by_choice, library_path, source_files
from game.errors import UserError
from game.net.version import derive_version
from game.paths import ROOT, STAMP
from game.site import conda_packages, pins, pyodide_runtime
from game.site.download_cache import announce, cache_folder, mark_as_used, sha256
from game.site.patches import applied, trimming
from game.site.patches.interpreter_code import drop_exports, needed_exports, share_indirect_calls
from game.site.patches.trimming import Imports, module_of
from game.site.patches.wasm_gc_guard import guarded
from game.site.programs import ProgramFailed

_HERE = Path(__file__).parent
DECODER = _HERE / "brotli_decoder.wasm"  # built with the package
_GAME, _GAME_BYTECODE = "dodgeball.apk", "game_bytecode.zip"
_INTERPRETER, _INTERPRETER_SCRIPT = "pyodide.asm.wasm", "pyodide.asm.mjs"
# No start needs these, so they are compiled when they are imported.
_LOADED_LATER = ("game/editor/", "game/models/", "game/net/election/", "game/net/room/", "game/net/signalling/")
LAB = "lab.zip"  # a part that no start needs, with these files
_IN_LAB = ("dodgeball/", "game/app/lab/", "game/coding/", "game/platform/browser/sandbox.py")
_STANDARD_PREFIX = f"/lib/python{pins.PYTHON_VERSION.replace('.', '')}.zip"
_WHEEL_PREFIX, _GAME_PREFIX = f"/lib/python{pins.PYTHON_VERSION}/site-packages", "/app/assets"


class _Library(NamedTuple):
    folder: Path  # its files, with bytecode beside each source
    imports: Imports

    def archive(self, wanted: Callable[[str], bool] = lambda _: True) -> bytes:
        """A zip of its files, with bytecode in place of each source that has some."""
        files = [path for path in self.folder.rglob("*") if path.is_file() and not Path(f"{path}c").exists()]
        names = {path.relative_to(self.folder).as_posix(): path for path in files}
        return _zip({name: path for name, path in names.items() if wanted(module_of(name))})


def uses_brotli(is_draft: bool) -> bool:
    """zlib makes a larger download, in a fiftieth of the time."""
    return not is_draft and "brotli" in applied()


def prepare_libraries(is_draft: bool) -> None:
    """Fetch, trim and compress all that does not depend on the game, so that `packs` finds it in the cache."""
    with FileLock(cache_folder() / "lock"):
        python = _browsers_python()
        _library(pyodide_runtime.pyodide()[-1], _STANDARD_PREFIX, python)
        for wheel in pyodide_runtime.wheels():
            _pack(wheel.name, _library(wheel, _WHEEL_PREFIX, python).archive(), uses_brotli(is_draft))


def _browsers_python() -> Path | None:
    try:
        return conda_packages.python()
    except UserError as error:
        announce(f"The site will have no bytecode, and will start slowly: {error}")
        return None


def packs(interpreter: Sequence[Path], wheels: Sequence[Path], game: Path, is_draft: bool) -> dict[str, Path]:
    """Each part's pack, by the part's name. `game` is the archive that pygbag made."""
    *binaries, standard_library = interpreter
    python = _browsers_python()
    standard = _library(standard_library, _STANDARD_PREFIX, python)
    libraries = {wheel.name: _library(wheel, _WHEEL_PREFIX, python) for wheel in wheels}
    core = library_path(for_browser=True)
    is_compiled = core.exists() and not is_interpreted_by_choice()
    # A draft's tracebacks show their lines.
    game_parts, game_imports = _game_parts(game, python, keeps_sources=is_draft or not is_compiled)

    library_imports = {file: names for each in libraries.values() for file, names in each.imports.items()}
    used = trimming.reachable(standard.imports, [game_imports, library_imports])
    library_imports |= {file: names for file, names in standard.imports.items() if module_of(file) in used}
    trimming.check(game_imports, library_imports)

    parts = {path.name: path.read_bytes() for path in binaries}
    if "ios-guard" in applied():
        parts = {name: guarded(name, contents) for name, contents in parts.items()}
    parts[standard_library.name] = standard.archive(
        lambda module: module in used or not python or "trimming" not in applied()
    )
    parts |= {name: library.archive() for name, library in libraries.items()}
    compiled = [
        ROOT / "game/render/pixels.wasm",
        *(path for each in libraries.values() for path in each.folder.rglob("*.so")),
    ]
    if is_compiled:
        parts["game_compiled.zip"] = _zip({core.relative_to(ROOT).as_posix(): core})
        compiled.append(core)
    parts[_INTERPRETER] = _tuned(parts[_INTERPRETER], parts[_INTERPRETER_SCRIPT].decode(), compiled)
    parts |= game_parts
    with ThreadPoolExecutor() as pool:
        packed = dict(zip(parts, pool.map(partial(_pack, with_brotli=uses_brotli(is_draft)), parts, parts.values())))
    if uses_brotli(is_draft):
        packed[DECODER.name] = _pack(DECODER.name, DECODER.read_bytes(), with_brotli=False)
    return packed


def _tuned(interpreter: bytes, script: str, libraries: Sequence[Path]) -> bytes:
    lean = interpreter
    if "exports" in applied():
        lean = drop_exports(interpreter, needed_exports(script, [path.read_bytes() for path in libraries]))
    if "indirect-calls" not in applied():
        return lean
    recipe = hashlib.sha256(lean + (_HERE / "patches/interpreter_code.py").read_bytes()).hexdigest()[:16]
    if not (tuned := cache_folder() / f"interpreter-{recipe}.wasm").exists():
        write_atomically(tuned, share_indirect_calls(lean))
    mark_as_used(tuned)
    return tuned.read_bytes()


def _library(archive: Path, prefix: str, python: Path | None) -> _Library:
    scripts = "runtime_bundles.py", "bytecode.py", "patches/trimming.py", "patches/stand_ins.py"
    choices = bool(python), "trimming" in applied(), "stand-ins" in applied()
    recipe = [sha256(archive), *(sha256(_HERE / name) for name in scripts), str(choices)]
    key = hashlib.sha256("".join(recipe).encode()).hexdigest()[:16]
    folder, listing = cache_folder() / "libraries" / key, cache_folder() / "libraries" / f"{key}.json"
    if not (listing.exists() and folder.exists()):
        listing.unlink(missing_ok=True)
        shutil.rmtree(folder, ignore_errors=True)
        with ZipFile(archive) as whole:
            whole.extractall(folder, [name for name in whole.namelist() if not trimming.is_left_out(name)])
            modules = set(map(module_of, whole.namelist()))
        for name, source in trimming.stand_ins().items():
            if module_of(name) in modules:
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_text(source)
        listing.write_text(json.dumps(_compile("library", folder, prefix, python)))
    mark_as_used(folder)
    mark_as_used(listing)
    return _Library(folder, json.loads(listing.read_text()))


def _game_parts(game: Path, python: Path | None, keeps_sources: bool) -> tuple[dict[str, bytes], Imports]:
    """Split pygbag's archive into the game, its bytecode and the lab.

    What is loaded later comes as source. The rest is compiled or is bytecode, and `keeps_sources` adds its source.
    """
    with TemporaryDirectory() as work, ZipFile(game) as archive:
        archive.extractall(work)
        folder = Path(work, "assets")  # pygbag packs the project under this name
        files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
        if not keeps_sources:
            version, files[STAMP] = derive_version(folder), folder / STAMP
            files[STAMP].write_text(str(version))
        imports, bytecode = _compile("game", folder, _GAME_PREFIX, python), _early_bytecode(folder)
        if not keeps_sources:  # Python finds bytecode that has no source only where that source would be.
            replaced = {_source_of(name) for name in bytecode} | source_files()
            files = {name: path for name, path in files.items() if name not in replaced}
            bytecode = {f"{_source_of(name)}c": path for name, path in bytecode.items()}
        lab = {name: files.pop(name) for name in list(files) if name.startswith(_IN_LAB)}
        parts = {_GAME: {f"assets/{name}": path for name, path in files.items()}, _GAME_BYTECODE: bytecode, LAB: lab}
        return {name: _zip(contents) for name, contents in parts.items()}, imports


def _early_bytecode(folder: Path) -> dict[str, Path]:
    """The bytecode that a start needs, by its path in the folder."""
    cached = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*.pyc")}
    left_out = (*_LOADED_LATER, *_IN_LAB, *source_files())
    return {name: path for name, path in cached.items() if not _source_of(name).startswith(left_out)}


def _source_of(bytecode: str) -> str:
    return f"{bytecode.replace('__pycache__/', '').partition('.')[0]}.py"


def _compile(kind: str, folder: Path, prefix: str, python: Path | None) -> Imports:
    if not python:
        return {}
    options = ["-I", "-W", "ignore", "-X", "no_debug_ranges"]  # Tracebacks keep their lines, and lose their columns.
    command: list[str | Path] = [python, *options, _HERE / "bytecode.py", kind, folder, prefix]
    result = subprocess.run(command, capture_output=True, encoding="utf-8")
    if result.returncode:
        raise ProgramFailed(f"could not compile the {kind} to bytecode", result.stderr)
    imports: Imports = json.loads(result.stdout)
    return imports


def _zip(files: Mapping[str, Path]) -> bytes:
    """With no dates, so that equal files give equal bytes, and no compression: Brotli over the whole gives half."""
    stored = io.BytesIO()
    with ZipFile(stored, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name].read_bytes())
    return stored.getvalue()


def _pack(name: str, data: bytes, with_brotli: bool) -> Path:
    """A pack's name includes a hash of its contents, so a browser's cached copy is never stale."""
    folder = cache_folder() / "packs" / hashlib.sha256(f"{name} {with_brotli}".encode() + data).hexdigest()[:16]
    folder.mkdir(parents=True, exist_ok=True)
    mark_as_used(folder)
    if existing := next(folder.glob("*.pack"), None):
        return existing
    # With a window of 16 MB, in place of the default, Brotli's output could begin as gzip's does.
    data = brotli.compress(data, quality=11) if with_brotli else zlib.compress(data)
    (folder / "partial").write_bytes(data)
    return (folder / "partial").replace(folder / f"{name}.{hashlib.sha256(data).hexdigest()[:12]}.pack")
