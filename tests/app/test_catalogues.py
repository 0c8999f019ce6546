"""The real languages: their catalogues, their fonts, and choosing one."""

import io
from datetime import date
from functools import cache
from gettext import NullTranslations

import pytest
from fontTools.ttLib import TTFont

from game.site.languages import TRANSLATED, compiled, letters_in, read_catalogue
from game.translation import _, localised, ngettext, use_catalogue
from game.ui.hud import text
from tests.support.app import Tab
from tests.support.languages import marked_messages
from tools import catalogues

template = cache(catalogues.template)


@pytest.fixture(autouse=True)
def english_afterwards():
    yield
    use_catalogue(NullTranslations())
    text.use_typeface(b"", "")


def tab_in(browser_language, **more):
    return Tab(languages=tuple(TRANSLATED), browser_language=browser_language, **more)


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_entry_is_missing_stale_or_has_other_fields(code):
    assert list(catalogues.problems(read_catalogue(code), template())) == []


def test_each_kind_of_bad_entry_is_found():
    catalogue = read_catalogue("de")
    catalogue.add("No longer said", "Weg")
    catalogue["Play"].string, catalogue["You beat {name}!"].string = "", "{nom}"
    found = {problem.partition(":")[0] for problem in catalogues.problems(catalogue, template())}
    assert found == {"stale", "missing", "other fields"}


def test_every_marked_message_is_extracted_and_every_note_is_for_one():
    extracted = {form for each in template() for form in (each.id if each.pluralizable else [each.id])}
    assert marked_messages() - extracted == set() and set(catalogues.notes()) - extracted == set()


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_letter_is_in_a_font(code):
    _catalogue, font, _letters = compiled(code)
    drawn = text.LETTERS | set(map(chr, TTFont(io.BytesIO(font)).getBestCmap() if font else ()))
    assert letters_in(read_catalogue(code)) - drawn - set("".join(map(str, marked_messages()))) == set()


def test_the_browsers_language_is_the_default_and_settings_changes_it_at_once_and_for_good():
    tab = tab_in("de")
    assert (tab.screen.language, tab.menu.play.label) == ("de", "Spielen")
    tab.press("go-settings")
    tab.change("language", "es")
    assert (tab.screen.language, tab.menu.title) == ("es", "Ajustes")
    assert tab_in("de", disk=tab.disk).screen.language == "es"
    assert tab_in("de", disk=tab.disk, address_language="fr").screen.language == "fr"


def test_numbers_dates_and_plurals_follow_the_language():
    tab_in("de")
    assert _("{score:,} points").format(score=1500) == "1.500 Punkte"
    assert localised("{} {:.1f}", date(2027, 1, 31), 0.5) == "31.01.2027 0,5"
    tab_in("ru")
    plural = next(each.id for each in template() if each.pluralizable and "heart" in each.id[0])
    assert len({ngettext(*plural, count) for count in (1, 2, 5)}) == 3
