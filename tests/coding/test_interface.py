"""What a bot sees and can do, and what its author is told when it stops."""

import ast
import itertools
import json
from dataclasses import fields
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import dodgeball
from game import tasks
from game.coding.bot_program import BotFailed, BotProgram
from game.coding.coded_match import decide
from game.coding.lessons import GAP, LESSONS
from game.coding.line_up import LineUp
from game.coding.pilot import MAX_TURN
from game.coding.sources import starter
from game.match_setup import Setup
from game.paths import ROOT
from game.physics.trig import wrapped
from game.sim.match.match import Phase
from tests.support.bots import bot, played, program

DUEL = Setup("brawl", "court", 1, "easy")


def run(line_up, ticks, on_tick=lambda match: None, seed=0):
    """From the end of the countdown, until `on_tick` returns something."""
    runner, coded = line_up.begin(seed)
    match = runner.world
    while match.tick < match.countdown + ticks and match.phase != Phase.OVER:
        if coded.must_decide:
            tasks.run(decide([coded]))
        runner.step()
        if match.phase == Phase.PLAY and on_tick(match):
            break
    return match


@pytest.mark.parametrize(
    "setup",
    [Setup("classic", "court", 1, "easy"), Setup("classic", "park", 3, "easy"), Setup("brawl", "gym", 1, "easy")],
)
def test_the_starter_has_15_lines_and_beats_the_easy_bots(setup):
    assert len(starter().splitlines()) <= 15 and played(starter(), setup, 3).wins >= 2


def test_the_same_seed_gives_the_same_match_even_to_a_bot_that_rolls_dice():
    dice = "import random\n" + bot("return Action(move=(random.random(), 1), turn=random.gauss(0, 9))")
    first, second = (run(LineUp(DUEL, {0: program(dice)}), 200).hash() for _ in range(2))
    assert first == second


def test_it_turns_no_faster_than_a_person():
    yaws = []
    spinner = program(bot("return Action(turn=1e9)"))
    run(LineUp(DUEL, {0: spinner}), 30, lambda match: yaws.append(match.players[0].yaw))
    assert max(abs(wrapped(b - a)) for a, b in itertools.pairwise(yaws)) == pytest.approx(MAX_TURN)


def test_an_opponent_behind_it_is_only_remembered():
    watcher = program(
        bot("print(view.opponents[0].is_visible, view.opponents[0].position)\nreturn Action(look_at=(0, 1, 99))")
    )
    match = run(LineUp(DUEL, {0: watcher}), 60)
    assert watcher.printed[0].startswith("True") and watcher.printed[-1].startswith("False")
    assert len(set(list(watcher.printed)[-8:])) == 1 and match.players[1].controller.velocity.horizontal().z


def test_each_player_has_variables_of_its_own():
    counter = program(
        "calls = []\n" + bot("calls.append(view.me.id)\nprint(len(set(calls)), len(calls))\nreturn Action()")
    )
    run(LineUp(Setup(size=2), {0: counter, 1: counter}), 12)
    assert list(counter.printed)[:4] == ["1 1", "1 1", "1 2", "1 2"]


def test_what_it_draws_comes_back_up_to_a_limit():
    artist = program(
        bot('draw_mark(view.me, "me")\nfor _ in range(999): draw_line(view.me, (0, 0, 0), "red")\nreturn Action()')
    )
    run(LineUp(DUEL, {0: artist}), 8)
    assert len(artist.drawn) == 200 and (artist.drawn[0].label, artist.drawn[1].color) == ("me", "red")


@pytest.mark.parametrize(
    ("source", "line", "words"),
    [
        (bot("return Action("), 5, "cannot read this line"),
        (bot("x = 1\n  return x"), 6, "wrong number of spaces"),
        (bot("pass\nreturn Acton()"), 6, "does not know the name Acton"),
        (bot("return view.me.positon"), 5, "nothing called positon"),
        (bot("return view.incoming_ball().position"), 5, "This is None, so it has no position"),
        (bot("return Action(walk_to='ball')"), 5, "walk_to must be a player"),
        (bot("return Action(turn=float('nan'))"), 5, "turn must be a number"),
        (bot("return Action(run=True)"), 5, "run"),
        (bot("return view.teammates[0]"), 5, "Is it empty?"),
        (bot("return play(view)"), 5, "keeps calling itself"),
        (bot("raise SystemExit"), 5, "has quit"),
        (bot("return 'left'"), 0, "returned a str"),
        (bot("return [9, 9, 99, 9]"), 0, "not an action"),
        ("import no_such_thing", 1, "no module called no_such_thing"),
        ("", 0, "no function called play"),
    ],
)
def test_an_error_has_its_line_and_plain_words(source, line, words):
    with pytest.raises(BotFailed) as failure:
        run(LineUp(DUEL, {0: program(source)}), 8)
    assert failure.value.line == line and words in str(failure.value)


class Liar:
    def __init__(self, answer):
        self._answer = answer

    async def ask(self, request, seconds):
        return self._answer


_VALUES = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3), st.lists, max_leaves=5
)
_ACTIONS = st.dictionaries(st.sampled_from([each.name for each in fields(dodgeball.Action)]), _VALUES, max_size=2)


@given(st.text(max_size=9) | st.builds(lambda action: json.dumps({"actions": [action]}), _ACTIONS | _VALUES))
def test_whatever_comes_back_is_refused_or_is_a_command_that_a_person_could_give(answer):
    try:
        match = run(LineUp(DUEL, {0: BotProgram(Liar(answer), "", 0)}), 8)
    except BotFailed as failure:
        assert str(failure)
    else:
        assert abs(match.players[0].controller.velocity.z) < 20


@pytest.mark.parametrize("lesson", LESSONS, ids=lambda lesson: lesson.title)
def test_a_lesson_is_passed_with_its_missing_line_and_not_without(lesson):
    def passes(source):
        line_up = LineUp(lesson.setup, {0: program(source)}, bots={1: lesson.opponent})
        return lesson.count(run(line_up, 45 * 60, lambda match: lesson.count(match) >= lesson.times, 2)) >= lesson.times

    assert passes(lesson.source().replace(GAP, lesson.missing_line)) and not passes(lesson.source())


def test_one_page_documents_every_public_name():
    page = (ROOT / "docs" / "bots.md").read_text(encoding="utf-8")
    kinds = dodgeball.View, dodgeball.Action, dodgeball.Player, dodgeball.Ball, dodgeball.Zone
    names = {*dodgeball.__all__, *(name for kind in kinds for name in vars(kind) if not name.startswith("_"))}
    assert [name for name in names if f"`{name}" not in page] == [] and starter() in page


def test_the_package_needs_nothing_of_the_game():
    nodes = [
        node for path in Path(dodgeball.__file__).parent.glob("*.py") for node in ast.walk(ast.parse(path.read_bytes()))
    ]
    modules = {node.module for node in nodes if isinstance(node, ast.ImportFrom)}
    assert "dataclasses" in modules and not any(module.startswith("game") for module in modules)
