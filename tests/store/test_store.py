"""Each rule of the store, with tabs that act in a known order."""

import json

import pytest
from msgspec.structs import replace

from game.career.progress import Progress
from game.content.level import Ball, Level
from game.content.level_reader import parse_level
from game.errors import UserError
from game.paths import ROOT
from game.store.arenas import split_name
from game.store.key_bindings import rebind, unbind
from game.store.settings import KEYS, Settings
from game.store.storage import Item
from tests.support.storage import Connection, Disk, now

YARD = Level(1, "Yard")


def with_balls(level, *places):
    return replace(level, ball=tuple(Ball((x, 0, 0)) for x in places))


def stored_levels(disk):
    return {parse_level(data) for data in disk.data("arena")}


def with_document(key, text):
    (disk := Disk()).items["document", key] = Item(key, text if isinstance(text, bytes) else json.dumps(text).encode())
    return disk


def stored_json(disk, key):
    return json.loads(disk.items["document", key].data)


@pytest.fixture
def disk():
    return Disk()


def editing(disk, key):
    store = disk.open_store()
    return store, now(store.arenas.open(key))[1]


def test_a_rename_in_one_tab_and_edits_in_another_both_last(disk):
    key = now((gallery := disk.open_store()).arenas.keep(YARD, False))
    editor, draft = editing(disk, key)
    editor.arenas.save(draft, with_balls(YARD, 1))
    now(gallery.arenas.rename(key, "Pit"))
    assert stored_levels(disk) == {with_balls(Level(1, "Pit"), 1)}
    editor.arenas.save(draft, with_balls(YARD, 1, 2))
    assert stored_levels(disk) == {with_balls(Level(1, "Pit"), 1, 2)} and draft.name == "Pit"


def test_two_tabs_that_edit_one_arena_each_keep_one_version(disk):
    key = now(disk.open_store().arenas.keep(YARD, False))
    tabs = editing(disk, key), editing(disk, key)
    for edit in range(3):
        for number, (store, draft) in enumerate(tabs):
            store.arenas.save(draft, with_balls(YARD, number, edit))
    assert stored_levels(disk) == {with_balls(YARD, 0, 2), with_balls(YARD, 1, 2)}


def test_a_friends_arena_is_kept_once_and_changing_it_makes_a_copy(disk):
    store = disk.open_store()
    key = now(store.arenas.keep(YARD, True))
    assert now(store.arenas.keep(YARD, True)) == key
    store.arenas.save(now(store.arenas.open(key))[1], with_balls(YARD, 1))
    assert [item.marked for item in store.arenas.newest_first()] == [False, True]
    assert stored_levels(disk) == {YARD, with_balls(YARD, 1)}


def test_undoing_a_deletion_restores_what_was_stored_at_that_moment(disk):
    key = now((gallery := disk.open_store()).arenas.keep(YARD, False))
    editor, draft = editing(disk, key)
    editor.arenas.save(draft, with_balls(YARD, 1))
    for _ in range(2):
        now(gallery.arenas.delete(key))
    assert not stored_levels(disk)
    editor.arenas.save(draft, with_balls(YARD, 2))
    for _ in range(2):
        gallery.arenas.undelete(key)
    assert sorted(level.ball[0].position[0] for level in map(parse_level, disk.data("arena"))) == [1, 2]


@pytest.mark.parametrize("name", ["", 'A "b" \\ c', "Café 👨‍👩‍👧", "tab\there\x7f"])
@pytest.mark.parametrize(
    "text", ["format = 1\nname = {}\n", "\ufeff# mine\r\nname={}\r\nformat=1\r\n[[ball]]\r\nposition=[0,0,0]"]
)
def test_a_name_is_found_in_any_level(name, text):
    assert split_name(text.format(json.dumps(name, ensure_ascii=False).replace("\x7f", "\\u007f")).encode())[0] == name


def test_a_damaged_arena_is_not_renamed_but_can_be_deleted_and_restored(disk):
    disk.items["arena", "bad"] = item = Item("bad", b"[[bo", 5, "Bad")
    with pytest.raises(UserError, match="not valid TOML"):
        now((store := disk.open_store()).arenas.rename("bad", "Good"))
    now(store.arenas.delete("bad"))
    store.arenas.undelete("bad")
    assert disk.items == {("arena", "bad"): item}


def test_a_stale_setting_spoils_no_other_and_stays_stored():
    document = {"format": 1, "volume": 0.2, "sensitivity": 99, "match": {"mode": "golf", "size": 5, "wind": "gale"}}
    disk = with_document("settings", document | {"language": "de", "keys": {"jump": ["KeyJ"], "emote": ["KeyZ"]}})
    (problem,) = now((store := disk.open_store()).open())
    settings = store.settings.value
    assert (settings.volume, settings.sensitivity, settings.keys["jump"]) == (0.2, 1, ("KeyJ",))
    assert (settings.match.mode, settings.match.size) == ("classic", 5) and "sensitivity, match.mode." in problem
    before = stored_json(disk, "settings")
    store.settings.change(lambda old: replace(old, match=replace(old.match, size=2)))
    assert stored_json(disk, "settings") == before | {"match": before["match"] | {"size": 2}}


def test_each_tab_adds_to_the_progress_that_is_stored_now():
    def one_more(progress):
        return replace(progress, streak=progress.streak + 1)

    disk = with_document("progress", {"format": 1, "experience": 70, "hat": "halo", "stars": {"Newcomer": 2}})
    tabs = disk.open_store(), disk.open_store()
    for store in tabs * 2:
        store.progress.change(one_more)
    expected = {"format": 1, "experience": 70, "hat": "halo", "stars": {"Newcomer": 2}, "streak": 4}
    assert stored_json(disk, "progress") == expected and tabs[1].progress.value.hat == ""


