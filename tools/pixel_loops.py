"""Compiles the renderer's C loops with zig, for this machine and for the browser."""

import hashlib
import sys
import sysconfig
from pathlib import Path

from game.paths import ROOT
from game.site.download_cache import cache_folder, copy_out, work_folder
from game.site.programs import run_quietly

RENDER = ROOT / "game" / "render"
# Fusing a multiply and an add could round two sides of an edge differently, and open a crack.
_FLAGS = ["-O3", "-g0", "-fPIC", "-fno-builtin", "-fno-math-errno", "-fno-strict-aliasing", "-fwrapv"]
_FLAGS += ["-ffp-contract=off", "-Wall", f"-I{RENDER / 'loops'}"]
# Only WebAssembly features that Safari 16.4 has.
_WASM = ["-target", "wasm32-freestanding", "-mcpu=mvp+bulk_memory+mutable_globals+nontrapping_fptoint+sign_ext+simd128"]


def build_pixel_loops() -> None:
    inputs = b"".join(path.read_bytes() for path in (Path(__file__), *sorted(RENDER.glob("loops/*"))))
    recipe = hashlib.sha256(inputs + sysconfig.get_platform().encode()).hexdigest()[:16]
    for name, compile_to in (("pixels.wasm", _compile_for_browser), ("pixels.native", _compile_natively)):
        if not (built := cache_folder() / f"pixels-{recipe}-{name}").exists():
            with work_folder() as work:
                compile_to(Path(work)).replace(built)
        copy_out(built, RENDER / name)


def compile_object(work: Path, *options: str) -> Path:
    """`options` choose the target."""
    _zig("cc", *options, *_FLAGS, "-c", _source(work), "-o", compiled := work / "pixels.o")
    return compiled


def _compile_natively(work: Path) -> Path:
    library = work / ("pixels.dll" if sys.platform == "win32" else "pixels.so")
    without_libc = ["-nostdlib", "-fno-stack-protector"] if sys.platform == "linux" else []
    _zig("cc", "-shared", "-mcpu=baseline", *without_libc, *_FLAGS, _source(work), "-o", library)
    return library


def _compile_for_browser(work: Path) -> Path:
    compiled, library = compile_object(work, *_WASM, "-fvisibility=hidden"), work / "pixels.wasm"
    _zig("wasm-ld", "-shared", "--experimental-pic", "--no-entry", "-Bsymbolic", compiled, "-o", library)
    return library


def _source(work: Path) -> Path:
    """All the loops are one file to the compiler, so that it can inline across them."""
    (source := work / "pixels.c").write_bytes(b"".join(path.read_bytes() for path in sorted(RENDER.glob("loops/*.c"))))
    return source


def _zig(*arguments: str | Path) -> None:
    run_quietly("the C loops do not compile", sys.executable, "-m", "ziglang", *arguments)
