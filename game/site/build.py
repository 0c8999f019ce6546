"""Builds the static site from the page, the runtime, and the game as pygbag packs it."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock
from font_fredoka_one import font_files

from game.app.page_text import page_text
from game.errors import UserError
from game.paths import IS_INSTALLED, ROOT, TOP
from game.site import pins, pyodide_runtime
from game.site.bundling import bundle, write_module
from game.site.cache_busting import stamp
from game.site.download_cache import announce, cache_folder
from game.site.first_screens import first_screens
from game.site.notices import CODECS, notices
from game.site.peer_options import PeerOptions
from game.site.runtime_bundles import packs

_FIXED_MTIME = 1_700_000_000


def build_site(
    site: Path | None = None, server: str = "", public_url: str = "", peers: PeerOptions | None = None
) -> Path:
    """Build into `site`, which defaults to build/web in a checkout and to the cache in an installed copy.

    `server` is the URL of a `dodgeball serve` for a static site to use. Invite and level links lead to `public_url`.
    """
    for option, address in (("--server", server), ("--site", public_url)):
        if address and not re.fullmatch(r"https?://[^/?#\s]+(/[^?#\s]*)?", address):
            raise UserError(f"{option} is {address}, but it must be an address such as https://play.example.org/")
    site = site or (cache_folder() / "site" if IS_INSTALLED else ROOT / "build" / "web")
    with FileLock(cache_folder() / "lock"), TemporaryDirectory() as work:
        interpreter = pyodide_runtime.pyodide()
        wheels = [*map(pyodide_runtime.wheel, pins.WHEELS), pyodide_runtime.pygame()]
        announce("Packing the game")
        staging = _run_pygbag(Path(work, "dodgeball"))
        manifest = _add_runtime(staging, interpreter, wheels)
        peers = peers or PeerOptions()
        generated = {"first-screens": first_screens(peers.enabled), "page-text": page_text(), "site": public_url}
        packages = bundle(staging, generated | {"manifest": manifest, "peer-options": peers})
        write_module(staging / "server.mjs", server and server.rstrip("/") + "/")
        shutil.copytree(CODECS, staging / "codecs", ignore=shutil.ignore_patterns("*.LICENSE"))
        shutil.copy(font_files["FredokaOne"], staging / "fredoka.ttf")
        (staging / "NOTICES.txt").write_text(notices(TOP / "LICENSE", wheels, packages), encoding="utf-8")
        stamp(staging)
        shutil.rmtree(site, ignore_errors=True)
        shutil.copytree(staging, site, dirs_exist_ok=True)
    return site


def _add_runtime(site: Path, interpreter: list[Path], wheels: list[Path]) -> dict[str, object]:
    """Return the manifest of the packs. pygbag's archive becomes one, so the page no longer names it."""
    archive, page, parts = site / "dodgeball.apk", site / "index.html", {}
    (site / "runtime").mkdir()
    for name, packed in packs(interpreter, wheels, archive).items():
        shutil.copy2(packed, site / "runtime")
        parts[name] = {"file": f"runtime/{packed.name}", "size": packed.stat().st_size}
    archive.unlink()
    page.write_bytes(page.read_bytes().replace(archive.name.encode(), b""))
    return {"info": pins.PYODIDE_INFO, "parts": parts}


def zip_for_itch(site: Path) -> Path:
    """Write a zip of the site next to its folder, with index.html at the top level."""
    return Path(shutil.make_archive(str(site.with_name("dodgeball-itch")), "zip", site))


def _run_pygbag(project: Path) -> Path:
    """Run pygbag on a copy of the game alone, so that nothing else in a checkout can reach the site."""
    left_out = shutil.ignore_patterns("__pycache__", "compiled", "shipped", "site")
    shutil.copytree(ROOT / "game", project / "game", ignore=left_out)
    shutil.copytree(TOP / "assets", project / "assets")
    for name in ("main.py", "default.tmpl", "favicon.png", "pygbag.ini"):
        shutil.copy(TOP / name, project)
    for path in project.rglob("*"):  # The archive records these times, and the build must be reproducible.
        os.utime(path, (_FIXED_MTIME, _FIXED_MTIME))
    command = [sys.executable, "-m", "pygbag", "--build", "--no_opt", "."]
    result = subprocess.run(command, cwd=project, capture_output=True, encoding="utf-8", errors="replace")
    if result.returncode:
        print(result.stdout, result.stderr, file=sys.stderr)
        raise UserError("pygbag failed; its message is above")
    site = project / "build" / "web"
    (site / "dodgeball.tar.gz").unlink()  # Only pygbag's own page uses this second archive.
    return site
