"""What the window keeps in the user's data folder, and the player's own files."""

import json
import os
import shutil
from unittest.mock import Mock

import pygame
import pytest

from game import cli, tasks
from game.app import actions
from game.app.menus import editing
from game.app.menus.play import OfflinePlay
from game.app.platform import Environment
from game.content.arenas import shipped
from game.content.level_writer import to_toml
from game.platform.desktop import files
from game.platform.desktop.editor_panel import draw_editor
from game.platform.desktop.main_loop import MainLoop
from game.platform.desktop.menus import WindowMenus
from game.platform.desktop.storage import FolderStorage
from game.store.store import Store
from game.ui.controls import Input
from tests.support.model_files import rigged
from tests.support.processes import eventually
from tests.support.tour import STORED


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.setenv("DODGEBALL_DATA", str(folder := tmp_path / "data"))
    monkeypatch.setattr(files, "_POLL_INTERVAL", 0)
    folder.mkdir()
    return folder


class Desktop:
    """The window's application, with its menus drawn on a surface and no window."""

    def __init__(self):
        self.loop, self.menus = MainLoop(Environment(), 1.0), WindowMenus()
        self.app, self.game = self.loop.app, self.loop.app.game
        self.game.practise()
        self.app.begin(OfflinePlay(self.app))
        self.frame()

    def frame(self, *pressed, typed="", at=(0, 0)):
        inputs = Input(480, 270, 0.1, pressed=pressed, pointer=at, pressed_at=at)
        for_menus = self.menus.read(self.app.screen(), inputs, typed)
        for action in [*(for_menus or ()), *self.loop.platform.take_actions()]:
            self.app.dispatch(action)
        surface = self.app.frame(inputs if for_menus is None else Input(480, 270)).surface
        self.loop.reload_edited_file()
        self.menus.draw(surface, self.app.screen(), inputs)

    def drop(self, *paths):
        self.loop.platform.open_paths(list(paths))
        self.frame()
        self.frame()

    def wearers(self):
        return [worn and worn.model.name for worn in map(self.game.context.worn, ("dummy", "player", "bots"))]


def test_settings_are_changed_key_by_key_and_a_damaged_file_is_put_aside(folder, capsys):
    (folder / "settings.json").write_text("{oops")
    assert cli.main(["settings", "volume=0.25", "jump=KeyF"]) == 0
    printed = capsys.readouterr()
    assert "cannot be read" in printed.err and json.loads(printed.out)["keys"]["catch"] == ["Mouse2"]
    assert (folder / "settings.damaged").read_text() == "{oops"
    stored = json.loads((folder / "settings.json").read_text()) | {"from_a_later_release": 1}
    (folder / "settings.json").write_text(json.dumps(stored))
    for change in ("volume=loud", "volume=9", "colour=1", "throw=", "jump=Mouse0,KeyV"):
        assert cli.main(["settings", "invert=true", change]) == 1
    assert cli.main(["settings", "toggle=true"]) == 0
    assert json.loads((folder / "settings.json").read_text()) == stored | {"toggle": True}


