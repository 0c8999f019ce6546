"""What the player does in the menus, the editor and a match is kept, and what they destroy can be had back."""

import pytest
from msgspec.structs import replace

from game import tasks
from game.app.actions import Cancel, Hidden, StorageChanged
from game.content.arenas import shipped
from game.content.level import Ball
from game.content.level_reader import parse_level
from game.content.level_writer import from_link, to_link, to_toml
from game.replay.replay_file import unpack
from game.store.storage import Item
from tests.support.app import Tab
from tests.support.storage import Disk
from tests.support.tour import STOPS, furnished_disk, online_match, online_results, packed_model
from tools.bench.editor import large_level


def arenas(tab):
    return {level.name: level for level in map(parse_level, tab.disk.data("arena"))}


def add_ball(tab):
    state = tab.game.editor.editing
    state.level = replace(state.level, ball=(*state.level.ball, Ball((0.0, 1.0, 0.0))))
    tab.frame()
    return len(state.level.ball)


def rename(tab, key, name):
    tab.press(f"rename-{key}")
    tab.change("arena-name", name)


def wearers(tab):
    return [worn and worn.model.name for worn in map(tab.game.context.worn, ("dummy", "player", "bots"))]


def test_a_rename_in_one_tab_and_edits_in_another_are_both_kept():
    editing = STOPS["editor"]()
    (other := Tab(disk=editing.disk)).press("go-arenas")
    add_ball(editing)
    rename(other, editing.game.editor.draft.key, "Renamed")
    count = add_ball(editing)
    editing.frame()
    assert len(arenas(editing)) == 2 and len(arenas(editing)["Renamed"].ball) == count
    assert editing.widgets["level-name"].value == "Renamed"


def test_a_rename_under_open_outlasts_the_next_edit_and_a_deleted_arena_stays_deleted():
    tab = STOPS["editor"]()
    key = tab.game.editor.draft.key
    tab.click_in_editor("open")
    rename(tab, key, "Renamed")
    tab.press("back")
    count = add_ball(tab)
    assert len(arenas(tab)["Renamed"].ball) == count
    tab.click_in_editor("open")
    tab.press(f"delete-{key}", "back")
    add_ball(tab)
    assert "Renamed" not in arenas(tab) and len(tab.game.editor.editing.level.ball) == 1


def test_a_typed_name_is_stored_whole_and_is_one_step_of_undo():
    tab = STOPS["editor"]()
    before = tab.game.editor.editing.level
    for length in range(len("Lucky Pitch") + 1):
        tab.change("level-name", "Lucky Pitch"[:length])
    assert replace(arenas(tab)["Lucky Pitch"], name=before.name) == before and len(arenas(tab)) == 2
    assert tab.reloaded().widgets["level-name"].value == "Lucky Pitch"
    tab.frame("Ctrl+z")
    assert tab.game.editor.editing.level == before


def test_escape_cancels_a_rename_and_leaves_the_gallery_open():
    tab = STOPS["renaming"]()
    tab.send(Cancel())
    assert tab.name == "gallery" and "arena-name" not in tab.widgets


def test_the_editor_opens_the_arena_before_a_damaged_one():
    disk = furnished_disk()
    disk.items["arena", "new"] = Item("new", b"format = 1\n[[bo", disk.clock())
    (tab := Tab(disk=disk)).press("go-editor")
    assert "the one before" in tab.notice and tab.game.editor.editing.level.name in arenas(Tab(disk=furnished_disk()))


@pytest.mark.parametrize(
    ("stop", "undo"),
    [
        ("a deleted replay", "undo-"),
        ("a deleted arena", "undo-"),
        ("a removed model", "notice-offer"),
        ("defaults", "notice-offer"),
    ],
)
def test_whatever_destroys_can_be_undone(stop, undo):
    def kept(tab):
        items = {key: item.data for key, item in tab.disk.items.items() if key[0] not in ("picture", "document")}
        return sorted(items.values()), tab.store.settings.value, wearers(tab)

    tab, untouched = STOPS[stop](), kept(STOPS["home"]())
    assert kept(tab) != untouched
    tab.press(next(id for id in tab.widgets if id.startswith(undo)))
    assert kept(tab) == kept(tab.reloaded()) == untouched


def test_defaults_leaves_the_models_and_the_set_up_alone():
    before, after = STOPS["home"]().store.settings.value, STOPS["defaults"]().store.settings.value
    assert after == replace(before, invert=False)


