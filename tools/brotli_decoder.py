"""Compiles Brotli's own decoder to WebAssembly, because Chromium and older browsers decode Brotli only for HTTP."""

import sys
from pathlib import Path

from game.site import pins, tar_files
from game.site.download_cache import add_to_cache, cache_folder, cached, copy_out, sha256, work_folder
from game.site.programs import run_quietly
from game.site.runtime_bundles import DECODER

_EXPORTS = ("malloc", "BrotliDecoderCreateInstance", "BrotliDecoderDecompressStream")
# Only WebAssembly features that Safari 16.4 has.
WASI_FLAGS = ["-target", "wasm32-wasi", "-mcpu=mvp+bulk_memory+mutable_globals+sign_ext", "-mexec-model=reactor"]
WASI_FLAGS += ["-s", "-DNDEBUG"]
_FLAGS = [*WASI_FLAGS, "-O2", *(f"-Wl,--export={name}" for name in _EXPORTS)]


def build_decoder() -> None:
    built = cache_folder() / f"brotli-decoder-{pins.BROTLI.sha256[:8]}-{sha256(Path(__file__))[:8]}.wasm"
    if not built.exists():
        with work_folder() as work:
            tar_files.unpack(_sources(Path(work)), Path(work))
            folder = Path(work, "c")
            files = sorted([*folder.glob("common/*.c"), *folder.glob("dec/*.c")])
            command = [sys.executable, "-m", "ziglang", "cc", *_FLAGS, f"-I{folder / 'include'}", *map(str, files)]
            run_quietly("Brotli's decoder does not compile", *command, "-o", Path(work, "decoder.wasm"))
            Path(work, "decoder.wasm").replace(built)
    copy_out(built, DECODER)


def _sources(work: Path) -> Path:
    if path := cached(pins.BROTLI):
        return path
    wanted = pins.BROTLI.name.removesuffix(".tar.gz").replace("-", "==")
    command = [sys.executable, "-m", "pip", "download", "--quiet", "--no-deps", "--no-binary", "brotli", wanted]
    run_quietly("pip could not download Brotli's sources", *command, "--dest", work)
    return add_to_cache(pins.BROTLI, work / pins.BROTLI.name, "pip")
