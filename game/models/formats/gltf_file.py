"""Parses a .glb or .gltf file into a validated document, and reads its accessors as arrays."""

import codecs
import re
import struct
from base64 import b64decode
from collections.abc import Callable, Container, Sequence
from functools import cache
from typing import Any, NamedTuple, TypeVar
from urllib.parse import unquote

import msgspec
import numpy as np
from numpy.typing import NDArray

from game.errors import UserError
from game.models.codecs import meshoptimizer
from game.models.codecs.draco import DracoMesh
from game.models.formats import gltf_schema as schema
from game.models.formats.file_bundle import MAX_BYTES, Bundle, check_size
from game.models.formats.raw_model import damaged
from game.translation import _

_DTYPES = {5120: "i1", 5121: "u1", 5122: "<i2", 5123: "<u2", 5125: "<u4", 5126: "<f4"}
_INDEX_TYPES = (5121, 5123, 5125)
_WIDTHS = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4, "MAT2": 4, "MAT3": 9, "MAT4": 16}
_MAX_OBJECTS, _MAX_VALUES = 400_000, 2_000_000
# The extensions that a file may require: those that are read, and those that change only what the game does not show.
_KNOWN_EXTENSIONS = re.compile(
    r"""KHR_draco_mesh_compression | (EXT|KHR)_meshopt_compression | KHR_mesh_quantization
    | KHR_texture_(transform|basisu) | EXT_texture_(webp|avif) | KHR_lights_punctual | KHR_animation_pointer
    | KHR_materials_(anisotropy|clearcoat|diffuse_transmission|dispersion|emissive_strength|ior|iridescence
        |pbrSpecularGlossiness|sheen|specular|transmission|unlit|variants|volume)
    | VRM | VRMC_\w+""",
    re.VERBOSE,
)

Item = TypeVar("Item")


def item(items: Sequence[Item], index: int, kind: str) -> Item:
    """`kind` is glTF's own term, and so is not translated."""
    if index >= len(items):
        raise damaged(_("there is no {kind} {index}").format(kind=kind, index=index))
    return items[index]


class Geometry(NamedTuple):
    vertex_count: int
    indices: NDArray[Any] | None
    attribute: Callable[[str, tuple[int, ...]], NDArray[Any]]  # takes its name, and the widths that it may have


