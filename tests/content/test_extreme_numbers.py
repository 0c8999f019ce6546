"""Any number that a level's key accepts can be checked, simulated, judged in the editor, drawn and played."""

import json
import warnings
from copy import deepcopy

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from game.app.game import Game
from game.bots.registry import BOT_KINDS
from game.content.level import Level, Table
from game.content.level_reader import checked, parse_level
from game.content.level_writer import to_toml
from game.editor.verdict import playable_modes, verdict
from game.errors import UserError
from game.match_setup import Setup, new_match
from game.sim import json_trace
from game.sim.arena import Arena
from game.sim.command import Style
from game.sim.match.match import COUNTDOWN
from game.sim.match_runner import Runner
from game.ui.controls import Input
from tests.support.matches import Drill

TINY = (5e-324, 1e-320, 1e-300, 1e-160, 1e-40, 1e-6)
ORDINARY = {
    "format": 1,
    "physics": {"gravity": 14, "restitution": 0.7, "friction": 0.4, "drag": 0.01, "walk_speed": 6, "jump_speed": 6},
    "terrain": {"size": [16, 16], "heights": [[0, 0], [0, 0]], "hill": [{"at": [5, 5], "radius": 2, "height": 0.5}]},
    "court": {"size": [12, 12], "center": [0, 0]},
    "spawn": [{"team": "blue", "position": [0, 0, 2], "facing": 0}, {"team": "orange", "position": [0, 0, -2]}],
    "box": [
        {"center": [-3, 0.5, 0], "size": [1, 1, 1], "rotation": [0, 0, 0], "spin": [0, 0, 0], "travel": [0, 0, 0]}
        | {"period": 4}
    ],
    "ball": [{"position": [0, 0.2, 0], "velocity": [0, 0, 0], "spin": [0, 0, 0], "radius": 0.2}],
    "prop": [{"kind": "bench", "position": [4, 0, 0], "facing": 0, "scale": 1}],
    "pad": [{"position": [0, 0, 2], "target": [3, 0, 3], "radius": 0.8}],
    "ramp": [{"position": [5, 0, -2], "top": [5, 1, -5], "width": 2}],
    "stairs": [{"position": [-5, 0, -2], "top": [-5, 1, -5], "width": 2}],
    "rules": {"gravity": 1, "speed": 1},
    "dummy": [{"position": [2, 0, 0], "facing": 0}],
    "player": [{"position": [-1, 0, 0], "facing": 0, "input": [{"at": 0, "move": [0, 0], "jump": True}]}],
}


def extremes(kind, value, path=()):
    """Yield the path of each number in a document, with the numbers at and near its limits and near zero."""
    match kind:
        case msgspec.inspect.FloatType(ge=low, le=high):
            near = (low, high, 0.0, *TINY, *(-each for each in TINY[1::2]))
            yield path, sorted({number for number in near if low <= number <= high})
        case msgspec.inspect.Metadata():
            yield from extremes(kind.type, value, path)
        case msgspec.inspect.UnionType():
            yield from extremes(kind.types[0], value, path)
        case msgspec.inspect.StructType():
            for field in kind.fields:
                if field.name in value:
                    yield from extremes(field.type, value[field.name], (*path, field.name))
        case msgspec.inspect.TupleType():
            for index, item in enumerate(kind.item_types):
                yield from extremes(item, value[index], (*path, index))
        case msgspec.inspect.VarTupleType():
            yield from extremes(kind.item_type, value[0], (*path, 0))


EXTREMES = dict(extremes(msgspec.inspect.type_info(Level), ORDINARY))
CHANGES = st.sampled_from(list(EXTREMES)).flatmap(
    lambda path: st.tuples(st.just(path), st.sampled_from(EXTREMES[path]))
)
PHYSICS = [(path, number) for path in EXTREMES if path[0] == "physics" for number in EXTREMES[path]]


def level_with(changes):
    document = deepcopy(ORDINARY)
    for (*parents, key), number in changes:
        table = document
        for parent in parents:
            table = table[parent]
        table[key] = number
    return checked(document)


def assert_is_finite(world):
    json.dumps(json_trace.describe(world), allow_nan=False)


def use_in_every_way(level):
    assert parse_level(to_toml(level).encode()) == level
    for world in json_trace.run(Arena(level), 10):
        assert_is_finite(world)

    game = Game(0.1)
    editor = game.edit(level)
    game.frame(Input(960, 540, 0.1))
    assert verdict(editor.editing.level).text
    for mode in playable_modes(level)[:1]:
        match = new_match(Arena(level), Setup(mode, size=1))
        runner = Runner(match, [BOT_KINDS["hard"](match, seat, 0) for seat in range(2)])
        match.clock = COUNTDOWN
        for _ in range(60):
            runner.step()
        assert_is_finite(match)
    game.practise(level)
    game.frame(Input(960, 540, 0.1, held=frozenset({"KeyW"}), pressed=("Space", "KeyR")))
    assert_is_finite(game.activity.world)


@pytest.fixture(autouse=True)
def numpy_warnings_are_errors():
    with warnings.catch_warnings():
        warnings.simplefilter("error", RuntimeWarning)
        yield


def test_the_ordinary_level_has_every_key_that_takes_a_number():
    tables = map(msgspec.inspect.type_info, Table.__subclasses__())
    numeric = {field.name for table in tables for field in table.fields if "FloatType" in repr(field.type)}
    assert numeric - {key for path in EXTREMES for key in path} == {"range"}  # which goes with an image, as heights
    assert playable_modes(level_with([]))


@pytest.mark.parametrize(("path", "number"), PHYSICS, ids=lambda value: value[1] if isinstance(value, tuple) else None)
def test_each_extreme_of_the_physics(path, number):
    use_in_every_way(level := level_with([(path, number)]))
    if level.physics.walk_speed:
        for style in Style:
            drill = Drill()
            drill.match = new_match(Arena(level), Setup("brawl", size=1))
            drill.match.clock = COUNTDOWN
            drill.run(1)
            drill.throw(0, 1, charge=2, style=style)
            drill.run(5, {0: {"dodge": True, "move": (1, 0)}})
            assert_is_finite(drill.match)


@given(st.lists(CHANGES, min_size=1, max_size=6))
def test_extremes_in_any_keys_together(changes):
    try:
        level = level_with(changes)
    except UserError as error:
        assert "`move` has length" in str(error) or "`top`" in str(error)
    else:
        use_in_every_way(level)
