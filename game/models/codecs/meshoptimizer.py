"""Calls meshoptimizer's simplifier, and its decoders for glTF's meshopt compression."""

from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from game.models.codecs.codec import Codec, CodecFailure

Mode = Literal["ATTRIBUTES", "TRIANGLES", "INDICES"]
Filter = Literal["NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", "COLOR"]
Triangles = NDArray[np.int32]

_DECODERS = {"ATTRIBUTES": "VertexBuffer", "TRIANGLES": "IndexBuffer", "INDICES": "IndexSequence"}
_FILTERS = {"OCTAHEDRAL": "Oct", "QUATERNION": "Quat", "EXPONENTIAL": "Exp", "COLOR": "Color"}
_LOCK_BORDER, _PRUNE, _PERMISSIVE, _REGULARIZE_LIGHT = 1, 8, 32, 64  # meshopt_Simplify options
_PROTECT = 2  # meshopt_SimplifyVertex_Protect
_ANY_ERROR = 1e9
_BYTES_PER_VERTEX, _SLOPPY_BYTES_PER_VERTEX, _BYTES_PER_TRIANGLE = 420, 100, 130  # more than the simplifiers allocate


def _codec(name: str, heap: int) -> Codec:
    return Codec(name, "__wasm_call_ctors", "sbrk", heap + 65_536)


def decode(data: memoryview, count: int, stride: int, mode: Mode, filter_name: Filter) -> memoryview:
    """Decode a buffer view of `count` elements, each of `stride` bytes."""
    is_valid = stride in range(4, 257, 4) if mode == "ATTRIBUTES" else stride in (2, 4)
    if not is_valid or (mode == "TRIANGLES" and count % 3):
        raise CodecFailure
    padded = (count + 3) // 4 * 4  # The filters work on four elements at a time.
    codec = _codec("meshopt", len(data) + padded * stride)
    output = codec.allocate(padded * stride)
    if codec.call(f"meshopt_decode{_DECODERS[mode]}", output, count, stride, codec.put_bytes(data), len(data)):
        raise CodecFailure
    if filter_name != "NONE":
        codec.call(f"meshopt_decodeFilter{_FILTERS[filter_name]}", output, padded, stride)
    return codec.get(output, np.uint8, count * stride).data


class Simplifier:
    """Its calls share one memory, as a browser is slow to free one that is no longer used."""

    def __init__(self) -> None:
        self._codec, self._reserved = _codec("simplifier", 0), 0
        self._start = self._codec.call("sbrk", 0)

    def simplify(
        self,
        triangles: Triangles,
        positions: NDArray[Any],
        attributes: NDArray[Any],
        seams: NDArray[np.bool_],
        budget: int,
        is_piece: bool = False,
    ) -> Triangles:
        """Collapse edges toward `budget` triangles, which it may not reach. A vertex on one of the `seams` stays on it.

        A change of 1 in an attribute counts as much as moving by the mesh's whole size. A piece of a mesh keeps its
        border, so that it still fits the others.
        """
        codec, mesh = self._codec, self._load(triangles, positions, _BYTES_PER_VERTEX)
        width = attributes.shape[1]
        weighted = codec.put(attributes.astype("<f4")), 4 * width, codec.put(np.ones(width, "<f4")), width
        flags = codec.put((seams * _PROTECT).astype(np.uint8))
        goal = 3 * budget, _ANY_ERROR, _PERMISSIVE | _REGULARIZE_LIGHT | (_LOCK_BORDER if is_piece else _PRUNE)
        count = codec.call("meshopt_simplifyWithAttributes", *mesh, *weighted, flags, *goal, 0)
        return codec.get(mesh[0], np.int32, count).reshape(-1, 3)

    def simplify_sloppily(self, triangles: Triangles, positions: NDArray[Any], budget: int) -> Triangles:
        """Merge vertices whatever joins them, which always meets the budget."""
        mesh = self._load(triangles, positions, _SLOPPY_BYTES_PER_VERTEX)
        count = self._codec.call("meshopt_simplifySloppy", *mesh, 0, 3 * budget, _ANY_ERROR, 0)
        return self._codec.get(mesh[0], np.int32, count).reshape(-1, 3)

    def _load(self, triangles: Triangles, positions: NDArray[Any], bytes_per_vertex: int) -> tuple[int, ...]:
        """Return the first arguments of the simplifier's functions, which begin with the address of the result."""
        codec, needed = self._codec, bytes_per_vertex * len(positions) + _BYTES_PER_TRIANGLE * len(triangles)
        codec.call("sbrk", self._start - codec.call("sbrk", 0))  # which frees all that the last call took
        codec.reserve(max(needed - self._reserved, 0))
        self._reserved = max(needed, self._reserved)
        indices, points = codec.put(triangles.astype("<i4")), codec.put(positions.astype("<f4"))
        return codec.allocate(4 * triangles.size), indices, triangles.size, points, len(positions), 12
