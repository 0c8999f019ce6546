"""Where the files that ship with the game are: the same in a checkout, an installed copy and the browser."""

from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
ASSETS = ROOT / "assets"
PLAYGROUND = ASSETS / "levels" / "playground.toml"
