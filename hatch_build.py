"""Compiles the pixel loops as the package is built: once for this machine, and once for the browser."""

import subprocess
import sys
import sysconfig
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

# Fusing a multiply and an add could round two sides of an edge differently, and open a crack.
_FLAGS = [
    "-O3",
    "-g0",
    "-fPIC",
    "-fno-builtin",
    "-fno-math-errno",
    "-fno-strict-aliasing",
    "-fwrapv",
    "-ffp-contract=off",
    "-Wall",
]
_NATIVE = {"linux": ["-nostdlib", "-fno-stack-protector"], "darwin": [], "win32": []}


def compile_pixels(folder: Path) -> None:
    def zig(*arguments: str | Path) -> None:
        subprocess.run([sys.executable, "-m", "ziglang", *arguments], check=True)

    with TemporaryDirectory() as work:
        source, wasm = Path(work, "pixels.c"), Path(work, "pixels.o")
        source.write_text("".join(path.read_text() for path in sorted(folder.glob("loops/*.c"))))
        native, flags = (
            Path(work, "pixels.dll" if sys.platform == "win32" else "pixels.so"),
            [*_FLAGS, f"-I{folder}/loops"],
        )
        zig(
            "cc", "-target", "wasm32-freestanding", "-msimd128", "-fvisibility=hidden", *flags, "-c", source, "-o", wasm
        )
        link = ["-shared", "--experimental-pic", "--no-entry", "-Bsymbolic"]
        zig("wasm-ld", *link, wasm, "-o", folder / "pixels.wasm")
        zig("cc", "-shared", "-mcpu=baseline", *_NATIVE.get(sys.platform, []), *flags, source, "-o", native)
        (folder / "pixels.native").unlink(missing_ok=True)  # a running game keeps the old one
        (folder / "pixels.native").write_bytes(native.read_bytes())


class PixelsHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_pixels(Path(self.root, "game", "render"))
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
