"""A ramp and a flight of stairs. Each is given by the middle of its foot and of its top."""

from collections.abc import Sequence
from functools import lru_cache, partial
from math import ceil
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from game.content.materials import check_material, material_titles
from game.content.things.box import STOREY, Box
from game.content.things.controls import Choice, Handle, Number, Placer, Snap, Stroke
from game.content.things.thing import Field, Outline, Thing
from game.content.values import Color, Point, point
from game.physics.rotation import orientation
from game.physics.trig import view_angles
from game.translation import N_, _
from game.vector import UP, Vec3, length, lerp, normalize

_USUAL_SLOPE, _STEEPEST = 0.5, 0.65  # the rise for each metre, of what the editor draws
_THICKNESS, _STEP, _SHORTEST, _LONGEST = 0.2, 0.25, 0.05, 1000.0  # metres
_MAX_STEPS = 40


class Slope(Thing, frozen=True):
    position: Point
    top: Point
    width: Annotated[float, Meta(ge=0.05, le=1000)] = 2.0
    color: Color | None = None
    material: str = "wood"

    caseless_keys: ClassVar[tuple[str, ...]] = ("material",)
    can_turn: ClassVar[bool] = True
    can_paint: ClassVar[bool] = True

    def __post_init__(self) -> None:
        check_material(self.material)
        if self.span.y < 0:
            raise ValueError(_("`top` is lower than `position`: swap the two"))
        if not _SHORTEST <= length(self.span.horizontal()) <= length(self.span) <= _LONGEST:
            message = _("`top` must be from {least:g} to {most:g} metres across from `position`")
            raise ValueError(message.format(least=_SHORTEST, most=_LONGEST))

    @property
    def span(self) -> Vec3:
        return Vec3(*self.top) - self.origin

    @property
    def yaw(self) -> float:
        return round(view_angles(self.span)[0], 3)

    def outline(self) -> Outline:
        return _slab(self).outline()

    def handles(self, eye: Vec3, snap: Snap) -> Sequence[Handle[Thing]]:
        return [
            Handle(self.origin + UP * 0.1, put=lambda floor: self._between(floor, Vec3(*self.top))),
            Handle(Vec3(*self.top) + UP * 0.1, put=partial(self._between, self.origin)),
        ]

    def moved(self, origin: Vec3) -> Self:
        return replace(self, position=point(origin), top=point(origin + self.span))

    def turned(self, yaw: float) -> Self:
        return replace(self, top=point(self.origin + orientation(0, yaw - self.yaw, 0).matrix() * self.span))

    def mirrored(self) -> Self:
        return replace(self, top=point(self.origin + self.span.scaled(Vec3(1, 1, -1))))

    def fields(self, snap: Snap) -> Sequence[Field]:
        run, rise = self.span.horizontal(), self.span.y

        def shaped(run: Vec3, rise: float) -> Thing:
            return replace(self, top=point(self.origin + run + UP * rise))

        return [
            Choice(
                "material", _("Material"), material_titles(), self.material, lambda name: replace(self, material=name)
            ),
            Number("rise", _("Height"), rise, min(snap.grid, 0.25), 0, 100, partial(shaped, run)),
            Number("run", _("Length"), length(run), snap.grid, 0.5, 200, lambda to: shaped(normalize(run) * to, rise)),
            Number("width", _("Width"), self.width, snap.grid, 0.5, 100, lambda width: replace(self, width=width)),
        ]

    def _between(self, foot: Vec3, top: Vec3) -> Self:
        """An end that is dragged to level ground keeps the height that it had."""
        if top.y < foot.y + _STEP:
            top = top.with_component(1, foot.y + self.span.y)
        return replace(self, position=point(foot), top=point(top)) if length((top - foot).horizontal()) > 0.4 else self

    @classmethod
    def drawn(cls, stroke: Stroke) -> Self:
        """On level ground it rises as it goes. One that would be too steep begins further back."""
        foot, top = sorted((stroke.start, stroke.end), key=lambda end: end.y)
        if top.y < foot.y + _STEP:
            foot = stroke.start
            top = stroke.end.with_component(1, foot.y + min(_USUAL_SLOPE * length(stroke.end - foot), STOREY))
        back = (foot - top).horizontal()
        back = normalize(back) * max(length(back), (top.y - foot.y) / _STEEPEST)
        return cls(point((top + back).with_component(1, foot.y)), point(top))


class Ramp(Slope, frozen=True):
    limit: ClassVar[int] = 200
    room_limit: ClassVar[int] = 60

    def boxes(self) -> Sequence[Box]:
        return (_slab(self),)

    @classmethod
    def placers(cls) -> Sequence[Placer[Thing]]:
        hint = N_("Drag from its foot to its top, which can be on a platform")
        return [Placer("ramp", N_("Ramp"), hint, cls.drawn, "climb", slot=4)]


class Stairs(Slope, frozen=True):
    limit: ClassVar[int] = 50
    room_limit: ClassVar[int] = 12

    def boxes(self) -> Sequence[Box]:
        return _steps(self)

    def outline(self) -> Outline:
        center, half, rotation = super().outline()
        return Outline(center + rotation.y * (_STEP / 2), half + UP * (_STEP / 2), rotation)

    @classmethod
    def placers(cls) -> Sequence[Placer[Thing]]:
        hint = N_("Drag from their foot to their top, which can be on a platform")
        return [Placer("stairs", N_("Stairs"), hint, cls.drawn, "climb", slot=5)]


def _slab(slope: Slope) -> Box:
    """Its upper face goes from the foot to the top."""
    angles = round(view_angles(slope.span)[1], 3), slope.yaw, 0.0
    center = slope.origin + slope.span / 2 - orientation(*angles).matrix().y * (_THICKNESS / 2)
    size = slope.width, _THICKNESS, round(length(slope.span), 3)
    return Box(point(center), size, angles, color=slope.color, material=slope.material)


@lru_cache(Stairs.limit)
def _steps(stairs: Stairs) -> list[Box]:
    count, foot = min(max(ceil(stairs.span.y / _STEP - 1e-6), 1), _MAX_STEPS), stairs.origin
    tread, steps = round(length(stairs.span.horizontal()) / count + 0.002, 3), []
    for step in range(count):
        height = max(round(stairs.span.y * (step + 1) / count, 3), 0.01)
        center = lerp(foot, Vec3(*stairs.top), (step + 0.5) / count).with_component(1, foot.y + height / 2)
        size, angles = (stairs.width, height, tread), (0.0, stairs.yaw, 0.0)
        steps.append(Box(point(center), size, angles, color=stairs.color, material=stairs.material))
    return steps
