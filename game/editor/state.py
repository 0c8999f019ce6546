"""The state that the tools and the panel share: the level, its viewport, the selection and tool settings."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from game.content.level import Level
from game.content.things.controls import Snap
from game.content.things.thing import Thing
from game.editor.cutaway import USUAL_HEIGHT, height_under_roof
from game.editor.landing import Copy, copies_of, landed
from game.editor.level_edits import Selection, added, changed, everything
from game.editor.mirror import mirrored_half
from game.editor.picking import Pickables, Ray
from game.editor.surfaces import Surfaces
from game.editor.undo_history import UndoHistory
from game.editor.viewport import Viewport
from game.physics.rotation import orientation
from game.sim.arena import Arena
from game.sim.characters.player import Bounds
from game.sim.level_geometry import bounds_of
from game.vector import UP, Vec3, length

_COARSE, _FINE = Snap(0.5, 15.0), Snap(0.05, 1.0)  # with Snap on, and off
_BESIDE = Vec3(1, 0, 1)


class EditorState:
    def __init__(self, history: UndoHistory) -> None:
        self.history, self.viewport = history, Viewport(history.level)
        self.selections: list[Selection] = []
        self.clipboard: list[Copy] = []  # It lasts from one level to the next.
        self.last_color: str | None = None  # that a thing was given, which new things take
        self.snapping = True
        self.cutaway: float | None = None  # the height above which all is hidden
        self.radius, self.strength = 4.0, 1.0  # of the brush
        self.heightmap_scale = 4.0  # the height of white in an imported heightmap, in metres
        self._pickables = Pickables(history.level)
        self._court: tuple[Level, Bounds] | None = None

    @property
    def level(self) -> Level:
        return self.history.level

    @level.setter
    def level(self, level: Level) -> None:
        self.history.level = level

    @property
    def all_selected(self) -> list[Thing]:
        if any(index >= len(getattr(self.level, key)) for key, index in self.selections):
            self.selections = []  # the level was reloaded
        return [each.resolve(self.level) for each in self.selections]

    @property
    def selected(self) -> Thing | None:
        """The selected thing, if there is exactly one."""
        return found[0] if len(found := self.all_selected) == 1 else None

    @property
    def court(self) -> Bounds:
        """Where a match would be played, as of the last finished change. With no court, that is the whole level."""
        level = self.history.committed
        if not self._court or self._court[0] is not level:
            self._court = level, Arena(level).layout.court
        return self._court[1]

    @property
    def snap(self) -> Snap:
        return _COARSE if self.snapping else _FINE

    def edit(self, **keys: object) -> None:
        """Change some of the level's own keys."""
        self.level = replace(self.level, **keys)

    def add(self, *new: Thing) -> None:
        """Add things and select them. If one does not fit, none is added."""
        level, selections = self.level, []
        for thing in new:
            level, selection = added(level, thing)
            selections.append(selection)
        self.level, self.selections = level, selections

    def change(self, *edited: Thing) -> None:
        """Replace the selected things, in order."""
        level = self.level
        for selection, old, new in zip(self.selections, self.all_selected, edited):
            level = level if new == old else changed(level, selection, new)
        self.level = level

    def delete(self) -> None:
        for selection in sorted(self.selections, reverse=True) if self.all_selected else ():
            self.level = changed(self.level, selection, None)
        self.deselect()

    def deselect(self) -> None:
        self.selections = []

    def select_where(self, is_wanted: Callable[[Thing], bool]) -> None:
        """Add to the selection."""
        found = [selection for selection, thing in everything(self.level) if is_wanted(thing)]
        self.selections = list(dict.fromkeys(self.selections + found))

    def select_all(self) -> None:
        self.select_where(lambda thing: True)

    def paint(self, color: str) -> None:
        self.last_color = color
        self.change(*(each.painted(color) for each in self.all_selected))

    def turn_selection(self) -> None:
        """Turn it by one step, as a whole, about its middle."""
        group, rotation = self.all_selected, orientation(0, self.snap.turn, 0).matrix()
        middle = _middle(group)
        turned = [each.turned(each.yaw + self.snap.turn) for each in group]
        self.change(*(each.moved(middle + rotation * (each.origin - middle)) for each in turned))

    def copy(self) -> None:
        self.clipboard = copies_of(self.all_selected, self.height_under) or self.clipboard

    def cut(self) -> None:
        self.copy()
        self.delete()

    def paste(self, at: Vec3 | None) -> None:
        """Add the clipboard's things around a point, or else beside where they were."""
        if self.clipboard:
            offset = _BESIDE if at is None else self.snapped(at - _middle([each.thing for each in self.clipboard]))
            self._set_down(self.clipboard, offset)

    def duplicate(self) -> None:
        if group := self.all_selected:
            self._set_down(copies_of(group, self.height_under), _BESIDE)

    def _set_down(self, copies: Sequence[Copy], offset: Vec3) -> None:
        """Add the copies on the ground. A ball or a figure that would be inside a box goes on top."""
        group = landed(copies, offset, self.height_under)
        self.add(*(each if each.boxes() else self._above_floor(each) for each in group))

    def _above_floor(self, thing: Thing) -> Thing:
        position = thing.origin
        lowest = self.floor_at(position).y + thing.origin_height
        return thing.moved(position.with_component(1, max(position.y, lowest)))

    def shifted(self, group: Sequence[Thing], offset: Vec3) -> list[Thing]:
        """Move things sideways as one, keeping the height of their middle above the ground."""
        middle, offset = _middle(group), offset.horizontal()
        offset += UP * (self.height_under(middle + offset) - self.height_under(middle))
        return [each.moved(each.origin + offset) for each in group]

    def mirror(self, team: str) -> None:
        self.level, self.selections = mirrored_half(self.level, (self.court.low.z + self.court.high.z) / 2, team), []

    def snapped(self, position: Vec3) -> Vec3:
        return Vec3(snap(position.x, self.snap.grid), position.y, snap(position.z, self.snap.grid))

    def height_under(self, position: Vec3) -> float:
        return self.viewport.ground.height_under(position) if self.viewport.ground else 0.0

    def on_ground(self, ray: Ray) -> Vec3 | None:
        """Return where the ray hits the ground, snapped to the grid."""
        if (position := ray.on_ground(self.viewport.ground)) is None:
            return None
        position = self.snapped(position)
        return Vec3(position.x, self.height_under(position), position.z)

    def thing_at(self, ray: Ray) -> tuple[Selection, Vec3] | None:
        """Return the thing that the ray hits and the hit point, unless the terrain hides it."""
        ray, whole = ray.below(self.cutaway), ray
        selection, distance = self._current_pickables().first(ray, may_start_inside=ray is not whole)
        ground = ray.on_ground(self.viewport.ground) if self.viewport.ground else None
        hidden = ground is not None and length(ground - ray.origin) < distance - 0.05
        return (selection, ray.at(distance)) if selection and not hidden else None

    def floor_at(self, position: Vec3) -> Vec3:
        return self.surfaces().floor_at(position)

    def surfaces(self, without_selection: bool = False) -> Surfaces:
        level = self.level
        for selection in sorted(self.selections, reverse=True) if without_selection else ():
            level = changed(level, selection, None)
        pickables = self._current_pickables() if level is self.level else Pickables(level)
        return Surfaces(pickables, self.viewport.ground, self.snap.grid, self.cutaway)

    def toggle_cutaway(self) -> None:
        is_on = self.cutaway is not None
        self.cutaway = None if is_on else height_under_roof(self.level, self.viewport.ground) or USUAL_HEIGHT

    def undo(self) -> None:
        self._apply_history(self.history.undo)

    def redo(self) -> None:
        self._apply_history(self.history.redo)

    def _apply_history(self, step: Callable[[], None]) -> None:
        """Run an undo or redo, and clear the selection if that may have shifted its index."""
        before = self.level
        step()
        if any(len(getattr(before, key)) != len(getattr(self.level, key)) for key, _ in self.selections):
            self.deselect()

    def _current_pickables(self) -> Pickables:
        if self._pickables.level is not self.level:
            self._pickables = Pickables(self.level)
        return self._pickables


def _middle(group: Sequence[Thing]) -> Vec3:
    low, high = bounds_of([each.origin for each in group])
    return (low + high) / 2


def snap(value: float, step: float) -> float:
    return round(round(value / step) * step, 3) + 0.0
