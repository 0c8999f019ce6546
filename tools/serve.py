"""`./build.sh serve`: serves a draft of the site, and builds it again whenever a source is saved.

An edit to a compiled module reaches the page at once, interpreted. The site is built once more when it has compiled.
"""

import logging
import os
import signal
import subprocess
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path
from threading import Event, Thread

import watchfiles

from game import cli
from game.errors import UserError
from game.paths import ROOT
from game.site.build import build_site
from game.site.download_cache import announce, sha256
from tools.codecs.build import has_fbx_reader

_WATCHED = "game", "web", "assets", "main.py", "default.tmpl"
_BUILT = "compiled", "wasm", "generated", "__pycache__"  # folders among those that a build writes
_SOURCES = ".py", ".c", ".h", ".toml", ".mjs", ".js", ".css", ".tmpl", ".po"
_POLL_MS = 500  # between looks at the compiler
_REST_POLLS = 30  # between an edit's site and its compiling, in which the page has the processor to load with
_COMPILE = [sys.executable, "-m", "tools.prepare", "--draft"]
_BUILD = [sys.executable, "-m", "game.site", "--draft"]


class Rebuilder:
    """Keeps the site up to date. Each step is a new process, so that it runs the sources as they are now."""

    def __init__(self, compile_command: list[str], build_command: list[str], folder: Path) -> None:
        self._compile_command, self._build_command, self._folder = compile_command, build_command, folder
        self._built_from = self._compiled_files()
        self._compiler: subprocess.Popen[bytes] | None = None
        self._polls_to_rest = 0

    @property
    def has_work_left(self) -> bool:
        return self._compiler is not None or self._polls_to_rest > 0

    def follow(self, edits: Iterable[bool]) -> None:
        """`edits` says, about twice a second, whether a source has been saved."""
        for was_edited in edits:
            if was_edited:
                self.stop_compiling()
                self._polls_to_rest = 0
                if self._build():
                    announce("The site has your edit: reload the page. The server keeps the code that it started with")
                    self._polls_to_rest = _REST_POLLS
            elif self._polls_to_rest:
                self._polls_to_rest -= 1
                if not self._polls_to_rest:
                    self.start_compiling()
            elif self._compiler and (status := self._compiler.poll()) is not None:
                self._compiler = None
                # A compiler that fails has said why, and the page goes on interpreted.
                if not status and self._compiled_files() != self._built_from and self._build():
                    announce("The site has the compiled code: reload the page")

    def start_compiling(self) -> None:
        self._compiler = subprocess.Popen(self._compile_command, cwd=self._folder, start_new_session=True)

    def stop_compiling(self) -> None:
        if not self._compiler:
            return
        if sys.platform == "win32":
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(self._compiler.pid)], capture_output=True)
        else:
            with suppress(ProcessLookupError):
                os.killpg(self._compiler.pid, signal.SIGTERM)  # with the compilers that it has started
        self._compiler.wait()
        self._compiler = None

    def _compiled_files(self) -> dict[Path, str]:
        return {path: sha256(path) for path in self._folder.glob("game/**/*.wasm")}

    def _build(self) -> bool:
        self._built_from = self._compiled_files()
        return not subprocess.run(self._build_command, cwd=self._folder, stdout=subprocess.DEVNULL).returncode


def is_source(path: Path) -> bool:
    return path.suffix in _SOURCES and not set(path.relative_to(ROOT).parts) & set(_BUILT)


def _edits(stop: Event) -> Iterator[bool]:
    paths = [ROOT / name for name in _WATCHED]
    for changes in watchfiles.watch(*paths, rust_timeout=_POLL_MS, yield_on_timeout=True, stop_event=stop):
        yield any(is_source(Path(path)) for _, path in changes)


def main(options: list[str]) -> int:
    if any(option.startswith(("--site", "-h", "--help")) for option in options):
        return cli.main(["serve", *options])
    try:
        site = build_site(is_draft=True)
    except UserError as error:
        sys.exit(f"build: {error}")
    logging.getLogger("watchfiles").setLevel(logging.WARNING)
    rebuilder, stop = Rebuilder(_COMPILE, _BUILD, ROOT), Event()
    if not has_fbx_reader():
        rebuilder.start_compiling()
    watcher = Thread(target=rebuilder.follow, args=[_edits(stop)])
    watcher.start()
    try:
        return cli.main(["serve", "--site", str(site), *options])
    finally:
        stop.set()
        watcher.join()
        rebuilder.stop_compiling()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
