"""Compiles the pixel loops as the package is built: once for this machine, and once for the browser."""

import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Fusing a multiply and an add could round two sides of an edge differently, and open a crack.
_FLAGS = ["-O3", "-g0", "-fPIC", "-fno-builtin", "-fno-strict-aliasing", "-fwrapv", "-ffp-contract=off", "-Wall"]
_NATIVE = {"linux": ["-nostdlib", "-fno-stack-protector"], "darwin": [], "win32": []}


def compile_pixels(folder: Path) -> None:
    def zig(*arguments: str | Path) -> None:
        subprocess.run([sys.executable, "-m", "ziglang", *arguments], check=True)

    source = folder / "pixels.c"
    with TemporaryDirectory() as work:
        wasm, native = Path(work, "pixels.o"), Path(work, "pixels.dll" if sys.platform == "win32" else "pixels.so")
        zig("cc", "-target", "wasm32-freestanding", "-msimd128", *_FLAGS, "-c", source, "-o", wasm)
        exports = [f"--export={name}" for name in ("pose", "fill", "shade", "finish")]
        zig("wasm-ld", "-shared", "--experimental-pic", "--no-entry", *exports, wasm, "-o", folder / "pixels.wasm")
        zig("cc", "-shared", "-mcpu=baseline", *_NATIVE.get(sys.platform, []), *_FLAGS, source, "-o", native)
        (folder / "pixels.native").unlink(missing_ok=True)  # a running game keeps the old one
        (folder / "pixels.native").write_bytes(native.read_bytes())


class PixelsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_pixels(Path(self.root, "game", "render"))
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
