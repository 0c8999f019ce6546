"""Writes the site's NOTICES.txt: a list of the third-party works that it ships, followed by their licence texts."""

import re
import sys
import sysconfig
from collections.abc import Sequence
from importlib.metadata import files
from pathlib import Path
from zipfile import ZipFile

from game.paths import ROOT

CODECS = ROOT / "game" / "models" / "codecs" / "wasm"  # built with the package
_LICENCE = re.compile(r"(^|/)(LICEN[CS]E|COPYING|LGPL|OFL)[^/]*$")


def notices(own_licence: Path, wheels: Sequence[Path], npm_packages: Sequence[Path]) -> str:
    texts = {"Dodgeball": own_licence.read_bytes()}
    # Pyodide's files carry no licence texts, but this machine's Python and pygame-ce have the same ones.
    for folder in (sysconfig.get_path("stdlib"), sys.base_prefix):
        for path in Path(folder).glob("LICENSE.txt"):
            texts["Python"] = path.read_bytes()
    for file in files("pygame-ce") or ():
        if file.name == "LGPL.txt":
            texts["pygame-ce"] = file.read_binary()
    for file in files("brotli") or ():
        if _LICENCE.search(file.as_posix()):
            texts["Brotli"] = file.read_binary()
    for wheel in wheels:
        with ZipFile(wheel) as archive:
            texts |= {name: archive.read(name) for name in archive.namelist() if _LICENCE.search(name)}
    for package in npm_packages:
        name = package.as_posix().rpartition("node_modules/")[2]
        texts |= {f"{name}/{path.name}": path.read_bytes() for path in package.iterdir() if _LICENCE.search(path.name)}
    texts |= {path.stem: path.read_bytes() for path in sorted(CODECS.glob("*.LICENSE"))}
    titles = {text: title for title, text in reversed(texts.items())}  # drops duplicate texts
    sections = [f"{'=' * 100}\n{title}\n\n{text.decode(errors='replace')}" for text, title in reversed(titles.items())]
    return "\n".join([Path(__file__).with_name("notices.txt").read_text(encoding="utf-8"), *sections])
