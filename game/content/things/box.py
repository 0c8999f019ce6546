"""A box, which may spin and travel. The editor draws one out as a wall."""

from collections.abc import Sequence
from functools import partial
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from game.content.materials import PADDING, check_material, material_titles
from game.content.things.controls import (
    HANDLE_RADIUS,
    Choice,
    Handle,
    Number,
    Placer,
    Pull,
    Snap,
    Stroke,
    angle_between,
)
from game.content.things.thing import Field, Outline, Thing, rounded_yaw
from game.content.values import NONE, Angles, Color, Length, Point, mirrored_angles, mirrored_vector, point
from game.physics.rotation import orientation
from game.physics.trig import facing, view_angles
from game.translation import N_, _
from game.vector import AXES, UP, Vec3, length

_WALL_HEIGHT, _WALL_THICKNESS, _MIN_SIZE, _HANDLE_GAP = 2.0, 0.4, 0.05, 0.25  # metres
STOREY, SLAB = 3.0, 0.2  # metres from a floor up to a new platform, and through one
_RAIL_HEIGHT = 1.0  # of a wall that is drawn on top of something
_FIRST_PERIOD = 6.0  # seconds, for a box that is set travelling


class Box(Thing, frozen=True):
    center: Point
    size: tuple[Length, Length, Length]
    rotation: Angles = NONE
    spin: Angles = NONE
    travel: Point = NONE
    period: Annotated[float, Meta(ge=0.05, le=1e6)] | None = None
    color: Color | None = None
    material: str = PADDING
    solid: bool = True  # or else it is only drawn

    limit: ClassVar[int] = 2000
    room_limit: ClassVar[int] = 150
    caseless_keys: ClassVar[tuple[str, ...]] = ("material",)
    position_key: ClassVar[str] = "center"
    can_turn: ClassVar[bool] = True
    can_paint: ClassVar[bool] = True

    def __post_init__(self) -> None:
        check_material(self.material)
        if any(self.travel) and self.period is None:
            raise ValueError(_("`travel` needs a `period`: the seconds that it takes to go and come back"))

    @property
    def moves(self) -> bool:
        return any(self.spin + self.travel)

    @property
    def origin_height(self) -> float:
        return self.size[1] / 2

    @property
    def yaw(self) -> float:
        return self.rotation[1]

    def boxes(self) -> Sequence["Box"]:
        return (self,) if self.solid else ()

    def trims(self) -> Sequence["Box"]:
        return () if self.solid else (self,)

    def guides(self) -> Sequence[Outline]:
        return [self.moved(self.origin + Vec3(*self.travel)).outline()] if any(self.travel) else []

    def outline(self) -> Outline:
        return Outline(self.origin, Vec3(*self.size) / 2, orientation(*self.rotation).matrix())

    def handles(self, eye: Vec3, snap: Snap) -> Sequence[Handle[Thing]]:
        """One on each face but the bottom, and one to turn it. None covers its centre, by which it is moved."""
        center, half, rotation = self.outline()
        found = [Handle[Thing](center + facing(self.yaw - 90) * (half.x + _HANDLE_GAP + length(center - eye) * 0.07))]
        for axis, side in (0, 1), (0, -1), (2, 1), (2, -1), (1, 1):
            outward = rotation * AXES[axis] * side
            pull = Pull(outward, snap.for_size(self.size[axis]), partial(self._grown, axis, outward))
            found.insert(-1, Handle(center + outward * (half[axis] + _HANDLE_GAP), pull))
        return [each for each in found if angle_between(each.position - eye, center - eye) > 1.6 * HANDLE_RADIUS]

    def turned(self, yaw: float) -> Self:
        return replace(self, rotation=(self.rotation[0], rounded_yaw(yaw), self.rotation[2]))

    def mirrored(self) -> Self:
        rotation, spin = mirrored_angles(self.rotation), mirrored_angles(self.spin)
        return replace(self, rotation=rotation, spin=spin, travel=mirrored_vector(self.travel))

    @classmethod
    def placers(cls) -> Sequence[Placer[Thing]]:
        platform = N_("Drag from corner to corner. It goes a storey up, or carries on from the top of something")
        return [
            Placer("wall", N_("Wall"), N_("Drag along the ground, or along a platform"), _wall, "line", slot=2),
            Placer("platform", N_("Platform"), platform, _platform, "flat", slot=3),
            Placer("trampoline", N_("Trampoline"), N_("Choose where it stands"), _trampoline, slot=13),
        ]

    def fields(self, snap: Snap) -> Sequence[Field]:
        def part(key: str, axis: int, label: str, step: float, low: float, high: float) -> Field:
            value, apply = getattr(self, key)[axis], partial(self._with_part, key, axis)
            return Number(f"{key}.{'xyz'[axis]}", label, value, step, low, high, apply)

        sides, ways = (_("Length"), _("Height"), _("Thickness")), (_("Travel x"), _("Travel up"), _("Travel z"))
        fields: list[Field] = [
            Choice(
                "material", _("Material"), material_titles(), self.material, lambda name: replace(self, material=name)
            ),
            part("rotation", 2, _("Tilt"), min(snap.turn, 5), -90, 90),
            *(part("size", i, label, snap.for_size(self.size[i]), _MIN_SIZE, 1000) for i, label in enumerate(sides)),
            part("spin", 1, _("Spin"), 15, -720, 720),
            *(part("travel", i, label, snap.grid, -200, 200) for i, label in enumerate(ways)),
        ]
        if any(self.travel) and self.period:
            fields.append(Number("period", _("Seconds"), self.period, 0.5, 0.5, 600, lambda s: replace(self, period=s)))
        return fields

    def _with_part(self, key: str, axis: int, value: float) -> Self:
        if (key, axis) == ("size", 1):
            return self._grown(1, self.outline().rotation.y, value - self.size[1])
        period = self.period or (_FIRST_PERIOD if key == "travel" else None)
        return replace(self, period=period, **{key: point(Vec3(*getattr(self, key)).with_component(axis, value))})

    def _grown(self, axis: int, outward: Vec3, metres: float) -> Self:
        """Move one face, and keep the opposite one in place."""
        side = max(self.size[axis] + metres, _MIN_SIZE)
        size = Vec3(*self.size).with_component(axis, side)
        return replace(self, size=point(size)).moved(self.origin + outward * ((side - self.size[axis]) / 2))


def _wall(stroke: Stroke) -> Box:
    """It reaches down to the lowest ground along it."""
    span = (stroke.end - stroke.start).horizontal()
    top = max(stroke.start.y, stroke.end.y) + (_RAIL_HEIGHT if stroke.is_aloft else _WALL_HEIGHT)
    center = (stroke.start + span / 2).horizontal() + UP * (stroke.lowest + top) / 2
    size, yaw = Vec3(length(span), top - stroke.lowest, _WALL_THICKNESS), view_angles(span)[0] % 180 - 90
    return Box(point(center), point(size), (0.0, round(yaw, 2) + 0.0, 0.0))


def _platform(stroke: Stroke) -> Box:
    """One that is drawn as a line is wide enough to walk along."""
    top, span = stroke.start.y + (0.0 if stroke.is_aloft else STOREY), abs(stroke.end - stroke.start)
    center = ((stroke.start + stroke.end) / 2).with_component(1, top - SLAB / 2)
    sides = [side if side > 0.25 else 2.0 for side in (span.x, span.z)]
    return Box(point(center), point(Vec3(sides[0], SLAB, sides[1])), material="wood")


def _trampoline(stroke: Stroke) -> Box:
    return Box(point(stroke.start), (2.5, 0.3, 2.5), material="trampoline")
