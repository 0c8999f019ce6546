"""Tests `dodgeball sim`, `check` and `shot` on valid and invalid levels."""

import json
from pathlib import Path

import numpy as np
import pygame
import pytest

from game.cli import main
from game.content.level_reader import load_level
from game.paths import PLAYGROUND

BOX = "format = 1\n[[box]]\ncenter = [0, 0, 0]\nsize = [1, 1, 1]\n"
TERRAIN = "format = 1\n[terrain]\nsize = [9, 9]\n"


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def write_level(content):
    Path("yard.toml").write_bytes(content.encode() if isinstance(content, str) else content)
    return "yard.toml"


def test_sim_prints_the_start_and_each_tick(capsys):
    assert main(["sim", str(PLAYGROUND), "--seconds", "0.5"]) == 0
    ticks = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert [tick["t"] for tick in ticks] == [tick / 60 for tick in range(31)]
    assert set(ticks[0]) == {"t", "hash", "balls", "players", "dummies"}


def test_check_prints_one_line(capsys):
    assert main(["check", write_level(BOX)]) == 0
    assert json.loads(capsys.readouterr().out)["boxes"] == 1


@pytest.mark.parametrize("text", ["format = 1", BOX, TERRAIN, "format = 1\n[[ball]]\nposition = [0, 0, 0]"])
def test_shot_draws_any_level(text):
    assert main(["shot", write_level(text), "--out", "yard.png"]) == 0
    assert pygame.surfarray.array3d(pygame.image.load("yard.png")).std() > 10


def test_a_file_as_people_save_it_reads_like_a_clean_one():
    text = 'name = "Café"\n' + BOX
    clean = load_level(Path(write_level(text)))
    assert load_level(Path(write_level("\ufeff" + text.replace("\n", "\r\n").replace("[1, 1", "[1.0, 1")))) == clean


def test_a_heightmap_gives_the_heights():
    grey = np.array([[0, 255], [51, 0], [0, 102]], np.uint8)
    pygame.image.save(pygame.surfarray.make_surface(np.dstack([grey] * 3)), "hills.png")
    terrain = load_level(Path(write_level(TERRAIN + 'image = "hills.png"\nrange = [-2, 3]'))).terrain
    assert np.allclose(terrain.heights, [[-2, -1, -2], [3, -2, 0]])


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("", "missing key `format`"),
        ("format = 2", "newer than this game"),
        ("format = 1\nname = ", "not valid TOML"),
        (b"format = 1\nname = '\xe9'", "line 2 is not UTF-8"),
        (BOX + "rotaton = [0, 0, 0]", "box 1: unknown key `rotaton`: did you mean `rotation`?"),
        (BOX.replace("[1, 1, 1]", "[1, 0, 1]"), "box 1, size, item 2: expected a number >= 0.001, got 0"),
        (BOX.replace("[1, 1, 1]", "[1, 1]"), "box 1, size: expected a list of length 3"),
        (BOX.replace("[0, 0, 0]", "[0, nan, 0]"), "box 1, center, item 2"),
        (BOX.replace("[0, 0, 0]", '"here"'), "expected a list, got text"),
        (BOX.replace("[[box]]", "[box]"), "write [[box]], with two brackets"),
        (BOX + 'color = "red"', "box 1, color: expected text like \"#40a0e0\", got 'red'"),
        (BOX + "period = 2020-01-01", "box 1, period: expected a number, got date"),
        (
            'format = 1\nsetting = "moon"',
            'setting: expected one of "alley", "beach", "lake", "park", "skyline", "stadium", "works", got \'moon\'',
        ),
        ('format = 1\n[[spawn]]\nteam = "red"', 'spawn 1, team: expected one of "blue", "orange", got \'red\''),
        ("format = 1\n[[dummy]]", "dummy 1: missing key `position`"),
        ('format = 1\n"a` - at `$.b" = 1', "unknown key `a` - at `$.b`"),
        (TERRAIN + "[[terrain.hill]]\nz = 1", "terrain, hill 1: unknown key `z`: the keys here are at, radius, height"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "it is not a level"),
        ("format = 1".encode("utf-16"), "save the level as UTF-8"),
        (BOX + "travel = [1, 0, 0]", "needs a `period`"),
        (TERRAIN + "heights = [[0, 0], [0, 0, 0]]", "row 2 of `heights` has 3 numbers"),
        (TERRAIN + 'image = "no.png"\nrange = [0, 1]', "no.png: No such file"),
        (TERRAIN + 'image = "yard.toml"\nrange = [0, 1]', "is not a PNG"),
        pytest.param("format = 1\n" + "[[ball]]\nposition = [0, 0, 0]\n" * 2001, "at most 2,000", id="many"),
        pytest.param("format = 1\nname = " + "[" * 9000, "nested too deeply", id="deep"),
        pytest.param("#" * (8 * 1024 * 1024 + 1), "at most 8 MB", id="large"),
    ],
)
def test_a_bad_level_is_refused_with_the_file_the_place_and_the_cause(content, message, capsys):
    assert main(["check", write_level(content)]) == 1
    out, error = capsys.readouterr()
    assert not out and error.startswith("dodgeball: yard.toml: ") and message in error and error.count("\n") == 1


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["sim", "yard.toml", "--seconds", "nan"], "not between"),
        (["sim", "nowhere.toml", "--seconds", "1"], "nowhere.toml: No such file"),
        (["shot", "yard.toml", "--out", "nowhere/a.png"], "a.png: No such file"),
        (["serve", "--port", "99999"], "not a port number"),
    ],
)
def test_a_bad_argument_is_named(arguments, cause, capsys):
    write_level(BOX)
    with pytest.raises(SystemExit) as stop:
        raise SystemExit(main(arguments))
    assert stop.value.code and cause in capsys.readouterr().err
