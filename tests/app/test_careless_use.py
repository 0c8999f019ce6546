"""A player who does not wait: the storage answers late, and fails, while they press on."""

from random import Random

import pytest
from msgspec.structs import replace

from game.app import actions
from game.app.widgets import Button, Checkbox, Choice, Slider
from game.content.arenas import shipped
from game.content.level_writer import to_link, to_toml
from tests.support.app import SITE, Tab
from tests.support.storage import BytesFile, Connection
from tests.support.tour import STOPS, STORED, furnished_disk, packed_model

LEVEL = to_toml(replace(shipped("cage"), name="Dropped")).encode()
LINK = f"{SITE}#level={to_link(shipped('cage'))}"
TEXTS = "", " ", "Lucky", "\u200d", '"\\', "x" * 300, LINK, "#replay=zz", "room=ABCDE"


class LateStorage(Connection):
    """It answers at once until it `is_late`."""

    is_late = False

    def __getattr__(self, name):
        return super().__getattr__(name) if self.is_late else getattr(self._disk, name)


def late_tab(*presses, disk=None):
    tab = Tab(disk=LateStorage(disk or furnished_disk()))
    tab.press(*presses)
    tab.disk.is_late = True
    return tab


def settle(tab):
    for _ in range(3):
        tab.disk.drain()
        tab.frame()


@pytest.mark.parametrize(
    ("before", "slow", "then", "ends_at"),
    [
        (("go-more",), "go-editor", "go-playground", "playing"),
        (("go-replays",), "watch-", "back", "more"),
        (("go-arenas",), "edit-", "back", "more"),
        (("go-arenas",), "play-", "back", "more"),
        (("go-more",), "model-adjust", "go-settings", "settings"),
        (("go-more",), "model-adjust", "model-adjust", "models"),
    ],
)
def test_a_slow_press_does_not_override_the_next(before, slow, then, ends_at):
    tab = late_tab(*before)
    tab.press(next(id for id in tab.widgets if id.startswith(slow)), then)
    settle(tab)
    assert tab.name == ends_at and tab.screen.depth == 1 + (ends_at != "more")
    assert bool(tab.game.model_library.preview) == (ends_at == "models")


def test_an_arena_stays_deleted_even_if_the_editor_is_back_before_the_storage_answers():
    tab = late_tab("go-editor")
    key = tab.game.editor.draft.key
    tab.click_in_editor("open")
    settle(tab)
    tab.press(f"delete-{key}", "back")
    settle(tab)
    tab.change("level-name", "Another")
    settle(tab)
    assert ("arena", key) not in tab.disk._disk.items


def test_each_of_several_removed_models_can_be_had_back():
    tab = STOPS["models"]()
    tab.press("model-remove", "model-remove")
    assert tab.name == "more" and not tab.disk.data("model")
    tab.press("model-restore")
    assert len(tab.disk.data("model")) == 2 and tab.name == "models"


@pytest.mark.parametrize(("stop", "depth"), [("models", 2), ("importing", 1)])
def test_a_level_that_is_dropped_on_a_model_takes_the_picture(stop, depth):
    (tab := STOPS[stop]()).drop(a_toml=LEVEL)
    assert tab.screen.mode == "editing" and tab.screen.depth == depth and not tab.game.model_library.preview


def test_a_backup_says_what_it_could_not_read():
    tab = STOPS["gallery"]()
    tab.disk.is_blocked = True
    tab.press("save-backup")
    assert "The backup lacks" in tab.notice and len(tab.menu.cards) == 2


def random_action(tab, random):
    widgets, gesture = [each for each in tab.widgets.values() if getattr(each, "enabled", True)], actions.Gesture()
    if random.random() < 0.3 or not widgets:
        plain = (
            actions.Back,
            actions.Back,
            actions.Cancel,
            actions.InputReleased,
            actions.Hidden,
            actions.StorageChanged,
        )
        return random.choice([*(kind() for kind in plain), actions.OpenAddress(LINK), actions.ChooseKey("KeyW")])
    match widget := random.choice(widgets):
        case Button():
            return actions.Press(widget.id, gesture)
        case Checkbox():
            value = not widget.checked
        case Choice():
            value = random.choice(widget.options).value
        case Slider():
            value = random.uniform(widget.low, widget.high)
        case _:
            value = random.choice(TEXTS)
    return actions.Change(widget.id, value, gesture)


@pytest.mark.parametrize("seed", range(6))
def test_whatever_is_pressed_in_two_tabs_all_is_saved_in_the_end_and_the_picture_is_the_screens(seed):
    random, disk = Random(seed), furnished_disk()
    replay, backup = ((STORED / name).read_bytes() for name in ("format-2.replay", "backup-1.zip"))
    files = {"a.toml": LEVEL, "a.replay": replay, "a.zip": backup, "a.model": packed_model(), "a.png": b"\x89PNG"}
    tabs = [late_tab(disk=disk) for _ in range(2)]
    for _ in range(120):
        tab, chance = tabs[random.random() < 0.2], random.random()
        if chance < 0.08:
            name, data = random.choice(list(files.items()))
            tab.platform.files.append([BytesFile(name, data[: random.choice((70, None))])])
            tab.send(actions.OpenFiles())
        elif chance < 0.11:
            disk.capacity, disk.is_blocked = random.choice((0, 1e9, 1e9)), random.random() < 0.2
        elif chance < 0.25:
            tab.frame()
        else:
            tab.send(random_action(tab, random))
        for _ in range(min(random.choice((0, 1, 30)), len(tab.disk.waiting))):
            tab.disk.step()
        tab.send()
        assert bool(tab.game.model_library.preview) == any(type(each).__name__ == "_Preview" for each in tab.app.stack)
    disk.capacity, disk.is_blocked = 1e9, False
    for tab in tabs:
        settle(tab)
        tab.store.queue.retry()
        settle(tab)
        assert not tab.screen.unsaved
