"""The download cache: a folder outside the checkout, whose files are checked against their pinned hashes."""

import hashlib
import os
import shutil
import ssl
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from time import time
from urllib.request import urlopen

import truststore
from platformdirs import user_cache_path

from game.errors import UserError
from game.site.pins import Pin

_TIMEOUT = 30  # seconds of silence from a server
_KEPT_SECONDS, _KEPT_PACKS = 14 * 24 * 3600, 200
# DODGEBALL_CACHE may name a folder that holds other things too, so these match only names that a build makes.
_HASH = "[0-9a-f]" * 8
_REMOVABLE = [f"{start}{_HASH}*" for start in ("packs/", "libraries/", "smoke-tests/", "brotli-decoder-", "fbx-")]
_REMOVABLE += [f"{start}{_HASH}*" for start in ("interpreter-", "npm-", "pixels-", "pygame-")]
_REMOVABLE += [_HASH + _HASH, "work/tmp*"]  # downloads, and what a build left when it was stopped


def cache_folder() -> Path:
    folder = Path(os.environ.get("DODGEBALL_CACHE") or user_cache_path("dodgeball", appauthor=False)).resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        advice = "Set DODGEBALL_CACHE to another folder"
        raise UserError(f"cannot make the cache {folder}: {error.strerror}. {advice}") from None
    return folder


def work_folder() -> TemporaryDirectory[str]:
    """A temporary folder whose files can be moved into the cache in one step."""
    (parent := cache_folder() / "work").mkdir(exist_ok=True)
    return TemporaryDirectory(dir=parent)


def announce(step: str) -> None:
    print(f"==> {step}", flush=True)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cached(pin: Pin) -> Path | None:
    path = cache_folder() / pin.sha256[:16] / pin.name
    if not path.exists() or sha256(path) != pin.sha256:
        return None
    mark_as_used(path.parent)
    return path


def mark_as_used(entry: Path) -> None:
    os.utime(entry)


def copy_out(entry: Path, target: Path) -> None:
    """Copy a file from the cache, unless it is there already. A program that has the old one open keeps it."""
    mark_as_used(entry)
    if not target.exists() or sha256(target) != sha256(entry):
        target.parent.mkdir(parents=True, exist_ok=True)
        target.unlink(missing_ok=True)
        shutil.copyfile(entry, target)


def remove_unused() -> None:
    """Remove what no build has used for a while. Every edit adds packs, so only the most recent of those stay."""
    entries = [entry for pattern in _REMOVABLE for entry in cache_folder().glob(pattern)]
    packs = sorted(cache_folder().glob("packs/*"), key=os.path.getmtime)
    for entry in [*(each for each in entries if time() - each.stat().st_mtime > _KEPT_SECONDS), *packs[:-_KEPT_PACKS]]:
        if entry.is_dir():
            shutil.rmtree(entry, ignore_errors=True)
        else:
            entry.unlink(missing_ok=True)


def add_to_cache(pin: Pin, file: Path, source: str) -> Path:
    """Move a file into the cache, if its hash matches the pin."""
    if (found := sha256(file)) != pin.sha256:
        raise UserError(f"{pin.name} from {source} is not the pinned file: its SHA-256 is {found}, not {pin.sha256}")
    path = cache_folder() / pin.sha256[:16] / pin.name
    path.parent.mkdir(exist_ok=True)
    return Path(shutil.move(file, path))


def download(pin: Pin, base_url: str) -> Path:
    url = f"{base_url.rstrip('/')}/{pin.name}"
    announce(f"Downloading {pin.name}")
    # Use the system's certificates, because python.org's Python for macOS has none of its own.
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with TemporaryDirectory() as work:
        partial = Path(work, pin.name)
        try:
            with urlopen(url, timeout=_TIMEOUT, context=certificates) as response, partial.open("wb") as file:
                shutil.copyfileobj(response, file)
        except (OSError, HTTPException, ValueError) as error:
            raise UserError(f"could not download {url}: {getattr(error, 'reason', error)}") from None
        return add_to_cache(pin, partial, url)
