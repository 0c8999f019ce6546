"""The first lesson, the ladder, and the progress that they add to."""

import json
from collections import Counter

import pytest
from msgspec.structs import replace

from game import cli
from game.app.activities.first_lesson import FirstLesson
from game.app.game import Game
from game.bots.bot import Bot
from game.career.play_counts import PlayCounts, doer_of
from game.career.progress import Progress
from game.career.rewards import reward
from game.career.rivals import RIVALS, find_rival
from game.content.cast import HATS, Look
from game.content.rules import Rules
from game.errors import UserError
from game.match_setup import Setup, new_match
from game.net.messages import Dress
from game.paths import ROOT
from game.sim.arena import shipped_arena
from game.sim.command import Command, Style
from game.sim.events import EventKind
from game.sim.match_runner import Runner
from game.ui.controls import Input
from game.ui.tutorial import Lesson
from game.vector import length
from tests.support.matches import Drill
from tests.support.rooms import RoomSimulation
from tests.support.storage import parse_progress

STORED = ROOT / "tests" / "stored" / "progress-1.json"


def plays(**counts):
    (made := PlayCounts()).counts.update(counts)
    return made


def test_progress_in_format_1_still_opens_however_it_was_saved():
    records = {"matches": 9, "wins": 4, "best_streak": 2, "most_hits": 7, "longest_hit": 17}
    expected = Progress(1, True, {"Sprout": 3, "Mango": 1}, records, 1, "beanie", experience=9 * 50 + 4 * 30)
    assert parse_progress(STORED.read_bytes()) == expected
    assert parse_progress(b"\xef\xbb\xbf" + STORED.read_bytes().replace(b"\n", b"\r\n")) == expected


@pytest.mark.parametrize(
    ("data", "words"),
    [
        (b"", "not one of this game"),
        (b"\xff\xfe", "not one of this game"),
        (b'{"format": 2}', "reads format 1"),
        (b" " * 70_000, "over 64 kB"),
    ],
    ids=range(4),
)
def test_bad_progress_is_refused_with_its_cause(data, words):
    with pytest.raises(UserError, match=words):
        parse_progress(data)


