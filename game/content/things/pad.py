"""A launch pad, which throws players and loose balls to its target."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from game.content.things.controls import Handle, Number, Placer, Snap, Stroke
from game.content.things.thing import Field, Ornament, Outline, Thing
from game.content.values import Point, point
from game.physics.pads import arc
from game.physics.rotation import orientation
from game.physics.trig import view_angles
from game.translation import N_, _
from game.vector import UP, Vec3

_RIM, _FACE = "#39404f", "#5cf0b4"


class Pad(Thing, frozen=True):
    position: Point  # the middle of its top
    target: Point  # where the feet come down
    radius: Annotated[float, Meta(ge=0.05, le=50)] = 0.8

    limit: ClassVar[int] = 100
    room_limit: ClassVar[int] = 16

    @property
    def yaw(self) -> float:
        return view_angles(Vec3(*self.target) - self.origin)[0]

    def ornaments(self) -> Sequence[Ornament]:
        radius = self.radius
        return [
            Ornament(self.origin, ((-0.3, radius + 0.1), (0.03, radius + 0.1), (0.06, radius), (0.06, 0)), _RIM),
            Ornament(self.origin, ((0.06, 0.88 * radius), (0.075, 0.85 * radius), (0.075, 0)), _FACE),
            Ornament(Vec3(*self.target), ((0.0, 0.6), (0.03, 0.55), (0.03, 0.45), (0.0, 0.4)), _FACE),
        ]

    def path(self) -> Sequence[Vec3]:
        return arc(self.origin, Vec3(*self.target), 24)

    def outline(self) -> Outline:
        return Outline(self.origin, Vec3(self.radius, 0.15, self.radius))

    def handles(self, eye: Vec3, snap: Snap) -> Sequence[Handle[Thing]]:
        return [Handle(Vec3(*self.target) + UP * 0.05, put=lambda floor: replace(self, target=point(floor)))]

    def moved(self, origin: Vec3) -> Self:
        """Its target goes with it."""
        return replace(self, position=point(origin), target=point(Vec3(*self.target) + origin - self.origin))

    def standing_on(self, floor: Vec3) -> Self:
        """Dragged by itself, it keeps its target."""
        return replace(self, position=point(floor))

    def turned(self, yaw: float) -> Self:
        reach = orientation(0, yaw - self.yaw, 0).matrix() * (Vec3(*self.target) - self.origin)
        return replace(self, target=point(self.origin + reach))

    def mirrored(self) -> Self:
        return replace(self, target=point(Vec3(*self.target).with_component(2, 2 * self.position[2] - self.target[2])))

    @classmethod
    def placers(cls) -> Sequence[Placer[Thing]]:
        hint = N_("Drag from the pad to where it throws")
        return [Placer("pad", N_("Launch pad"), hint, _pad, "reach", slot=6)]

    def fields(self, snap: Snap) -> Sequence[Field]:
        def raised(y: float) -> Thing:
            return replace(self, target=point(Vec3(*self.target).with_component(1, y)))

        return [
            Number("radius", _("Radius"), self.radius, 0.1, 0.3, 5, lambda radius: replace(self, radius=radius)),
            Number("target.y", _("Target's height"), self.target[1], min(snap.grid, 0.25), -1000, 1000, raised),
        ]


def _pad(stroke: Stroke) -> Pad:
    return Pad(point(stroke.start), point(stroke.end))
