"""Writes a level as readable TOML, and converts it to and from a link's fragment."""

import json
import re
import zlib
from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Iterator

from game.content.level import MAX_BYTES, Level
from game.content.level_reader import parse_level
from game.content.values import Table
from game.errors import UserError
from game.translation import _

LINK_MARK = "#level="
MAX_LINK_LENGTH = 16_000  # characters that the editor offers. Browsers take far more, but mail and chat may not.


def to_toml(level: Level) -> str:
    """Write a level as TOML. The usual libraries would put each number of a vector on its own line."""
    return "\n".join(_lines(level, "")) + "\n"


def to_link(level: Level) -> str:
    """Encode a level as the part of a link that follows LINK_MARK."""
    return urlsafe_b64encode(zlib.compress(to_toml(level).encode(), 9)).decode().rstrip("=")


def from_link(code: str) -> Level:
    unpacker = zlib.decompressobj()
    try:
        data = unpacker.decompress(urlsafe_b64decode(code + "=="), MAX_BYTES + 1)
        if len(data) <= MAX_BYTES and not unpacker.eof:
            raise ValueError
    except (ValueError, zlib.error):
        raise UserError(_("The link is damaged or cut short: ask for it again, or for the level's file")) from None
    try:
        level = parse_level(data)
    except UserError as error:
        raise UserError(_("The level in the link: {problem}").format(problem=error)) from None
    if level.terrain and level.terrain.image is not None:
        raise UserError(_("The level in the link: terrain, image: a link reads no file, so it must carry `heights`"))
    return level


def file_name(level: Level) -> str:
    return (re.sub(r"\W+", "-", level.name.lower())[:60].strip("-") or "level") + ".toml"


def _lines(table: Table, path: str) -> Iterator[str]:
    keys, inner = table.__struct_fields__, list[str]()
    defaults = dict(zip(reversed(keys), reversed(table.__struct_defaults__), strict=False))
    for key in keys:
        value = getattr(table, key)
        if key in defaults and value == defaults[key] and repr(value) == repr(defaults[key]):  # -0.0 is not 0.0
            continue
        if isinstance(value, Table):
            inner += ["", f"[{path}{key}]", *_lines(value, f"{path}{key}.")]
        elif isinstance(value, tuple) and isinstance(value[0], Table):
            for each in value:
                inner += ["", f"[[{path}{key}]]", *_lines(each, f"{path}{key}.")]
        else:
            yield f"{key} = {_format_value(value)}"
    yield from inner


def _format_value(value: object) -> str:
    """Format a value as TOML, whose syntax for these types is JSON's except that DEL must be escaped."""
    text = json.dumps(value, ensure_ascii=False)
    if isinstance(value, str):
        return text.replace("\x7f", "\\u007f")
    return re.sub(r"\.0\b(?<!-0\.0)", "", text).replace("[[", "[\n  [").replace("], ", "],\n  ").replace("]]", "],\n]")
