"""Starts the runtime of a site that has just been assembled, under Node, so that nothing ships that has not run."""

import hashlib
import json
from collections.abc import Mapping
from pathlib import Path

from game.paths import TOP
from game.site import pins
from game.site.bundling import PAGE
from game.site.download_cache import announce, cache_folder, mark_as_used
from game.site.node import folder_beside_packages, node
from game.site.programs import ProgramFailed

_RUNNER, _SCENE = Path(__file__).with_name("smoke_test.mjs"), Path(__file__).with_name("smoke_scene.py")


def smoke_test(packs: Mapping[str, Path]) -> None:
    """`packs` has each part's pack, by the part's name. A runtime that has passed is not started again."""
    names = "".join(pack.name for pack in packs.values())  # Each has a hash of its contents.
    scripts = b"".join(path.read_bytes() for path in (_RUNNER, _SCENE, *sorted(PAGE.glob("boot/**/*.mjs"))))
    passed = cache_folder() / "smoke-tests" / hashlib.sha256(names.encode() + scripts).hexdigest()[:16]
    if not passed.exists():
        announce("Starting the site's runtime, to check it")
        _run(packs)
        passed.parent.mkdir(exist_ok=True)
        passed.touch()
    mark_as_used(passed)


def _run(packs: Mapping[str, Path]) -> None:
    with folder_beside_packages() as work:
        order = {"packs": packs, "info": pins.PYODIDE_INFO, "scene": _SCENE, "image": TOP / "favicon.png", "work": work}
        result = node(_RUNNER, PAGE / "boot", json.dumps(order, default=str), capture_output=True)
    if result.returncode:
        raise ProgramFailed("the site's runtime does not work, so the site was not written", result.stderr)
