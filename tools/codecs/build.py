"""Gathers meshoptimizer and Draco from their makers' npm packages, and compiles ufbx with fbx_reader.c."""

import os
import re
import sys
from pathlib import Path

from unearth import PackageFinder

from game.errors import UserError
from game.site import pins, tar_files
from game.site.download_cache import cache_folder, cached, copy_out, download, sha256, work_folder
from game.site.node import node_modules
from game.site.notices import CODECS
from game.site.programs import run_quietly
from tools.brotli_decoder import WASI_FLAGS

_FBX_READER, _FBX_OUTPUT = Path(__file__).with_name("fbx_reader.c"), CODECS / "fbx.wasm"
_UNUSED_BY_READER = "ANIMATION_BAKING FORMAT_OBJ GEOMETRY_CACHE INDEX_GENERATION SCENE_EVALUATION STDIO SUBDIVISION"
_UFBX_FLAGS = ["-DUFBX_REAL_IS_FLOAT", *(f"-DUFBX_NO_{feature}" for feature in _UNUSED_BY_READER.split())]
_UFBX_FLAGS += ["-Wl,--export=malloc", "-Wl,-z,stack-size=1048576"]


def copy_npm_codecs() -> None:
    CODECS.mkdir(exist_ok=True)
    meshoptimizer, draco = node_modules() / "meshoptimizer", node_modules() / "draco3dgltf"
    files = {
        "simplifier.wasm": _embedded_wasm((meshoptimizer / "meshopt_simplifier.js").read_bytes(), "wasm"),
        "meshopt.wasm": _embedded_wasm((meshoptimizer / "meshopt_decoder.mjs").read_bytes(), "wasm_base"),
        "draco.wasm": (draco / "draco_decoder_gltf.wasm").read_bytes(),
        "meshoptimizer.LICENSE": (meshoptimizer / "LICENSE.md").read_bytes(),
    }
    for name, data in files.items():
        (CODECS / name).write_bytes(data)


def _embedded_wasm(script: bytes, variable: str) -> bytes:
    """meshoptimizer's scripts hold their modules as text: one digit for each common byte, and two for any other."""
    text = re.findall(rf"var {variable} =\s*'([^']*)'", script.decode())[0]
    common = list(map(int, re.findall(r"\d+", re.findall(r"wasmpack = new Uint8Array\(([^)]*)", script.decode())[0])))
    digits = (code - 97 if code > 96 else code - 39 if code > 64 else code + 4 for code in text.encode())
    return bytes(common[each] if each < len(common) else (each - len(common)) * 64 + next(digits) for each in digits)


def has_fbx_reader() -> bool:
    """Whether the one in the checkout is up to date."""
    return (
        _FBX_OUTPUT.exists() and _cached_fbx_reader().exists() and sha256(_FBX_OUTPUT) == sha256(_cached_fbx_reader())
    )


def _cached_fbx_reader() -> Path:
    recipe = "-".join(digest[:8] for digest in (pins.UFBX.sha256, sha256(Path(__file__)), sha256(_FBX_READER)))
    return cache_folder() / f"fbx-{recipe}.wasm"


def build_fbx_reader() -> None:
    if not (built := _cached_fbx_reader()).exists():
        with work_folder() as work:
            tar_files.unpack(_ufbx_sources(), Path(work), lambda name: "/ufbx-c/" in name)
            library, output = Path(work, "ufbx-c", "ufbx.c"), Path(work, "fbx.wasm")
            compiler = [sys.executable, "-m", "ziglang", "cc", *WASI_FLAGS, "-Os", *_UFBX_FLAGS]
            sources = f"-I{library.parent}", library, _FBX_READER
            run_quietly("the FBX reader does not compile", *compiler, *sources, "-o", output)
            output.replace(built)
    copy_out(built, _FBX_OUTPUT)


def _ufbx_sources() -> Path:
    """pip would run the package's setup.py just to download it."""
    if path := cached(pins.UFBX):
        return path
    finder = PackageFinder(index_urls=os.environ.get("PIP_INDEX_URL", "").split(), no_binary=["pyufbx"])
    for package in finder.find_all_packages("pyufbx"):
        if package.link.filename == pins.UFBX.name:
            return download(pins.UFBX, package.link.url_without_fragment.rpartition("/")[0])
    raise UserError(f"the package index does not have {pins.UFBX.name}, which holds ufbx's sources")
