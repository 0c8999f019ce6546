"""Reads a Wavefront .obj as a triangle soup."""

import re
from array import array
from math import nan

import numpy as np

from game.array_math import equal_rows
from game.errors import UserError
from game.models.formats import raw_model
from game.models.formats.file_bundle import Bundle
from game.models.formats.mtl import MAX_LIBRARIES, ObjMaterial, normalized_lines, read_materials, statements
from game.models.formats.polygons import triangulate
from game.models.formats.raw_model import ROOT_ONLY, RawModel, TriangleSoup
from game.translation import _, ngettext

_MAX_BAD_LINES = 100  # With more, the file is refused.
_NO_COLOR = (-1, -1, -1)
_TINKERCAD = re.compile(rb"\s*#.*tinkercad", re.IGNORECASE)  # It names itself in the first line, and has z up.
_ROBLOX_MATERIAL = re.compile(r".*\dMtl")  # as in Player1Mtl. Its characters face -z.


class _Parser:
    """Collects an OBJ's statements. Row 0 of each vertex list is the default for a corner that omits that index."""

    def __init__(self) -> None:
        self.positions, self.uvs, self.normals = array("f", [0] * 6), array("f", [0] * 2), array("f", [0] * 3)
        self.corners = array("i")  # position, uv and normal indices
        self.faces = array("i")  # for each, its number of corners, its material, and its line's offset
        self.materials: dict[str, int] = {}  # those that are used, numbered
        self.libraries: dict[str, None] = {}  # used as an ordered set
        self._material = ""

    def read(self, offset: int, key: str, rest: str) -> None:
        words = rest.partition("#")[0].split()
        if key == "v":
            x, y, z, *color = map(float, words)
            self.positions.extend((x, y, z, *(color[:3] if len(color) >= 3 else _NO_COLOR)))
        elif key == "vt":
            u, v, *_rest = *map(float, words), 0.0
            self.uvs.extend((u, v))
        elif key == "vn":
            x, y, z = map(float, words)
            self.normals.extend((x, y, z))
        elif key == "f":
            if len(words) < 3:
                raise ValueError
            self.corners += array("i", [index for word in words for index in self._corner(word)])
            self.faces.extend((len(words), self.materials.setdefault(self._material, len(self.materials)), offset))
            raw_model.check_parts(len(self.materials), "materials")
        elif key == "usemtl":
            self._material = rest
        elif key == "mtllib" and len(self.libraries) < MAX_LIBRARIES:
            self.libraries[rest] = None

    def skip(self, key: str) -> None:
        """Keep the place of a vertex that cannot be read, as faces refer to the later ones by number."""
        rows = {"v": (self.positions, [nan] * 6), "vt": (self.uvs, [0.0] * 2), "vn": (self.normals, [0.0] * 3)}
        if key in rows:
            rows[key][0].extend(rows[key][1])

    def _corner(self, word: str) -> tuple[int, int, int]:
        a, b, c, *_rest = f"{word}/0/0".split("/")
        position, uv, normal = int(a), int(b or 0), int(c or 0)
        if not position:
            raise ValueError
        if position < 0 or uv < 0 or normal < 0:  # Negative indices count back from the latest vertex.
            position += (position < 0) * len(self.positions) // 6
            uv += (uv < 0) * len(self.uvs) // 2
            normal += (normal < 0) * len(self.normals) // 3
        return position, uv, normal


def read_obj(data: bytes, bundle: Bundle) -> RawModel:
    parser, text, total, bad_lines = _Parser(), normalized_lines(data), 0, list[int]()
    for _offset, _key, face in statements(text, "f"):  # Check the limit first, as counting is far quicker than parsing.
        raw_model.check_triangles(total := total + max(len(face.partition("#")[0].split()) - 2, 1))
    raw_model.check_not_empty(total)
    for offset, key, rest in statements(text, "v[tn]?|f|usemtl|mtllib"):
        try:
            parser.read(offset, key, rest)
        except (ValueError, OverflowError):
            parser.skip(key)
            bad_lines.append(offset)
            if len(bad_lines) > _MAX_BAD_LINES:
                raise UserError(_("{problem}: export it again").format(problem=_describe(text, bad_lines))) from None

    widths = (parser.positions, 6), (parser.uvs, 2), (parser.normals, 3), (parser.corners, 3), (parser.faces, 3)
    positions, uvs, normals, corners, faces = (np.reshape(values, (-1, width)) for values, width in widths)
    in_range = ((corners >= 0) & (corners < (len(positions), len(uvs), len(normals)))).all(axis=1)
    is_usable = in_range & np.isfinite(positions[:, :3]).all(axis=1)[corners[:, 0] * in_range]
    face_of = np.arange(len(faces)).repeat(faces[:, 0])
    is_whole = np.bincount(face_of[~is_usable], minlength=len(faces)) == 0
    bad_lines += faces[~is_whole, 2].tolist()
    if not is_whole.any():
        message = _("{problem}, which leaves no triangles: export it again")
        raise UserError(message.format(problem=_describe(text, bad_lines)))
    warnings = (
        [_("{problem}, so some faces may be missing").format(problem=_describe(text, bad_lines))] if bad_lines else []
    )
    corners, (sizes, material_of, _offsets) = corners[is_whole[face_of]], faces[is_whole].T

    library = read_materials(parser.libraries, parser.materials, bundle, warnings)
    materials, scales, offsets = zip(*(library.get(name, ObjMaterial()) for name in parser.materials), strict=True)
    positions[:, 3:] /= 255 if (positions[:, 3:] > 1.5).any() else 1
    triangles = triangulate(positions[corners[:, 0], :3], sizes, warnings)
    owner = material_of.repeat(sizes)
    first, vertex_of = equal_rows([*corners.T, owner])  # A vertex is usually a corner of six faces.
    corners, owner, triangles = corners[first], owner[first], vertex_of[triangles].astype(np.int32)
    vertices = raw_model.blank_vertices(len(corners))
    vertices["place"], vertices["color"] = np.hsplit(positions[corners[:, 0]], 2)
    tints = np.array([(1, 1, 1) if each.image else each.color for each in materials], np.float32)
    np.copyto(vertices["color"], tints[owner], where=vertices["color"] < 0)
    vertices["normal"] = normals[corners[:, 2]]
    vertices["uv"] = uvs[corners[:, 1]] * np.array(scales, np.float32)[owner] + np.array(offsets, np.float32)[owner]
    vertices["uv"][:, 1] = 1 - vertices["uv"][:, 1]
    soup = TriangleSoup(vertices, triangles, material_of.repeat(sizes - 2))
    model = RawModel(soup, materials, [ROOT_ONLY], len(triangles), warnings)
    if _TINKERCAD.match(text[:200]):
        return model._replace(up="+z")
    if all(_ROBLOX_MATERIAL.fullmatch(name) for name in parser.materials):
        return model._replace(turns=2)
    return model


def _describe(text: bytes, offsets: list[int]) -> str:
    start = min(offsets) + 1
    number, line = text.count(b"\n", 0, start), text[start : start + 40].split(b"\n")[0].decode(errors="replace")
    others = len(offsets) - 1
    message = _("line {number} is cut short, damaged or uses a vertex that is not there (`{line}`)")
    if others:
        message = ngettext(
            "line {number} is cut short, damaged or uses a vertex that is not there (`{line}`), as is {count:,} more",
            "line {number} is cut short, damaged or uses a vertex that is not there (`{line}`), as are {count:,} more",
            others,
        )
    return message.format(number=number, line=line.strip(), count=others)
