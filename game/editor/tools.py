"""The editor's mouse tools. Each is a generator that starts on the press and resumes every frame of the drag."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np
from msgspec.structs import replace

from game.content.level import THINGS, Court
from game.content.things.controls import Placer, Stroke
from game.content.things.thing import Thing
from game.content.values import point
from game.editor import sculpt
from game.editor.select_tool import Drag, Pointer, move, select
from game.editor.state import EditorState
from game.errors import UserError
from game.translation import N_, _
from game.vector import length

_MIN_STROKE, _MIN_COURT = 0.2, 2.0  # metres


class Tool(NamedTuple):
    id: str
    label: str
    hint: str
    drag: Callable[[EditorState, Pointer], Drag]
    slot: int  # its place in the list
    is_brush: bool = False


def _place(placer: Placer[Thing], state: EditorState, cursor: Pointer) -> Drag:
    """Put a thing on the ground or the solid that is under the pointer, and move it until the button is let go."""
    hit = state.thing_at(cursor.ray)
    is_on_solid = hit and hit[0].resolve(state.level).boxes()
    at = hit[1] + cursor.ray.direction * 0.02 if hit and is_on_solid else state.on_ground(cursor.ray)
    if at is not None:
        thing = placer.make(Stroke(at, at, at.y)).painted(state.last_color).standing_on(state.floor_at(at))
        state.add(thing)
        yield from move(state, cursor, thing, cursor.ray.at_height(at.y) or at)


def _drag_out(placer: Placer[Thing], state: EditorState, cursor: Pointer) -> Drag:
    """Make a thing afresh on each frame, from the point that was pressed to the one under the pointer."""
    start, level = state.on_ground(cursor.ray), state.level
    while cursor.down and start is not None:
        yield
        if (end := state.on_ground(cursor.ray)) is None:
            continue
        state.level, state.selections, span = level, [], (end - start).horizontal()
        if length(span) > _MIN_STROKE:
            lowest = min(state.height_under(start + span * t) for t in np.linspace(0, 1, 17).tolist())
            state.add(placer.make(Stroke(start, end, lowest)).painted(state.last_color))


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


_SELECT_HINT = N_("Drag a thing to move it, its dots to resize or turn it, or the ground to select several. Shift adds")
SELECT = Tool("select", N_("Select"), _SELECT_HINT, select, 1)
COURT = Tool("court", N_("Court"), N_("Drag from corner to corner"), _draw_court, 11)
_BRUSHES = (
    Tool("raise", N_("Raise"), N_("Hold the button to raise a hill"), partial(_sculpt, "raise"), 3, True),
    Tool("lower", N_("Lower"), N_("Hold the button to dig a dip"), partial(_sculpt, "lower"), 4, True),
    Tool("smooth", N_("Smooth"), N_("Rub over what is rough"), partial(_sculpt, "smooth"), 5, True),
    Tool("flatten", N_("Flatten"), N_("Drag from the height that you want"), partial(_sculpt, "flatten"), 6, True),
)
_PLACERS = (
    Tool(each.id, each.label, each.hint, partial(_drag_out if each.is_dragged else _place, each), each.slot)
    for kind in THINGS.values()
    for each in kind.placers()
)
TOOLS = sorted([SELECT, COURT, *_BRUSHES, *_PLACERS], key=lambda tool: tool.slot)
