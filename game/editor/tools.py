"""The editor's mouse tools. Each is a generator that starts on the press and resumes every frame of the drag."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.content.level import THINGS, Court
from game.content.materials import PADDING
from game.content.things.box import SLAB, Box
from game.content.things.controls import Gesture, Placer, Stroke
from game.content.things.thing import Thing
from game.content.values import point
from game.editor import sculpt
from game.editor.cutaway import USUAL_HEIGHT
from game.editor.picking import Ray
from game.editor.select_tool import Drag, Pointer, move, select
from game.editor.state import EditorState
from game.editor.surfaces import Surfaces
from game.errors import UserError
from game.translation import N_, _
from game.vector import UP, ZERO, Vec3, length, lerp, maximum, minimum

_MIN_STROKE, _MIN_COURT = 0.2, 2.0  # metres
_ROOM_HEIGHT, _ROOM_WALL, _PLASTER = 8.0, 0.4, "#e9e2cf"


class Tool(NamedTuple):
    id: str
    label: str
    hint: str
    drag: Callable[[EditorState, Pointer], Drag]
    slot: int  # its place in the list
    is_brush: bool = False
    sample: Thing | None = None  # that the palette pictures


def _place(placer: Placer[Thing], state: EditorState, cursor: Pointer) -> Drag:
    """Put a thing on whatever is under the pointer, and move it until the button is let go."""
    surfaces = state.surfaces()
    if (at := surfaces.under(cursor.ray)) is not None:
        thing = _painted(placer.make(Stroke(at, at, at.y)), state).standing_on(surfaces.floor_at(at))
        state.add(thing)
        yield from move(state, cursor, thing, cursor.ray.at_height(at.y) or at)


def _drag_out(placer: Placer[Thing], state: EditorState, cursor: Pointer) -> Drag:
    """Make a thing afresh on each frame, from the point that was pressed to the one under the pointer."""
    surfaces, level = state.surfaces(), state.level
    start = surfaces.under(cursor.ray)
    while cursor.down and start is not None:
        yield
        if stroke := _stroke(placer.gesture, state, surfaces, start, cursor.ray):
            state.level, state.selections = level, []
            if length((stroke.end - stroke.start).horizontal()) > _MIN_STROKE:
                state.add(_painted(placer.make(stroke), state))


def _stroke(gesture: Gesture, state: EditorState, surfaces: Surfaces, start: Vec3, ray: Ray) -> Stroke | None:
    is_aloft = surfaces.is_off_the_ground(start)
    if gesture in ("reach", "climb"):
        end = surfaces.under(ray)
    elif gesture == "line" and not is_aloft:
        end = state.on_ground(ray)
    else:
        end = None if (hit := ray.at_height(start.y)) is None else state.snapped(hit)
    if end is None:
        return None
    if gesture == "climb" and end.y > start.y:
        end = surfaces.edge_toward(end, start)
    elif gesture == "climb":
        start = surfaces.edge_toward(start, end)
    heights = [state.height_under(lerp(start, end, share)) for share in np.linspace(0, 1, 17).tolist()]
    return Stroke(start, end, start.y if is_aloft else min(heights), is_aloft)


def _painted(thing: Thing, state: EditorState) -> Thing:
    """A new wall takes the colour that was last chosen. What has a material of its own keeps that one's."""
    return thing.painted(state.last_color) if getattr(thing, "material", PADDING) == PADDING else thing


def _draw_room(state: EditorState, cursor: Pointer) -> Drag:
    """Four walls and a roof. The cutaway then lets the player see in."""
    start, level = state.on_ground(cursor.ray), state.level
    while cursor.down and start is not None:
        yield
        if (end := state.on_ground(cursor.ray)) is None:
            continue
        state.level, low, high = level, minimum(start, end), maximum(start, end)
        if min(high.x - low.x, high.z - low.z) >= _MIN_COURT:
            state.add(*(wall.painted(state.last_color or _PLASTER) for wall in _room(low, high)))
            state.cutaway = low.y + USUAL_HEIGHT
        state.deselect()


