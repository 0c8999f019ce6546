"""One of the kit of props, such as a tree or a bench."""

from collections.abc import Sequence
from functools import lru_cache, partial
from typing import Annotated, ClassVar

from msgspec import Meta
from msgspec.structs import replace

from game.content.prop_kinds import PROP_KINDS, Block, Triple, Turned
from game.content.things.box import Box
from game.content.things.controls import Choice, Number, Placer, Snap, Stroke
from game.content.things.thing import Field, Ornament, Outline, Thing
from game.content.values import Angle, Color, Point, point
from game.physics.rotation import orientation
from game.translation import N_, _
from game.vector import UP, Vec3

_MIN_SCALE, _MAX_SCALE = 0.25, 4.0


class Prop(Thing, frozen=True):
    kind: str
    position: Point
    facing: Angle = 0.0
    scale: Annotated[float, Meta(ge=_MIN_SCALE, le=_MAX_SCALE)] = 1.0
    color: Color | None = None

    limit: ClassVar[int] = 300
    room_limit: ClassVar[int] = 60
    caseless_keys: ClassVar[tuple[str, ...]] = ("kind",)
    can_turn: ClassVar[bool] = True
    can_paint: ClassVar[bool] = True

    def __post_init__(self) -> None:
        if self.kind not in PROP_KINDS:
            message = _("`kind` is {found}, and must be one of {kinds}")
            raise ValueError(message.format(found=f"{self.kind!r:.40}", kinds=", ".join(PROP_KINDS)))

    def boxes(self) -> Sequence[Box]:
        return [box for box in _boxes_of(self) if box.solid]

    def trims(self) -> Sequence[Box]:
        return [box for box in _boxes_of(self) if not box.solid]

    def ornaments(self) -> Sequence[Ornament]:
        return [
            Ornament(
                _placed(self, part.base),
                tuple((height * self.scale, radius * self.scale) for height, radius in part.profile),
                _color_of(self, part),
                part.sides,
                self.facing,
            )
            for part in PROP_KINDS[self.kind].parts
            if isinstance(part, Turned)
        ]

    def outline(self) -> Outline:
        half = Vec3(*PROP_KINDS[self.kind].size) * (self.scale / 2)
        return Outline(self.origin + UP * half.y, half, orientation(0, self.facing, 0).matrix())

    @classmethod
    def placers(cls) -> Sequence[Placer[Thing]]:
        hint = N_("Choose where it stands")
        return [Placer(f"prop.{kind}", kind, hint, partial(_prop, kind), is_pictured=True) for kind in PROP_KINDS]

    def fields(self, snap: Snap) -> Sequence[Field]:
        kinds = {name: _(name).capitalize() for name in PROP_KINDS}
        return [
            Choice("kind", _("Kind"), kinds, self.kind, lambda kind: replace(self, kind=kind)),
            Number(
                "scale", _("Size"), self.scale, 0.25, _MIN_SCALE, _MAX_SCALE, lambda size: replace(self, scale=size)
            ),
        ]


def _prop(kind: str, stroke: Stroke) -> Prop:
    return Prop(kind, point(stroke.start))


@lru_cache(Prop.limit)
def _boxes_of(prop: Prop) -> list[Box]:
    return [
        Box(
            point(_placed(prop, part.center)),
            point(Vec3(*part.size) * prop.scale),
            (part.rotation[0], part.rotation[1] + prop.facing, part.rotation[2]),
            color=_color_of(prop, part),
            material=part.material,
            solid=part.is_solid,
        )
        for part in PROP_KINDS[prop.kind].parts
        if isinstance(part, Block)
    ]


def _placed(prop: Prop, offset: Triple) -> Vec3:
    return prop.origin + orientation(0, prop.facing, 0).matrix() * Vec3(*offset) * prop.scale


def _color_of(prop: Prop, part: Block | Turned) -> str:
    return part.color or prop.color or PROP_KINDS[prop.kind].color
