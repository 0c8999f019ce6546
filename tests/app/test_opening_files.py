"""Any of the game's files goes to the right place, wherever it is dropped."""

import io
import weakref
import zipfile

import pytest

from game.app.actions import OpenFiles
from game.content.arenas import shipped
from game.content.level_writer import to_toml
from tests.support.app import Tab
from tests.support.model_files import png
from tests.support.storage import BytesFile
from tests.support.tour import FIGURE, STOPS, STORED, packed_model

LEVEL = to_toml(shipped("park")).encode()


def zipped(**files):
    with zipfile.ZipFile(buffer := io.BytesIO(), "w") as archive:
        for name, data in files.items():
            archive.writestr(name.replace("_", "."), data)
    return buffer.getvalue()


FILES = {
    "level": ({"a_toml": LEVEL}, lambda tab: tab.screen.mode == "editing"),
    "renamed level": ({"a_toml_txt": LEVEL}, lambda tab: tab.screen.mode == "editing"),
    "replay": ({"a_bin": (STORED / "format-1.replay").read_bytes()}, lambda tab: tab.screen.mode == "watching"),
    "model": ({"a_obj": FIGURE}, lambda tab: tab.name == "models"),
    "zipped model": ({"a_zip": zipped(a_obj=FIGURE)}, lambda tab: tab.name == "models"),
    "stored model": ({"a_model": packed_model()}, lambda tab: tab.name == "models"),
    "zipped levels": ({"a_zip": zipped(a_toml=LEVEL)}, lambda tab: LEVEL in tab.disk.data("arena")),
    "backup": ({"a_zip": (STORED / "backup-1.zip").read_bytes()}, lambda tab: "Added" in tab.notice),
    "progress": ({"a_json": b'{"format": 1, "streak": 7, "new": 1}'}, lambda tab: tab.store.progress.value.streak == 7),
    "settings": ({"a_json": b'{"format": 1, "volume": 0.1}'}, lambda tab: tab.store.settings.value.volume == 0.1),
}


@pytest.mark.parametrize("stop", ["home", "records", "gallery", "editor", "viewer", "paused match", "models"])
@pytest.mark.parametrize("kind", FILES)
def test_each_kind_of_file_opens_from_each_screen(kind, stop):
    files, has_opened = FILES[kind]
    (tab := STOPS[stop]()).drop(**files)
    assert has_opened(tab), tab.notice


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a_pdf": b"%PDF\xff\xfe"}, "a.pdf: it is not a file that the game opens"),
        ({"a_json": b"\xff\xfe\x00{"}, "a.json: it is not a file that the game opens"),
        ({"a_toml": b"\xff\xd9\x00\x81"}, "a.toml"),
        ({"a_replay": b"\x00\xff"}, "a.replay"),
        ({"a_zip": b"PK\x03\x04 cut"}, "a.zip: the zip is cut short"),
        ({"a_png": png([[[0, 0, 0, 255]]])}, "a.png: a picture gives an arena its heights"),
        ({"a_vox": b"VOX \x96\x00"}, "export"),
    ],
)
def test_a_wrong_file_gets_a_players_words_and_changes_nothing(files, words):
    (tab := Tab()).drop(**files)
    assert words in tab.notice and "codec" not in tab.notice
    assert tab.name == "home" and not tab.disk.items


def test_a_picture_dropped_on_the_editor_gives_heights():
    tab = STOPS["editor"]()
    tab.drop(a_png=png([[[255] * 4] * 2] * 2))
    assert tab.game.editor.editing.level.terrain.heights[0][0] == 4


def test_a_backup_takes_everything_to_an_empty_browser_and_its_settings_can_be_refused():
    tab = STOPS["replays"]()
    tab.press(f"star-{tab.menu.rows[0].key}", "back", "go-settings", "save-backup")
    (other := Tab()).drop(a_zip=tab.platform.saved[0][1])
    assert [len(other.disk.data(kind)) for kind in ("arena", "model", "replay")] == [2, 2, 1]
    assert (
        other.store.progress.value == tab.store.progress.value
        and other.game.state()["model"] == tab.game.state()["model"]
    )
    assert other.store.settings.value.invert
    other.press("notice-offer")
    assert not other.store.settings.value.invert and other.store.progress.value.stars


def test_a_level_that_the_editor_could_not_write_and_read_again_is_refused_before_it_is_parsed():
    script = ",".join(["{at=0}"] * 70_000)
    (tab := Tab()).drop(a_toml=("format = 1" + f"\n[[player]]\nposition = [0, 0, 0]\ninput = [{script}]" * 5).encode())
    assert "350,000 entries" in tab.notice and not tab.disk.items


def test_one_replay_is_let_go_before_the_next_is_read():
    tab = STOPS["viewer"]()
    first = weakref.ref(tab.game.activity)
    tab.drop(a_replay=b"cut short")
    assert first() is None and tab.name == "replays"


def test_a_backup_that_safari_has_unpacked_loads_as_its_zip_does():
    (from_zip := Tab()).drop(a_zip=(STORED / "backup-1.zip").read_bytes())
    with zipfile.ZipFile(STORED / "backup-1.zip") as archive:
        files = [BytesFile(f"backup/{name}", archive.read(name)) for name in archive.namelist()]
    (from_folder := Tab()).platform.files.append(files)
    from_folder.send(OpenFiles())
    for kind in ("arena", "model", "replay"):
        assert from_folder.disk.data(kind) == from_zip.disk.data(kind) != []


def test_a_backups_index_by_itself_changes_no_setting():
    tab = STOPS["home"]()
    before = dict(tab.disk.items)
    tab.drop(backup_json=zipfile.ZipFile(STORED / "backup-1.zip").read("backup.json"))
    assert "missing" in tab.notice and tab.disk.items == before
