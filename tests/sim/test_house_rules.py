"""House rules: what each changes, how they travel, and that every match still ends."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from game import cli
from game.bots.headless_match import play_headless_match
from game.content.arenas import ARENAS
from game.content.ball_kinds import BALL_KINDS, kind_name
from game.content.level_reader import parse_level
from game.content.level_writer import from_link, to_link
from game.content.rules import PRESETS, Rules
from game.errors import UserError
from game.match_setup import Setup, new_match, setup_from_address
from game.physics.units import TICK_RATE
from game.replay.replay_file import load_replay
from game.sim.arena import Arena, shipped_arena
from game.sim.match.match import Phase
from game.sim.modes import MODES
from tests.support.app import Tab
from tests.support.matches import Drill, court

any_rules = st.builds(
    Rules,
    gravity=st.floats(0.2, 2),
    speed=st.floats(0.5, 2),
    balls=st.integers(0, 7),
    hearts=st.integers(0, 5),
    score=st.integers(1, 2),
    time=st.integers(1, 20),
    ball_kind=st.sampled_from(["", *BALL_KINDS]),
)


@settings(max_examples=30)
@given(any_rules, st.sampled_from(list(MODES)), st.sampled_from(list(ARENAS)))
def test_every_match_ends_within_its_clock(rules, mode, arena):
    match = new_match(shipped_arena(arena), Setup(mode, arena, 2, rules=rules))
    summary = play_headless_match(match, ["medium", "hard"], 1)
    assert max(summary["rounds"]) <= rules.time + 15 and max(match.score) <= rules.score


@pytest.mark.parametrize("arena", ARENAS)
@pytest.mark.parametrize("count", [1, 2, 7])
def test_there_are_as_many_balls_as_asked_for_of_the_kind_asked_for(arena, count):
    setup = Setup(arena=arena, size=1, specials=False, rules=Rules(balls=count, ball_kind="bomb"))
    balls = new_match(shipped_arena(arena), setup).balls
    assert [kind_name(ball.kind) for ball in balls] == ["bomb"] * count
    assert len({tuple(ball.position) for ball in balls}) == count


def test_a_set_ups_rules_go_over_the_levels_and_speed_stays_within_a_rooms_limit():
    arena = Arena(court(rules={"gravity": 0.5, "hearts": 3}))
    match = new_match(arena, Setup(rules=Rules(hearts=4, speed=2)))
    assert (match.arena.physics.gravity, match.arena.physics.walk_speed, match.players[0].hearts) == (5.5, 11.2, 4)
    fast = replace(arena.level, physics=replace(arena.level.physics, walk_speed=12), rules=Rules(speed=2))
    assert Arena(fast).physics.walk_speed == 15


def test_hearts_and_the_clock_hold_in_classic():
    drill = Drill(rules={"hearts": 2, "time": 30})
    drill.throw(0, 1)
    drill.until(lambda: drill[1].hearts == 1)
    assert drill[1].is_in and drill.match.phase == Phase.PLAY
    assert drill.match.mode.ticks_left(drill.match) == 30 * TICK_RATE - drill.match.clock


@pytest.mark.parametrize(
    ("line", "cause"),
    [("gravity = 0", "rules, gravity"), ("balls = 8", "rules, balls"), ('ball_kind = "egg"', "must be one of plain")],
)
def test_a_rule_beyond_its_limits_is_refused(line, cause):
    with pytest.raises(UserError, match=cause):
        parse_level(f"format = 1\n[rules]\n{line}".encode())


@pytest.mark.parametrize("typed", ["Moon", "One Ball", "all-bombs", "turbo"])
def test_a_preset_goes_from_the_command_line_into_the_replay(typed, tmp_path, capsys):
    assert not cli.main(["match", "--bots", "1", "--mode", "brawl", "--rules", typed, "--record", str(tmp_path / "a")])
    assert json.loads(capsys.readouterr().out)["hits"]
    assert load_replay(tmp_path / "a").level.rules.summary().lower().startswith(typed.lower().replace("-", " "))


def test_rules_travel_in_links():
    ruled = court(rules={"speed": 1.5, "ball_kind": "triple", "score": 3})
    assert from_link(to_link(ruled)) == ruled
    assert ruled.rules.summary() == "House rules: 150% speed, every ball: triple, first to 3"
    assert setup_from_address({"rules": "Moon"})[0].rules == PRESETS["moon"][1]


def test_the_set_up_changes_them_and_remembers_them():
    (tab := Tab()).press("go-setup")
    tab.change("rules", "moon")
    tab.change("rule-hearts", 3.0)
    assert tab.widgets["rules"].chosen is None and "40% gravity, 3 hearts" in tab.menu.form.about
    (tab := tab.reloaded()).press("go-setup", "setup-start")
    assert tab.match.arena.rules == Rules(gravity=0.4, hearts=3)
