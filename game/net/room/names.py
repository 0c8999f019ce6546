"""The rules for members' names: one line, with something to see, and unlike any other in the room."""

import re
from collections.abc import Iterable
from itertools import chain, count
from unicodedata import category, normalize

from game.net.player_name import MAX_NAME, default_name

# Python takes these for printable, but they draw nothing: Hangul's fillers, blank Braille and a null notehead.
_BLANKS = "\u115f\u1160\u3164\uffa0\u2800\U0001d159"
_JOINERS = "\u200c\u200d"  # They join emoji, and shape the letters of Persian and Indic scripts.
_EMOJI = "\U0001f000-\U0001faff"  # The newest of these are unknown to an older Python.
_TAGS = "\U000e0020-\U000e007f"  # After a black flag, they spell out a region such as Wales.
_UNPRINTABLE_BUT_KEPT = re.compile(f"[{_JOINERS}{_EMOJI}{_TAGS}]")
_STRAY_TAGS = re.compile(f"(?<![\U0001f3f4{_TAGS}])[{_TAGS}]+")
_MODIFIERS = re.compile(f"[{_JOINERS}{_TAGS}\U0001f3fb-\U0001f3ff]")  # The last are skin tones.
_REGIONAL_INDICATOR = re.compile("[\U0001f1e6-\U0001f1ff]")  # Two make a country's flag.
# Joiners and variation selectors change how a name is drawn, at most.
_IGNORED_IN_COMPARISON = re.compile(f"[{_JOINERS}\u034f\u17b4\u17b5\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")
_SUFFIX_LENGTH = 3


def unique_name(name: str, number: int, taken: Iterable[str]) -> str:
    """Return the name without what cannot be seen, and with a numeric suffix if it is already taken."""
    name, used = _visible(name) or default_name(number), set(map(_comparable, taken))
    stem = _shortened(name, MAX_NAME - _SUFFIX_LENGTH) or default_name(number)
    numbered = (f"{stem} {suffix}" for suffix in count(2))
    return next(each for each in chain([name], numbered) if _comparable(each) not in used)


def _visible(name: str) -> str:
    kept = (each for each in name if (each.isprintable() and each not in _BLANKS) or _UNPRINTABLE_BUT_KEPT.match(each))
    words = _STRAY_TAGS.sub("", "".join(kept)).split()
    return " ".join(word.strip(_JOINERS) for word in words if not all(map(_is_invisible_alone, word)))


def _is_invisible_alone(character: str) -> bool:
    return category(character) in ("Mn", "Me", "Cf")


def _shortened(name: str, length: int) -> str:
    """Cut a name between two symbols as a reader counts them, and never inside a joined emoji or a flag."""
    while 0 < length < len(name) and _continues(name[:length], name[length]):
        length -= 1
    return name[:length].rstrip()


def _continues(text: str, character: str) -> bool:
    if _REGIONAL_INDICATOR.match(character):
        return len(_REGIONAL_INDICATOR.findall(text)) % 2 == 1
    return text[-1] in _JOINERS or category(character).startswith("M") or bool(_MODIFIERS.match(character))


def _comparable(name: str) -> str:
    return normalize("NFKC", _IGNORED_IN_COMPARISON.sub("", name)).casefold()
