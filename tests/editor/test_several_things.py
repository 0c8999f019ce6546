"""Selecting several things, the clipboard, mirroring, and the archive of all arenas."""

import pytest
from pytest import approx

from game.content.arenas import ARENAS, shipped
from game.editor.mirror import mirrored_half
from game.editor.new_levels import EMPTY
from game.editor.thumbnail import thumbnail
from game.match_setup import Setup
from game.sim.arena import Arena
from game.sim.level_geometry import terrain_of
from game.ui.activity_messages import Results
from game.ui.controls import Input
from game.vector import Vec3
from tests.editor.test_editor import EditorDriver
from tests.support.levels import box, level
from tests.support.storage import change_settings


@pytest.fixture
def driver():
    driver = EditorDriver()
    for x in (-6, 0, 6):
        driver.wall((x - 1, 0, 2), (x + 1, 0, 2))
    driver.frame("Escape")
    return driver


def centers(driver):
    return [each.center[::2] for each in driver.level.box]


def test_several_are_selected_by_area_or_with_shift_and_move_and_take_a_colour_together(driver):
    driver.drag((-9, 0, 5), (3, 0, -3))
    driver.drag((0, 1, 2.2), (1, 1, 4.2))
    assert centers(driver) == [(-5, 4), (1, 4), (6, 2)]
    for point in ((6, 1, 2.2), (1, 1, 4.2)):
        driver.aim(point)
        driver.frame("Mouse0", held=["ShiftLeft"])
    driver.click("#e05a5a")
    assert [each.color for each in driver.level.box] == ["#e05a5a", None, "#e05a5a"]
    driver.frame("Delete")
    assert centers(driver) == [(1, 4)]
    driver.frame("Ctrl+z")
    driver.wall((-2, 0, -5), (2, 0, -5))
    assert len(driver.level.box) == 4 and driver.level.box[3].color == "#e05a5a"


def test_a_copy_is_pasted_at_the_pointer_in_one_step_and_in_another_level(driver):
    driver.frame("Ctrl+a", "Ctrl+c")
    driver.aim((2, 0, -6))
    driver.frame("Ctrl+v")
    assert centers(driver)[3:] == [(-4, -6), (2, -6), (8, -6)]
    driver.frame("Ctrl+z")
    assert len(driver.level.box) == 3
    driver.click("New…", "from.empty", "Paste")
    assert len(driver.level.box) == 3 and driver.level.name != EMPTY.name


@pytest.mark.parametrize("team", ["blue", "orange"])
def test_a_mirrored_level_is_the_same_from_both_sides_at_any_time(team):
    side = 1 if team == "blue" else -1
    moving = box((2, 1, 1 + 4 * side), (3, 1, 0.5), rotation=(10, 25, 40), spin=(0, 30, 0), travel=(1, 0, 2), period=5)
    terrain = {"size": (20, 30), "hill": [{"at": (-4, 1 + 5 * side), "radius": 3, "height": 2}]}
    spawn = {"team": team, "position": (1, 0, 1 + 8 * side), "facing": 30}
    mirrored = mirrored_half(
        level(terrain=terrain, box=[moving, box((0, 1, 1 - 6 * side), (1, 1, 1))], spawn=[spawn]), 1, team
    )

    own, image = (motion.at_tick(80, 0) for motion in Arena(mirrored).colliders.box_motions)
    for direction in (Vec3(1, 2, 3), Vec3(-2, 1, 1), Vec3(0, -1, 2)):
        reflected = Vec3(direction.x, direction.y, -direction.z)
        assert image.support(reflected) + 2 * direction.z == approx(own.support(direction), abs=1e-6)
    ground = terrain_of(mirrored.terrain)
    assert [ground.height_under(Vec3(-4, 0, z)) for z in (-4, 6)] == approx([2, 2], abs=0.02)
    assert {each.team for each in mirrored.spawn} == {"blue", "orange"}
    assert (mirrored.spawn[1].position, mirrored.spawn[1].facing) == ((1, 0, 1 - 8 * side), 150)
    assert mirrored_half(mirrored, 1, team) == mirrored


def test_a_match_from_the_editor_ends_in_the_results():
    driver = EditorDriver(shipped("cage"))
    change_settings(driver.game.context, match=Setup(size=1, skill="hard"))
    driver.click("Match…", "Brawl")
    while not any(isinstance(each, Results) for each in driver.game.take_messages()):
        driver.editor.advance(Input(99, 99, 0.1))
    assert driver.editor.playing
    driver.editor.restart_playtest()
    assert driver.game.state()["match"]["mode"] == "brawl" and driver.game.state()["match"]["score"] == (0, 0)


def test_the_centre_line_shows_in_a_match_with_no_court():
    spawns = [{"team": "blue", "position": (0, 0, 3)}, {"team": "orange", "position": (5, 0, -3)}]
    driver, white = EditorDriver(level(terrain={"size": (20, 20)}, spawn=spawns)), []
    for mode in ("Classic", "Brawl"):
        driver.click("Match…", mode)
        driver.game.resolution.fixed = 0.5
        pixels = driver.game.frame(Input(960, 540, paused=True)).pixels[150:, :60, :3]
        white.append((pixels.min(axis=2) > 200).all(axis=1).any())
        driver.game.resolution.fixed = 0.15
        driver.frame("KeyP")
    assert white == [True, False]


def test_every_level_has_a_picture_of_its_own():
    pictures = {thumbnail(each, 64, 36).tobytes() for each in (EMPTY, level(), *map(shipped, ARENAS))}
    assert len(pictures) == len(ARENAS) + 2
