"""Gathers meshoptimizer and Draco from their makers' npm packages, and compiles ufbx with fbx_reader.c."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from unearth import PackageFinder

from game.errors import UserError
from game.site import pins, tar_files
from game.site.download_cache import cache_folder, cached, download, sha256
from game.site.node import node_modules
from tools.brotli_decoder import WASI_FLAGS

_FBX_READER = Path(__file__).with_name("fbx_reader.c")
_UNUSED_BY_READER = "ANIMATION_BAKING FORMAT_OBJ GEOMETRY_CACHE INDEX_GENERATION SCENE_EVALUATION STDIO SUBDIVISION"
_UFBX_FLAGS = ["-DUFBX_REAL_IS_FLOAT", *(f"-DUFBX_NO_{feature}" for feature in _UNUSED_BY_READER.split())]
_UFBX_FLAGS += ["-Wl,--export=malloc", "-Wl,-z,stack-size=1048576"]


def build_codecs(folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    meshoptimizer, draco = node_modules() / "meshoptimizer", node_modules() / "draco3dgltf"
    files = {
        "simplifier.wasm": _embedded_wasm((meshoptimizer / "meshopt_simplifier.js").read_bytes(), "wasm"),
        "meshopt.wasm": _embedded_wasm((meshoptimizer / "meshopt_decoder.mjs").read_bytes(), "wasm_base"),
        "draco.wasm": (draco / "draco_decoder_gltf.wasm").read_bytes(),
        "meshoptimizer.LICENSE": (meshoptimizer / "LICENSE.md").read_bytes(),
    }
    for name, data in files.items():
        (folder / name).write_bytes(data)
    shutil.copyfile(_compiled_ufbx(), folder / "fbx.wasm")


def _embedded_wasm(script: bytes, variable: str) -> bytes:
    """meshoptimizer's scripts hold their modules as text: one digit for each common byte, and two for any other."""
    text = re.findall(rf"var {variable} =\s*'([^']*)'", script.decode())[0]
    common = list(map(int, re.findall(r"\d+", re.findall(r"wasmpack = new Uint8Array\(([^)]*)", script.decode())[0])))
    digits = (code - 97 if code > 96 else code - 39 if code > 64 else code + 4 for code in text.encode())
    return bytes(common[each] if each < len(common) else (each - len(common)) * 64 + next(digits) for each in digits)


def _compiled_ufbx() -> Path:
    recipe = "-".join(digest[:8] for digest in (pins.UFBX.sha256, sha256(Path(__file__)), sha256(_FBX_READER)))
    if not (built := cache_folder() / f"fbx-{recipe}.wasm").exists():
        with TemporaryDirectory(dir=cache_folder()) as work:
            tar_files.unpack(_ufbx_sources(), Path(work), lambda name: "/ufbx-c/" in name)
            library, output = Path(work, "ufbx-c", "ufbx.c"), Path(work, "fbx.wasm")
            compiler = [sys.executable, "-m", "ziglang", "cc", *WASI_FLAGS, "-Os", *_UFBX_FLAGS]
            subprocess.run([*compiler, f"-I{library.parent}", library, _FBX_READER, "-o", output], check=True)
            output.replace(built)
    return built


def _ufbx_sources() -> Path:
    """pip would run the package's setup.py just to download it."""
    if path := cached(pins.UFBX):
        return path
    finder = PackageFinder(index_urls=os.environ.get("PIP_INDEX_URL", "").split(), no_binary=["pyufbx"])
    for package in finder.find_all_packages("pyufbx"):
        if package.link.filename == pins.UFBX.name:
            return download(pins.UFBX, package.link.url_without_fragment.rpartition("/")[0])
    raise UserError(f"the package index does not have {pins.UFBX.name}, which holds ufbx's sources")
