"""Getting pygame-ce for the browser, from a stand-in for Pyodide's release."""

import hashlib
from unittest.mock import Mock

import pytest
import truststore

from game.errors import UserError
from game.site import download_cache, pyodide_runtime
from game.site.pins import PYGAME, Pin
from tools.static_host import serving

WHEEL = b"a stand-in for the wheel"
PIN = Pin(PYGAME.name, hashlib.sha256(WHEEL).hexdigest())


@pytest.fixture
def release(tmp_path, monkeypatch):
    """The folder that the stand-in serves, to a machine with an empty cache and no compiler."""
    folder = tmp_path / "release"
    folder.mkdir()
    monkeypatch.setenv("DODGEBALL_CACHE", str(tmp_path / "cache"))
    monkeypatch.delenv("DODGEBALL_RUNTIME", raising=False)
    monkeypatch.setattr(pyodide_runtime, "missing_build_tools", lambda: ["micromamba"])
    with serving(folder) as address:
        monkeypatch.setenv("DODGEBALL_PYODIDE_URL", address)
        yield folder


def test_it_is_downloaded_once_and_again_if_the_copy_is_damaged(release):
    (release / PIN.name).write_bytes(WHEEL)
    pyodide_runtime.pygame(PIN).write_bytes(b"damaged")
    assert pyodide_runtime.pygame(PIN).read_bytes() == WHEEL
    (release / PIN.name).unlink()
    assert pyodide_runtime.pygame(PIN).read_bytes() == WHEEL


def test_another_file_is_refused(release):
    (release / PIN.name).write_bytes(b"something else")
    with pytest.raises(UserError, match="is not the pinned file"):
        pyodide_runtime.pygame(PIN)


def test_a_failed_download_says_so_and_names_what_compiling_lacks(release):
    with pytest.raises(UserError, match=r"(?s)could not download http://127.*needs micromamba"):
        pyodide_runtime.pygame(PIN)


@pytest.mark.parametrize("choice", ["", "source"])
def test_a_machine_that_can_compile_does(release, monkeypatch, tmp_path, choice):
    def compile_script(command):
        command[2].write_bytes(b"compiled")
        return pyodide_runtime.subprocess.CompletedProcess(command, 0)

    if choice:
        (release / PIN.name).write_bytes(WHEEL)
    monkeypatch.setenv("DODGEBALL_RUNTIME", choice)
    monkeypatch.setattr(pyodide_runtime, "missing_build_tools", list)
    monkeypatch.setattr(pyodide_runtime, "pyodide", lambda: [tmp_path])
    monkeypatch.setattr(pyodide_runtime.subprocess, "run", compile_script)
    assert pyodide_runtime.pygame(PIN).read_bytes() == b"compiled"


def test_a_download_trusts_the_systems_certificates(release, monkeypatch):
    monkeypatch.setattr(download_cache, "urlopen", opening := Mock(side_effect=OSError("no network")))
    with pytest.raises(UserError, match="no network"):
        pyodide_runtime.pygame(PIN)
    assert isinstance(opening.call_args.kwargs["context"], truststore.SSLContext)
