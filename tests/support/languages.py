"""A made-up language, in which any English that has missed the catalogue stands out."""

import re
from contextlib import contextmanager
from gettext import NullTranslations

from game.translation import use_catalogue


def in_greek_letters(message):
    """Each Latin letter outside a field becomes a Greek one."""
    return re.sub(r"\{.*?\}|[A-Za-z]", lambda found: found[0] if found[0][1:] else _greek(found[0]), message)


def _greek(letter):
    return chr(0x3B1 + (ord(letter.lower()) - ord("a")) % 25)


class _Catalogue(NullTranslations):
    def gettext(self, message):
        return in_greek_letters(message)

    def ngettext(self, singular, plural, count):
        return in_greek_letters(singular if count == 1 else plural)


@contextmanager
def made_up_language():
    use_catalogue(_Catalogue())
    try:
        yield
    finally:
        use_catalogue(NullTranslations())


def latin_words(text):
    return set(re.findall("[A-Za-z]+", text))
