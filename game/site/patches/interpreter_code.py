"""Two changes to the interpreter's WebAssembly that make it start sooner, and leave what it computes as it is."""

import re
from collections.abc import Callable, Iterable

from game.site.patches.wasm_binary import (
    CODE,
    EXPORTS,
    FUNCTION,
    FUNCTIONS,
    TYPES,
    Reader,
    imports,
    number,
    sections,
    sized,
    vector,
    with_sections,
)

_END, _BR_TABLE, _CALL, _CALL_INDIRECT, _LOCAL_GET, _I32, _FUNCTION_TYPE = 0x0B, 0x0E, 0x10, 0x11, 0x20, 0x7F, 0x60
# How many LEB128 numbers follow each instruction that CPython's code has, with the bulk-memory ones after their prefix.
_NUMBERS = {
    **dict.fromkeys([0x00, 0x01, 0x05, _END, 0x0F, 0x19, 0x1A, 0x1B, *range(0x45, 0xC5), 0xD1], 0),
    **dict.fromkeys([2, 3, 4, 6, 7, 8, 9, 0x0C, 0x0D, _CALL, 0x18, *range(0x20, 0x27), *range(0x3F, 0x43), 0xD0], 1),
    **dict.fromkeys([0x1C, *range(0x28, 0x3F)], 2),
}
_BULK_PREFIX, _BULK_NUMBERS = 0xFC, {**dict.fromkeys(range(8), 0), 10: 2, 11: 1, 15: 1, 16: 1}
_CONSTANT_BYTES = {0x43: 4, 0x44: 8}


def share_indirect_calls(module: bytes) -> bytes:
    """Send the indirect calls through one new function for each signature.

    Chromium's optimiser guesses an indirect call's target from those that it has seen there. Each time a guess fails,
    it compiles the whole function again. For CPython's main loop that takes a fifth of a second, and would happen seven
    times during a start. A call site that is shared sees so many targets that it makes no guess.
    """
    contents = dict(sections(module))
    types, code, functions = _signatures(contents[TYPES]), Reader(contents[CODE]), Reader(contents[FUNCTIONS])
    bodies = [code.sized() for _ in range(code.number())]
    declared = [number(functions.number()) for _ in range(functions.number())]
    first_new, shared = sum(each.kind == FUNCTION for each in imports(module)) + len(bodies), dict[int, int]()
    bodies = [_redirected(body, lambda each: shared.setdefault(each, first_new + len(shared))) for body in bodies]
    for signature in shared:  # Each takes the call's arguments, and then its target.
        parameters, results = types[signature]
        declared.append(number(len(types)))
        types.append((parameters + bytes([_I32]), results))
        arguments = b"".join(bytes([_LOCAL_GET]) + number(local) for local in range(len(parameters) + 1))
        bodies.append(b"\0" + arguments + bytes([_CALL_INDIRECT]) + number(signature) + bytes([0, _END]))
    changed = {
        TYPES: vector([bytes([_FUNCTION_TYPE]) + sized(given) + sized(returned) for given, returned in types]),
        FUNCTIONS: vector(declared),
        CODE: vector(list(map(sized, bodies))),
    }
    return with_sections(module, changed)


def _redirected(body: bytes, function_for: Callable[[int], int]) -> bytes:
    """Replace each indirect call with a direct call of the function for its signature."""
    reader, parts, copied = Reader(body), list[bytes](), 0
    reader.skip_numbers(2 * reader.number())  # the local variables
    while (at := reader.tell()) < len(body):
        if (opcode := reader.read(1)[0]) == _CALL_INDIRECT:
            signature, table = reader.number(), reader.number()
            if table == 0:
                parts += body[copied:at], bytes([_CALL]), number(function_for(signature))
                copied = reader.tell()
        elif opcode == _BR_TABLE:
            reader.skip_numbers(reader.number() + 1)
        elif opcode in _CONSTANT_BYTES:
            reader.read(_CONSTANT_BYTES[opcode])
        elif (count := _BULK_NUMBERS.get(reader.number()) if opcode == _BULK_PREFIX else _NUMBERS.get(opcode)) is None:
            raise ValueError(f"the module has an instruction that {__name__} does not know: {body[at : at + 2].hex()}")
        else:
            reader.skip_numbers(count)
    return b"".join([*parts, body[copied:]])


def _signatures(section: bytes) -> list[tuple[bytes, bytes]]:
    """The parameters and the results of each type."""
    reader, types = Reader(section), []
    for _ in range(reader.number()):
        if reader.read(1)[0] != _FUNCTION_TYPE:
            raise ValueError("the module has a type that is not a function's")
        types.append((reader.sized(), reader.sized()))
    return types


def needed_exports(script: str, libraries: Iterable[bytes]) -> set[str]:
    """The names that the libraries import, and those that the interpreter's script uses, besides listing them all."""
    words = set(re.findall(r"\w+", re.sub(r"function assignWasmExports\(.*?}", "", script)))
    names = {each.name for library in libraries for each in imports(library)}
    return names | words | {word.removeprefix("_") for word in words}


def drop_exports(module: bytes, needed: set[str]) -> bytes:
    """Drop the exported functions that are neither needed nor Python's own interface, which ctypes can look up.

    Emscripten gives each export a place in two tables at every start, and reads one of them through for each library.
    """
    reader, kept = Reader(dict(sections(module))[EXPORTS]), []
    needed = needed | {each.name for each in imports(module)}  # It finds some of its own functions by name.
    for _ in range(reader.number()):
        name, kind, index = reader.sized(), reader.number(), reader.number()
        if kind != FUNCTION or name.decode() in needed or name.startswith((b"Py", b"_Py")):
            kept.append(sized(name) + number(kind) + number(index))
    return with_sections(module, {EXPORTS: vector(kept)})
