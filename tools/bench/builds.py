"""The two builds that a comparison sets side by side: this checkout, and a baseline commit."""

import io
import os
import shutil
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from zipfile import ZipFile

from filelock import FileLock

from game.errors import UserError
from game.paths import ROOT
from game.site import pyodide_runtime
from game.site.download_cache import announce, cache_folder, sha256

DEFAULT_BASELINE = "2b306b3"  # the latest release


class Build(NamedTuple):
    """A source tree that has been built. It runs on this environment's libraries."""

    root: Path

    @property
    def site(self) -> Path:
        return self.root / "build" / "web"

    def run(self, *arguments: str) -> str:
        """Run Python on this build's code, and return what it prints."""
        result = subprocess.run(
            [sys.executable, *arguments], cwd=self.root, env=self._environment, stdout=subprocess.PIPE, text=True
        )
        if result.returncode:
            raise UserError(f"`python {' '.join(arguments)}` failed in {self.root}; its message is above")
        return result.stdout

    @contextmanager
    def start(self, *arguments: str, log: int | None = None) -> Iterator[subprocess.Popen[str]]:
        """Keep Python running on this build's code, with pipes to its input and output."""
        command, pipe = [sys.executable, *arguments], subprocess.PIPE
        with subprocess.Popen(
            command, cwd=self.root, env=self._environment, stdin=pipe, stdout=pipe, stderr=log, text=True
        ) as process:
            try:
                yield process
            finally:
                process.kill()

    @property
    def _environment(self) -> dict[str, str]:
        return {**os.environ, "PYTHONPATH": str(self.root)}  # which comes before the installed game


def export(revision: str, folder: Path) -> Path:
    """Write a commit's files into a folder, and return the package that builds its site."""
    archive = subprocess.check_output(["git", "archive", "--format=zip", revision], cwd=ROOT)
    ZipFile(io.BytesIO(archive)).extractall(folder)
    # The cache files a compiled pygame-ce under this script's hash, so the commit finds this checkout's.
    (script,) = folder.rglob("compile_pygame.sh")
    shutil.copy(ROOT / "game" / "site" / script.name, script)
    return script.parent


def build_baseline(revision: str) -> Build:
    """Export a commit into the download cache and build it there, unless that has been done."""
    found = subprocess.run(
        ["git", "rev-parse", "--verify", "--quiet", "--end-of-options", f"{revision}^{{commit}}"],
        cwd=ROOT,
        capture_output=True,
        text=True,
    )
    if found.returncode:
        raise UserError(f"git has no commit {revision} here. A shallow clone needs `git fetch --unshallow`")
    commit = found.stdout.strip()
    # The site holds pygame-ce, which is either downloaded or compiled. Both builds must have the same one.
    build = Build(cache_folder() / f"baseline-{commit[:12]}-{sha256(pyodide_runtime.pygame())[:8]}")
    with FileLock(cache_folder() / "baseline.lock"):
        if not (stamp := build.root / "built").exists():
            announce(f"Building the baseline, {commit[:7]}, once")
            shutil.rmtree(build.root, ignore_errors=True)
            builder = export(commit, build.root)
            build.run("-m", "hatchling", "build", "--hooks-only", "--target", "wheel")
            build.run("-m", ".".join(builder.relative_to(build.root).parts))
            stamp.touch()
    return build
