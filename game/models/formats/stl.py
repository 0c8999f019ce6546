"""Reads an STL file, binary or text, as a grey triangle soup."""

import re
from array import array
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.models.formats import raw_model
from game.models.formats.file_bundle import Bundle
from game.models.formats.raw_model import GREY, ROOT_ONLY, RawMaterial, RawModel, TriangleSoup
from game.translation import _

_HEADER = 84  # bytes, of which the last four count the facets
_FACET = np.dtype([("normal", "<f4", 3), ("corners", "<f4", (3, 3)), ("attribute", "<u2")])
_VERTEX = re.compile(rb"(?im)^[ \t]{0,80}vertex[ \t]+(\S{1,40})[ \t]+(\S{1,40})[ \t]+(\S{1,40})")


def read_stl(data: bytes, _bundle: Bundle) -> RawModel:
    # Many binary files begin with "solid" too. But their count of facets has a zero byte, which text never has.
    is_text = b"solid" in data[:_HEADER].lower() and b"\0" not in data[:_HEADER]
    points = _text_corners(data) if is_text else _binary_corners(data)
    raw_model.check_not_empty(len(points))
    count, vertices = len(points) // 3, raw_model.blank_vertices(len(points))
    vertices["place"], vertices["color"] = points, GREY
    soup = TriangleSoup(vertices, np.arange(3 * count, dtype=np.int32).reshape(-1, 3), np.zeros(count, np.int32))
    materials = [RawMaterial(two_sided=True)]
    return RawModel(soup, materials, [ROOT_ONLY], count, [], up="+z")


def _binary_corners(data: bytes) -> NDArray[Any]:
    count = int.from_bytes(data[_HEADER - 4 : _HEADER], "little")
    if len(data) < _HEADER + count * _FACET.itemsize:
        message = _("it is cut short, as it ends after {size:,} bytes: download or export it again")
        raise UserError(message.format(size=len(data)))
    raw_model.check_triangles(count)
    return np.frombuffer(data, _FACET, count, _HEADER)["corners"].reshape(-1, 3)


def _text_corners(data: bytes) -> NDArray[Any]:
    raw_model.check_triangles(data.lower().count(b"vertex") // 3)
    numbers = array("f")
    try:
        for vertex in _VERTEX.finditer(data):
            numbers.extend(map(float, vertex.groups()))
        return np.reshape(numbers, (-1, 3, 3)).reshape(-1, 3)
    except ValueError:
        message = _("facet {number} is cut short or damaged: export it again")
        raise UserError(message.format(number=len(numbers) // 9 + 1)) from None
