"""The protocol's version: a hash of every file on which a client and a room must agree.

A client predicts with the room's own rules, so those count as much as the messages do. An installed copy and a
checkout both have these files as text, and so find the same number. A published site lacks most, and is given it.
"""

from hashlib import sha256
from pathlib import Path

from game.paths import STAMP

AGREED_FILES = (
    "assets/levels/*.toml",
    "game/bots/registry.py",  # A set-up names a kind of bot. Only the room runs it.
    "game/content/**/*.py",
    "game/match_setup.py",
    "game/net/**/*.py",
    "game/physics/**/*.py",
    "game/problems.py",
    "game/sim/**/*.py",
    "game/state_schema.py",
    "game/vector.py",
)
VERSION_BYTES = 4


def agreed_files(root: Path) -> list[str]:
    return sorted(path.relative_to(root).as_posix() for pattern in AGREED_FILES for path in root.glob(pattern))


def derive_version(root: Path) -> int:
    """It is from 2**30 up to 2**31, so its first byte never reads as a small version number of one byte."""
    if (root / STAMP).exists():
        return int((root / STAMP).read_text())
    digest = sha256()
    for name in agreed_files(root):
        text = (root / name).read_bytes().replace(b"\r\n", b"\n")  # Git on Windows changes the ends of lines.
        digest.update(b"%b\0%b\0" % (name.encode(), text))
    return 2**30 + int.from_bytes(digest.digest()) % 2**30