def test_each_stored_format_opens():
    progress = (ROOT / "tests/stored/progress-1.json").read_bytes()
    for data in (progress, b"\xef\xbb\xbf" + progress.replace(b"\n", b"\r\n")):
        value = with_document("progress", data).open_store().progress.value
        assert value.hat == "beanie" and sum(value.stars.values()) == 4 and value != Progress()
    store = with_document("settings", (ROOT / "tests/stored/settings-1.json").read_bytes()).open_store()
    settings = store.settings.value
    assert now(store.open()) == [] and (settings.name, settings.sensitivity, settings.match.mode) == ("Zoë", 2, "brawl")
    assert (settings.keys["jump"], settings.keys["call"], settings.models.player) == (("KeyX",), (), "dummy.model")


@pytest.mark.parametrize("data", [b"{", b"\xff\xfe", b"[]", b'{"format": 2}', b"[" * 9000, b" " * 70_000])
def test_what_cannot_be_read_is_put_aside_and_never_over_an_earlier_one(data):
    disk = with_document("settings", data)
    disk.items["document", "settings.damaged"] = Item("settings.damaged", b"earlier")
    (problem,) = now((store := disk.open_store()).open())
    assert problem.startswith("The settings are the defaults") and "codec" not in problem
    store.settings.change(lambda old: replace(old, invert=True))
    assert stored_json(disk, "settings") == {"format": 1, "invert": True}
    assert {b"earlier", data} < set(disk.data("document"))


def test_the_cache_gives_way_to_work_and_only_as_much_as_is_needed():
    disk = Disk(capacity=1000)
    for kind, key in (("cache", "unpacked"), ("cache", "release"), ("picture", "a")):
        disk.items[kind, key] = Item(key, bytes(330))
    (store := disk.open_store()).models.keep("hero", bytes(300))
    assert not store.unsaved() and [key for kind, key in disk.items if kind != "model"] == ["release", "a"]


def test_unsaved_work_says_so_until_it_is_saved_and_is_held_once():
    store = (disk := Disk(capacity=0)).open_store()
    draft = store.arenas.new_draft(YARD)
    for edit in range(50):
        store.arenas.save(draft, with_balls(YARD, edit))
        store.replays.save(store.replays.new_start(), 1, "Match", b"replay")
        store.advance(60)
        assert store.unsaved() == "An arena is not saved. A replay is not saved. The browser's storage is full."
    assert now(store.arenas.level(draft.key)) == with_balls(YARD, 49) and len(store.replays.newest_first()) == 10
    disk.capacity = 1e9
    store.advance(60)
    assert not store.unsaved() and stored_levels(disk) == {with_balls(YARD, 49)} and len(disk.data("replay")) == 10


def test_a_deletion_makes_room_at_once():
    store = (disk := Disk(capacity=10)).open_store()
    first, _ = store.models.keep("a", b"a" * 8), store.models.keep("b", b"b" * 8)
    assert store.unsaved()
    now(store.models.delete(first))
    assert not store.unsaved() and disk.data("model") == [b"b" * 8]


def test_ten_replays_and_the_starred_are_kept_and_one_that_fails_evicts_none(disk):
    store = disk.open_store()
    keys = [store.replays.save(store.replays.new_start(), 1, "Match", b"first")]
    now(disk.open_store().replays.star(keys[0], True))
    keys += [store.replays.save(store.replays.new_start(), 1, "Match", b"later") for _ in range(12)]
    assert [item.key for item in store.replays.newest_first()] == [*keys[:2:-1], keys[0]]
    disk.capacity = 0
    store.replays.save(store.replays.new_start(), 1, "Match", b"too much")
    assert len(disk.data("replay")) == 11


def test_a_closing_page_needs_one_call_to_keep_its_match_and_the_longest_part_is_listed(disk):
    start = (first := disk.open_store()).replays.new_start()
    first.replays.save(start, 600, "Paused", b"short")
    closing = type(first)(connection := Connection(disk))
    closing.replays.save(start, 900, "Closed", b"long")
    connection.step()
    now((store := disk.open_store()).replays.refresh())
    assert [item.name for item in store.replays.newest_first()] == ["Closed"]


def test_no_rebinding_leaves_throw_or_anything_else_without_a_key_by_accident():
    keys = unbind(Settings().keys, "throw", 1).keys
    assert unbind(keys, "throw", 0).keys == keys and unbind(keys, "lob", 0).keys["lob"] == ()
    assert rebind(keys, "jump", 1, "Mouse0")[:2] == ("only key", keys)
    assert rebind(keys, "jump", 0, "F5")[:2] == ("reserved", keys)
    assert rebind(keys, "jump", 0, "Mouse0").keys == keys | {"jump": ("Mouse0",), "throw": ("Space",)}
    assert rebind(keys, "lob", 1, "KeyF").keys == keys | {"lob": ("KeyR", "KeyF"), "catch": ("Mouse2",)}
    assert rebind(keys, "catch", 0, "KeyF").keys["catch"] == ("KeyF",)
    stored = with_document("settings", {"format": 1, "keys": {"throw": [], "jump": ["Mouse0", "KeyH"]}})
    assert stored.open_store().settings.value.keys == KEYS | {"jump": ("KeyH",)}
