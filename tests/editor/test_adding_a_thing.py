"""A new kind of thing takes one file, and one line of `Level` with its import. The example is CONTRIBUTING.md's."""

import os
import re
import shutil
import subprocess
import sys

from pytest import approx, raises

from game.content.level_reader import parse_level
from game.content.level_writer import from_link, to_link, to_toml
from game.editor.thumbnail import thumbnail
from game.errors import UserError
from game.net.room.level_limits import pack_for_room, unpack_for_room
from game.paths import ROOT
from game.ui.controls import Input
from tests.editor.test_editor import EditorDriver
from tests.support.levels import Run, level, player, practising


def test_a_post_is_read_written_drawn_picked_moved_mirrored_copied_and_shown_in_the_panel(tmp_path):
    shutil.copytree(ROOT / "game", tmp_path / "game", ignore=shutil.ignore_patterns("compiled", "wasm"))
    shutil.copytree(ROOT / "assets", tmp_path / "assets")
    guide = (ROOT / "CONTRIBUTING.md").read_text("utf-8").partition("## Add a thing to levels")[2]
    source, listing = re.search(r"```python\n(.*?)```.*?`(post: .*?)`", guide, re.DOTALL).groups()
    (tmp_path / "game/content/things/post.py").write_text(source)
    table = tmp_path / "game/content/level.py"
    text = table.read_text().replace("\nFORMAT =", "from game.content.things.post import Post\n\nFORMAT =")
    table.write_text(text.replace("\n    spawn: ", f"\n    {listing}\n    spawn: "))

    environment = os.environ | {"DODGEBALL_INTERPRET": "1", "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-c", f"import {__name__} as test; test.use_a_post()"]
    done = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def has_magenta(pixels):
    red, green, blue = pixels[..., :3].astype(int).transpose(2, 0, 1)
    return ((red > green + 90) & (blue > green + 90)).any()


def use_a_post():
    """It runs in the copy of the game."""
    driver = EditorDriver()
    assert not has_magenta(thumbnail(driver.level, 320, 180))
    driver.click("Post")
    driver.drag((2, 0, 5))
    assert "[[post]]\nposition = [2, 0, 5]\n" in to_toml(driver.level)
    assert has_magenta(thumbnail(driver.level, 320, 180))

    driver.click("Select")
    driver.frame("Escape")
    driver.drag((2, 1, 5.2), (4, 1, 6.2))
    driver.click("Height: more", "#e05a5a")
    assert [(each.position, each.height, each.color) for each in driver.level.post] == [((4, 0, 6), 2.5, "#e05a5a")]

    driver.click("Copy")
    driver.aim((-3, 0, 2))
    driver.frame("Ctrl+v", "Escape")
    driver.click("Mirror blue onto orange")
    assert [each.position for each in driver.level.post] == [(4, 0, 6), (4, 0, -6), (-3, 0, 2), (-3, 0, -2)]
    built = driver.level
    assert parse_level(to_toml(built).encode()) == from_link(to_link(built)) == built
    assert unpack_for_room(pack_for_room(built)) == built

    posts = [{"position": (0, 0, -4)}]
    walker = level(terrain={"size": (20, 20)}, post=posts, player=[player((0, 0, 0), (0, (0, -1)))])
    assert Run(walker, 2).player()[-1, 2] == approx(-3.5, abs=0.03)
    playing = practising(level(terrain={"size": (20, 20)}, post=posts, player=[player((0, 0, 2))]))
    assert has_magenta(playing.frame(Input(320, 180)).pixels)

    for text, words in (
        ("hieght = 1", "post 1: unknown key `hieght`: did you mean `height`?"),
        ("[[post]]\n" * 100, "at most 100,"),
    ):
        with raises(UserError, match=re.escape(words)):
            parse_level(f"format = 1\n[[post]]\n{text}".encode())
    with raises(UserError, match="at most 20"):
        pack_for_room(level(post=posts * 21))
