"""Tests the editor through the same Input that a host supplies."""

from functools import partial
from random import Random
from types import SimpleNamespace

import numpy as np
import pygame
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace
from pytest import approx

from game.app.game import Game
from game.app.menus.editor_panels import EditorPanels
from game.app.widgets import Button, Choice, TextField, Widgets
from game.content.level import Ball, Dummy
from game.content.level_reader import parse_level
from game.content.level_writer import to_toml
from game.editor.new_levels import EMPTY
from game.editor.verdict import playable_modes
from game.sim.level_geometry import terrain_of
from game.ui.activity_messages import Notice
from game.ui.controls import Input
from game.vector import Vec3
from tests.support.app import Tab, walk
from tests.support.levels import box, level
from tests.support.storage import stored

SIZE = 960, 540
ACTIONS = ["edit", "edit", "undo", "undo", "redo", "new", "file", "latest", "name"]


class EditorDriver:
    def __init__(self, start=EMPTY):
        self.game, self.messages, self.pointer = Game(0.15), [], (0, 0)
        self.editor = self.game.edit(start)
        self.frame()

    @property
    def level(self):
        return self.editor.editing.level

    def frame(self, *pressed, held=(), **more):
        keys = {"held": frozenset(held), "pressed": pressed, "pointer": self.pointer, "pressed_at": self.pointer}
        self.game.frame(Input(*SIZE, 0.1, **keys | more))
        self.messages += self.game.take_messages()

    def widgets(self):
        """Those of the panels, and what each does."""
        app = SimpleNamespace(inputs=Input(*SIZE), pictures=SimpleNamespace(thing=lambda thing: ""))
        menu = EditorPanels(app, self.editor, widgets := Widgets()).menu()
        return [each for each in walk(menu) if isinstance(each, Button | Choice | TextField)], widgets.handlers

    def click(self, *names):
        """Each is a button's id, label or tip, or a choice's value."""
        for name in names:
            widgets, handlers = self.widgets()
            for each in widgets:
                if isinstance(each, Button) and name in (each.id.removeprefix("editor-"), each.label, each.tip):
                    handlers[each.id]()
                    break
                if isinstance(each, Choice) and name in (option.value for option in each.options):
                    handlers[each.id](name)
                    break
            else:
                raise AssertionError(f"the panels have no {name}")
            self.frame()

    def type(self, id, text):
        self.widgets()[1][f"editor-{id}"](text)
        self.frame()

    def aim(self, position):
        x, y, w = self.editor._camera(*SIZE).clip(Vec3(*position))
        self.pointer = x / w, y / w

    def drag(self, start, end=None, frames=1):
        self.aim(start)
        self.frame("Mouse0", held=["Mouse0"])
        self.aim(end or start)
        for _ in range(frames):
            self.frame(held=["Mouse0"])
        self.frame()

    def wall(self, start=(-2, 0, 0), end=(2, 0, 0)):
        self.click("Wall")
        self.drag(start, end)
        self.click("Select")

    def rename(self, *keystrokes):
        for count in range(len(keystrokes)):
            self.editor.rename("".join(keystrokes[: count + 1]))
            self.frame()

    @property
    def autosave(self):
        (item,) = stored(self.game.context, "arena")
        return parse_level(item.data)

    def height(self, x, z):
        return terrain_of(self.level.terrain).height_under(Vec3(x, 0, z))

    def verdict(self):
        for _ in range(6):
            self.frame()
        return self.game.state()["editor"]["verdict"]

    def last(self, kind):
        return [each for each in self.messages if isinstance(each, kind)][-1]


@pytest.fixture
def driver():
    return EditorDriver()


def test_the_four_brushes_and_what_stands_on_the_ground(driver):
    driver.click("Dummy")
    driver.drag((0, 0, 0))
    driver.click("Raise")
    driver.drag((0, 0, 0), frames=10)
    peak = driver.height(0, 0)
    assert 1.5 < peak < 2.5
    assert (driver.height(5, 0), driver.level.dummy[0].position[1]) == (0, approx(peak))
    driver.click("Smooth")
    driver.drag((0, peak, 0), frames=10)
    assert 0.5 < driver.height(0, 0) < peak - 0.2
    driver.click("Flatten")
    driver.drag((6, 0, 0), (0, 0, 0), frames=10)
    assert driver.height(0, 0) == 0
    driver.click("Lower")
    driver.drag((-8, 0, 5), frames=5)
    assert driver.height(-8, 5) < -0.8


