"""Small input that asks for a great deal of memory, and damaged input of every kind."""

import json
import subprocess
import sys
import zipfile

import pytest

from game.cli import main
from game.content.level_reader import parse_level
from game.match_setup import Setup, setup_from_address
from game.paths import ROOT
from tests.conftest import need
from tests.support.model_files import one_triangle
from tests.support.storage import parse_settings

# Prints the peak in megabytes after what `dodgeball check` says. getrusage would report this process's parent's.
CHECK = """
import re, sys
from game.cli import main
main(["check", sys.argv[1]])
print(int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) >> 10, file=sys.stderr)
"""
POINTS = b"v 0 0 0\nv 1 0 0\nv 0 1 0\n"


def gltf(**tables):
    return json.dumps(json.loads(one_triangle().text()) | tables).encode()


def level(text):
    return {"a.toml": f"format = 1\n{text}".encode()}


BOMBS = {
    "dotted key": (lambda: level("a." * 40_000 + "a = 1"), "nested too deeply"),
    "quoted key": (lambda: level("[" + '"#".' * 40_000 + "a]"), "nested too deeply"),
    "hex": (lambda: {"a.toml": b"format = 0x" + b"f" * 5000}, "at most 100 digits"),
    "numbers": (lambda: level("a = [" + "0," * 4_000_000 + "]"), "far more keys and values"),
    "tables": (lambda: level("".join(f"[{n}]\nat=0\n" for n in range(500_000))), "far more keys and values"),
    "hills": (lambda: level("[[terrain.hill]]\n" * 400_000), "terrain, hill: a level may have at most 500"),
    "script": (lambda: level("[[player]]\n" + "[[player.input]]\nat=0\n" * 300_000), "at most 100,000"),
    "face": (lambda: {"a.obj": POINTS + b"f" + b" 1" * 30_000_000}, "a line of over 1,000,000"),
    "faces": (lambda: {"a.obj": POINTS + (b"f" + b" 1" * 300 + b"\n") * 100_000}, "over 500,000 triangles"),
    "blank lines": (lambda: {"a.obj": b"\n" * 60_000_000}, "over 4,000,000 lines"),
    "materials": (
        lambda: {"a.obj": POINTS + b"".join(b"usemtl %d\nf 1 2 3\n" % n for n in range(30_000))},
        "over 20,000 materials",
    ),
    "nodes": (lambda: {"a.gltf": gltf(nodes=[{"mesh": 0}] + [{}] * 20_000)}, "over 20,000 nodes"),
    "objects": (lambda: {"a.gltf": gltf(materials=0).replace(b": 0,", b":[" + b"{}," * 20_000_000, 1)}, "objects"),
    "parts": (
        lambda: {"a.gltf": gltf(nodes=[{"mesh": 0}] * 9000, meshes=[{"primitives": [{"attributes": {}}] * 9000}])},
        "over 20,000 parts",
    ),
    "files": (lambda: {f"{n}.obj": b"" for n in range(20_000)}, "over 5,000 files"),
    "folders": (lambda: {"a/" * 30_000 + "a.obj": b"v"}, "no triangles"),
}


@pytest.mark.parametrize("name", BOMBS)
def test_past_a_limit_the_refusal_is_one_line_and_takes_under_300_mb(name, tmp_path):
    need(sys.platform == "linux", "reads the peak of memory from /proc")
    files, words = BOMBS[name][0](), BOMBS[name][1]
    if "a.toml" in files:
        (path := tmp_path / "a.toml").write_bytes(files["a.toml"])
    else:
        with zipfile.ZipFile(path := tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
            for member, data in files.items():
                archive.writestr(member, data)
    done = subprocess.run([sys.executable, "-c", CHECK, path], capture_output=True, text=True, cwd=ROOT)
    refusal, megabytes = done.stderr.splitlines()
    assert words in refusal and int(megabytes) < 300


def test_long_scripts_and_odd_strings_are_within_the_limits():
    entries = "[[player.input]]\nat = 0\nmove = [0, 1,]\njump = true\n" * 30_000
    inline = "input = [" + "{at = 0, move = [0, 1], jump = true}," * 30_000 + "]\n"
    player = "[[player]]\nposition = [0, 0, 0]\n"
    text = f"format = 1\nname = '''a.b.c.d\n'#'.''' # e.f.g.h\n{player}{entries}{player}{inline}"
    assert [len(each.input) for each in parse_level(text.encode()).player] == [30_000] * 2


def test_a_team_a_mode_an_arena_and_a_skill_read_in_any_letter_case(capsys):
    assert parse_level(b'format = 1\n[[spawn]]\nteam = "Blue"\nposition = [0, 0, 0]').spawn[0].team == "blue"
    shouted, wanted = {"mode": "Brawl", "arena": "PARK", "skill": "Hard"}, Setup("brawl", "park", skill="hard")
    assert setup_from_address(shouted)[0] == parse_settings(json.dumps({"format": 1, "match": shouted})).match == wanted
    assert (
        main(["match", "gone.toml", "--mode", "Brawl", "--arena", "PARK", "--skill", "Hard", "--orange", "Easy"]) == 1
    )
    assert "gone.toml" in capsys.readouterr().err


def test_damaged_input_is_read_or_refused():
    need(sys.platform == "linux", "caps memory through /proc")
    done = subprocess.run([sys.executable, "-m", "tools.fuzz", "40"], capture_output=True, text=True, cwd=ROOT)
    assert done.stdout.endswith("0 of 560 cases failed\n"), done.stdout
