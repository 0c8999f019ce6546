"""The protocol's version follows from the files on which a client and a room must agree."""

import shutil
import subprocess
import sys
from types import SimpleNamespace

import msgspec
import pytest

from game.errors import UserError
from game.net.client.connection import Client
from game.net.messages import VERSION, Disconnect, Hello, Pong, encode
from game.net.room.request_reader import RequestReader
from game.net.version import VERSION_BYTES, agreed_files, derive_version
from game.paths import ROOT
from game.problems import Code, Problem


@pytest.fixture
def copy(tmp_path):
    for name in [*agreed_files(ROOT), "game/ui/controls.py", "game/server/main.py"]:
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(ROOT / name, tmp_path / name)
    return tmp_path


def append_to(path):
    path.write_bytes(path.read_bytes() + b"\n")


@pytest.mark.parametrize(
    "name",
    [
        "game/net/messages.py",
        "game/net/room/checkpoint.py",
        "game/state_schema.py",
        "game/sim/modes/__init__.py",
        "game/sim/characters/player.py",
        "game/physics/balls/step.py",
        "assets/levels/park.toml",
    ],
)
def test_a_change_to_a_message_a_rule_the_physics_or_an_arena_changes_it(copy, name):
    append_to(copy / name)
    assert derive_version(copy) != VERSION


def test_another_folder_windows_line_ends_and_the_rest_of_the_game_do_not(copy):
    append_to(copy / "game/ui/controls.py")
    append_to(copy / "game/server/main.py")
    for path in copy.rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\r\n", b"\n").replace(b"\n", b"\r\n"))
    assert derive_version(copy) == VERSION


def test_it_covers_all_that_a_room_imports_but_for_bots_and_plumbing():
    script = "import sys, game.net.room.room, game.net.client.prediction; print(*sys.modules)"
    modules = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True).split()
    files = {path for name in modules if (ROOT / (path := f"{name.replace('.', '/')}.py")).exists()}
    others = {name for name in files - set(agreed_files(ROOT)) if not name.startswith("game/bots/")}
    assert "game/sim/world.py" in files and others <= {
        "game/compiled_core.py",
        "game/errors.py",
        "game/paths.py",
        "game/translation.py",
    }


@pytest.mark.parametrize("header", [b"\x01", b"\x02", (VERSION ^ 1).to_bytes(VERSION_BYTES)])
def test_both_ends_tell_another_version_to_reload(header):
    with pytest.raises(UserError, match=Code.OTHER_VERSION.sentence):
        RequestReader().read(header + encode(Hello("Ann"))[VERSION_BYTES:])
    assert not encode(Disconnect(Problem(Code.OTHER_VERSION))).startswith(header)  # That end says the same.
    reply = header + msgspec.msgpack.encode(Pong(0))
    transport = SimpleNamespace(closed=False, send=lambda *_: None, close=lambda: None, receive=lambda: [reply])
    assert list(Client(lambda _: transport, "TESTS", Hello("Ann")).poll()) == [Disconnect(Problem(Code.OTHER_VERSION))]
