"""Runs a codec: a WebAssembly module with a memory of its own, and no access to anything outside it.

Each use gets a new instance, so nothing in one needs to be freed. tools/codecs builds the modules.
"""

from collections.abc import Callable
from typing import Any, Protocol

import numpy as np
from numpy.typing import DTypeLike, NDArray

from game.errors import UserError
from game.translation import _


class Instance(Protocol):
    def call(self, function: str, *arguments: float) -> int:
        """Raises CodecFailure if the module traps, or calls any of its imports."""

    def reserve(self, size: int) -> None:
        """Grow the memory by at least `size` bytes, or raise OutOfMemory."""

    def read(self, address: int, size: int) -> bytearray: ...

    def write(self, address: int, data: memoryview) -> None: ...


class CodecFailure(UserError):
    def __init__(self) -> None:
        super().__init__(
            _("its meshes are damaged, or unpack to far more than they declare: download or export it again")
        )


class OutOfMemory(UserError):
    def __init__(self) -> None:
        super().__init__(_("there is too little free memory for it: decimate it, and export it again"))


def _instantiate_with_wasmtime(name: str) -> Instance:
    from game.models.codecs.wasmtime_runtime import WasmtimeInstance

    return WasmtimeInstance(name)


instantiate: Callable[[str], Instance] = _instantiate_with_wasmtime  # The page's worker puts the browser's here.


class Codec:
    def __init__(self, name: str, initialiser: str, allocator: str, heap: int = 0) -> None:
        """`initialiser` and `allocator` name its functions. `heap` is for a module that cannot grow its own memory."""
        self._instance, self._allocator = instantiate(name), allocator
        self.call, self.reserve = self._instance.call, self._instance.reserve
        self.reserve(heap)
        self.call(initialiser)

    def allocate(self, size: int) -> int:
        if (address := self.call(self._allocator, (size + 19) // 16 * 16)) in (0, -1):
            raise CodecFailure
        return address

    def put(self, values: NDArray[Any]) -> int:
        """Copy an array in, and return its address."""
        address = self.allocate(values.nbytes)
        self._instance.write(address, np.ascontiguousarray(values).reshape(-1).view(np.uint8).data)
        return address

    def put_bytes(self, data: bytes | memoryview) -> int:
        return self.put(np.frombuffer(data, np.uint8))

    def get(self, address: int, dtype: DTypeLike, count: int) -> NDArray[Any]:
        return np.frombuffer(self._instance.read(address, count * np.dtype(dtype).itemsize), dtype)
