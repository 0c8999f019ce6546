"""Where a ball starts, and what kind it is."""

from collections.abc import Sequence
from typing import Annotated, ClassVar, Self

from msgspec import Meta
from msgspec.structs import replace

from game.content.ball_kinds import BALL_KINDS, PLAIN
from game.content.things.controls import Choice, Number, Placer, Snap
from game.content.things.thing import Field, Figure, Outline, Thing
from game.content.values import NONE, Angles, Point, mirrored_angles, mirrored_vector, point
from game.translation import N_, _
from game.vector import UP, splat

# The radii, in metres, that a match can be played with. A larger ball could not leave the hand beside a wall.
MIN_RADIUS, MAX_RADIUS = 0.05, 0.5
MAX_MATCH_BALLS = 7

Speed = Annotated[float, Meta(ge=-1000, le=1000)]


class Ball(Thing, frozen=True):
    position: Point
    velocity: tuple[Speed, Speed, Speed] = NONE
    spin: Angles = NONE
    radius: Annotated[float, Meta(ge=0.01, le=10)] = 0.2
    kind: str = PLAIN

    limit: ClassVar[int] = 2000
    room_limit: ClassVar[int] = MAX_MATCH_BALLS
    caseless_keys: ClassVar[tuple[str, ...]] = ("kind",)

    def __post_init__(self) -> None:
        if self.kind not in BALL_KINDS:
            message = _("`kind` is {found}, and must be one of {kinds}")
            raise ValueError(message.format(found=f"{self.kind!r:.40}", kinds=", ".join(BALL_KINDS)))

    @property
    def origin_height(self) -> float:
        return self.radius

    def figure(self) -> Figure:
        return Figure(self)

    def outline(self) -> Outline:
        return Outline(self.origin, splat(self.radius + 0.08))

    def mirrored(self) -> Self:
        return replace(self, velocity=mirrored_vector(self.velocity), spin=mirrored_angles(self.spin))

    @classmethod
    def placers(cls) -> Sequence[Placer[Thing]]:
        hint = N_("Choose where a ball starts. With none, a match lays its own")
        return [Placer("ball", N_("Ball"), hint, lambda stroke: cls(point(stroke.start)), slot=9)]

    def fields(self, snap: Snap) -> Sequence[Field]:
        kinds = {name: _(name).capitalize() for name in BALL_KINDS}
        return [
            Number("radius", _("Radius"), self.radius, 0.05, MIN_RADIUS, MAX_RADIUS, self._resized),
            Choice("kind", _("Kind"), kinds, self.kind, lambda kind: replace(self, kind=kind)),
        ]

    def _resized(self, radius: float) -> Self:
        return replace(self, radius=radius).standing_on(self.origin - UP * self.radius)
