"""Goes through every screen in a made-up language, and looks for English."""

import re

import pytest
from msgspec import Struct
from msgspec.structs import asdict

from game.app.lab.menu import Entry, LessonCard
from game.app.page_text import page_text
from game.content.cast import NAMES
from tests.support.app import Tab
from tests.support.languages import latin_words, made_up_language
from tests.support.tour import STOPS

# The fields of a screen that a player does not read.
_NOT_READ = {"action", "address", "chosen", "color", "id", "key", "leading", "mode", "music", "picture", "url", "value"}
_NOT_READ |= {"language", "tap"}
_CODE = {"code", "hint"}  # Python's words
# People's names, a file's suffix, the test room's code, and the name that a room gives to someone who has none.
_THE_SAME_IN_ANY_LANGUAGE = {*NAMES, "obj", "TESTS", "Player"}


def text_in(value):
    if isinstance(value, Struct):
        unread = _NOT_READ | (_CODE if isinstance(value, Entry | LessonCard) else set())
        value = [field for name, field in asdict(value).items() if name not in unread]
    if isinstance(value, list | tuple):
        return " ".join(map(text_in, value))
    return value if isinstance(value, str) else ""


def english_in(text):
    """A single letter is a key's."""
    return {word for word in latin_words(text) if len(word) > 1} - _THE_SAME_IN_ANY_LANGUAGE


@pytest.mark.parametrize("stop", STOPS)
def test_no_screen_has_english_left(stop):
    with made_up_language():
        tab = STOPS[stop]()
    assert text_in(tab.screen).strip() and english_in(text_in(tab.screen)) == set()


def test_nor_has_what_the_page_says_by_itself():
    with made_up_language():
        assert english_in(re.sub(r"\{\w+\}", "", " ".join(page_text().values()))) == set()


@pytest.mark.parametrize("address", ["?play=1", "?play=match&seed=-", "?scale=9", "?room=-", "#level=0", "#replay=0"])
def test_nor_has_the_error_of_a_bad_address(address):
    with made_up_language():
        tab = Tab(address)
    assert tab.notice and english_in(tab.notice) <= {"play", "seed", "scale"}


@pytest.mark.parametrize("suffix", ["toml", "replay", "zip", "model", "stl", "vox", "png", "pdf"])
def test_nor_has_the_error_of_a_bad_file(suffix):
    with made_up_language():
        (tab := Tab()).drop(**{f"1_{suffix}": b"\x96\0\xff\x81" * 9})
    assert tab.notice and english_in(tab.notice.rpartition(f"1.{suffix}")[2]) <= {suffix.upper()}
