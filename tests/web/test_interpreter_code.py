"""Tuning a WebAssembly module changes nothing that it does."""

import pytest
from wasmtime import Engine, Func, FuncType, Instance, Module, Store, ValType, wat2wasm

from game.site.patches.interpreter_code import drop_exports, needed_exports, share_indirect_calls

# Its constants hold the byte 0x11, which is also the opcode of an indirect call.
SOURCE = """(module
  (type $binary (func (param i32 i32) (result i32)))
  (type $constant (func (result f64)))
  (import "host" "subtract" (func $subtract (type $binary)))
  (table funcref (elem $subtract $multiply $number))
  (func $multiply (type $binary) (i32.mul (local.get 0) (local.get 1)))
  (func $number (type $constant) (f64.const 0x1.1111111111111p+4))
  (func (export "run") (param $which i32) (result i32) (local f32)
    (block (block (br_table 0 1 (local.get $which))))
    (i32.add
      (call_indirect (type $binary) (i32.const 17) (i32.const 3) (local.get $which))
      (i32.trunc_sat_f64_s (call_indirect (type $constant) (i32.const 2))))))"""
_BINARY_CALL = bytes([0x20, 0, 0x11, 0, 0])  # local.get 0, and then call_indirect $binary


def test_each_call_still_reaches_its_target_through_a_direct_call():
    original = bytes(wat2wasm(SOURCE))
    rewritten, store = share_indirect_calls(original), Store(Engine())
    subtract = Func(store, FuncType([ValType.i32()] * 2, [ValType.i32()]), lambda a, b: a - b)
    run = Instance(store, Module(store.engine, rewritten), [subtract]).exports(store)["run"]
    assert [run(store, 0), run(store, 1)] == [17 - 3 + 17, 17 * 3 + 17]
    assert _BINARY_CALL in original and _BINARY_CALL not in rewritten


def test_an_unknown_instruction_stops_the_build():
    with pytest.raises(ValueError, match="does not know: fd"):
        share_indirect_calls(
            bytes(wat2wasm('(module (import "a" "b" (func)) (func (drop (i32x4.splat (i32.const 1)))))'))
        )


def test_only_functions_that_nothing_names_lose_their_export():
    exports = " ".join(f'(export "{name}" (func 0))' for name in ("sqrt", "malloc", "unused", "PyList_New"))
    module = bytes(wat2wasm(f'(module (func) (global (export "errno") i32 (i32.const 0)) {exports})'))
    library = bytes(wat2wasm('(module (import "env" "memory" (memory 1 2)) (import "env" "sqrt" (func)))'))
    script = 'function assignWasmExports(all){_unused=all["unused"];_malloc=all["malloc"]}_malloc(4)'
    lean = drop_exports(module, needed_exports(script, [library]))
    assert {each.name for each in Module(Engine(), lean).exports} == {"errno", "sqrt", "malloc", "PyList_New"}
