"""Tests the desktop window through a real X server."""

import json
import sys

import pytest
from pytest import approx

from game.paths import ROOT
from tests.support.processes import SCRIPTS, eventually, find_window, running, xdotool

# This runs the usual command, but also writes the state to a file on every frame.
WATCHED = """
import json, os, sys
from game import cli
from game.app.game import Game

def frame(self, given, is_behind_menu, real=Game.frame):
    canvas = real(self, given, is_behind_menu)
    with open(sys.argv[1] + ".new", "w") as file:
        json.dump(self.state() | {"paused": given.paused, "pointer": given.pointer, "waiting": given.waiting}, file)
    os.replace(file.name, sys.argv[1])
    return canvas

Game.frame = frame
cli.main(sys.argv[2:])
"""


def test_look_walk_jump_throw_and_pause(display, tmp_path):
    report = tmp_path / "state"

    def state(condition=lambda _: True):
        return eventually(lambda: condition(seen := json.loads(report.read_text())) and seen)

    def wait_game_time(seconds):
        until = state()["t"] + seconds
        return state(lambda s: s["t"] > until)

    with running([sys.executable, "-c", WATCHED, report], env=display, cwd=ROOT):
        start, (window, _) = state(), find_window(display)
        xdotool(display, "windowfocus", "--sync", window, "mousemove", "--window", window, 400, 200)
        state(lambda s: s["pointer"] == [400, 200])
        xdotool(display, "click", 1)
        state(lambda s: not s["waiting"])
        assert len(wait_game_time(0.5)["balls"]) == len(start["balls"]), "the click that locks threw a ball"

        xdotool(display, "keydown", "w")
        state(lambda s: s["players"][0]["position"][2] < start["players"][0]["position"][2] - 2)
        xdotool(display, "keyup", "w", "key", "space")
        state(lambda s: s["players"][0]["position"][1] > 0.5)
        xdotool(display, "mousemove_relative", "--", -20, -60)
        view = state(lambda s: s["view"]["pitch"] > 0)["view"]
        assert view["yaw"] == approx(view["pitch"] / 3, rel=0.1)
        xdotool(display, "mousedown", 1)
        wait_game_time(0.8)
        xdotool(display, "mouseup", 1)
        state(lambda s: s["balls"][-1]["color"] == "pink")

        xdotool(display, "key", "Escape")
        paused = state(lambda s: s["paused"])
        xdotool(display, "windowsize", window, 600, 600)
        assert state(lambda s: s["frame"]["width"] == s["frame"]["height"])["hash"] == paused["hash"]


@pytest.mark.parametrize(
    ("command", "title"),
    [
        ([sys.executable, "main.py"], "Dodgeball: Playground"),
        ([SCRIPTS / "dodgeball"], "Dodgeball: Playground"),
        ([SCRIPTS / "dodgeball", "tests/scenes/paddle.toml"], "Dodgeball"),
        ([SCRIPTS / "dodgeball", "--mode", "brawl", "--arena", "works", "--bots", "2"], "Dodgeball: The Works"),
    ],
)
def test_each_command_opens_a_window_that_takes_the_debug_keys(display, command, title):
    with running(command, env=display, cwd=ROOT) as game:
        eventually(lambda: find_window(display)[1])  # A window may be listed before it has its title.
        window, name = find_window(display)
        assert name == title
        xdotool(display, "windowfocus", "--sync", window, "key", "--delay", 100, "g", "p", "n", "t", "p", "BackSpace")
        assert game.poll() is None
