"""What the game writes, it reads: backups, older zips of arenas, and telling one file from another."""

import io
import json
import zipfile
from random import Random

import pytest
from msgspec.structs import replace

from game.content.level import Level
from game.errors import UserError
from game.paths import ROOT
from game.store.backup import restore_backup, write_backup
from game.store.file_kinds import kind_of
from game.store.storage import Item
from game.store.zip_reader import ZipReader
from tests.support.storage import BytesFile, Disk, now

STORED = ROOT / "tests" / "stored"


def filled_store():
    store = Disk().open_store()
    now(store.arenas.keep(Level(1, "Yard"), False))
    now(store.arenas.keep(Level(1, "Their / pit"), True))
    hero = store.models.keep("hero.glb", (STORED / "format-2.model").read_bytes())
    store.settings.change(lambda old: replace(old, volume=0.2, models=replace(old.models, player=hero, bots="")))
    store.progress.change(lambda old: replace(old, stars={"Sprout": 2}, experience=70), {"medals": 3})
    starred = store.replays.save(store.replays.new_start(), 1, "Final", (STORED / "format-1.replay").read_bytes())
    store.replays.save(store.replays.new_start(), 1, "Dull", b"dull")
    now(store.replays.star(starred, True))
    return store


def backup_of(store, unread=()):
    chunks = []
    assert now(write_backup(store, chunks.append)) == list(unread)
    return b"".join(chunks)


def restore(store, data):
    return now(restore_backup(store, now(ZipReader.open(BytesFile("backup.zip", data)))))


def zip_of(files):
    with zipfile.ZipFile(packed := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return packed.getvalue()


def files_in(data):
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def repacked_in_a_folder(data):
    files = {f"dodgeball-backup/{name}": contents for name, contents in files_in(data).items()}
    return zip_of(files | {"__MACOSX/dodgeball-backup/arenas/._1-yard.toml": b"\0"})


@pytest.mark.parametrize("source", ["new", "repacked", "format 1"])
def test_a_backup_restores_everything_and_a_second_time_adds_nothing(source):
    data = (STORED / "backup-1.zip").read_bytes() if source == "format 1" else backup_of(filled_store())
    data = repacked_in_a_folder(data) if source == "repacked" else data
    store = (disk := Disk()).open_store()
    store.progress.change(lambda old: replace(old, stars={"Sprout": 1, "Mango": 3}))
    first = restore(store, data)
    before, second = dict(disk.items), restore(store, data)
    assert (first.added, second.added, second.already_here, first.problems) == (4, 0, 4, []) and disk.items == before
    assert [(item.name, item.marked) for item in store.arenas.newest_first()] == [
        ("Their / pit", True),
        ("Yard", False),
    ]
    assert [(item.name, item.marked) for item in store.replays.newest_first()] == [("Final", True)]
    settings = store.settings.value
    assert now(store.models.read(settings.models.player)).data == (STORED / "format-2.model").read_bytes()
    assert (settings.volume, settings.models.bots, store.progress.value.stars) == (0.2, "", {"Sprout": 2, "Mango": 3})
    assert store.progress.value.experience == 70
    assert source == "format 1" or json.loads(store.progress.to_file())["medals"] == 3


def test_a_backup_holds_the_work_that_could_not_be_saved():
    (disk := Disk()).is_blocked = True
    store = disk.open_store()
    store.arenas.save(store.arenas.new_draft(Level(1)), Level(1, "Unsaved"))
    store.replays.save(store.replays.new_start(), 1, "Match", b"replay")
    store.settings.change(lambda old: replace(old, invert=True))
    backup = backup_of(store, ["The storage is blocked."] * 4)
    assert restore(other := Disk().open_store(), backup).added == 2 and other.settings.value.invert


def test_a_large_backup_is_written_and_read_one_file_at_a_time():
    store, size = (disk := Disk()).open_store(), 5 << 20
    for number in range(15):
        disk.items["model", f"{number}"] = Item(f"{number}", Random(number).randbytes(size), number, "large")
    now(write_backup(store, (chunks := []).append))
    file = BytesFile("backup.zip", b"".join(chunks))
    assert now(restore_backup(Disk().open_store(), now(ZipReader.open(file)))).added == 15
    assert file.size > 15 * size and max(file.largest_read, *map(len, chunks)) < 1.3 * size
    with pytest.raises(UserError, match="no room for the rest"):
        now(restore_backup(Disk(capacity=0).open_store(), now(ZipReader.open(file))))


def test_a_zip_of_levels_adds_those_that_can_be_read():
    files = {"1-a.toml": "\ufeffformat = 1\r\nname = 'A'", "from friends/2-b.toml": "format = 1", "3-c.toml": "[[bo"}
    restored = restore(store := Disk().open_store(), zip_of(files | {"huge.toml": " " * (9 << 20), "notes.txt": ""}))
    assert {(item.name, item.marked) for item in store.arenas.newest_first()} == {("A", False), ("", True)}
    assert [problem[:24] for problem in restored.problems] == ["3-c.toml: not valid TOML", "huge.toml: it is over 8,"]


def test_a_damaged_backup_gives_a_cause_and_never_a_crash():
    data, random = backup_of(filled_store()), Random(1)
    with pytest.raises(UserError, match="cut short"):
        restore(Disk().open_store(), data[:-30])
    with pytest.raises(UserError, match="newer version"):
        restore(Disk().open_store(), zip_of({"backup.json": '{"format": 2}'}))
    outcomes = set()
    for _ in range(200):
        damaged = bytearray(data)
        damaged[random.choice([random.randrange(len(data)), -random.randrange(1, 700)])] = random.randrange(256)
        try:
            outcomes.add(bool(restore(Disk().open_store(), bytes(damaged)).problems))
        except UserError:
            outcomes.add("refused")
    assert outcomes == {True, False, "refused"}


def test_every_file_of_a_backup_is_known_whatever_it_is_called():
    files = files_in(data := backup_of(filled_store()))
    del files["backup.json"]
    expected = ["settings", "progress", "level", "level", "stored model", "replay"]
    assert [kind_of(name, head) for name, head in files.items()] == expected
    assert [kind_of("download.txt", head) for head in (*files.values(), data)] == [*expected, "zip"]


@pytest.mark.parametrize(
    ("name", "head", "kind"),
    [
        ("Tower.3MF", b"PK\x03\x04", "model"),
        ("cat.vox", b"VOX \x96", "model"),
        ("a.gltf", b'{"format": 1, "name": ""}', "model"),
        ("holiday.mp4", b"\0\0\0\x20ftyp\xff", "unknown"),
        ("package.json", b'{"name": "x"}', "unknown"),
        ("hills", b"\x89PNG\r\n", "image"),
    ],
)
def test_other_files(name, head, kind):
    assert kind_of(name, head) == kind
