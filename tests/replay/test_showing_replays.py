"""The instant replay, the finale and the viewer."""

import re

import pytest
from msgspec.structs import replace

from game.app.game import Game
from game.host.desktop.replay_folder import keep_replay, latest_replay
from game.match_setup import Setup
from game.replay.replay_file import load_replay, unpack
from game.sim.match.match import Phase
from game.ui.controls import Input
from game.ui.host_messages import ReplayOpened, ReplayStatus, Results, SaveReplay
from tests.replay.test_replay_file import STORED


def frames_until(game, condition, **inputs):
    """Returns the seconds that it took."""
    for frame in range(6000):
        if condition():
            return frame / 15
        game.activity.advance(Input(320, 180, 4 / 60, **inputs))
    raise AssertionError("it never happened")


def after_an_out(mode, **settings):
    game = Game(0.5)
    game.context.settings = replace(game.context.settings, **settings)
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
    results, saved = (each for each in game.take_host_messages() if isinstance(each, Results | SaveReplay))
    assert (
        results.awards
        and match.phase == Phase.OVER
        and unpack(saved.data).score_at(-2 + match.tick) == list(match.score)
    )


def test_the_viewer_seeks_steps_slows_and_changes_camera():
    (game := Game(0.5)).watch(load_replay(STORED), draws_timeline=True)
    assert any(isinstance(each, ReplayOpened) and each.length == 420 for each in game.take_host_messages())

    def press(*keys, **inputs):
        game.frame(Input(320, 180, 4 / 60, pressed=keys, **inputs))
        return game.viewer._status

    assert press("Space", "ArrowRight") == ReplayStatus(300, False, 1, "chase", 0, False)
    assert [press(key).frame for key in ("Period", "Comma", "Comma")] == [301, 300, 299]
    assert press("KeyT", "KeyT", "Space", "KeyC", "KeyV") == ReplayStatus(300, True, 0.25, "eyes", 1, False)
    assert press("Mouse0", "KeyC", pointer=(160, 175), pressed_at=(160, 175)).frame == 210
    eye = game.viewer._cameras._eye
    assert press(held=frozenset(["KeyE"])).camera == "free" and game.viewer._cameras._eye.y > eye.y + 0.4


def test_the_window_keeps_the_last_ten_and_the_starred(tmp_path, monkeypatch):
    monkeypatch.setenv("DODGEBALL_DATA", str(tmp_path))
    starred, paths = keep_replay(b"best", starred=True), [keep_replay(bytes([number])) for number in range(12)]
    assert [path.exists() for path in paths] == [False] * 2 + [True] * 10
    assert starred.exists() and latest_replay() == paths[-1]
