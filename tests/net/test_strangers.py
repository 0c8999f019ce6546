"""Names among strangers: the filter, hiding someone, and reading a room in one's own language."""

import pytest

from game.net.room.room import Room
from game.server.name_filter import is_decent
from tests.support.languages import in_greek_letters, made_up_language
from tests.support.rooms import RoomSimulation
from tests.support.tour import lobby


def names_seen_by(peer):
    return [person.name for person in peer.client.view.people]


@pytest.mark.parametrize(
    "name", ["Ann", "Peter", "Cassandra", "Scunthorpe", "José 2014", "さくら", "Дима", "xX_Ace_Xx"]
)
def test_an_ordinary_name_passes(name):
    assert is_decent(name)


@pytest.mark.parametrize("name", ["shit", "Sh1t", "BigShit99", "mierda", "x_merde_x"])
def test_a_rude_one_does_not(name):
    assert not is_decent(name)


def test_a_room_with_the_filter_gives_a_number_for_a_rude_name():
    sim = RoomSimulation()
    sim.room = Room("TESTS", True, is_decent=is_decent)
    ann, _rude = sim.join("Ann"), sim.join("shit")
    sim.run(0.1)
    assert names_seen_by(ann) == ["Ann", "Player 2"]


def test_a_player_can_be_hidden_and_shown_again():
    tab = lobby()
    button = next(id for id in tab.widgets if id.startswith("hide-"))
    tab.press(button)
    assert "Ω" not in repr(tab.menu)
    tab.press(button)
    assert "Ω" in repr(tab.menu)


def test_each_page_words_the_room_for_itself():
    sim = RoomSimulation()
    ann, _nameless = sim.join("Ann"), sim.join("")
    with made_up_language():
        sim.run(0.1)
        assert names_seen_by(ann)[1] == in_greek_letters("Player {number}").format(number=2)
    sim.run(0.1)
    assert names_seen_by(ann)[1] == "Player 2"
