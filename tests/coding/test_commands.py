"""Bots' files on the command line: a new one, a match and a league."""

import csv
import json

import pytest

from game import cli
from game.coding import bot_program
from game.coding.sources import starter
from game.platform.desktop.league import Result, standings
from game.replay.replay_file import unpack
from tests.support.bots import bot

SHORT = ["--mode", "brawl", "--arena", "cage", "--bots", "1"]


def test_a_new_bot_never_replaces_a_file_and_wins_its_first_match(tmp_path, capsys):
    path = str(tmp_path / "my bot.py")
    assert (cli.main(["bot", "new", path]), cli.main(["bot", "new", path])) == (0, 1)
    assert "exists" in capsys.readouterr().err
    assert cli.main(["match", "--blue", path, "--orange", "easy", "--bots", "1", "--seed", "1"]) == 0
    assert json.loads(capsys.readouterr().out)["winner"] == "blue"


def test_a_file_as_notepad_saves_it_may_import_its_neighbour_and_print(tmp_path, capfd):
    (tmp_path / "helper.py").write_text("WORD = 'héllo'", encoding="utf-8")
    source = "from helper import WORD\nprint(WORD)\n" + starter()
    (path := tmp_path / "a.py").write_bytes(source.replace("\n", "\r\n").encode("utf-8-sig"))
    assert cli.main(["match", "--orange", str(path), *SHORT]) == 0
    printed = capfd.readouterr()
    assert json.loads(printed.out)["winner"] and "héllo" in printed.err


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("return 1 / 0", "a.py: Line 5: This divides by zero"),
        ("import os\nos._exit(3)", "crashed"),
        ("while view.time > 4: pass\nreturn Action()", "took too long"),
    ],
)
def test_a_bot_that_stops_ends_the_match_with_the_reason(tmp_path, capsys, monkeypatch, body, words):
    monkeypatch.setattr(bot_program, "_DECIDING", 0.5)
    (path := tmp_path / "a.py").write_text(bot(body))
    assert cli.main(["match", "--blue", str(path), *SHORT]) == 1 and words in capsys.readouterr().err


def test_a_league_goes_on_past_bots_that_fail_and_writes_its_tables_and_replays(tmp_path, capsys):
    sources = {"good": starter(), "idle": bot("return Action()"), "=crash": bot("return 1 / 0"), "._junk": "\0"}
    for name, source in sources.items():
        (tmp_path / f"{name}.py").write_text(source)
    (tmp_path / "binary.py").write_bytes(b"\xff\xfe\xff")
    assert cli.main(["league", str(tmp_path), "--games", "1", *SHORT]) == 0
    table, matches = (
        list(csv.DictReader((tmp_path / "results" / f"{name}.csv").read_text("utf-8-sig").splitlines()))
        for name in ("standings", "matches")
    )
    assert [(row["bot"], row["won"], row["forfeited"]) for row in table] == [
        ("good", "3", "0"),
        ("idle", "2", "0"),
        ("'=crash", "1", "2"),
        ("binary", "0", "3"),
    ]
    assert unpack((tmp_path / "results" / matches[-1]["replay"]).read_bytes()).length > 600
    printed = capsys.readouterr()
    assert "6/6" in printed.err and "rating" in printed.out


def test_ratings_do_not_depend_on_the_order_of_the_matches():
    results = [Result(0, blue, orange, blue, "", "", "") for blue, orange in ("ab", "ab", "ba", "bc", "ac")]
    table = standings("abc", results)
    assert table == standings("abc", results[::-1]) and [each.bot for each in table] == list("abc")
    assert sum(each.rating for each in table) == pytest.approx(4500, abs=2)
