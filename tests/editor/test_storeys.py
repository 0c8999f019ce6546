"""Building upward: platforms, ramps, stairs, pads, the cutaway and the views, as a newcomer would use them."""

import pytest
from pytest import approx

from game.content.arenas import shipped
from game.content.rules import PRESETS
from game.ui.activity_messages import Notice
from game.vector import Vec3
from tests.editor.test_editor import SIZE, EditorDriver
from tests.support.storeyed_levels import seconds_to_fetch


@pytest.fixture
def driver():
    """It has a platform from (4, -4) to (8, 4)."""
    driver = EditorDriver()
    driver.click("Platform")
    driver.drag((4, 0, -4), (8, 0, 4))
    return driver


def test_a_gym_with_two_storeys_takes_nine_strokes_and_a_bot_reaches_its_balcony():
    driver = EditorDriver()
    for tool, start, end in (
        ("Room", (-10, 0, -14), (10, 0, 9)),
        ("Platform", (7, 0, -8), (10, 0, -2)),
        ("Platform", (-7, 0, -8), (-10, 0, -2)),
        ("Platform", (-7.5, 3, -5), (7.5, 3, -5)),
        ("Stairs", (8.5, 0, 2), (8.5, 3, -3)),
        ("Ramp", (-8.5, 0, 2), (-8.5, 3, -3)),
        ("Blue spawn", (0, 0, 2), None),
        ("Orange spawn", (0, 0, -13), None),
        ("Ball", (0, 3, -5), None),
    ):
        driver.click(tool)
        driver.drag(start, end)
    assert driver.verdict() == "Ready for every mode" and driver.level.ball[0].position == (0, 3.2, -5)
    assert seconds_to_fetch(driver.level, 0) < 12


@pytest.mark.parametrize(("tool", "key"), [("Ramp", "ramp"), ("Stairs", "stairs")])
@pytest.mark.parametrize("downward", [False, True])
def test_a_slope_ends_at_the_platforms_edge_and_is_never_too_steep(driver, tool, key, downward):
    driver.click(tool)
    driver.drag(*[(6, 0, 6), (6, 3, 1)][:: -1 if downward else 1])
    (slope,) = getattr(driver.level, key)
    assert slope.top == approx((6, 3, 4), abs=0.06) and slope.position == approx((6, 0, 8.6), abs=0.1)


def test_a_pads_target_is_dragged_and_stays_when_the_pad_moves(driver):
    driver.click("Launch pad")
    driver.drag((-4, 0, 4), (-4, 0, -4))
    driver.drag((-4, 0.05, -4), (6, 3, 0))
    driver.click("Select")
    driver.drag((-4, 0.1, 4), (-2, 0.1, 6))
    assert [(pad.position, pad.target) for pad in driver.level.pad] == [((-2, 0, 6), (6, 3, 0))]


def test_things_sit_on_whatever_is_under_the_pointer(driver):
    driver.click("Barrel")
    driver.drag((6, 3, 0))
    assert driver.level.prop[0].position == (6, 3, 0)
    driver.click("Select")
    driver.drag((6, 3.1, 0.3), (-3, 0.1, 3.3))
    assert driver.level.prop[0].position == approx((-3, 0, 3), abs=0.6)
    driver.click("Wall")
    driver.drag((4.5, 3, -3), (4.5, 3, 3))
    assert (driver.level.box[-1].center, driver.level.box[-1].size) == ((4.5, 3.5, 0), (6, 1, 0.4))


def test_a_room_opens_cut_away_and_what_is_hidden_is_not_picked():
    driver = EditorDriver(shipped("gym"))
    state = driver.editor.editing
    driver.drag((0, 3, 0.7))
    assert state.cutaway == 4.5 and state.selected.center == (0, 2.9, 0)
    driver.click("Cutaway")
    driver.drag((3, 3, 0.7))
    assert state.selected.center[1] > 8


def test_the_view_from_above_and_back(driver):
    before = driver.game.state()["view"]
    driver.click("From above")
    assert driver.game.state()["view"] == {"yaw": 0, "pitch": -89}
    driver.aim((-17, 0, 21))
    assert 0 < driver.pointer[0] < SIZE[0] and 0 < driver.pointer[1] < SIZE[1]
    driver.frame("KeyT")
    assert driver.game.state()["view"] == before


def test_two_fingers_keep_the_ground_under_them_and_cancel_a_drag(driver):
    driver.click("Wall")
    driver.aim((-5, 0, 0))
    driver.frame("Mouse0", held=["Mouse0"])
    driver.aim((0, 0, 0))
    driver.frame(held=["Mouse0"])
    driver.frame("CancelDrag")
    assert len(driver.level.box) == 1
    x, y = driver.pointer
    driver.frame(twist=30)
    driver.frame(pan=(40, 0))
    driver.aim(Vec3(0, 0, 0))
    assert driver.pointer == approx((x + 40, y), abs=4)


@pytest.mark.parametrize(("typed", "length"), [("2,5", 2.5), (" 7 ", 7), ("0", 4), ("nan", 4), ("wide", 4), ("", 4)])
def test_a_number_is_typed_or_refused_with_its_limits(driver, typed, length):
    driver.type("size.x", typed)
    assert driver.level.box[0].size[0] == length
    assert length != 4 or driver.last(Notice).text == "Length must be a number from 0.05 to 1000"


def test_the_rules_are_edited_and_undone(driver):
    driver.click("Rules", "moon", "Hearts: more")
    assert (driver.level.rules.gravity, driver.level.rules.hearts) == (0.4, 1)
    driver.click("Undo")
    assert driver.level.rules == PRESETS["moon"][1]
