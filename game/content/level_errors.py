"""Rewords msgspec's complaints about a level in the terms of the level format."""

import json
import re
from difflib import get_close_matches
from typing import Any

from msgspec import ValidationError, inspect

from game.content.level import Level
from game.translation import N_, _

_TYPES = {
    "float": N_("a number"),
    "int": N_("a whole number"),
    "str": N_("text"),
    "bool": N_("true or false"),
    "array": N_("a list"),
    "object": N_("a table"),
}
# A pattern of msgspec's, and what to say instead. `found` is the value in the file, or a list's length.
_CAUSES = {
    r"Object missing required field `(?P<key>.*)`": N_("missing key `{key}`"),
    r"Expected `\w+` (?P<bound>[<>]= \S+)": N_("expected a number {bound}, got {found}"),
    r"Expected `array` of length (?P<bound>[^,]+).*": N_("expected a list of length {bound}, got {found}"),
    r"Expected `str` of length (?P<bound>.+)": N_("expected text of length {bound}, got {found}"),
    r"Expected `str` matching regex '\^#.*": N_('expected text like "#40a0e0", got {found}'),
    r"Number out of range": N_("the number is too large"),
}


def explain(error: ValidationError, document: dict[str, Any]) -> str:
    """Name the place, with indices counted from 1, and then the cause."""
    cause, path = str(error), ""
    quotes_a_top_key = any(cause == f"Object contains unknown field `{key}`" for key in document)
    if not quotes_a_top_key and (parts := re.fullmatch(r"(.*) - at `\$(.*)`", cause, re.DOTALL)):
        cause, path = parts.groups()
    value: Any = document
    schema, places, keys = inspect.type_info(Level), list[str](), list[str]()
    for key, index in re.findall(r"\.(\w+)|\[(\d+)\]", path):
        if key and isinstance(schema, inspect.StructType):
            value, schema = value[key], next(field.type for field in schema.fields if field.name == key)
            places.append(key)
            keys.append(key)
        else:
            value, schema, number = value[int(index)], getattr(schema, "item_type", schema), int(index) + 1
            if isinstance(value, dict):
                places[-1] += f" {number}"
            else:
                places.append(_("item {number}").format(number=number))
        if isinstance(schema, inspect.UnionType):  # of something and None
            schema = schema.types[0]
    cause = _reworded(cause, value, schema, ".".join(keys))
    return f"{', '.join(places)}: {cause}" if places else cause


def _reworded(cause: str, value: object, schema: inspect.Type, header: str) -> str:
    found = len(value) if isinstance(value, list) else f"{value!r:.40}"
    unknown = re.fullmatch(r"Object contains unknown field `(.*)`", cause, re.DOTALL)
    if unknown and isinstance(schema, inspect.StructType):
        return _unknown_key(unknown[1][:60], schema)
    if types := re.fullmatch(r"Expected `(\w+)(?: \| null)?`, got `(\w+)`", cause):
        if types.groups() == ("array", "object"):
            return _("expected a list, got a table: write [[{header}]], with two brackets").format(header=header)
        wanted, given = (_(_TYPES.get(name, name)) for name in types.groups())
        return _("expected {wanted}, got {found}").format(wanted=wanted, found=given)
    if isinstance(schema, inspect.LiteralType):
        choices = ", ".join(map(json.dumps, schema.values))
        return _("expected one of {choices}, got {found}").format(choices=choices, found=found)
    for pattern, message in _CAUSES.items():
        if match := re.fullmatch(pattern, cause):
            return _(message).format(found=found, **match.groupdict())
    return cause  # A table's own check raised it, in the format's terms already.


def _unknown_key(key: str, schema: inspect.StructType) -> str:
    keys = [field.name for field in schema.fields]
    if guesses := get_close_matches(key.lower(), keys, 1):
        return _("unknown key `{key}`: did you mean `{guess}`?").format(key=key, guess=guesses[0])
    return _("unknown key `{key}`: the keys here are {keys}").format(key=key, keys=", ".join(keys))
