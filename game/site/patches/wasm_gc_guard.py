"""Lets the page stop Pyodide from using WebAssembly's garbage collection, which crashes Safari on iOS 18.

Pyodide compiles two small modules that use it, and has JavaScript to use in place of each. Up to 314.0.7 it chose
that on iOS by itself. The page's wasm-gc.mjs decides now, and sets the variable that these guards read.
"""

import re

from game.errors import UserError

# For each script: the start of the function that compiles the module, and what it returns where it cannot.
_GUARDS = {
    "pyodide.mjs": (rb"async function\(\)\{(?=try\{let \w+=await WebAssembly\.compile\()", b"undefined"),
    "pyodide.asm.mjs": (rb"function getPyEMTrampolinePtr\(\)\{", b"0"),
}


def guarded(name: str, contents: bytes) -> bytes:
    """Return one of Pyodide's files, with its guard if it needs one."""
    if name not in _GUARDS:
        return contents
    start, fallback = _GUARDS[name]
    script, count = re.subn(start, rb"\g<0>if(globalThis.avoidsWasmGc)return %b;" % fallback, contents)
    if count != 1:
        raise UserError(f"{name} has changed, so wasm_gc_guard.py no longer finds where it uses wasm-gc")
    return script
