"""Rejects a level's text that is too large or too complex, before it is parsed.

Parsing TOML takes a second for each megabyte, and far more memory than the text for long keys or many tables. Counting
punctuation is fast, and these counts never refuse what the format allows.
"""

import re

from game.content.level import MAX_BYTES, MAX_HILLS, MAX_SAMPLES, THINGS, too_many
from game.content.things.player import MAX_ENTRIES
from game.errors import UserError
from game.translation import _

_MAX_TABLES, _MAX_MARKS = 10_000, 120_000  # apart from heights and scripts. A level at every limit has fewer.
_MAX_WRITABLE_ENTRIES = MAX_BYTES // len("\n[[player.input]]\nat = 0\n")  # More would not fit in the file.
_STRINGS_AND_COMMENTS = re.compile(
    "#.*"
    r'|"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\n]++|\\.)*+"?'
    r"|'[^'\n]*+'?"
)
_LONG_KEY = re.compile(r"\.(?:[^.\n,=\]]*+\.){2}")
_LONG_NUMBER = re.compile(r"0[xob][0_]*+\w{100}")
_HEADER = re.compile(r"\n[ \t]*+\[[^\n,\]]*+\]")
_MARKS_PER_INPUT_KEY = {"at": 3, "move": 5, "jump": 2}  # the most punctuation marks that come with each key


def check_limits(text: str, must_be_writable: bool) -> None:
    text = _STRINGS_AND_COMMENTS.sub("", f"\n{text}")
    if _LONG_KEY.search(text):
        raise UserError(_("a key is nested too deeply: none has more than two parts"))
    if _LONG_NUMBER.search(text):
        raise UserError(_("a number may have at most 100 digits"))
    for key, kind in THINGS.items():
        _check_count(text, key, kind.limit)
    _check_count(text, "terrain.hill", MAX_HILLS)
    entries = sum(_check_count(script, "player.input", MAX_ENTRIES) for script in _header("player").split(text))
    if must_be_writable and entries > _MAX_WRITABLE_ENTRIES:
        message = _("its scripts have {count:,} entries, and the editor can save {most:,}")
        raise UserError(message.format(count=entries, most=_MAX_WRITABLE_ENTRIES))
    if heights := re.search(r"heights[ \t]*=([-+\d\s.,eE_\[\]]*)", text):
        rows = heights[1].split("]", MAX_SAMPLES + 3)
        if len(rows) > MAX_SAMPLES + 2 or any(row.count(",") > MAX_SAMPLES + 1 for row in rows):
            raise UserError(_("terrain, heights: a level may have at most {most} x {most}").format(most=MAX_SAMPLES))

    marks = sum(map(text.count, ",=[{"))
    if "heights" in text:
        marks -= (MAX_SAMPLES + 2) ** 2
    for key, each in _MARKS_PER_INPUT_KEY.items():
        marks -= each * _count(re.compile(rf"{key}(?<![\w.]{key})\s*="), text)
    if marks > _MAX_MARKS or _count(_HEADER, text) - entries > _MAX_TABLES:
        raise UserError(_("it has far more keys and values than a level can use"))


def _check_count(text: str, table: str, limit: int) -> int:
    inline = re.search(rf"\n[ \t]*+{table.rpartition('.')[2]}[ \t]*=([^\n]*+(?:\n[ \t\r]*+(?:\{{[^\n]*+)?)*+)", text)
    count = inline[1].count("{") if inline else _count(_header(table), text)
    if count > limit:
        raise UserError(too_many(table.replace(".", ", "), limit, count))
    return count


def _header(table: str) -> re.Pattern[str]:
    parts = r"[ \t]*\.[ \t]*".join(table.split("."))
    return re.compile(rf"\[\[[ \t]*+{parts}[ \t]*]]")


def _count(pattern: re.Pattern[str], text: str) -> int:
    return pattern.subn("", text)[1]