def _room(low: Vec3, high: Vec3) -> list[Box]:
    middle, span = ((low + high) / 2).with_component(1, low.y + _ROOM_HEIGHT / 2), high - low
    walls = [(Vec3(0, 0, side * (span.z + _ROOM_WALL) / 2), Vec3(span.x, _ROOM_HEIGHT, _ROOM_WALL)) for side in (1, -1)]
    length_outside = span.z + 2 * _ROOM_WALL
    for side in (1, -1):
        walls.append((Vec3(side * (span.x + _ROOM_WALL) / 2, 0, 0), Vec3(_ROOM_WALL, _ROOM_HEIGHT, length_outside)))
    roof = UP * (_ROOM_HEIGHT + SLAB) / 2, Vec3(span.x + 2 * _ROOM_WALL, SLAB, length_outside)
    return [Box(point(middle + offset), point(size)) for offset, size in (*walls, roof)]


def _draw_court(state: EditorState, cursor: Pointer) -> Drag:
    """Only an outline shows until release, because repainting the terrain is slow."""
    start = cursor.anchor = state.on_ground(cursor.ray)
    while cursor.down:
        yield
    if start is not None and (end := state.on_ground(cursor.ray)) is not None:
        size, center = point(abs(end - start))[::2], point((start + end) / 2)[::2]
        if min(size) >= _MIN_COURT:
            state.edit(court=replace(state.level.court or Court(size), size=size, center=center))


def _sculpt(brush: sculpt.Brush, state: EditorState, cursor: Pointer) -> Drag:
    terrain, ground, editable_terrain = state.level.terrain, state.viewport.ground, state.viewport.editable_terrain
    if not (terrain and ground and editable_terrain):
        raise UserError(_("This level has no ground to shape. With nothing selected, Add ground gives it some"))
    if (start := cursor.ray.on_ground(ground)) is None:
        return
    at, last_ray = start, cursor.ray
    while True:
        # Under a still pointer the brush stays put, or a hill would creep toward the eye as it grew.
        if cursor.ray != last_ray and (hit := cursor.ray.at_height(start.y)) is not None:
            at, last_ray = hit, cursor.ray
        sculpt.brush(ground, brush, at, state.radius, cursor.seconds * state.strength)
        editable_terrain.update_heights(ground, at.x, at.z, state.radius)
        cursor.anchor = at
        if not cursor.down:
            break
        yield
    state.level = sculpt.reshaped(state.level, sculpt.with_heights(terrain, ground.heights))


_SELECT_HINT = N_("Drag a thing to move it, its dots to resize or turn it, or the ground to select several")
SELECT = Tool("select", N_("Select"), _SELECT_HINT, select, 1)
COURT = Tool("court", N_("Court"), N_("Drag from corner to corner"), _draw_court, 10)
RULES = Tool("rules", N_("Rules"), N_("These hold in every match here. 0 leaves a rule as it is"), select, 20)
_ROOM = Tool("room", N_("Room"), N_("Drag from corner to corner, for four walls and a roof"), _draw_room, 11)
_BRUSHES = (
    Tool("raise", N_("Raise"), N_("Hold the button to raise a hill"), partial(_sculpt, "raise"), 15, True),
    Tool("lower", N_("Lower"), N_("Hold the button to dig a dip"), partial(_sculpt, "lower"), 16, True),
    Tool("smooth", N_("Smooth"), N_("Rub over what is rough"), partial(_sculpt, "smooth"), 17, True),
    Tool("flatten", N_("Flatten"), N_("Drag from the height that you want"), partial(_sculpt, "flatten"), 18, True),
)


def _tool_of(placer: Placer[Thing]) -> Tool:
    drag = partial(_place if placer.gesture == "click" else _drag_out, placer)
    sample = placer.make(Stroke(ZERO, ZERO, 0.0)) if placer.is_pictured else None
    return Tool(placer.id, placer.label, placer.hint, drag, placer.slot, sample=sample)


_PLACERS = [_tool_of(placer) for kind in THINGS.values() for placer in kind.placers()]
TOOLS = sorted([SELECT, COURT, RULES, _ROOM, *_BRUSHES, *_PLACERS], key=lambda tool: tool.slot)
