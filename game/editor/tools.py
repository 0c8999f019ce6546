"""What a drag in the level does. Each tool is a generator: it starts at the press, and is resumed on every frame."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace
from pyglm.glm import dvec3, length

from game.content.level import Ball, Box, Court, Dummy, Spawn
from game.editor import sculpt
from game.editor.picking import Ray
from game.editor.things import Thing, clearance, moved, outline, place_of, point, turned, yaw_of
from game.editor.workbench import Workbench, stepped
from game.errors import UserError
from game.physics.trig import facing, view_along
from game.physics.units import AXES, LEVEL, UP, ZERO

_WALL_HEIGHT, _WALL_THICKNESS, _THINNEST = 2.0, 0.4, 0.05
_NEAR_A_HANDLE = 0.022  # radians
_SMALLEST_COURT = 2.0


@dataclass
class Hand:
    """The pointer, as of this frame."""

    ray: Ray = field(default_factory=lambda: Ray(ZERO, UP))
    down: bool = False
    seconds: float = 0.0
    mark: dvec3 | None = None  # where a tool is working, if that is not under the pointer


Drag = Iterator[None]


class Handle(NamedTuple):
    place: dvec3
    axis: int | None  # of the box's own, that it resizes. With none, it turns the thing.
    side: int = 1


def handles(thing: Thing, eye: dvec3) -> list[Handle]:
    """Without those that would cover its middle, by which it is moved."""
    if isinstance(thing, Ball):
        return []
    center, half, rotation = outline(thing)
    if not isinstance(thing, Box):
        return [Handle(place_of(thing) + facing(yaw_of(thing)) * 1.5, None)]
    faces = (0, 1), (0, -1), (2, 1), (2, -1), (1, 1)
    found = [Handle(center + rotation[axis] * (side * (half[axis] + 0.25)), axis, side) for axis, side in faces]
    found.append(Handle(center + facing(yaw_of(thing) - 90) * (half.x + 0.25 + length(center - eye) * 0.07), None))
    return [each for each in found if _apart(each.place - eye, center - eye) > 1.6 * _NEAR_A_HANDLE]


def handle_at(bench: Workbench, ray: Ray) -> Handle | None:
    shown = handles(bench.chosen, ray.start) if bench.chosen else ()
    return next((each for each in shown if _apart(each.place - ray.start, ray.way) < _NEAR_A_HANDLE), None)


def _apart(a: dvec3, b: dvec3) -> float:
    """About the angle between two directions."""
    return length(a / (length(a) + 1e-9) - b / (length(b) + 1e-9))


def select(bench: Workbench, hand: Hand) -> Drag:
    if (handle := handle_at(bench, hand.ray)) and (thing := bench.chosen):
        if isinstance(thing, Box) and handle.axis is not None:
            yield from _resize(bench, hand, thing, handle)
        else:
            yield from _turn(bench, hand, thing, handle)
    elif hit := bench.thing_at(hand.ray):
        bench.choice = hit[0]
        yield from _move(bench, hand, hit[0].within(bench.level), hit[1])
    else:
        bench.choice = None


def _move(bench: Workbench, hand: Hand, thing: Thing, grip: dvec3) -> Drag:
    """A box keeps its height over the ground. Anything else is stood on what is under it."""
    start = place_of(thing)
    while hand.down:
        yield
        if (now := hand.ray.at_height(grip.y)) is None:
            continue
        place = start + bench.snapped(now - grip) * LEVEL
        if place == start:
            bench.change(thing)
        elif isinstance(thing, Box):
            bench.change(moved(thing, place + UP * (bench.height_under(place) - bench.height_under(start))))
        else:
            bench.change(moved(thing, bench.footing(place) + UP * clearance(thing)))


def _resize(bench: Workbench, hand: Hand, box: Box, handle: Handle) -> Drag:
    """The opposite face stays where it is."""
    center, half, rotation = outline(box)
    axis = handle.axis or 0
    way = rotation * AXES[axis] * handle.side
    start, step = hand.ray.along(center, way), bench.step_for(box.size[axis])
    while hand.down:
        yield
        size = half * 2
        size[axis] = max(size[axis] + stepped(hand.ray.along(center, way) - start, step), _THINNEST)
        bench.change(replace(box, size=point(size), center=point(center + way * (size[axis] / 2 - half[axis]))))


def _turn(bench: Workbench, hand: Hand, thing: Thing, handle: Handle) -> Drag:
    offset = yaw_of(thing) - view_along(handle.place - place_of(thing))[0]
    while hand.down:
        yield
        if (now := hand.ray.at_height(handle.place.y)) is not None:
            bench.change(turned(thing, stepped(view_along(now - place_of(thing))[0] + offset, bench.turn)))


def wall(bench: Workbench, hand: Hand) -> Drag:
    """It reaches down to the lowest ground along it."""
    start, level = bench.on_ground(hand.ray), bench.level
    while hand.down and start is not None:
        yield
        if (end := bench.on_ground(hand.ray)) is None:
            continue
        bench.level, bench.choice, span = level, None, (end - start) * LEVEL
        if length(span) > 0.2:
            low = min(bench.height_under(start + span * share) for share in np.linspace(0, 1, 17).tolist())
            high = max(start.y, end.y) + _WALL_HEIGHT
            center, size = (
                (start + span / 2) * LEVEL + UP * (low + high) / 2,
                dvec3(length(span), high - low, _WALL_THICKNESS),
            )
            yaw = round(view_along(span)[0] % 180 - 90, 2) + 0.0
            bench.add(Box(point(center), point(size), (0.0, yaw, 0.0)))


def court(bench: Workbench, hand: Hand) -> Drag:
    """While it is dragged out it is only an outline, as painting it takes a moment."""
    start = hand.mark = bench.on_ground(hand.ray)
    while hand.down:
        yield
    if start is not None and (end := bench.on_ground(hand.ray)) is not None:
        size, center = point(abs(end - start))[::2], point((start + end) / 2)[::2]
        if min(size) >= _SMALLEST_COURT:
            bench.level = replace(
                bench.level, court=replace(bench.level.court or Court(size), size=size, center=center)
            )


def shape(stroke: sculpt.Stroke, bench: Workbench, hand: Hand) -> Drag:
    table, ground, clay = bench.level.terrain, bench.scene.ground, bench.scene.clay
    if not (table and ground and clay):
        raise UserError("This level has no ground to shape. With nothing selected, Add ground gives it some")
    if (start := hand.ray.on_ground(ground)) is None:
        return
    at, aimed = start, hand.ray
    while True:
        # Under a still pointer the brush stays put, or a hill would creep toward the eye as it grew.
        if hand.ray != aimed and (now := hand.ray.at_height(start.y)) is not None:
            at, aimed = now, hand.ray
        sculpt.brush(ground, stroke, at, bench.radius, hand.seconds * bench.strength)
        clay.mould(ground, at.x, at.z, bench.radius)
        hand.mark = at
        if not hand.down:
            break
        yield
    bench.level = sculpt.reshaped(bench.level, sculpt.with_heights(table, ground.heights))


def place(make: Callable[[tuple[float, float, float]], Thing], bench: Workbench, hand: Hand) -> Drag:
    hit = bench.thing_at(hand.ray)
    at = hit[1] + hand.ray.way * 0.02 if hit and hit[0].kind == "box" else bench.on_ground(hand.ray)
    if at is not None:
        thing = make(point(at))
        bench.add(thing := moved(thing, bench.footing(at) + UP * clearance(thing)))
        yield from _move(bench, hand, thing, hand.ray.at_height(at.y) or at)


class Tool(NamedTuple):
    name: str
    drag: Callable[[Workbench, Hand], Drag]
    hint: str
    brushes: bool = False


TOOLS = (
    Tool("Select", select, "Drag a thing to move it, a white dot to resize it, the gold dot to turn it"),
    Tool("Wall", wall, "Drag along the ground"),
    Tool("Raise", partial(shape, "raise"), "Hold the button to raise a hill", True),
    Tool("Lower", partial(shape, "lower"), "Hold the button to dig a dip", True),
    Tool("Smooth", partial(shape, "smooth"), "Rub over what is rough", True),
    Tool("Flatten", partial(shape, "flatten"), "Drag from the height that you want", True),
    Tool("Blue spawn", partial(place, partial(Spawn, "blue")), "Click where a blue player starts"),
    Tool("Orange spawn", partial(place, partial(Spawn, "orange")), "Click where an orange player starts"),
    Tool("Ball", partial(place, Ball), "Click where a ball starts. With none, a match lays its own"),
    Tool("Dummy", partial(place, Dummy), "Click where it stands. Matches have none"),
    Tool("Court", court, "Drag from corner to corner"),
)
