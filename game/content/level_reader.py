"""Reads and validates a level."""

import tomllib
from codecs import BOM_UTF16_BE, BOM_UTF16_LE
from pathlib import Path
from typing import Any

import msgspec
from msgspec.structs import replace

from game.content.level import FORMAT, MAX_BYTES, THINGS, Level, too_many
from game.content.toml_limits import check_limits
from game.errors import UserError, naming_the_file
from game.translation import _


def load_level(path: Path, trusted: bool = False, must_be_writable: bool = False) -> Level:
    """The level in a file, with a height image replaced by its heights. The options are as for `parse_level`."""
    with naming_the_file(path), path.open("rb") as file:
        return _with_image(parse_level(file.read(MAX_BYTES + 1), trusted, must_be_writable), path.parent)


def parse_level(data: bytes, trusted: bool = False, must_be_writable: bool = True) -> Level:
    """Trusted text is spared the check of its complexity, which takes longer than parsing a small level.

    A script can be written more tightly than the editor writes it. A level that is only played from its file may do so.
    """
    if b"\0" in data and not data.startswith((BOM_UTF16_LE, BOM_UTF16_BE)):
        raise UserError(_("it is not a level, which is a text file whose name ends in .toml"))
    if len(data) > MAX_BYTES:
        raise UserError(_("a level may be at most {megabytes} MB").format(megabytes=MAX_BYTES >> 20))
    try:
        text = data.decode("utf-8-sig")
        if not trusted:
            check_limits(text, must_be_writable)
        document = tomllib.loads(text)
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise UserError(_("line {line} is not UTF-8 text: save the level as UTF-8").format(line=line)) from None
    except ValueError as error:
        raise UserError(_("not valid TOML: {cause}").format(cause=error)) from None
    except RecursionError:
        raise UserError(_("lists or tables are nested too deeply: no key needs more than two levels")) from None

    if (version := document.get("format")) is None:
        raise UserError(_("missing key `format`: begin the file with `format = {format}`").format(format=FORMAT))
    if isinstance(version, int | float) and version > FORMAT:
        message = _("format: {found:.40} is newer than this game, which reads format {format}: update the game")
        raise UserError(message.format(found=str(version), format=FORMAT))
    if version != FORMAT:
        raise UserError(_("format: expected {format}, got {found:.40}").format(format=FORMAT, found=repr(version)))
    return checked(document)


def lower_case(table: object, *keys: str) -> None:
    """Convert the string values of these keys to lower case, in a table that is not yet validated."""
    if isinstance(table, dict):
        table.update({key: table[key].lower() for key in keys if isinstance(table.get(key), str)})


def checked(document: dict[str, Any]) -> Level:
    lower_case(document, "setting")
    for key, kind in THINGS.items():
        if isinstance(tables := document.get(key), list):
            if len(tables) > kind.limit:
                raise UserError(too_many(key, kind.limit, len(tables)))
            for table in tables:
                lower_case(table, *kind.caseless_keys)
    try:
        return msgspec.convert(document, Level)
    except msgspec.ValidationError as error:
        from game.content.level_errors import explain  # It needs difflib, which is slow to import.

        raise UserError(explain(error, document)) from None


def _with_image(level: Level, folder: Path) -> Level:
    terrain = level.terrain
    if terrain is None or terrain.image is None or terrain.range is None:
        return level
    from game.content.heightmap import read_heights  # It needs pygame, which a room's worker does not load.

    heights = read_heights(folder / terrain.image, *terrain.range)
    return replace(level, terrain=replace(terrain, heights=heights, image=None, range=None))
