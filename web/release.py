"""Stamps a built site as one release, so that a browser can keep it and never mixes it with another."""

import hashlib
import json
import re
from pathlib import Path

from web.cache import sha256

# Asked for afresh on every visit. web/page/service-worker.js has the same list.
_FRESH = ("index.html", "server.mjs", "service-worker.js")


def stamp(site: Path) -> None:
    """Add ?v=RELEASE wherever the page names one of its files, and list them all in release.json."""
    files = sorted(path for path in site.rglob("*") if path.is_file())
    release = hashlib.sha256("".join(map(sha256, files)).encode()).hexdigest()[:12]
    names = {path: path.relative_to(site).as_posix() for path in files if path.name not in _FRESH}
    stamped = [name for name in (*names.values(), "release.json") if not name.endswith(".pack")]
    mention = re.compile(rf"""(?<=["(])(\./)?({"|".join(map(re.escape, stamped))})(?=[")])""")
    for path in files:
        if path.suffix in (".html", ".mjs", ".css"):
            path.write_bytes(mention.sub(rf"\g<0>?v={release}", path.read_bytes().decode()).encode())
    listed = {name + f"?v={release}" * (name in stamped): sha256(path) for path, name in names.items()}
    (site / "release.json").write_text(json.dumps({"release": release, "files": listed}))
