"""Loads the compiled rasteriser, and validates each array that is passed to it."""

import ctypes
import sys
from ctypes import c_float, c_int32, c_void_p
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.errors import UserError

Singles = NDArray[np.float32]
Triangles = NDArray[np.int32]

_NO_BYTES = ctypes.c_char * 0
_TYPES = {"p": c_void_p, "i": c_int32, "f": c_float}
_SIGNATURES = {
    "queue_size": "",
    "draw_queue": "pi",
    "submit": "ppi",
    "blend_image": "pipiii",
    "light_paint": "pppi",
}


class CanvasStruct(ctypes.Structure):
    """`Canvas` in loops/canvas.h."""

    _fields_ = (
        *((name, c_void_p) for name in ("color", "depth")),
        *((name, c_int32) for name in ("width", "height")),
        ("near", c_float),
        ("haze", c_float * 4),
        ("lighting", c_float * 20),
        ("queue", c_void_p),
    )


@cache
def library() -> ctypes.CDLL:
    path = Path(__file__).with_name("pixels.wasm" if sys.platform == "emscripten" else "pixels.native")
    if not path.exists():
        raise UserError(f"{path} has not been compiled: run ./build.sh, or `pip install .`")
    loaded = ctypes.CDLL(str(path))
    for name, letters in _SIGNATURES.items():
        function = getattr(loaded, name)
        function.argtypes = [_TYPES[letter] for letter in letters]
        function.restype = c_int32 if name in ("submit", "queue_size") else None
    return loaded


def checked(array: NDArray[Any], dtype: type, *shape: int) -> NDArray[Any]:
    if array.shape != shape or array.dtype != dtype or not array.flags.c_contiguous:
        actual = f"{array.dtype} {array.shape}"
        raise ValueError(f"expected a contiguous {dtype.__name__} array of shape {shape}, got {actual}")
    return array


def address(array: NDArray[Any], dtype: type, *shape: int) -> int:
    memory = checked(array, dtype, *shape).data
    return ctypes.addressof(_NO_BYTES.from_buffer(memory))  # several times quicker than `array.ctypes`
