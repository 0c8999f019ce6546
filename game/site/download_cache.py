"""The download cache: a folder outside the checkout, whose files are checked against their pinned hashes."""

import hashlib
import os
import shutil
import ssl
from http.client import HTTPException
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.request import urlopen

import truststore
from platformdirs import user_cache_path

from game.errors import UserError
from game.site.pins import Pin

_TIMEOUT = 30  # seconds of silence from a server


def cache_folder() -> Path:
    folder = Path(os.environ.get("DODGEBALL_CACHE") or user_cache_path("dodgeball", appauthor=False)).resolve()
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        advice = "Set DODGEBALL_CACHE to another folder"
        raise UserError(f"cannot make the cache {folder}: {error.strerror}. {advice}") from None
    return folder


def announce(step: str) -> None:
    print(f"==> {step}", flush=True)


def sha256(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def cached(pin: Pin) -> Path | None:
    path = cache_folder() / pin.sha256[:16] / pin.name
    return path if path.exists() and sha256(path) == pin.sha256 else None


def add_to_cache(pin: Pin, file: Path, source: str) -> Path:
    """Move a file into the cache, if its hash matches the pin."""
    if (found := sha256(file)) != pin.sha256:
        raise UserError(f"{pin.name} from {source} is not the pinned file: its SHA-256 is {found}, not {pin.sha256}")
    path = cache_folder() / pin.sha256[:16] / pin.name
    path.parent.mkdir(exist_ok=True)
    return Path(shutil.move(file, path))


def download(pin: Pin, base_url: str) -> Path:
    url = f"{base_url.rstrip('/')}/{pin.name}"
    announce(f"Downloading {url}")
    # Use the system's certificates, because python.org's Python for macOS has none of its own.
    certificates = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    with TemporaryDirectory() as work:
        partial = Path(work, pin.name)
        try:
            with urlopen(url, timeout=_TIMEOUT, context=certificates) as response, partial.open("wb") as file:
                while block := response.read(1 << 20):
                    file.write(block)
                    print(f"    {file.tell() / 1e6:.1f} MB", flush=True)
        except (OSError, HTTPException, ValueError) as error:
            raise UserError(f"could not download {url}: {getattr(error, 'reason', error)}") from None
        return add_to_cache(pin, partial, url)
