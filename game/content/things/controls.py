"""Describes the editor's tools, handles and fields for a thing, as data. The editor decides how they look."""

from collections.abc import Callable
from typing import Generic, Literal, NamedTuple, TypeVar

from game.vector import Vec3, length

Edited = TypeVar("Edited", covariant=True)

HANDLE_RADIUS = 0.022  # radians, as seen from the camera


class Snap(NamedTuple):
    """The steps in which the editor moves and turns things."""

    grid: float  # metres
    turn: float  # degrees

    def for_size(self, size: float) -> float:
        """The step for resizing, which is finer for a thin side."""
        return min(self.grid, 0.1) if size < 1 else self.grid


class Number(NamedTuple, Generic[Edited]):
    """A number in the panel. `apply` is given a new value, and a thing's returns the thing as it then is."""

    id: str
    label: str
    value: float
    step: float
    low: float
    high: float
    apply: Callable[[float], Edited]


class Choice(NamedTuple, Generic[Edited]):
    """One of several options in the panel."""

    id: str
    label: str
    options: dict[str, str]  # the label of each value
    value: str | None
    apply: Callable[[str], Edited]
    is_of_colors: bool = False


class Pull(NamedTuple, Generic[Edited]):
    """Dragging a handle along a line. `apply` is given the metres that it has moved."""

    direction: Vec3
    step: float
    apply: Callable[[float], Edited]


class Handle(NamedTuple, Generic[Edited]):
    """A dot beside the selected thing."""

    position: Vec3
    pull: Pull[Edited] | None = None
    put: Callable[[Vec3], Edited] | None = None  # is given the floor that it is dragged to. With neither, it turns.


class Stroke(NamedTuple):
    """Where the pointer was pressed and where it is now. For a tool that is only clicked, those are the same."""

    start: Vec3
    end: Vec3
    lowest: float  # the height of the lowest ground between them, or of the solid that it began on
    is_aloft: bool = False  # whether it began on top of something


# How a tool is used. A "line" follows the ground or the floor that it began on, and a "flat" drag stays level. A
# "reach" ends on whatever is under the pointer, and a "climb" stops at the edge of that.
Gesture = Literal["click", "line", "flat", "reach", "climb"]


class Placer(NamedTuple, Generic[Edited]):
    """A tool that adds a thing. Its label and hint are marked with `N_`."""

    id: str
    label: str
    hint: str
    make: Callable[[Stroke], Edited]
    gesture: Gesture = "click"
    slot: int = 99  # its place in the list of tools, of which 1 to 10 have number keys
    is_pictured: bool = False  # in the palette, by what it makes


def angle_between(a: Vec3, b: Vec3) -> float:
    """The approximate angle between two directions, in radians."""
    return length(a / (length(a) + 1e-9) - b / (length(b) + 1e-9))
