"""Builds the static site from the page, the runtime, and the game as pygbag packs it."""

import html
import json
import os
import re
import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urljoin

from filelock import FileLock

from game.app.page_text import page_text
from game.atomic_write import write_atomically
from game.errors import UserError
from game.paths import IS_INSTALLED, ROOT, TOP
from game.site import pins, pyodide_runtime
from game.site.bundling import bundle, write_module
from game.site.cache_busting import stamp
from game.site.download_cache import announce, cache_folder, remove_unused
from game.site.first_screens import first_screens
from game.site.languages import TRANSLATED, page_font, write_languages
from game.site.notices import CODECS, notices
from game.site.patches import applied
from game.site.peer_options import PeerOptions
from game.site.programs import run_quietly
from game.site.runtime_bundles import LAB, packs
from game.site.smoke_test import smoke_test

_ARCHIVE = "dodgeball.apk"  # as pygbag names it
_FIXED_MTIME = 1_700_000_000


def build_site(
    site: Path | None = None,
    server: str = "",
    public_url: str = "",
    peers: PeerOptions | None = None,
    is_draft: bool = False,
    is_checked: bool = True,
) -> Path:
    """Build into `site`, which defaults to build/web in a checkout and to the cache in an installed copy.

    `server` is the URL of a `dodgeball serve` for a static site to use. Invite and level links lead to `public_url`.
    A draft is for a local server. It is compressed lightly, and replaces the last one under pages that are loading it.
    `is_checked` has the runtime started first, which a rebuild after each edit has no time for.
    """
    for option, address in (("--server", server), ("--site", public_url)):
        if address and not re.fullmatch(r"https?://[^/?#\s]+(/[^?#\s]*)?", address):
            raise UserError(f"{option} is {address}, but it must be an address such as https://play.example.org/")
    site = site or (cache_folder() / "site" if IS_INSTALLED else ROOT / "build" / "web")
    with FileLock(cache_folder() / "lock"), TemporaryDirectory() as work:
        interpreter = pyodide_runtime.pyodide()
        wheels = pyodide_runtime.wheels()
        announce("Packing and compressing the game")
        staging = _run_pygbag(Path(work, "dodgeball"))
        runtime = packs(interpreter, wheels, staging / _ARCHIVE, is_draft)
        if is_checked:
            smoke_test(runtime)
        manifest = _add_runtime(staging, runtime)
        peers = peers or PeerOptions()
        generated = {"first-screens": first_screens(peers.enabled), "page-text": page_text(), "site": public_url}
        packages = bundle(staging, generated | {"manifest": manifest, "peer-options": peers, "languages": TRANSLATED})
        packages += write_languages(staging, peers.enabled)
        _add_app_files(staging, public_url)
        write_module(staging / "server.mjs", server and server.rstrip("/") + "/")
        shutil.copytree(CODECS, staging / "codecs", ignore=shutil.ignore_patterns("*.LICENSE"))
        (staging / "fredoka.woff2").write_bytes(page_font())
        (staging / "NOTICES.txt").write_text(notices(TOP / "LICENSE", wheels, packages), encoding="utf-8")
        stamp(staging)
        if is_draft:
            _update(site, staging)
        else:
            shutil.rmtree(site, ignore_errors=True)
            shutil.copytree(staging, site, dirs_exist_ok=True)
        remove_unused()
    return site


def _add_app_files(site: Path, public_url: str) -> None:
    """The manifest, the icons, and the picture of a shared link, which some apps take only by its whole address."""
    shutil.copytree(TOP / "web" / "app", site / "app")
    (site / "app" / "manifest.webmanifest").rename(site / "manifest.webmanifest")
    page, picture = site / "index.html", "app/link.jpg"
    whole = html.escape(urljoin(public_url, picture))
    page.write_bytes(page.read_bytes().replace(picture.encode(), whole.encode()))


def _update(site: Path, staging: Path) -> None:
    """Replace a site's files one by one, the page last. The last release's packs stay, for a page that has begun."""
    old = site / "release.json"
    kept = set(json.loads(old.read_bytes())["files"]) if old.exists() else set()
    names = [path.relative_to(staging) for path in staging.rglob("*") if path.is_file()]
    for name in sorted(names, key=lambda name: name.name == "index.html"):
        data, target = (staging / name).read_bytes(), site / name
        if not target.exists() or target.read_bytes() != data:
            target.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(target, data)
    for path in [path for path in site.rglob("*") if path.is_file()]:
        if (name := path.relative_to(site)) not in names and name.as_posix() not in kept:
            path.unlink()


def _add_runtime(site: Path, runtime: dict[str, Path]) -> dict[str, object]:
    """Return the manifest of the packs. pygbag's archive becomes one, so the page no longer names it."""
    archive, page, parts = site / _ARCHIVE, site / "index.html", {}
    (site / "runtime").mkdir()
    for name, packed in runtime.items():
        shutil.copy2(packed, site / "runtime")
        parts[name] = {"file": f"runtime/{packed.name}", "size": packed.stat().st_size}
    archive.unlink()
    page.write_bytes(page.read_bytes().replace(archive.name.encode(), b""))
    return {"info": pins.PYODIDE_INFO, "lab": parts.pop(LAB), "parts": parts, "patches": applied()}


def zip_for_itch(site: Path) -> Path:
    """Write a zip of the site next to its folder, with index.html at the top level."""
    return Path(shutil.make_archive(str(site.with_name("dodgeball-itch")), "zip", site))


def _run_pygbag(project: Path) -> Path:
    """Run pygbag on a copy of the game alone, so that nothing else in a checkout can reach the site."""
    left_out = shutil.ignore_patterns("__pycache__", "compiled", "shipped", "site")
    shutil.copytree(ROOT / "game", project / "game", ignore=left_out)
    shutil.copytree(ROOT / "dodgeball", project / "dodgeball", ignore=left_out)
    shutil.copytree(TOP / "assets", project / "assets")
    for name in ("main.py", "default.tmpl", "favicon.png", "pygbag.ini"):
        shutil.copy(TOP / name, project)
    for path in project.rglob("*"):  # The archive records these times, and the build must be reproducible.
        os.utime(path, (_FIXED_MTIME, _FIXED_MTIME))
    run_quietly("pygbag failed", sys.executable, "-m", "pygbag", "--build", "--no_opt", ".", folder=project)
    site = project / "build" / "web"
    (site / "dodgeball.tar.gz").unlink()  # Only pygbag's own page uses this second archive.
    return site
