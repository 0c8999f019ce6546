"""The gettext catalogue, through which all text that a player reads goes. The source language is English.

Translate whole sentences, with named fields: `_("{name} has left.").format(name=name)`. Text that is defined when a
module is imported is marked with `N_`, and translated with `_` where it is shown.
"""

from gettext import NullTranslations

_catalogue = NullTranslations()


def use_catalogue(catalogue: NullTranslations) -> None:
    global _catalogue
    _catalogue = catalogue


def _(message: str) -> str:
    return _catalogue.gettext(message) if message else ""  # The empty message is the catalogue's header.


def ngettext(singular: str, plural: str, count: int) -> str:
    return _catalogue.ngettext(singular, plural, count)


def N_(message: str) -> str:
    """Mark a message for the catalogue without translating it yet."""
    return message
