"""A bot that is thrown at near a drop keeps its footing."""

import pytest

from game.bots.navigation import Navigation
from game.bots.skill import BotRandom
from game.match_setup import Setup, new_match
from game.sim.arena import shipped_arena
from game.vector import ZERO, Vec3, normalize

ON_THE_PLANK, ROOF_CORNER = Vec3(0, 0, -7), Vec3(3.5, 0, -4.2)
ACROSS_THE_GAP = normalize(Vec3(-0.7, 0, -1))  # from that corner, to the next roof


@pytest.fixture(scope="module")
def grid():
    return new_match(shipped_arena("rooftops"), Setup("brawl", "rooftops", 1)).layout.navigation_grid


def test_a_gap_is_seen_though_there_is_floor_beyond_it(grid):
    assert all(grid.leads_to_fall(ROOF_CORNER, ACROSS_THE_GAP * metres) for metres in (2, 4, 6))
    assert not grid.leads_to_fall(ON_THE_PLANK, Vec3(0, 0, 3))


def test_it_steps_the_other_way_and_then_does_not_cut_back_over_the_gap(grid):
    navigation, edge, onward = Navigation(grid, BotRandom(0)), Vec3(3.5, 0, -4.9), Vec3(0, 0, -1)
    assert navigation.kept_from_edges(edge, ZERO, onward) == -onward
    assert navigation.kept_from_edges(edge, onward, onward) == ZERO
    assert navigation.kept_from_edges(ON_THE_PLANK, onward, onward) == onward
