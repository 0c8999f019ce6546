"""Where the files that ship with the game are, in a checkout, an installed copy and the browser."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent  # the folder that holds the package
# An installed copy may take no other name than the package's, so the rest of a checkout's files go inside it.
_SHIPPED = ROOT / "game" / "shipped"
IS_INSTALLED = _SHIPPED.exists()
TOP = _SHIPPED if IS_INSTALLED else ROOT
ASSETS = TOP / "assets"
# Only a published site's archive has this file. It holds the protocol's version, since the sources are left out.
STAMP = "protocol-version.txt"
PLAYGROUND = ASSETS / "levels" / "playground.toml"
