"""Runs the codecs on the desktop, with Wasmtime."""

from functools import cache
from pathlib import Path

import wasmtime

from game.models.codecs.codec import CodecFailure, OutOfMemory

FOLDER = Path(__file__).with_name("wasm")


def _frugal_engine() -> wasmtime.Engine:
    """By default each instance reserves 4 GB of addresses, which fails under a limit such as `ulimit -v`."""
    config = wasmtime.Config()
    config.memory_reservation = config.memory_guard_size = 0
    config.memory_reservation_for_growth = 32 << 20
    config.parallel_compilation = False
    return wasmtime.Engine(config)


_ENGINE = _frugal_engine()


@cache
def _compiled(name: str) -> wasmtime.Module:
    return wasmtime.Module.from_file(_ENGINE, FOLDER / f"{name}.wasm")


class WasmtimeInstance:
    def __init__(self, name: str) -> None:
        self._store, linker, module = wasmtime.Store(_ENGINE), wasmtime.Linker(_ENGINE), _compiled(name)
        linker.define_unknown_imports_as_traps(module)
        try:
            self._exports = linker.instantiate(self._store, module).exports(self._store)
        except wasmtime.WasmtimeError:  # The modules are the game's own, so only their memory can be at fault.
            raise OutOfMemory from None
        self._memory = next(each for each in self._exports.values() if isinstance(each, wasmtime.Memory))

    def call(self, function: str, *arguments: float) -> int:
        export = self._exports[function]
        assert isinstance(export, wasmtime.Func)
        try:
            result: int = export(self._store, *arguments)
        except (wasmtime.Trap, wasmtime.WasmtimeError):
            raise CodecFailure from None
        return result

    def reserve(self, size: int) -> None:
        try:
            self._memory.grow(self._store, -(-size // 65_536))
        except wasmtime.WasmtimeError:
            raise OutOfMemory from None

    def read(self, address: int, size: int) -> bytearray:
        return self._memory.read(self._store, address, address + size)

    def write(self, address: int, data: memoryview) -> None:
        memoryview(self._memory.get_buffer_ptr(self._store, len(data), address)).cast("B")[:] = data
