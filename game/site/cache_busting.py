"""Stamps a built site as one release, so that a browser can cache it and never mixes files from two releases."""

import hashlib
import json
import re
from pathlib import Path

from game.site.download_cache import sha256

# These are revalidated on every visit, so their URLs carry no release. web/page/service-worker.js relies on that.
# An installed app keeps the address of its manifest.
_UNVERSIONED = ("index.html", "server.mjs", "service-worker.js", "manifest.webmanifest")
_QUOTED_PATH = re.compile(r"""(?<=["(])[\w./-]+(?=[")])""")


def stamp(site: Path) -> None:
    """Add ?v=RELEASE wherever the page names one of its files, and list them all in release.json."""
    files = sorted(path for path in site.rglob("*") if path.is_file())
    release = hashlib.sha256("".join(map(sha256, files)).encode()).hexdigest()[:12]
    names = {path: path.relative_to(site).as_posix() for path in files if path.name not in _UNVERSIONED}
    stamped = {name for name in (*names.values(), "release.json") if not name.endswith(".pack")}

    def add_release(match: re.Match[str]) -> str:
        return f"{match[0]}?v={release}" if match[0].removeprefix("./") in stamped else match[0]

    for path in files:
        if path.suffix in (".html", ".mjs", ".css"):
            path.write_bytes(_QUOTED_PATH.sub(add_release, path.read_bytes().decode()).encode())
    listed = {f"{name}?v={release}" if name in stamped else name: sha256(path) for path, name in names.items()}
    (site / "release.json").write_text(json.dumps({"release": release, "files": listed}))
