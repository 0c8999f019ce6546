"""What every thing in a level can be asked: how it is read, drawn, picked, moved, mirrored and shown in the panel."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, NamedTuple, Self

from msgspec.structs import replace

from game.content.things.controls import Choice, Handle, Number, Placer, Snap
from game.content.values import Table, point
from game.physics.collision.box_cast import CENTER_OFFSET, HALF_EXTENTS
from game.physics.rotation import IDENTITY, Mat3, orientation
from game.physics.trig import facing, wrapped
from game.vector import UP, Vec3

if TYPE_CHECKING:
    from game.content.things.box import Box


class Outline(NamedTuple):
    """An oriented bounding box."""

    center: Vec3
    half: Vec3
    rotation: Mat3 = IDENTITY


class Ornament(NamedTuple):
    """An upright, round shape that is drawn but stops nothing, such as a disc or a cone."""

    base: Vec3
    profile: tuple[tuple[float, float], ...]  # a height above the base and a radius, from the bottom up
    color: str
    sides: int = 16
    yaw: float = 0.0


class Figure(NamedTuple):
    """A player, a dummy or a ball that the editor shows where play would start one."""

    thing: "Thing"
    team: str = ""  # for a player, whose colours it wears


class Thing(Table, frozen=True):
    """A subclass's fields are its keys in a level file. It is immutable, so an edit returns a new one.

    A subclass gives `limit`, `room_limit`, `outline` and a way to be drawn. Everything else has a default.
    """

    limit: ClassVar[int]  # the most in one level
    room_limit: ClassVar[int]  # the most in a room's level. With 0, they are left out of what a room is sent.
    caseless_keys: ClassVar[tuple[str, ...]] = ()  # whose values are read in any letter case
    position_key: ClassVar[str] = "position"
    can_turn: ClassVar[bool] = False  # by its `facing` key
    can_paint: ClassVar[bool] = False  # by its `color` key
    can_mirror: ClassVar[bool] = True  # or else it stays as it is, in either half

    # How it is drawn.

    def boxes(self) -> Sequence["Box"]:
        """The solid boxes that it is made of. They are drawn, and everything collides with them."""
        return ()

    def trims(self) -> Sequence["Box"]:
        """The boxes that are drawn, and that stop nothing."""
        return ()

    def ornaments(self) -> Sequence[Ornament]:
        return ()

    def figure(self) -> Figure | None:
        return None

    def guides(self) -> Sequence[Outline]:
        """More outlines to show while it is selected, such as the far end of its path."""
        return ()

    def path(self) -> Sequence[Vec3]:
        """A line that the editor shows with it, such as a pad's arc."""
        return ()

    # How it is picked.

    def outline(self) -> Outline:
        """What the pointer must be over to pick it."""
        raise NotImplementedError

    def handles(self, eye: Vec3, snap: Snap) -> Sequence[Handle["Thing"]]:
        return [Handle(self.origin + facing(self.yaw) * 1.5)] if self.can_turn else []

    # How it is moved and mirrored.

    @property
    def origin(self) -> Vec3:
        return Vec3(*getattr(self, self.position_key))

    @property
    def origin_height(self) -> float:
        """Metres from its base up to its origin."""
        return 0.0

    @property
    def yaw(self) -> float:
        return getattr(self, "facing", 0.0)

    @property
    def paint(self) -> str | None:
        return getattr(self, "color", None)

    def moved(self, origin: Vec3) -> Self:
        return replace(self, **{self.position_key: point(origin)})

    def standing_on(self, floor: Vec3) -> Self:
        return self.moved(floor + UP * self.origin_height)

    def turned(self, yaw: float) -> Self:
        return replace(self, facing=rounded_yaw(yaw)) if self.can_turn else self

    def painted(self, color: str | None) -> Self:
        return replace(self, color=color) if self.can_paint else self

    def mirrored(self) -> Self:
        """Its mirror image from front to back, in the same place."""
        return self.turned(180 - self.yaw)

    # How it is shown in the editor's panels.

    @classmethod
    def placers(cls) -> Sequence[Placer["Thing"]]:
        return ()

    def fields(self, snap: Snap) -> Sequence["Field"]:
        """Its own rows in the panel. The editor adds those for its height, its turn and its colour."""
        return ()


Field = Number[Thing] | Choice[Thing]


class Character(Thing, frozen=True):
    """A thing of a player's size, whose origin is between its feet."""

    can_turn: ClassVar[bool] = True

    def outline(self) -> Outline:
        return Outline(self.origin + CENTER_OFFSET, HALF_EXTENTS, orientation(0, self.yaw, 0).matrix())

    def figure(self) -> Figure:
        return Figure(self)


def rounded_yaw(yaw: float) -> float:
    return round(wrapped(yaw), 1) + 0.0