def test_the_command_line_loads_a_file_and_loses_nothing(tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("DODGEBALL_DATA", str(tmp_path))
    (tmp_path / "progress.json").write_text('{"format": 1, "stars": {"Mango": 2}, "records": {"wins": 30}}')
    assert cli.main(["progress", "--load", str(STORED), "--hat", "sombrero"]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert parse_progress(json.dumps(printed).encode()) == parse_progress((tmp_path / "progress.json").read_bytes())
    assert printed["stars"] == {"Sprout": 3, "Mango": 2} and printed["records"]["wins"] == 30
    assert cli.main(["progress", "--hat", "crown"]) == 1 and "have not won" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("won", "catches", "score", "stars"),
    [(False, 5, (1, 6), 0), (True, 0, (6, 5), 1), (True, 2, (6, 4), 2), (True, 2, (6, 3), 3)],
)
def test_stars_open_the_next_rival_and_win_a_hat(won, catches, score, stars):
    progress, goals, notes = reward(Progress(), plays(catch=catches), won, score, RIVALS[0])
    assert progress.stars["Sprout"] == sum(met for _, met in goals) == stars
    assert progress.is_open(RIVALS[1]) == won and not progress.is_open(RIVALS[2])
    assert progress.next_rival() == RIVALS[won] and (progress.hats() == ["beanie"]) == bool(notes) == (stars >= 2)


def test_a_worse_match_takes_nothing_away_and_a_better_one_is_announced():
    before = parse_progress(STORED.read_bytes())
    after, _, notes = reward(before, plays(hit=8), False, (0, 6), RIVALS[0])
    assert (after.stars, after.hat, after.streak, after.records["matches"]) == (before.stars, "beanie", 0, 10)
    assert notes == ("New record. Hits in a match: 8",)


def test_play_counts_have_the_kind_of_each_hit():
    drill, counted = Drill("brawl"), PlayCounts()
    drill.throw(0, 1, style=Style.LOB)
    drill.run(150)
    for event in drill.events:
        if doer_of(event) == 0:
            counted.add(event, drill[0].chest)
    assert counted.counts["lob hit"] == counted.counts["hit"] == 1 and 9 < counted.longest_hit < 11


def test_there_are_ten_rivals_each_with_a_look_and_only_open_ones_can_be_played():
    assert sorted(rival.look.hat for rival in RIVALS) == sorted(HATS) and len({each.name for each in RIVALS}) == 10
    with pytest.raises(UserError, match="Beat Sprout before you play Mango"):
        (game := Game(0.1)).challenge("mango")
    game.challenge("next")
    assert game.activity.session.looks[1] == Look("Sprout", "beanie", pose="wave")


@pytest.mark.parametrize(
    ("name", "habit"), [("Mango", "lob"), ("Pickle", "curve"), ("Jinx", "fake"), ("Dash", "close"), ("Sprout", "soft")]
)
def test_a_rival_has_their_habit(name, habit):
    rival, counts = find_rival(name), Counter()
    match = new_match(shipped_arena(rival.setup.arena), replace(rival.setup, rules=Rules(score=99)))
    runner = Runner(match, [lambda _: Command(), Bot(match, 1, 3, rival.skill)])
    while counts["throw"] < 5 and match.tick < 9000:
        runner.step()
        counts["fake"] += any(event.kind == EventKind.FAKE for event in match.events)
        for ball, live in match.live.items():
            if live.throw_tick == match.tick:
                counts.update(throw=1, lob=live.style == Style.LOB, curve=live.style in (1, 2))
                counts["close"] += length(match.players[0].chest - match.players[1].chest) < 5
                counts["soft"] += length(match.balls[ball].velocity) < 18.5
    assert counts[habit] >= 4


def test_doing_nothing_does_not_pass_the_lesson():
    (game := Game(0.1)).quick_play()
    for _ in range(90 * 15):
        game.activity.advance(Input(320, 180, 4 / 60))
    assert game.activity._tutorial.lesson == Lesson.FETCH and not game.context.progress.taught


def test_someone_who_tries_each_move_in_vain_still_reaches_a_gentle_match_in_a_minute_and_a_half():
    (game := Game(0.1)).quick_play()
    frames = 0
    while isinstance(game.activity, FirstLesson):
        key = {Lesson.THROW: "Mouse0", Lesson.CATCH: "KeyF"}.get(game.activity._tutorial.lesson, "ShiftLeft")
        game.activity.advance(Input(320, 180, 4 / 60, pressed=(key, "KeyS"), look=(0, -9999)))  # at the sky
        frames += 1
        assert frames * 4 / 60 < 83
    assert not game.activity.session.match.specials
    assert game.context.progress.taught


def test_the_lesson_begins_with_fetching_a_ball():
    (game := Game(0.1)).quick_play()
    player = game.activity.world.players[0]
    assert not player.armed
    for _ in range(15):
        game.frame(Input(320, 180, 4 / 60, held=frozenset({"KeyW"}), device="mouse"))
    assert player.ball == 0 and game.activity._tutorial.lesson == Lesson.THROW


@pytest.mark.parametrize("key", ["Enter", "Pad8", "Touch:skip"])
def test_any_device_can_skip_the_lesson_and_it_does_not_return(key):
    (game := Game(0.1)).quick_play()
    game.frame(Input(320, 180, 0.02, pressed=(key,)))
    assert "match" in game.state()
    game.quick_play()
    assert "match" in game.state()


def test_a_hat_is_seen_online():
    sim = RoomSimulation()
    ann, bo = sim.join("Ann", look=Look("Fizz", "crown")), sim.join("Bo")
    sim.start(Setup(size=1))
    sim.request(bo, Dress(Look("Jinx", "wizard")))
    assert list(ann.session.looks) == list(bo.session.looks) == [Look("Fizz", "crown"), Look("Jinx", "wizard")]
