"""Simulation state is declared once, as dataclass fields. Copying, hashing and network snapshots follow from that.

    hearts: int = synced(1, others=BYTE)    sent to every client
    guard: int = synced(0, owner=BYTE)      sent only to the client that predicts this player
    ticks: int = 0                          copied and hashed, but never sent
    arena: Arena = shared()                 the same for the whole game, so neither copied nor hashed

A number that is too large for its encoding is sent as the largest that fits.
A value that is not a State, a list or a dict must never be changed in place, because copies share it.
"""

import re
import struct
from collections.abc import Callable
from dataclasses import MISSING, dataclass, field, fields
from hashlib import sha256
from typing import Any, Final, Literal, NamedTuple, Self, cast

from mypy_extensions import mypyc_attr

from game.vector import Vec3

Audience = Literal["owner", "others"]


class Encoding:
    """How a field of a fixed size is serialised in a snapshot."""

    def __init__(self, layout: str, to_numbers: Callable[[Any], Any] | None = None, from_numbers: Any = None) -> None:  # noqa: ANN401
        """`layout` is a `struct` format. By default the value is one number, and is sent as it is."""
        self.layout, self.to_numbers, self.from_numbers = layout, to_numbers, from_numbers
        self.codes = "".join([code * int(times or 1) for times, code in re.findall(r"(\d*)(\D)", layout)])
        self.count = len(self.codes)


class VariableEncoding(NamedTuple):
    """The same for a field whose size varies."""

    pack: Callable[[Any], bytes]
    unpack: Callable[[bytes, int], tuple[Any, int]]  # (data, offset) to (value, next offset)


FLAG: Final = Encoding("?")
BYTE: Final = Encoding("B")
SMALL_INT: Final = Encoding("b")
SHORT: Final = Encoding("H")
INT: Final = Encoding("i")
FLOAT: Final = Encoding("f")
PAIR: Final = Encoding("2H", tuple, lambda first, second: (first, second))
VECTOR: Final = Encoding("3f", Vec3.as_tuple, Vec3)
HORIZONTAL: Final = Encoding("2f", lambda vector: (vector.x, vector.z), lambda x, z: Vec3(x, 0, z))


def synced(default: object, *, others: Encoding | VariableEncoding | None = None, owner: Encoding | None = None) -> Any:  # noqa: ANN401
    """Declare a replicated field. The owner gets the `others` encoding unless it is given a more precise one."""
    return field(default=default, metadata={"others": others, "owner": owner or others})


def mutable(factory: Any = MISSING, *, others: VariableEncoding | None = None) -> Any:  # noqa: ANN401
    """Declare a list or a dict, which is copied whenever the state is."""
    return field(default_factory=factory, metadata={"mutable": True, "others": others})


def nested(factory: Any = MISSING) -> Any:  # noqa: ANN401
    """Declare a field that holds another State, or a list of them."""
    return field(default_factory=factory, metadata={"nested": True})


def shared(default: Any = MISSING) -> Any:  # noqa: ANN401
    return field(default=default, repr=False, metadata={"shared": True})


@mypyc_attr(allow_interpreted_subclasses=True)
@dataclass(eq=False)
class State:
    def copy(self) -> Self:
        clone = _shallow_copy(self)
        for each in _owned_fields(self):
            value = getattr(self, each.name)
            if each.nested and isinstance(value, list):
                setattr(clone, each.name, [state.copy() for state in _states_in(value)])
            else:
                setattr(clone, each.name, value.copy())
        return cast(Self, clone)

    def hash(self) -> str:
        return sha256(_to_bytes(self)).hexdigest()[:16]

    def pack(self, audience: Audience) -> bytes:
        parts: list[bytes] = []
        _pack_into(parts, self, audience)
        return b"".join(parts)

    def unpack(self, data: bytes, audience: Audience) -> None:
        """Overwrite the fields that `pack` sent."""
        _unpack_from(data, 0, self, audience)

    def adopt(self, source: "State") -> None:
        """Copy from `source`, a state of the same shape, every field that is replicated to other clients."""
        layout = _layout(self, "others")
        for name in layout.names:
            setattr(self, name, getattr(source, name))
        for state, origin in zip(layout.nested_in(self), layout.nested_in(source)):
            state.adopt(origin)

    def own_names(self) -> list[str]:
        """The fields that are copied and hashed, which are all but the shared ones."""
        return [each.name for each in _schema(self) if not each.shared]

    def synced_names(self, audience: Audience) -> list[str]:
        """The replicated fields, without those of nested states."""
        return _layout(self, audience).names


class _Field:
    """What the declaration of one field says."""

    def __init__(self, name: str, metadata: dict[str, Any]) -> None:
        self.name, self.metadata = name, metadata
        self.mutable, self.nested, self.shared = "mutable" in metadata, "nested" in metadata, "shared" in metadata


