"""Keeps rude names out of open rooms, where strangers meet. The word lists are glin-profanity's."""

import re
from functools import cache

from glin_profanity import Filter

# Those of the game's languages that it has a list for.
_LANGUAGES = "chinese english french german italian japanese portuguese russian spanish turkish"
_HARMLESS = ["peter", "péter", "xx"]  # in a name, though a list has them
# A name has no room for spaces, so its words often meet at a capital or a digit.
_JOINS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[^\W\d])(?=\d+$)|(?<=[xX]{2})|(?=[xX]{2})|_")


@cache
def _filter() -> Filter:
    return Filter({"languages": _LANGUAGES.split(), "detect_leetspeak": True, "ignore_words": _HARMLESS})


def is_decent(name: str) -> bool:
    return not any(_filter().is_profane(each) for each in {name, _JOINS.sub(" ", name)})