def test_a_wall_is_dragged_out_moved_resized_and_turned_on_the_grid(driver):
    driver.wall((-2.1, 0, 0.1), (2.2, 0, -0.1))
    [wall] = driver.level.box
    assert (wall.center, wall.size, wall.rotation) == ((0, 1, 0), (4, 2, 0.4), (0, 0, 0))
    driver.drag((1, 1, 0.2), (4.1, 1, 2.3))
    assert driver.level.box[0].center == (3, 1, 2)

    def handle(direction):
        found = driver.level.box[0].handles(driver.editor._fly_camera.eye, driver.editor.editing.snap)
        return next(each.position for each in found if (each.pull and each.pull.direction) == direction)

    driver.drag(handle(Vec3(1, 0, 0)), handle(Vec3(1, 0, 0)) + Vec3(2.1, 0, 0))
    assert (driver.level.box[0].center, driver.level.box[0].size) == ((4, 1, 2), (6, 2, 0.4))
    driver.drag(handle(None), (8, 1, -2.2))
    assert driver.level.box[0].rotation == (0, 45, 0)
    driver.click("Snap")
    driver.wall((-8.12, 0, 0), (-5, 0, 0))
    assert driver.level.box[1].size[0] == approx(3.1)


def test_a_slanting_wall_runs_between_its_ends(driver):
    driver.wall((-3, 0, -3), (3, 0, 1))
    ends = [each.position for each in driver.level.box[0].handles(Vec3(0, 9, 0), driver.editor.editing.snap)[:2]]
    assert sorted((round(end.x), round(end.z)) for end in ends) == [(-3, -3), (3, 1)]


def test_every_change_is_one_step_that_can_be_undone_and_redone(driver, tmp_path):
    pygame.image.save(pygame.surfarray.make_surface(np.full((3, 3, 3), 255)), tmp_path / "white.png")
    steps = [
        driver.wall,
        *(
            partial(driver.click, label)
            for label in ("Spin: more", "Travel up: more", "Seconds: less", "#e05a5a", "Height: more")
        ),
        lambda: driver.frame("KeyR"),
        lambda: driver.frame("Ctrl+d"),
        lambda: driver.frame("Delete"),
        lambda: driver.click("Width: more"),
        lambda: (driver.rename("!", "é"), driver.frame("Enter")),
        lambda: (driver.click("Raise"), driver.drag((5, 0, 5), frames=3)),
        lambda: (driver.click("Court"), driver.drag((-5, 0, -9), (5, 0, 9))),
        lambda: driver.click("Lines only"),
        lambda: (driver.click("Ball"), driver.drag((-4, 0, 4))),
        lambda: (driver.editor.import_heightmap(tmp_path / "white.png"), driver.frame()),
    ]
    seen = [driver.level]
    for step in steps:
        step()
        assert driver.level != seen[-1]
        seen.append(driver.level)
        assert driver.autosave == seen[-1]
    assert (seen[-1].name, seen[-1].ball[0].position[1]) == ("!é", 4.2)
    assert (seen[-1].box[0].spin, seen[-1].box[0].travel, seen[-1].box[0].period) == ((0, 15, 0), (0, 0.5, 0), 5.5)
    for key, expected in (("Ctrl+z", seen[-2::-1]), ("Ctrl+Shift+z", seen[1:])):
        for level_then in expected:
            driver.frame(key)
            assert driver.level == level_then
    assert driver.autosave == seen[-1]


def test_it_says_why_a_level_cannot_be_played(driver):
    assert "the blue team has no spawn" in driver.verdict()
    driver.click("Match…", "Brawl")
    assert "has no spawn" in driver.last(Notice).text
    for tool, z in (("Blue spawn", -4), ("Orange spawn", -9)):
        driver.click(tool)
        driver.drag((0, 0, z))
    assert driver.verdict().startswith(
        "Ready for Brawl, Free-for-all, Hill, King and Waves, but spawn 1 (blue) is outside its team's half"
    )
    driver.wall((-2, 0, -9), (2, 0, -9))
    assert "spawn 2 (orange) is inside a wall" in driver.verdict()


def test_one_key_plays_the_level_and_comes_back(driver):
    driver.wall()
    driver.frame("KeyP")
    start = driver.game.state()["players"][0]["position"]
    for _ in range(5):
        driver.frame(held=["KeyW"])
    assert driver.game.state()["players"][0]["position"][2] < start[2] - 1
    driver.frame("KeyP")
    assert not driver.game.state()["editor"]["trying"]
    assert not driver.level.player


