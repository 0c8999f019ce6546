"""A made-up language, in which any English that has missed the catalogue stands out."""

import ast
import re
from contextlib import contextmanager
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

import msgspec

from game.paths import ROOT
from game.translation import Language, use_catalogue

_MARKERS = "_", "N_", "ngettext"


def in_greek_letters(message):
    """Each Latin letter outside a field becomes a Greek one."""
    return re.sub(r"\{.*?\}|[A-Za-z]", lambda found: found[0] if found[0][1:] else _greek(found[0]), message)


def _greek(letter):
    return chr(0x3B1 + (ord(letter.lower()) - ord("a")) % 25)


@cache
def marked_messages():
    """Those that xgettext would put in the catalogue: the literal arguments of `_`, `N_` and `ngettext`."""
    nodes = (node for path in (ROOT / "game").rglob("*.py") for node in ast.walk(ast.parse(path.read_bytes())))
    calls = (node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _MARKERS)
    return {each.value for call in calls for each in call.args if isinstance(each, ast.Constant)}


class _Catalogue(NullTranslations):
    """Like a real one, it leaves a message that was never marked in English."""

    def gettext(self, message):
        return in_greek_letters(message) if message in marked_messages() else message

    def ngettext(self, singular, plural, count):
        return self.gettext(singular if count == 1 else plural)


@contextmanager
def made_up_language():
    use_catalogue(_Catalogue(), Language("el"))
    try:
        yield
    finally:
        use_catalogue(NullTranslations())


@contextmanager
def real_language(code):
    catalogue, facts, _font = packed_language(code)
    use_catalogue(GNUTranslations(BytesIO(catalogue)), Language(*msgspec.json.decode(facts)["language"]))
    try:
        yield
    finally:
        use_catalogue(NullTranslations())


def latin_words(text):
    return set(re.findall("[A-Za-z]+", text))


def packed_language(code):
    """As the page fetches it."""
    from game.site.languages import compiled, language_of  # It needs the whole checkout, which some tests lack.

    if code == "en":
        return b"", b"", b""
    catalogue, font, letters = compiled(code)
    return catalogue, msgspec.json.encode({"language": language_of(code), "letters": letters}), font