class GltfFile:
    def __init__(self, data: bytes, bundle: Bundle) -> None:
        self._bundle = bundle
        text, self._binary = _split_glb(data) if data.startswith(b"glTF") else (data, b"")
        self.document = _document(text)
        self._expanded = 0  # the bytes allocated for arrays that are not just views of the file
        self._unpacked = 0  # the bytes of the compressed buffer views that have been decoded
        self._buffer, self._view, self.array = cache(self._read_buffer), cache(self._read_view), cache(self._read_array)

    def accessor(self, index: int) -> schema.Accessor:
        return item(self.document.accessors, index, "accessor")

    def image(self, image: schema.Image) -> bytes | None:
        return self._read_uri(image.uri or "") if image.buffer_view is None else bytes(self._view(image.buffer_view))

    def geometry(self, primitive: schema.Primitive, triangles: int) -> Geometry:
        """`triangles` is the count that the primitive declares, which bounds what it may unpack to."""
        accessors = primitive.attributes
        if not (draco := primitive.extensions and primitive.extensions.KHR_draco_mesh_compression):
            indices = None if primitive.indices is None else self.array(primitive.indices, 1)[:, 0]
            count = self.accessor(accessors["POSITION"]).count
            return Geometry(count, indices, lambda name, widths: self.array(accessors[name], *widths))
        mesh = DracoMesh(self._view(draco.buffer_view), triangles)

        def attribute(name: str, widths: tuple[int, ...]) -> NDArray[Any]:
            if name not in draco.attributes:
                return self.array(accessors[name], *widths)
            accessor, dtype, width = self._layout(accessors[name], widths)
            return _normalized(accessor, mesh.attribute(draco.attributes[name], dtype, width))

        return Geometry(mesh.points, mesh.indices(), attribute)

    def _layout(self, index: int, widths: tuple[int, ...]) -> tuple[schema.Accessor, np.dtype[Any], int]:
        accessor = self.accessor(index)
        dtype, width = _dtype(accessor.component_type), _WIDTHS[accessor.type]
        if width not in widths or accessor.count * width * dtype.itemsize > MAX_BYTES:
            message = _("accessor {index} cannot be {count} of {type}")
            raise damaged(message.format(index=index, count=accessor.count, type=accessor.type))
        return accessor, dtype, width

    def _read_array(self, index: int, *widths: int) -> NDArray[Any]:
        """Return an accessor with one row per element. Its component count must be one of `widths`."""
        accessor, dtype, width = self._layout(index, widths)
        if accessor.buffer_view is None or accessor.sparse or accessor.normalized:
            self._expanded += accessor.count * width * 4
            check_size(self._expanded // 2)  # A float is twice the size of the integer that it usually comes from.
        if accessor.buffer_view is None:
            values = np.zeros((accessor.count, width), dtype)
        else:
            values = self._rows(accessor.buffer_view, accessor.byte_offset, dtype, accessor.count, width)
        if sparse := accessor.sparse:
            indices, changes = sparse.indices, sparse.values
            index_type = _dtype(indices.component_type, _INDEX_TYPES)
            rows = self._rows(indices.buffer_view, indices.byte_offset, index_type, sparse.count, 1)
            if rows.max(initial=0) >= accessor.count:
                raise damaged(_("accessor {index} changes a row that it lacks").format(index=index))
            values = values.copy()
            values[rows[:, 0]] = self._rows(changes.buffer_view, changes.byte_offset, dtype, sparse.count, width)
        return _normalized(accessor, values)

    def _rows(self, view: int, offset: int, dtype: np.dtype[Any], count: int, width: int) -> NDArray[Any]:
        data, size = self._view(view), width * dtype.itemsize
        stride = self.document.buffer_views[view].byte_stride or size
        if offset + max((count - 1) * stride + size, 0) > len(data):
            raise damaged(_("buffer view {index} is too short").format(index=view))
        return np.ndarray((count, width), dtype, data, offset, (stride, dtype.itemsize))

    def _read_view(self, index: int) -> memoryview:
        view = item(self.document.buffer_views, index, "buffer view")
        if not (packed := view.compression()):
            return self._bytes(view)
        self._unpacked += packed.count * packed.byte_stride
        check_size(self._unpacked)
        return meshoptimizer.decode(self._bytes(packed), packed.count, packed.byte_stride, packed.mode, packed.filter)

    def _bytes(self, view: schema.BufferView | schema.MeshoptCompression) -> memoryview:
        data, end = self._buffer(view.buffer), view.byte_offset + view.byte_length
        if end > len(data):
            name = self.document.buffers[view.buffer].uri or _("its buffer")
            message = _("{name:.60} has {size:,} bytes, and needs at least {needed:,}")
            raise damaged(message.format(name=name, size=len(data), needed=end))
        return memoryview(data)[view.byte_offset : end]

    def _read_buffer(self, index: int) -> bytes:
        uri = item(self.document.buffers, index, "buffer").uri
        data = self._binary if uri is None else self._read_uri(uri)
        if data is None:
            message = _(
                "its side file {name:.120} is missing, and only the model's own folder is searched: "
                "give the two together, or export one .glb"
            )
            raise UserError(message.format(name=unquote(uri or "")))
        return data

    def _read_uri(self, uri: str) -> bytes | None:
        if not uri.startswith("data:"):
            return self._bundle.read(unquote(uri))
        try:
            return b64decode(uri.partition(",")[2] + "==")
        except ValueError:
            raise damaged(_("its embedded data is not base64")) from None


def _dtype(component_type: int, allowed: Container[int] = _DTYPES) -> np.dtype[Any]:
    if component_type not in allowed:
        raise damaged(_("{value} cannot be the `componentType`").format(value=component_type))
    return np.dtype(_DTYPES[component_type])


def _normalized(accessor: schema.Accessor, values: NDArray[Any]) -> NDArray[Any]:
    if accessor.normalized and values.dtype.kind != "f":
        return np.asarray(np.maximum(values / np.float32(np.iinfo(values.dtype).max), -1))
    return values


def _split_glb(data: bytes) -> tuple[bytes, bytes]:
    _magic, version, size, text_size = struct.unpack("<4I", data[:16].ljust(16, b"\xff"))
    if version == 1:
        raise UserError(_("it is glTF 1: export it as glTF 2.0"))
    if len(data) < max(size, 20 + text_size):
        raise damaged(_("it ends after {size:,} bytes").format(size=len(data)))
    return data[20 : 20 + text_size], data[28 + text_size :]


def _document(text: bytes) -> schema.Document:
    if text.count(b"{") > _MAX_OBJECTS or text.count(b",") > _MAX_VALUES:
        message = _("it lists over {objects:,} objects or {values:,} values: export it without animations")
        raise UserError(message.format(objects=_MAX_OBJECTS, values=_MAX_VALUES))
    if not text.isascii():  # Decode in chunks, as one wide character would make the whole string four times as large.
        chunks = (text[start : start + 65_536] for start in range(0, len(text), 65_536))
        text = b"".join(chunk.encode() for chunk in codecs.iterdecode(chunks, "utf-8-sig", "replace"))
    text = text.rstrip(b"\0")
    try:
        header = msgspec.json.decode(text, type=schema.Header)
        if not header.asset.version.startswith("2"):
            raise UserError(_("it is glTF {version:.10}: export it as glTF 2.0").format(version=header.asset.version))
        for name in header.extensions_required:
            if not _KNOWN_EXTENSIONS.fullmatch(name):
                message = _("it requires the extension {name:.80}, which cannot be read: export it without that")
                raise UserError(message.format(name=name))
        return msgspec.json.decode(text, type=schema.Document, strict=False)  # An integer may be written as 6.0.
    except (msgspec.DecodeError, RecursionError) as error:
        raise damaged(str(error)) from None
