"""Copies, hashes and snapshots all follow from the declared fields."""

import sys
from dataclasses import fields

import pytest

from game.match_setup import Setup
from game.sim.match.match import Match
from game.state_schema import State
from game.vector import Vec3, length
from tests.support.seeded_play import bot_match


def states_in(value):
    if isinstance(value, State):
        yield value
        for each in fields(value):
            yield from states_in(getattr(value, each.name))
    elif isinstance(value, list):
        for each in value:
            yield from states_in(each)


def attributes_in(match):
    """Compiled objects have no `vars`."""
    return [set(state.__getstate__() or ()) for state in states_in(match)]


@pytest.fixture(scope="module", params=["classic", "brawl"])
def ticks(request):
    """Copies of a match, each with the hash that the match had when it was copied."""
    played = bot_match(Setup(request.param, "works", 3, "hard"), max_ticks=900)
    return [(match.copy(), match.hash(), attributes_in(match)) for match in played if match.tick % 30 == 0]


def test_no_state_is_kept_outside_the_declared_fields(ticks):
    copy, _, attributes = ticks[-1]
    assert attributes == [{each.name for each in fields(state)} for state in states_in(copy)]


def test_a_copy_is_not_changed_by_the_steps_of_its_original(ticks):
    assert [copy.hash() for copy, _, _ in ticks] == [original for _, original, _ in ticks]
    assert len({original for _, original, _ in ticks}) == 30


def test_a_copy_holds_its_own_reference_to_each_shared_value(ticks):
    """Compiled, a copy counts its references by itself. An integer of over 63 bits is an object like any other."""
    player = ticks[0][0].players[0].copy()
    player.stagger_velocity, player.ticks = values = Vec3(1, 2, 3), 2**70 + len(ticks)

    def references():
        return [sys.getrefcount(each) for each in values]

    before, copies = references(), [player.copy() for _ in range(5)]
    assert references() == [count + 5 for count in before]
    assert (copies[0].stagger_velocity, copies[0].ticks) == values
    copies.clear()
    assert references() == before


def test_a_snapshot_carries_all_the_synced_fields(ticks):
    for sent, _, _ in ticks:
        received = Match(sent.arena, mode=type(sent.mode)(), size=3)
        received.unpack(sent.pack("others"), "others")
        assert received.pack("others") == sent.pack("others")
        assert (received.tick, received.score, received.live) == (sent.tick, sent.score, sent.live)
        assert all(length(a.position - b.position) < 1e-4 for a, b in zip(received.balls, sent.balls, strict=True))
