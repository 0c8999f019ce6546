"""Bundles the page's scripts and styles with esbuild. Forty separate modules would delay the start."""

import json
import re
import shutil
from collections.abc import Mapping
from pathlib import Path

import msgspec

from game.paths import TOP
from game.site.node import folder_beside_packages, node, node_modules
from game.site.programs import ProgramFailed

PAGE = TOP / "web" / "page"
# Each bundle's name at the site's root, and its source.
_ENTRIES = {
    "main": "main.mjs",
    "style": "styles/all.css",
    "unpack-worker": "boot/unpack-worker.mjs",
    "import-worker": "models/import-worker.mjs",
    "lab": "lab/lab.mjs",
    "lab-sandbox": "lab/sandbox-worker.mjs",
    "lab-style": "lab/lab.css",
    "peers": "peers/peer-room.mjs",
    "room-worker": "peers/room-worker.mjs",
}
_APART = ("./server.mjs", "*.woff2")  # A server answers for the first by itself.
_OPTIONS = ["--bundle", "--minify", "--format=esm", "--target=es2022", "--sourcemap", "--log-level=warning"]
_OPTIONS += ["--out-extension:.js=.mjs", "--tsconfig-raw={}", *(f"--external:{name}" for name in _APART)]
_PACKAGE = re.compile(r"node_modules/((?:@[^/]+/)?[^/]+)/")


def bundle(site: Path, generated: Mapping[str, object]) -> list[Path]:
    """Write the bundles into `site`, and return the folders of the npm packages that they hold.

    `generated` has the default export of each module that the build makes, by the module's name.
    """
    modules = node_modules()
    with folder_beside_packages() as work:
        page = shutil.copytree(PAGE, work / "page")
        for name, value in generated.items():
            write_module(page / f"{name}.mjs", value)
        entries = [f"{name}={source}" for name, source in _ENTRIES.items()]
        outputs = "--outdir=../site", "--metafile=../meta.json"
        result = node(modules / "esbuild/bin/esbuild", *entries, *_OPTIONS, *outputs, cwd=page, capture_output=True)
        if result.returncode:
            raise ProgramFailed("the page's scripts have an error", result.stderr)
        shutil.copytree(work / "site", site, dirs_exist_ok=True)
        inputs = json.loads((work / "meta.json").read_bytes())["inputs"]
    shutil.copy(PAGE / "service-worker.js", site)
    return sorted({modules / found[1] for path in inputs if (found := _PACKAGE.search(path))})


def write_module(path: Path, value: object) -> None:
    path.write_bytes(b"export default %b;\n" % msgspec.json.encode(value))
