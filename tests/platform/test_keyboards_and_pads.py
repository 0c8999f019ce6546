"""The window with other keyboard layouts, and with a pad."""

import json
import shutil
import subprocess
import sys

import pygame
import pytest

from game.paths import ROOT
from game.platform.desktop.gamepad import Gamepad
from game.store.settings import Settings
from game.ui.controls import Controls, Input
from game.ui.hud.call_wheel import CallWheel
from tests.conftest import need
from tests.support.processes import find_window, running, xdotool

REPORT_A_SHORTCUT = """
import json, time
from game.platform.desktop.window import Window
window = Window("Dodgeball")
while window.is_open:
    inputs = window.read(0, 0)
    for key in inputs.pressed:
        if key.startswith("Ctrl+") and "control" not in key:
            print("report", json.dumps([key, "".join(inputs.key_name(f"Key{each}") for each in "WASDM")]), flush=True)
    time.sleep(0.01)
"""
X_KEY_W, X_KEY_Z = "25", "52"  # X's numbers for the keys that are W and Z in America


@pytest.mark.parametrize(
    ("layout", "key", "names"), [("us", X_KEY_Z, "WASDM"), ("ru", X_KEY_Z, "WASDM"), ("fr", X_KEY_W, "ZQSD,")]
)
def test_the_window_names_keys_and_takes_undo_under_any_layout(display, layout, key, names):
    need(shutil.which("setxkbmap"), "needs setxkbmap, which comes with Xvfb")
    xdotool(display, "key", "shift")  # X gives its virtual keyboard the layout only once that has been used.
    subprocess.run(["setxkbmap", layout], env=display, check=True)
    try:
        with running([sys.executable, "-c", REPORT_A_SHORTCUT], env=display, cwd=ROOT) as game:
            xdotool(display, "windowfocus", "--sync", find_window(display)[0], "key", f"ctrl+{key}")
            report = next(line for line in game.stdout if line.startswith("report"))
    finally:
        subprocess.run(["setxkbmap", "us"], env=display, check=True)
    assert json.loads(report.removeprefix("report")) == ["Ctrl+z", names]


def test_prompts_name_keys_as_the_layout_does():
    controls = Controls(0)
    controls.read(Input(9, 9, device="mouse", key_labels={"KeyW": "Z", "KeyQ": "A"}), Settings())
    assert [controls.label(action) for action in ("curve_left", "catch")] == ["A", "Right click or F"]


def pad_button(gamepad, name):
    button = getattr(pygame, f"CONTROLLER_BUTTON_{name}")
    return gamepad.read(pygame.Event(pygame.CONTROLLERBUTTONDOWN, button=button))[0]


def test_a_pad_makes_each_call_with_its_cross_or_with_view_and_a_stick():
    gamepad, wheel, settings = Gamepad(), CallWheel(), Settings()
    cross = [pad_button(gamepad, f"DPAD_{way}") for way in ("UP", "RIGHT", "DOWN", "LEFT")]
    assert [wheel.read(Input(9, 9, pressed=(key,)), settings)[1] for key in cross] == [0, 1, 2, 3]
    wheel.read(Input(9, 9, held=frozenset({pad_button(gamepad, "BACK")}), sticks=(0, 0, 1, 0)), settings)
    assert wheel.read(Input(9, 9), settings)[1] == 1
