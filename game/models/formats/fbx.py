"""Reads an FBX file, with its skin, as a triangle soup. tools/codecs/fbx_reader.c fills in these records."""

from functools import cache, partial
from pathlib import PureWindowsPath

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.models.codecs.codec import Codec
from game.models.formats import raw_model
from game.models.formats.file_bundle import Bundle
from game.models.formats.raw_model import GREY, Image, RawMaterial, RawModel, TriangleSoup
from game.models.stored_model import VERTEX, Bone
from game.translation import _

_SPAN = "<u4", 2  # an address and a length
_SUMMARY = np.dtype([*((name, "<u4") for name in ("error", "nodes", "materials", "triangles")), ("cause", *_SPAN)])
_NODE = np.dtype([("name", *_SPAN), ("parent", "<i4"), ("in_skin", "<i4"), ("position", "<f4", 3)])
_MATERIAL = np.dtype(
    [("file", *_SPAN), ("content", *_SPAN), ("color", "<f4", 3), ("has_texture", "<i4"), ("is_cut_out", "<i4")]
)
_TOO_LARGE = 2
_MAX_MEMORY = 96 << 20  # for ufbx's work, and again for its result
_MAX_TEXT = 300  # bytes of a name or a path


def read_fbx(data: bytes, bundle: Bundle) -> RawModel:
    codec = Codec("fbx", "_initialize", "malloc")

    def contents(address: int, length: int) -> bytes:
        return codec.get(address, np.uint8, length).tobytes()

    def text(span: NDArray[np.uint32]) -> str:
        return contents(int(span[0]), min(int(span[1]), _MAX_TEXT)).decode(errors="replace")

    def records(function: str, dtype: np.dtype[np.void], count: int) -> NDArray[np.void]:
        codec.call(function, address := codec.allocate(count * dtype.itemsize))
        return codec.get(address, dtype, count)

    @cache
    def image(path: str, address: int, length: int) -> Image:
        read = partial(contents, address, length) if length else partial(bundle.read, path)
        return Image(PureWindowsPath(path).name, read)

    summary = codec.get(codec.call("load", codec.put_bytes(data), len(data), _MAX_MEMORY), _SUMMARY, 1)[0]
    if summary["error"] == _TOO_LARGE:
        message = _("it unpacks to over {limit} MB: decimate it, and export it again")
        raise UserError(message.format(limit=_MAX_MEMORY >> 20))
    if summary["error"]:
        raise raw_model.damaged(text(summary["cause"]))
    raw_model.check_parts(int(summary["nodes"]), "nodes")
    raw_model.check_parts(int(summary["materials"]), "materials")
    raw_model.check_triangles(total := int(summary["triangles"]))

    bones = [
        Bone(text(name)[:100], None if parent < 0 else int(parent), tuple(position.tolist()), bool(in_skin))
        for name, parent, in_skin, position in records("read_nodes", _NODE, int(summary["nodes"]))
    ]
    materials = [
        RawMaterial(image(text(file), *content.tolist()) if textured else None, 0.5 * cut, True, tuple(color.tolist()))
        for file, content, color, textured, cut in records("read_materials", _MATERIAL, int(summary["materials"]))
    ]
    materials.append(RawMaterial(two_sided=True, color=GREY))
    corners, ids = codec.allocate(3 * total * VERTEX.itemsize), codec.allocate(4 * total)
    raw_model.check_not_empty(count := codec.call("read_triangles", corners, ids))
    vertices, material_ids = codec.get(corners, VERTEX, 3 * count), codec.get(ids, np.int32, count)
    tints = np.array([(1, 1, 1) if each.image else each.color for each in materials], np.float32)
    vertices["color"] *= tints[material_ids.repeat(3)]
    soup = TriangleSoup(vertices, np.arange(3 * count, dtype=np.int32).reshape(-1, 3), material_ids)
    return RawModel(soup, materials, bones, total, [])