@pytest.mark.parametrize("seed", range(3))
def test_bots_play_a_level_that_was_made_at_random(seed):
    driver, random = EditorDriver(), Random(seed)
    for tool in random.choices(["Wall", "Raise", "Lower", "Ball"], k=12):
        driver.click(tool)
        start = Vec3(random.uniform(-9, 9), 0, random.uniform(-8, 5))
        driver.drag(start, start + Vec3(random.uniform(-3, 3), 0, random.uniform(-2, 2)), frames=4)
    for tool, z in (("Blue spawn", 11), ("Orange spawn", -13)):
        driver.click(tool)
        driver.drag((0, 0, z))
    mode = ("brawl", "classic")[seed % 2]
    assert mode in playable_modes(driver.level), driver.verdict()
    driver.click("Match…", mode.capitalize())
    match = driver.editor.playing.session.match
    for _ in range(900):
        driver.editor.advance(Input(*SIZE, 1 / 15))
        if (throws := sum(stats.throws for stats in match.stats)) >= 4:
            break
    assert throws >= 4, "the bots hardly threw in a minute"


def test_anything_can_be_opened_and_nothing_passes_a_limit():
    driver = EditorDriver(level(box=[box((0, 0, 0), (8, 1, 8))], dummy=[{"position": (99, 0, 0)}] * Dummy.limit))
    driver.click("Raise")
    driver.drag((0, 0, 0))
    assert "no ground to shape" in driver.last(Notice).text
    driver.click("Dummy")
    driver.drag((0, 0.5, 0))
    assert "at most 200" in driver.last(Notice).text
    driver.click("Ball")
    driver.drag((1, 0.5, 1))
    assert driver.level.ball[0].origin.y == approx(0.7)


def test_entities_stay_under_a_roof_and_climb_onto_a_crate():
    roof, crate = box((0, 5, -3), (6, 0.2, 4)), box((4, 0.5, 0), (2, 1, 2))
    driver = EditorDriver(level(terrain={"size": [36, 44]}, box=[roof, crate]))
    driver.click("Ball")
    driver.drag((0, 0, 2), (0, 0, -3))
    driver.drag((0, 0, 4), (4, 0, 0))
    assert [each.position for each in driver.level.ball] == [(0, 0.2, -3), (4, 1.2, 0)]


def test_undo_is_autosaved_and_never_selects_something_else(driver):
    driver.wall()
    driver.frame("Ctrl+z")
    assert not driver.autosave.box
    driver.frame("Ctrl+y")
    driver.wall((-2, 0, 6), (2, 0, 6))
    driver.drag((1, 1, 0.2))
    driver.frame("Delete")
    driver.drag((1, 1, 6.2))
    driver.frame("Ctrl+z")
    assert (len(driver.level.box), driver.editor.editing.selected) == (2, None)


def test_a_window_of_no_size_does_no_harm(driver):
    for size in ((0, 0), (900, 0), (0, 500)):
        assert driver.game.frame(Input(*size, 0.1)).triangles


def test_a_pause_suspends_a_match_and_ends_free_play(driver):
    driver.click("New…", "from.court", "Match…", "Classic")
    before = driver.game.state()["t"]
    driver.frame(paused=True)
    assert driver.editor.playing and driver.game.state()["t"] == before
    driver.frame("KeyP")
    driver.frame("KeyP")
    assert driver.editor.playing
    driver.frame(paused=True)
    assert not driver.editor.playing


def test_an_error_notice_clears_when_the_level_changes(driver):
    driver.click("Match…", "Classic")
    assert "Classic cannot be played" in driver.last(Notice).text
    driver.wall()
    assert driver.last(Notice).text == ""


@settings(max_examples=settings().max_examples // 2)
@given(st.lists(st.sampled_from(ACTIONS), max_size=25))
def test_no_levels_last_state_is_ever_lost_or_kept_twice(actions):
    (tab := Tab()).press("go-editor")
    editor, left, kept = tab.game.editor, [], False
    for index, action in enumerate(actions):
        before = editor.editing.level
        if action in ("new", "file") and kept:
            left.append(before)
        if action == "edit":
            editor.editing.level = replace(before, ball=(*before.ball, Ball((index, 1.0, 0.0))))
        elif action == "name":
            tab.change("level-name", str(index))
        elif action in ("undo", "redo"):
            tab.frame("Ctrl+z" if action == "undo" else "Ctrl+y")
        elif action == "new":
            editor.open(None)
        elif action == "file":
            for _ in range(2):
                tab.drop(a_toml=to_toml(replace(EMPTY, name=f"File {index}")).encode())
        elif kept:
            editor = (tab := tab.reloaded()).game.editor
        tab.frame()
        kept = action == "file" or (action != "new" and (kept or editor.editing.level != before))
        expected = [*left, editor.editing.level] if kept else left
        assert sorted(tab.disk.data("arena")) == sorted(to_toml(each).encode() for each in expected)