def test_what_earlier_releases_left_there_is_found(folder):
    places = {
        "drafts/0123456789ab.toml": to_toml(shipped("park")).encode(),
        "drafts/from friends/ba9876543210.toml": to_toml(shipped("cage")).encode(),
        "replays/2026-01-02-030405-000006.replay": (STORED / "format-1.replay").read_bytes(),
        "replays/starred/2025-01-02-030405-000006.replay": (STORED / "format-1.replay").read_bytes(),
        "replays/mine.replay": b"not the game's",
    }
    for seconds, (name, data) in enumerate(places.items(), 1):
        (path := folder / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
        os.utime(path, (seconds, seconds))
    store = Store(FolderStorage())
    tasks.run(store.arenas.refresh())
    assert [(item.name, item.marked) for item in store.arenas.newest_first()] == [
        ("The Cage", True),
        ("Hilltop Park", False),
    ]
    for _ in range(12):
        store.replays.save(store.replays.new_start(), 700, "", b"new")
    assert len(list(folder.glob("replays/*+*.replay"))) == 10
    assert [name for name in places if not (folder / name).exists()] == ["replays/2026-01-02-030405-000006.replay"]


def test_it_keeps_several_models_and_who_wears_each(folder, tmp_path):
    shutil.copy(STORED / "format-1.model", folder / "dummy.model")
    for name, data in {"a.glb": rigged("vrm").binary(), "b.glb": b"glTF", "a.png": b""}.items():
        (tmp_path / name).write_bytes(data)
    window = Desktop()
    assert window.wearers() == ["person.glb"] * 3
    window.drop(tmp_path / "a.png", tmp_path / "a.glb")
    eventually(lambda: window.frame() or window.game.model_library.preview)
    for key in ("KeyR", "Digit3", "Enter"):
        window.frame(key)
    window.drop(tmp_path / "b.glb")
    eventually(lambda: window.frame() or "cut short" in window.app.notices.text)

    window = Desktop()
    assert window.wearers() == ["a.glb", "person.glb", "a.glb"] and window.game.state()["model"]["turns"] == 1
    window.frame("KeyM")
    window.frame("Delete")
    assert window.wearers() == Desktop().wearers() == ["person.glb", "person.glb", None]


def test_the_editor_saves_to_a_levels_file_and_follows_it(folder, tmp_path):
    (path := tmp_path / "yard.toml").write_text(typed := "format = 1  # mine\n[terrain]\nsize = [36, 44]\n")
    (window := Desktop()).drop(path)
    placed = draw_editor(pygame.Surface((480, 270)), window.app.screen().menu, lambda field: None)
    state, area = window.game.editor.editing, next(area for area, widget in placed if widget.id == "level-name")
    window.frame("Mouse0", at=(area.left + 5, area.top + 5))
    for keys, text in (
        ((), "Old"),
        (("Ctrl+a",), ""),
        (("Backspace",), ""),
        ((), "Lucky Pit"),
        ((), "ch"),
        (("Enter",), ""),
    ):
        window.frame(*keys, typed=text)
    window.frame("Ctrl+s")
    assert state.level.name == "Lucky Pitch" and state.level.terrain
    assert path.read_text() == next(folder.glob("drafts/*.toml")).read_text() == to_toml(state.level)
    assert (tmp_path / "yard.old.toml").read_text() == typed
    path.write_text('format = 1\nname = "Retyped"')
    eventually(lambda: window.frame() or state.level.name == "Retyped")
    window.frame("Ctrl+z")
    assert state.level.name == "Lucky Pitch"


@pytest.mark.parametrize("failing", [0, 1])
def test_a_failed_save_leaves_the_folder_as_it_was(tmp_path, monkeypatch, failing):
    (path := tmp_path / "yard.toml").write_text(typed := "format = 1  # mine\n")
    (window := Desktop()).drop(path)
    monkeypatch.setattr(os, "fsync", Mock(side_effect=[None] * failing + [OSError(28, "No space left on device")]))
    window.frame("Ctrl+s")
    assert "No space left" in window.app.notices.text
    assert [each.read_text() for each in tmp_path.glob("yard*")] == [typed]


def test_a_full_disk_is_reported_until_it_has_room(folder, monkeypatch):
    editing.edit((window := Desktop()).app)
    window.frame()
    with monkeypatch.context() as full:
        full.setattr(os, "fsync", Mock(side_effect=OSError(28, "No space left on device")))
        window.app.dispatch(actions.Change("level-name", "Kept"))
        for _ in range(50):
            window.frame()
        assert "No space left" in window.app.screen().unsaved.text and not list(folder.glob("drafts/*"))
    eventually(lambda: window.frame() or not window.app.screen().unsaved)
    assert "Kept" in next(folder.glob("drafts/*.toml")).read_text()


@pytest.mark.parametrize(("name", "words"), [("a.vox", "VOX files"), ("a.3mf", "3MF files"), ("a.pdf", "not a level")])
def test_check_does_not_call_another_kind_of_file_a_badly_saved_level(tmp_path, capsys, name, words):
    (path := tmp_path / name).write_bytes(b"\x96\0\xff\x81" * 9)
    assert cli.main(["check", str(path)]) == 1 and words in capsys.readouterr().err
