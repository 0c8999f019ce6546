"""Reads the materials of a Wavefront .obj from its .mtl files."""

import codecs
import re
from collections.abc import Collection, Iterable, Iterator
from functools import cache, partial
from typing import NamedTuple

from game.errors import UserError
from game.models.formats.file_bundle import Bundle
from game.models.formats.raw_model import GREY, Image, RawMaterial
from game.translation import _

MAX_LIBRARIES = 100
_MAX_LINES, _MAX_LINE = 4_000_000, 1_000_000
_NO_MATERIAL = {"", "None", "(null)"}  # what exporters write for faces that have none
_NUMBER = r"[-+]?(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?"
_MAP_OPTION = re.compile(rf"-(imfchan|type)\s+\w+\s+|-(\w+)((?:\s+(?:on|off|{_NUMBER})(?=\s))+)\s+")


class ObjMaterial(NamedTuple):
    raw: RawMaterial = RawMaterial(two_sided=True, color=GREY)
    uv_scale: tuple[float, float] = (1, 1)
    uv_offset: tuple[float, float] = (0, 0)


def read_materials(
    names: Collection[str], used: Collection[str], bundle: Bundle, warnings: list[str]
) -> dict[str, ObjMaterial]:
    """Read the libraries that the `mtllib` statements name, and return the materials that are used.

    A model that uses materials and names no library is taken to mean the one with its own name.
    """
    if not names and set(used) - _NO_MATERIAL:
        names = [bundle.main.with_suffix(".mtl").name]
    materials: dict[str, ObjMaterial] = {}
    image = cache(lambda name: Image(name, partial(bundle.read, name)))
    for library in _find_libraries(names, bundle, warnings):
        current = ""
        for _offset, key, rest in statements(normalized_lines(library), "newmtl|Kd|(?i:map_k?d)"):
            raw, scale, offset = materials.get(current, ObjMaterial())
            if key == "newmtl":
                current = rest
            if key == "newmtl" or current not in used:
                continue
            if key == "Kd" and len(numbers := re.findall(_NUMBER, rest[:200])) in (1, 3):
                red, green, blue = map(float, (numbers * 3)[:3])
                raw = raw._replace(color=(red, green, blue))
            elif key.lower() == "map_kd":
                name, options = _split_options(rest[:2000])
                raw = raw._replace(image=image(name))
                scale, offset = _pair(options.get("s", ""), 1), _pair(options.get("o", ""), 0)
            elif key.lower() == "map_d":  # This is how exporters say that the colour map's alpha is transparency.
                raw = raw._replace(cutoff=0.5)
            materials[current] = ObjMaterial(raw, scale, offset)
    return materials


def normalized_lines(data: bytes) -> bytes:
    """Put a single line feed before each line, and join continued lines."""
    if max(data.count(b"\n"), data.count(b"\r")) > _MAX_LINES:
        raise UserError(_("it has over {limit:,} lines: decimate it, and export it again").format(limit=_MAX_LINES))
    data = b"\n" + data.removeprefix(codecs.BOM_UTF8)
    for ending, replacement in ((b"\r\n", b"\n"), (b"\r", b"\n"), (b"\\\n", b" ")):
        data = data.replace(ending, replacement)
    return data


def statements(text: bytes, keys: str) -> Iterator[tuple[int, str, str]]:
    """Yield the offset, keyword and remainder of each line whose keyword matches the pattern `keys`."""
    for line in re.finditer(rb"\n[ \t]*+(%b)(?!\S)(.*)" % keys.encode(), text):
        if line.end() - line.start() > _MAX_LINE:
            message = _("it has a line of over {limit:,} characters: triangulate it, and export it again")
            raise UserError(message.format(limit=_MAX_LINE))
        yield line.start(), line[1].decode(), line[2].decode(errors="replace").strip()


def _split_options(statement: str) -> tuple[str, dict[str, str]]:
    """Split a texture map's statement into its file name, and the options that come before that."""
    options, end = {}, 0
    while option := _MAP_OPTION.match(statement, end):
        options[option[2]], end = option[3], option.end()
    return statement[end:].strip('"'), options


def _pair(numbers: str, default: float) -> tuple[float, float]:
    u, v, *_rest = *map(float, re.findall(_NUMBER, numbers)), default, default
    return u, v


def _find_libraries(lines: Iterable[str], bundle: Bundle, warnings: list[str]) -> list[bytes]:
    libraries: dict[bytes, None] = {}
    for line in lines:
        # Try one name with spaces, then several names, then a library that was renamed along with the model.
        guesses = ([line.strip('"')], line.split()[:MAX_LIBRARIES], [bundle.main.with_suffix(".mtl").name])
        found = next(filter(None, (list(filter(None, map(bundle.read, guess))) for guess in guesses)), [])
        if not found:
            message = _("{file:.120} is missing, so it has no colours: give it together with the model")
            warnings.append(message.format(file=line))
        libraries |= dict.fromkeys(found)
    return list(libraries)
