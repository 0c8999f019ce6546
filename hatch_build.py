"""Compiles the pixel loops, the simulation and the codecs as the package is built, for here and for the browser."""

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
# Only WebAssembly features that Safari 16.4 has.
_WASM = ["-target", "wasm32-freestanding", "-mcpu=mvp+bulk_memory+mutable_globals+nontrapping_fptoint+sign_ext+simd128"]
_NATIVE = {"linux": ["-nostdlib", "-fno-stack-protector"], "darwin": [], "win32": []}
# What an installed copy needs from the top of a checkout, to play and to build its site. game/paths.py finds them.
_SHIPPED = ["assets", "web", "main.py", "default.tmpl", "favicon.png", "pygbag.ini", "LICENSE"]
_SHIPPED += ["package.json", "package-lock.json"]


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
        zig("cc", *_WASM, "-fvisibility=hidden", *flags, "-c", source, "-o", wasm)
        link = ["-shared", "--experimental-pic", "--no-entry", "-Bsymbolic"]
        zig("wasm-ld", *link, wasm, "-o", folder / "pixels.wasm")
        zig("cc", "-shared", "-mcpu=baseline", *_NATIVE.get(sys.platform, []), *flags, source, "-o", native)
        (folder / "pixels.native").unlink(missing_ok=True)  # a running game keeps the old one
        (folder / "pixels.native").write_bytes(native.read_bytes())


class CompileHook(BuildHookInterface):  # type: ignore[type-arg]
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        compile_pixels(Path(self.root, "game", "render"))
        sys.path.insert(0, self.root)
        from tools.brotli_decoder import build_decoder
        from tools.codecs.build import build_codecs
        from tools.core.build import build_libraries

        build_decoder(Path(self.root, "game", "site", "brotli_decoder.wasm"))
        build_codecs(Path(self.root, "game", "models", "codecs", "wasm"))
        if version != "editable":  # In a checkout ./build.sh does this, and can show its progress.
            for library in build_libraries():
                build_data["force_include"][str(library)] = library.relative_to(Path(self.root).resolve()).as_posix()
            build_data["force_include"] |= {name: f"game/shipped/{name}" for name in _SHIPPED}
        # Under another version of Python the simulation runs interpreted, so the tag names none.
        platform = sysconfig.get_platform().replace("-", "_").replace(".", "_")
        build_data.update(pure_python=False, tag=f"py3-none-{platform}")