class _Layout:
    """One class's part of a snapshot: its fixed-size fields in one struct, the others, and then its nested states."""

    def __init__(self, schema: list[_Field], audience: Audience) -> None:
        sent = {each.name: how for each in schema if (how := each.metadata.get(audience)) is not None}
        self.names = list(sent)
        self.fixed = [(name, how) for name, how in sent.items() if isinstance(how, Encoding)]
        self.variable = [(name, how) for name, how in sent.items() if isinstance(how, VariableEncoding)]
        self.struct = struct.Struct("<" + "".join([how.layout for _, how in self.fixed]))
        self.codes = "".join([how.codes for _, how in self.fixed])  # one for each number
        self._nested = [each.name for each in schema if each.nested]

    def nested_in(self, state: State) -> list[State]:
        return [each for name in self._nested for each in _states_in(getattr(state, name))]


_LARGEST_FLOATS: Final = {"e": 65504.0, "f": 3.4e38, "d": 1.7e308}
_SCHEMAS: Final[dict[type, list[_Field]]] = {}
_OWNED_FIELDS: Final[dict[type, list[_Field]]] = {}
_LAYOUTS: Final[dict[Audience, dict[type, _Layout]]] = {"owner": {}, "others": {}}


def _schema(state: State) -> list[_Field]:
    if (schema := _SCHEMAS.get(type(state))) is None:
        schema = _SCHEMAS[type(state)] = [_Field(each.name, dict(each.metadata)) for each in fields(state)]
    return schema


def _owned_fields(state: State) -> list[_Field]:
    """Those that a copy does not share with its original."""
    if (owned := _OWNED_FIELDS.get(type(state))) is None:
        owned = _OWNED_FIELDS[type(state)] = [each for each in _schema(state) if each.nested or each.mutable]
    return owned


def _shallow_copy(state: State) -> State:
    clone = type(state).__new__(type(state))
    for each in _schema(state):
        setattr(clone, each.name, getattr(state, each.name))
    return clone


def _layout(state: State, audience: Audience) -> _Layout:
    if (layout := _LAYOUTS[audience].get(type(state))) is None:
        layout = _LAYOUTS[audience][type(state)] = _Layout(_schema(state), audience)
    return layout


def _pack_into(parts: list[bytes], state: State, audience: Audience) -> None:
    layout, numbers = _layout(state, audience), list[object]()
    for name, encoding in layout.fixed:
        if encoding.to_numbers is None:
            numbers.append(getattr(state, name))
        else:
            numbers.extend(encoding.to_numbers(getattr(state, name)))
    try:
        parts.append(layout.struct.pack(*numbers))
    except (struct.error, OverflowError):
        parts.append(layout.struct.pack(*map(_saturated, numbers, layout.codes)))
    for name, variable in layout.variable:
        parts.append(variable.pack(getattr(state, name)))
    for each in layout.nested_in(state):
        _pack_into(parts, each, audience)


def _saturated(number: Any, code: str) -> object:  # noqa: ANN401
    """The nearest number that a `struct` format code can hold."""
    if code in _LARGEST_FLOATS:
        return min(max(number, -_LARGEST_FLOATS[code]), _LARGEST_FLOATS[code])
    values = 256 ** struct.calcsize(f"<{code}")
    least = -values // 2 if code.islower() else 0
    return min(max(number, least), least + values - 1)


def _unpack_from(data: bytes, offset: int, state: State, audience: Audience) -> int:
    """Return the offset after what was read."""
    layout, first = _layout(state, audience), 0
    numbers = layout.struct.unpack_from(data, offset)
    for name, encoding in layout.fixed:
        convert = encoding.from_numbers
        setattr(state, name, numbers[first] if convert is None else convert(*numbers[first : first + encoding.count]))
        first += encoding.count
    offset += layout.struct.size
    for name, variable in layout.variable:
        value, offset = variable.unpack(data, offset)
        setattr(state, name, value)
    for each in layout.nested_in(state):
        offset = _unpack_from(data, offset, each, audience)
    return offset


def _states_in(value: State | list[State]) -> list[State]:
    return value if isinstance(value, list) else [value]


def _to_bytes(value: object) -> bytes:
    if isinstance(value, Vec3):
        return struct.pack("<3d", value.x, value.y, value.z)
    if isinstance(value, (int, float)):
        return struct.pack("<d", value)
    if isinstance(value, (list, tuple)):
        return b"[" + b"".join([_to_bytes(each) for each in value]) + b"]"
    if isinstance(value, dict):
        return _to_bytes(sorted(value.items()))
    if isinstance(value, State):
        return _to_bytes([getattr(value, each.name) for each in _schema(value) if not each.shared])
    if value is None:
        return b"-"
    raise TypeError(f"cannot hash state of type {type(value).__name__}")
