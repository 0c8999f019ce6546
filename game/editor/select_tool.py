"""The Select tool, which picks things, moves them, and drags their handles."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial

from game.content.things.controls import HANDLE_RADIUS, Handle, Pull, angle_between
from game.content.things.thing import Thing
from game.editor.picking import Ray
from game.editor.state import EditorState, snap
from game.physics.trig import view_angles
from game.vector import UP, ZERO, Vec3, maximum, minimum, normalize

Drag = Iterator[None]


@dataclass
class Pointer:
    """The pointer's state in the current frame."""

    ray: Ray = field(default_factory=lambda: Ray(ZERO, UP))
    down: bool = False
    extends: bool = False  # whether Shift is held, which adds to the selection
    is_finger: bool = False  # which needs larger handles
    seconds: float = 0.0
    anchor: Vec3 | None = None  # where a tool is working, if that is not under the pointer


def handle_at(state: EditorState, cursor: Pointer) -> Handle[Thing] | None:
    ray, radius = cursor.ray, HANDLE_RADIUS * (1.5 if cursor.is_finger else 1)
    handles = state.selected.handles(ray.origin, state.snap) if state.selected else ()
    near = [(angle_between(handle.position - ray.origin, ray.direction), handle) for handle in handles]
    angle, handle = min(near, key=lambda each: each[0], default=(radius, None))
    return handle if angle < radius else None


def select(state: EditorState, cursor: Pointer) -> Drag:
    if (handle := handle_at(state, cursor)) and (thing := state.selected):
        if handle.pull:
            yield from _pull(state, cursor, thing, handle.pull)
        elif handle.put:
            yield from _put(state, cursor, handle.put)
        else:
            yield from _turn(state, cursor, thing, handle.position)
    elif not (hit := state.thing_at(cursor.ray)):
        yield from _select_area(state, cursor)
    elif cursor.extends:
        others = [each for each in state.selections if each != hit[0]]
        state.selections = others if hit[0] in state.selections else [*others, hit[0]]
    elif hit[0] in state.selections and len(state.selections) > 1:
        yield from _move_group(state, cursor, hit[1])
    else:
        state.selections = [hit[0]]
        yield from move(state, cursor, hit[0].resolve(state.level), hit[1])


def move(state: EditorState, cursor: Pointer, thing: Thing, grab_point: Vec3) -> Drag:
    """Drag a thing, which sits on whatever it is over. A solid one that sat on nothing keeps its height."""
    surfaces, base = state.surfaces(without_selection=True), thing.origin - UP * thing.origin_height
    is_sitting = not thing.boxes() or abs(surfaces.floor_at(base).y - base.y) < 0.05
    while cursor.down:
        yield
        if (hit := cursor.ray.at_height(grab_point.y)) is None:
            continue
        offset, eye = (hit - grab_point).horizontal(), cursor.ray.origin
        seen = surfaces.under(Ray(eye, normalize(base + offset - eye)), base) if is_sitting else None
        if (offset := state.snapped(offset)) == ZERO:
            state.change(thing)
        elif seen is not None and (surfaces.is_off_the_ground(seen) or surfaces.is_off_the_ground(base)):
            state.change(thing.standing_on(seen if thing.boxes() else surfaces.floor_at(seen)))
        elif thing.boxes():
            state.change(*state.shifted([thing], offset))
        else:
            state.change(thing.standing_on(surfaces.floor_at(thing.origin + offset)))


def _put(state: EditorState, cursor: Pointer, put: Callable[[Vec3], Thing]) -> Drag:
    surfaces, first = state.surfaces(without_selection=True), cursor.ray
    while cursor.down:
        yield
        if cursor.ray != first and (floor := surfaces.under(cursor.ray)) is not None:
            state.change(put(floor))


def _select_area(state: EditorState, cursor: Pointer) -> Drag:
    """Drag out a rectangle on the ground, and select what has its origin inside."""
    kept = state.selections = state.selections if cursor.extends else []
    start = cursor.anchor = state.on_ground(cursor.ray)
    while cursor.down and start is not None:
        yield
        if (end := state.on_ground(cursor.ray)) is not None and end != start:
            state.selections = kept
            state.select_where(partial(_is_inside, minimum(start, end), maximum(start, end)))


def _is_inside(low: Vec3, high: Vec3, thing: Thing) -> bool:
    return low.x <= thing.origin.x <= high.x and low.z <= thing.origin.z <= high.z


def _move_group(state: EditorState, cursor: Pointer, grab_point: Vec3) -> Drag:
    group = state.all_selected
    while cursor.down:
        yield
        if (hit := cursor.ray.at_height(grab_point.y)) is not None:
            state.change(*state.shifted(group, state.snapped(hit - grab_point)))


def _pull(state: EditorState, cursor: Pointer, thing: Thing, pull: Pull[Thing]) -> Drag:
    start = cursor.ray.along(thing.origin, pull.direction)
    while cursor.down:
        yield
        state.change(pull.apply(snap(cursor.ray.along(thing.origin, pull.direction) - start, pull.step)))


def _turn(state: EditorState, cursor: Pointer, thing: Thing, handle: Vec3) -> Drag:
    offset = thing.yaw - view_angles(handle - thing.origin)[0]
    while cursor.down:
        yield
        if (hit := cursor.ray.at_height(handle.y)) is not None:
            state.change(thing.turned(snap(view_angles(hit - thing.origin)[0] + offset, state.snap.turn)))
