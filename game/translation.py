"""The gettext catalogue, through which all text that a player reads goes. The source language is English.

Translate whole sentences, with named fields: `_("{name} has left.").format(name=name)`. Numbers and dates in the fields
are written as the language does. Text that is defined when a module is imported is marked with `N_`, and translated
with `_` where it is shown. A message that could be misread gets a note in locales/notes.toml.
"""

from datetime import date
from gettext import NullTranslations
from string import Formatter
from typing import NamedTuple


class Language(NamedTuple):
    code: str = "en"
    decimal: str = "."
    group: str = ","
    percent: str = "{}%"
    date: str = "{year}-{month:02}-{day:02}"


_catalogue, _language = NullTranslations(), Language()


def use_catalogue(catalogue: NullTranslations, its_language: Language = Language()) -> None:  # noqa: B008
    global _catalogue, _language
    _catalogue, _language = catalogue, its_language


def language() -> Language:
    return _language


class _LocalFormatter(Formatter):
    def format_field(self, value: object, format_spec: str) -> str:
        if isinstance(value, date):
            return _language.date.format(year=value.year, month=value.month, day=value.day)
        text = format(value, format_spec)
        if not isinstance(value, int | float):
            return text
        text = text.translate({ord("."): _language.decimal, ord(","): _language.group})
        return _language.percent.format(text[:-1]) if text.endswith("%") else text


def localised(template: str, *values: object, **fields: object) -> str:
    """As `template.format`, with numbers and dates in the player's language."""
    return _LocalFormatter().vformat(str(template), values, fields)


class _Sentence(str):
    """A translation that has fields."""

    __slots__ = ()

    def format(self, *values: object, **fields: object) -> str:
        return localised(self, *values, **fields)


def _fillable(text: str) -> str:
    return _Sentence(text) if "{" in text and _language.code != "en" else text


def _(message: str) -> str:
    return _fillable(_catalogue.gettext(message)) if message else ""  # The empty message is the catalogue's header.


def ngettext(singular: str, plural: str, count: int) -> str:
    return _fillable(_catalogue.ngettext(singular, plural, count))


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it yet."""
    return message
