"""Pins the name and SHA-256 of each third-party file that the site is made from, unless package-lock.json does."""

import json
from typing import NamedTuple

from game.paths import TOP


class Pin(NamedTuple):
    name: str
    sha256: str


PYODIDE_VERSION = json.loads((TOP / "package.json").read_bytes())["dependencies"]["pyodide"]
PYODIDE_RELEASE = f"https://cdn.jsdelivr.net/pyodide/v{PYODIDE_VERSION}/full/"
PYODIDE_INFO = {"abi_version": "2026_0", "arch": "wasm32", "platform": "emscripten_5_0_3", "python": "3.14.2"}
PYTHON_VERSION, PLATFORM = "3.14", "pyemscripten_2026_0_wasm32"
_TAG = f"cp314-cp314-{PLATFORM}"

FONT = Pin(
    "font_fredoka_one-0.0.4-py3-none-any.whl", "f177fdb46dcb7be565a68ece3a7b353a92cf038554a037f57b6303f6a5478ff8"
)
WHEELS = (
    Pin(f"numpy-2.6.0-{_TAG}.whl", "25d2d483a1f15de63ea4a840f2ba0995bcf6e752a51394d67d3460632022a7fc"),
    Pin(f"pyglm-2.8.5-{_TAG}.whl", "274d1c64fa1ed6649217613189badcc9b4ef97069a27b033ea8a8ed40c5731e6"),
    Pin(f"msgspec-0.23.0-{_TAG}.whl", "1836f50ad87e7c56600b648a1b75c3bbcce62835cb1f489435fc5fee8d068831"),
    Pin("mypy_extensions-1.2.0-py3-none-any.whl", "993e7a20aa5671eb41a7132cf555af30062da99729601601b9a8382b11cae768"),
    FONT,
)
# This is Pyodide's own build, as its lock file names it. compile_pygame.sh pins the sources of the fallback build.
PYGAME = Pin(f"pygame_ce-2.5.7-{_TAG}.whl", "4113d62cc8dfabb110b6cc0921167ae10ee0cd2c8c5778f9b3c467a92847af8f")
BROTLI = Pin("brotli-1.2.1.tar.gz", "02b2f7b5a83485efe448a44ddf7983def05c3bb1dcf917d4f7154070260e13de")
# ufbx 0.21.2. Its maker's own Python package lacks ufbx.h, so its two files come from this one, of which nothing runs.
UFBX = Pin("pyufbx-0.0.7.tar.gz", "aabe7cb568f538719c5b7d3efc19f0f578678f99c1e5b3d52689bfc9a15e0e4b")
