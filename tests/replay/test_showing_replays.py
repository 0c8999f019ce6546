"""The instant replay, the finale and the viewer."""

import re

import pytest

from game.app.game import Game
from game.match_setup import Setup
from game.replay.recording import Recording
from game.replay.replay_file import load_replay, unpack
from game.sim.arena import Arena
from game.sim.match.match import Phase
from game.ui.activity_messages import Results
from game.ui.cameras.first_person import overview
from game.ui.controls import Input
from tests.replay.test_replay_file import STORED, recorded
from tests.support.levels import level
from tests.support.matches import Drill, court
from tests.support.storage import change_settings, stored
from tools.bench.costly_replays import format_1_replay


def frames_until(game, condition, **inputs):
    """Returns the seconds that it took."""
    for frame in range(6000):
        if condition():
            return frame / 15
        game.activity.advance(Input(320, 180, 4 / 60, **inputs))
    raise AssertionError("it never happened")


def after_an_out(mode, **settings):
    game = Game(0.5)
    change_settings(game.context, **settings)
    game.play(Setup(mode, size=3, skill="hard"), seed=1)
    frames_until(game, lambda: game.activity.session.match.players[0].out > 44)
    return game, game.activity.director, game.activity.session.match


@pytest.mark.parametrize(("mode", "full_screen"), [("brawl", True), ("classic", False)])
def test_an_out_is_shown_again_and_takes_the_screen_only_while_the_player_must_wait(mode, full_screen):
    game, director, match = after_an_out(mode)
    assert director._replay and director.has_the_screen == full_screen
    assert re.match(r"Replay: \w+ (hit|caught) you\b", director._replay._caption)
    game.frame(Input(320, 180))
    frames_until(game, lambda: not match.players[0].out)
    assert director._replay and not director.has_the_screen
    game.frame(Input(320, 180))
    assert frames_until(game, lambda: not director._replay) < 4


def test_it_can_be_skipped_or_turned_off():
    game, director, _ = after_an_out("brawl")
    game.frame(Input(320, 180, pressed=("Space",)))
    assert not director._replay and not after_an_out("brawl", instant_replays=False)[1]._replay


@pytest.mark.parametrize(("pressed", "least", "most"), [((), 6, 9), (("Space",), 0.3, 1)])
def test_the_finale_comes_before_the_results_and_the_match_is_kept(pressed, least, most):
    game, _, match = after_an_out("brawl")
    frames_until(game, lambda: match.tick > 900)
    match.end(1)
    frames_until(game, lambda: game.activity.is_in_finale)
    game.frame(Input(320, 180))
    assert least < frames_until(game, lambda: not game.activity.is_in_finale, pressed=pressed) < most
    game.show_menu_background()
    (results,), (saved,) = (
        [each for each in game.take_messages() if isinstance(each, Results)],
        stored(game.context, "replay"),
    )
    assert (
        results.awards
        and match.phase == Phase.OVER
        and unpack(saved.data).score_at(-2 + match.tick) == list(match.score)
    )


def test_the_viewer_seeks_steps_slows_and_changes_camera():
    viewer = (game := Game(0.5)).watch(load_replay(STORED))
    names = [viewer.recording.occupant(seat, 0).name for seat in (0, 1)]

    def press(*keys, **inputs):
        game.frame(Input(320, 180, 4 / 60, pressed=keys, **inputs))
        return viewer.playhead, viewer.is_playing, viewer.speed, viewer.camera, viewer.player_name

    assert press("Space", "ArrowRight") == (300, False, 1, "chase", names[0])
    assert [press(key)[0] for key in ("Period", "Comma", "Comma")] == [301, 300, 299]
    assert press("KeyT", "KeyT", "Space", "KeyC", "KeyV") == (300, True, 0.25, "eyes", names[1])
    press("KeyC")
    eye = viewer._cameras._eye
    assert "free" in press(held=frozenset(["KeyE"])) and viewer._cameras._eye.y > eye.y + 0.4


def viewing(recording):
    (game := Game(0.1)).watch(recording)
    game.frame(Input(320, 180, 0))
    return game, game.activity


@pytest.mark.parametrize("playhead", [0, 1500, 2999])
def test_filming_twice_films_the_span_of_the_link_and_leaves_the_playhead_where_it_was(playhead):
    _, viewer = viewing(recorded(size=1)[0])
    viewer.pause()
    viewer.seek(playhead)
    first, end = viewer.clip_span()
    for _ in range(2):
        viewer.film()
        frames = []
        while viewer.advance(Input(320, 180, 4 / 60)) or viewer.is_filming:
            frames.append(viewer.playhead)
            assert viewer.clip_span() == (first, end)
        assert frames[0] == first and end - 1 <= frames[-1] < end + 4
        assert (viewer.playhead, viewer.is_playing) == (playhead, False)


def test_a_timeline_has_a_bounded_number_of_marks_and_a_tick_a_bounded_number_of_sounds():
    game, viewer = viewing(unpack(format_1_replay(length=1100)))
    game.take_messages()
    viewer.step(1)
    assert 400 < len(viewer.marks) <= 500 and 0 < len(game.take_messages()) < 20


WALLS = {
    "a wall behind": [{"center": [0, 2, 7.4], "size": [9, 4, 4]}],
    "a low roof": [{"center": [0, 3.85, 5], "size": [9, 4, 9]}],
    "a cupboard": [
        {"center": [0, 3.85, 5], "size": [9, 4, 9]},
        *({"center": [x, 1, 5 + z], "size": [4, 2, 4]} for x, z in ((2.4, 0), (-2.4, 0), (0, 2.4), (0, -2.4))),
    ],
    "a box that has come over the player": [{"center": [0, 1, 5], "size": [5, 5, 5]}],
}


def is_inside_a_box(boxes, point):
    return any(all(abs(p - c) < s / 2 for p, c, s in zip(point, each["center"], each["size"])) for each in boxes)


@pytest.mark.parametrize("name", WALLS)
@pytest.mark.parametrize("yaw", [0, 45, 90, 180])
def test_the_free_camera_starts_outside_every_wall(name, yaw):
    drill = Drill()
    drill[0].yaw = yaw
    (recording := Recording.of(drill.match)).add(drill.match, [])
    recording.level = court(box=WALLS[name])
    game, viewer = viewing(recording)
    game.frame(Input(320, 180, 0, pressed=("KeyC", "KeyC")))
    assert viewer.camera == "free" and not is_inside_a_box(WALLS[name], viewer._cameras._eye)


def test_the_free_camera_of_a_level_with_no_player_starts_outside_every_wall():
    boxes = [{"center": [0, 0, 0], "size": [60, 60, 60]}]
    assert not is_inside_a_box(boxes, overview(Arena(level(box=boxes)))[0])
