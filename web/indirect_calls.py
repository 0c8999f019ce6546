"""Sends the indirect calls of a WebAssembly module through one small function for each signature.

Chromium's optimiser guesses the target of an indirect call from those that it has seen there. Each time a guess fails,
it throws the whole function's code away and compiles it again. For CPython's main loop that takes a fifth of a second,
and would happen seven times during a start. A call site that is shared sees so many targets that it makes no guess.
"""

from collections.abc import Callable
from io import BytesIO

_HEADER_BYTES = 8
_TYPES, _IMPORTS, _FUNCTIONS, _CODE = 1, 2, 3, 10  # sections
_END, _BR_TABLE, _CALL, _CALL_INDIRECT, _LOCAL_GET, _I32, _FUNCTION_TYPE = 0x0B, 0x0E, 0x10, 0x11, 0x20, 0x7F, 0x60
# How many LEB128 numbers follow each instruction that CPython's code has, with the bulk-memory ones after their prefix.
_NUMBERS = {
    **dict.fromkeys([0x00, 0x01, 0x05, _END, 0x0F, 0x19, 0x1A, 0x1B, *range(0x45, 0xC5), 0xD1], 0),
    **dict.fromkeys([2, 3, 4, 6, 7, 8, 9, 0x0C, 0x0D, _CALL, 0x18, *range(0x20, 0x27), *range(0x3F, 0x43), 0xD0], 1),
    **dict.fromkeys([0x1C, *range(0x28, 0x3F)], 2),
}
_BULK_PREFIX, _BULK_NUMBERS = 0xFC, {**dict.fromkeys(range(8), 0), 10: 2, 11: 1, 15: 1, 16: 1}
_CONSTANT_BYTES = {0x43: 4, 0x44: 8}


class _Reader(BytesIO):
    def number(self) -> int:
        """Read an unsigned LEB128 number."""
        value = shift = 0
        while True:
            value |= ((byte := self.read(1)[0]) & 127) << shift
            shift += 7
            if byte < 128:
                return value

    def sized(self) -> bytes:
        return self.read(self.number())

    def skip_numbers(self, count: int) -> None:
        for _ in range(count):
            self.number()


def share_indirect_calls(module: bytes) -> bytes:
    """The new functions go last, so that no function's index changes."""
    sections = _sections(module)
    contents = dict(sections)
    types, code, functions = _signatures(contents[_TYPES]), _Reader(contents[_CODE]), _Reader(contents[_FUNCTIONS])
    bodies = [code.sized() for _ in range(code.number())]
    declared = [_number(functions.number()) for _ in range(functions.number())]
    first_new, shared = _imported_functions(contents[_IMPORTS]) + len(bodies), dict[int, int]()
    bodies = [_redirected(body, lambda each: shared.setdefault(each, first_new + len(shared))) for body in bodies]
    for signature in shared:  # Each takes the call's arguments, and then its target.
        parameters, results = types[signature]
        declared.append(_number(len(types)))
        types.append((parameters + bytes([_I32]), results))
        arguments = b"".join(bytes([_LOCAL_GET]) + _number(local) for local in range(len(parameters) + 1))
        bodies.append(b"\0" + arguments + bytes([_CALL_INDIRECT]) + _number(signature) + bytes([0, _END]))
    changed = {
        _TYPES: _vector([bytes([_FUNCTION_TYPE]) + _sized(given) + _sized(returned) for given, returned in types]),
        _FUNCTIONS: _vector(declared),
        _CODE: _vector(list(map(_sized, bodies))),
    }
    return module[:_HEADER_BYTES] + b"".join(bytes([kind]) + _sized(changed.get(kind, data)) for kind, data in sections)


def _redirected(body: bytes, function_for: Callable[[int], int]) -> bytes:
    """Replace each indirect call with a direct call of the function for its signature."""
    reader, parts, copied = _Reader(body), list[bytes](), 0
    reader.skip_numbers(2 * reader.number())  # the local variables
    while (at := reader.tell()) < len(body):
        if (opcode := reader.read(1)[0]) == _CALL_INDIRECT:
            signature, table = reader.number(), reader.number()
            if table == 0:
                parts += body[copied:at], bytes([_CALL]), _number(function_for(signature))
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


def _sections(module: bytes) -> list[tuple[int, bytes]]:
    reader, sections = _Reader(module[_HEADER_BYTES:]), []
    while kind := reader.read(1):
        sections.append((kind[0], reader.sized()))
    return sections


def _signatures(section: bytes) -> list[tuple[bytes, bytes]]:
    """The parameters and the results of each type."""
    reader, types = _Reader(section), []
    for _ in range(reader.number()):
        if reader.read(1)[0] != _FUNCTION_TYPE:
            raise ValueError("the module has a type that is not a function's")
        types.append((reader.sized(), reader.sized()))
    return types


def _imported_functions(section: bytes) -> int:
    function, table, memory = range(3)  # kinds of import. The other two have two numbers each.
    reader, count = _Reader(section), 0
    for _ in range(reader.number()):
        _module, _name, kind = reader.sized(), reader.sized(), reader.number()
        if kind in (table, memory):
            reader.skip_numbers(kind == table)  # its elements' type
            reader.skip_numbers(1 + reader.number() % 2)  # its least size, and perhaps its greatest
        else:
            reader.skip_numbers(1 if kind == function else 2)
        count += kind == function
    return count


def _number(value: int) -> bytes:
    return bytes([value]) if value < 128 else bytes([value & 127 | 128]) + _number(value >> 7)


def _sized(data: bytes) -> bytes:
    return _number(len(data)) + data


def _vector(items: list[bytes]) -> bytes:
    return _number(len(items)) + b"".join(items)
