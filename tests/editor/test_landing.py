"""Where pasted and duplicated things come down."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx

from game.editor.state import EditorState
from game.editor.undo_history import UndoHistory
from game.vector import Vec3
from tests.support.levels import ball, box, level

FLAT = {"size": [60, 60]}
HILLS = FLAT | {"hill": [{"at": [8, 8], "radius": 7, "height": 4}, {"at": [-8, -8], "radius": 7, "height": -3}]}
APART = {
    "box": [box((-4, 1, 0), (2, 2, 0.4))],
    "ball": [ball((0, 0.2, 0))],
    "dummy": [{"position": [4, 0, 3]}],
    "spawn": [{"team": "blue", "position": [0, 0, -4]}],
}
PLACES = st.builds(Vec3, st.integers(-12, 12).map(float), st.just(0.0), st.integers(-12, 12).map(float))


def editing(terrain, **tables):
    state = EditorState(UndoHistory(level(terrain=terrain, **tables)))
    state.select_where(lambda _: True)
    return state


def pasted(source, target, at):
    source.copy()
    target.clipboard = source.clipboard
    target.paste(at)
    return target


def clearances(state):
    places = [(each.origin, each.origin_height) for each in state.all_selected]
    return [place.y - offset - state.height_under(place) for place, offset in places]


@given(PLACES, PLACES)
def test_each_thing_lands_on_hills_and_from_them_on_another_levels_ground(first, second):
    hilly = pasted(editing(FLAT, **APART), editing(HILLS), first)
    assert clearances(hilly) == approx([0] * 4, abs=0.002)
    raised = pasted(hilly, editing(FLAT | {"heights": [[5, 6], [7, 9]]}), second)
    assert clearances(raised) == approx([0] * 4, abs=0.003)


@given(PLACES)
def test_duplicates_and_pastes_beside_land_too(at):
    state = pasted(editing(FLAT, **APART), editing(HILLS), at)
    for add in (state.duplicate, lambda: state.paste(None)):
        add()
        assert min(clearances(state)) > -0.003 and clearances(state)[0] == approx(0, abs=0.003)


@given(PLACES)
def test_things_that_touch_keep_their_shape_and_none_is_buried(at):
    steps = {"box": [box((0, 0.5, 0), (2, 1, 2)), box((2, 1, 0), (2, 2, 2))], "ball": [ball((2, 2.2, 0))]}
    state = pasted(editing(FLAT, **steps), editing(HILLS), at)
    heights = [each.origin.y for each in state.all_selected]
    assert [height - heights[0] for height in heights] == approx([0, 0.5, 1.7], abs=0.002)
    assert min(clearances(state)) == approx(0, abs=0.002)


@pytest.mark.parametrize("clearance", [3, -0.5])
def test_a_box_that_floats_or_is_sunk_on_purpose_stays_so(clearance):
    source = editing(FLAT, box=[box((0, 1 + clearance, 0), (2, 2, 2))])
    assert clearances(pasted(source, editing(HILLS), Vec3(8, 0, 8))) == approx([clearance], abs=0.002)


def test_a_ball_lands_on_a_floor_of_boxes_and_not_inside_it():
    deck = editing(FLAT, box=[box((0, 0.5, 0), (10, 1, 10))])
    assert clearances(pasted(editing(FLAT, ball=[ball((20, 0.2, 0))]), deck, Vec3(1, 0, 1))) == approx([1])