def test_a_cleared_role_stays_cleared_and_a_vacant_one_is_filled():
    (tab := Tab()).drop(a_model=packed_model("a"))
    assert wearers(tab) == ["a.obj"] * 3
    tab.change("worn-by-player", False)
    tab.press("model-done")
    tab.drop(b_model=packed_model("b"))
    assert wearers(tab) == ["b.obj", None, "a.obj"]
    tab.change("worn-by-dummy", False)
    tab.change("model", tab.menu.models.options[0].value)
    tab.press("model-turn", "model-remove", "model-done")
    tab.drop(c_model=packed_model("c"))
    assert wearers(tab) == wearers(tab.reloaded()) == [None, None, "c.obj"]


def test_unsaved_work_says_so_until_it_is_saved_and_offers_a_file_that_has_it():
    tab = STOPS["unsaved"]()
    tab.press("back", "go-playground")
    tab.wait(20)
    assert "An arena is not saved" in tab.screen.unsaved.text and tab.screen.confirms_closing
    tab.press("unsaved-backup")
    (elsewhere := Tab()).drop(backup_zip=tab.platform.saved[0][1])
    assert len(arenas(elsewhere)) == 3
    tab.disk.capacity = float("inf")
    tab.wait(17)
    assert not tab.screen.unsaved and arenas(tab) == arenas(elsewhere)


def test_safari_is_warned_once_and_offered_the_backup():
    (tab := Tab(forgets_after_a_week=True)).press("go-editor")
    assert not tab.notice
    add_ball(tab)
    tab.frame()
    assert "a week" in tab.notice
    tab.press("notice-offer")
    assert tab.platform.saved[0][0] == "dodgeball-backup.zip"
    add_ball(again := tab.reloaded())
    again.frame()
    assert not again.notice
    again.click_in_editor("open")
    assert any("a week" in line for line in again.menu.about)


def test_another_tabs_settings_arrive_and_are_not_undone():
    first, second = Tab(disk=(disk := Disk())), Tab(disk=disk)
    for tab, name, value in ((first, "volume", 0.2), (second, "invert", True)):
        tab.press("go-settings")
        tab.change(name, value)
    first.send(StorageChanged())
    assert first.widgets["invert"].checked and second.widgets["volume"].value == 0.2


def test_a_playtest_is_no_match():
    tab = STOPS["editor"]()
    before = dict(tab.disk.items)
    tab.click_in_editor("match", "play.brawl")
    tab.finish_match()
    tab.press("rematch")
    tab.run_until(lambda: tab.match.tick > 700)
    tab.pause()
    tab.press("back-to-editor")
    assert tab.screen.mode == "editing" and tab.disk.items == before


@pytest.mark.parametrize("start", [lambda: Tab("?play=match&bots=6"), lambda: online_match(Disk())])
def test_closing_the_page_keeps_the_replay_so_far_and_going_on_replaces_it(start):
    tab = start()
    if tab.screen.mode == "invited":
        tab.press("play")
    lengths = []
    for ticks in (700, 800):
        tab.run_until(lambda: tab.match.tick > ticks)  # noqa: B023
        tab.send(Hidden())
        (data,) = tab.disk.data("replay")
        lengths.append(unpack(data).length)
    assert 600 <= lengths[0] < lengths[1]


def test_an_online_match_counts_once_however_often_its_results_are_seen():
    tab = online_results(Disk())
    progress = tab.store.progress.value
    assert progress.records["matches"] == 1
    tasks.run((again := tab.reloaded()).store.refresh_documents())
    again.wait(12)
    assert again.store.progress.value == progress


def test_a_friends_link_becomes_the_latest_arena_only_for_a_reload():
    tab = Tab(f"#level={to_link(shipped('park'))}", furnished_disk())
    assert tab.reloaded().game.editor.editing.level == shipped("park")
    tab.click_in_editor("leave")
    tab.press("go-editor")
    assert tab.game.editor.editing.level.box == shipped("cage").box


def test_a_level_too_long_for_a_link_is_offered_as_a_file():
    tab = STOPS["sharing"]()
    assert from_link(tab.menu.link.url.partition("#level=")[2]) == tab.game.editor.editing.level
    tab.drop(a_toml=(data := to_toml(large_level()).encode()))
    tab.click_in_editor("share")
    assert tab.platform.saved == [("large.toml", data)] and "16,000 characters" in tab.notice
