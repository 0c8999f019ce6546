"""A member's name keeps what can be seen of it, and is never blank."""

from random import Random
from unicodedata import category

import pytest

from game.net.messages import Rename
from game.net.player_name import MAX_NAME
from game.net.room.names import unique_name
from tests.support.rooms import RoomSimulation

FAMILY = "👨\u200d👩\u200d👧"
WALES = "🏴\U000e0067\U000e0062\U000e0077\U000e006c\U000e0073\U000e007f"
SYMBOLS = [FAMILY, WALES, "🏳\ufe0f\u200d🌈", "👩🏽\u200d🚀", "🇧🇷", "1\ufe0f\u20e3", "e\u0301", "\U0001fae8"]
INVISIBLE = (
    " \t\n\0\xa0\xad\u034f\u061c\u115f\u1160\u17b4\u180b\u180e\u2003\u200b\u200c\u200d\u200e\u2028\u202e\u2060\u2066"
    "\u2800\u3000\u3164\ufe0f\ufeff\uffa0\U0001d159\U0001d173\U000e0020\U000e0067\U000e0100\u0301"
)


@pytest.mark.parametrize("name", [*SYMBOLS, f"Ann {FAMILY}!", "می\u200cروم", "李明 Оля", "किरण"])
def test_a_name_reaches_the_others_whole(name):
    sim = RoomSimulation()
    ann, bo = sim.join(name), sim.join("Bo")
    assert bo.client.view.people[0].name == name
    sim.request(bo, Rename(name))
    assert ann.client.view.people[1].name == f"{name} 2"


def test_a_name_of_invisible_characters_becomes_a_number():
    random = Random(1)
    names = ["", *INVISIBLE, *("".join(random.choices(INVISIBLE, k=random.randint(2, 20))) for _ in range(2000))]
    assert {unique_name(name, 7, []) for name in names} == {"Player 7"}


@pytest.mark.parametrize("hidden", INVISIBLE[:-1], ids=ascii)
def test_an_invisible_character_does_not_make_a_taken_name_free(hidden):
    for name in (f"Ann{hidden}", f"{hidden}Ann"):
        assert unique_name(name, 2, ["Ann"]).endswith(" 2")


@pytest.mark.parametrize("symbol", SYMBOLS)
def test_a_suffix_never_cuts_a_symbol_in_two(symbol):
    for letters in range(MAX_NAME - len(symbol) + 1):
        name = "a" * letters + symbol
        assert unique_name(name, 2, [name]) in (f"{name} 2", f"{'a' * min(letters, MAX_NAME - 3)} 2")


def test_any_name_fits_has_something_to_see_and_stays_the_same_when_it_is_sent_again():
    random = Random(2)
    for _ in range(2000):
        raw = "".join(random.choices([*SYMBOLS, *INVISIBLE, *"abc"], k=random.randint(1, 12)))[:MAX_NAME]
        first = unique_name(raw, 1, [])
        for name in (first, unique_name(raw, 2, [first])):
            assert len(name) <= MAX_NAME and unique_name(name, 3, []) == name
            assert any(each not in INVISIBLE and category(each) != "Cf" for each in name)
