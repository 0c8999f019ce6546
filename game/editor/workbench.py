"""What the tools and the panel work on: the draft, how it is shown, what is selected, and the tools' settings."""

from collections.abc import Callable

from pyglm.glm import dvec3, length

from game.content.level import Level
from game.editor import things
from game.editor.draft import Draft
from game.editor.picking import Ray, Targets
from game.editor.scene import Scene
from game.editor.things import Choice, Thing
from game.physics.hull import HALF

GRID, TURN = 0.5, 15.0  # metres and degrees, while snapping
_FINE_GRID, _FINE_TURN = 0.05, 1.0


class Workbench:
    def __init__(self, draft: Draft) -> None:
        self.draft, self.scene = draft, Scene(draft.level)
        self.choice: Choice | None = None
        self.snapping = True
        self.radius, self.strength = 4.0, 1.0  # of the brush
        self.white = 4.0  # metres: the height of white in a picture
        self._targets = Targets(draft.level)

    @property
    def level(self) -> Level:
        return self.draft.level

    @level.setter
    def level(self, level: Level) -> None:
        self.draft.level = level

    @property
    def chosen(self) -> Thing | None:
        if self.choice and self.choice.number >= len(getattr(self.level, self.choice.kind)):  # the level was reloaded
            self.choice = None
        return self.choice and self.choice.within(self.level)

    @property
    def grid(self) -> float:
        return GRID if self.snapping else _FINE_GRID

    @property
    def turn(self) -> float:
        return TURN if self.snapping else _FINE_TURN

    def add(self, thing: Thing) -> None:
        self.level, self.choice = things.added(self.level, thing)

    def change(self, thing: Thing | None) -> None:
        """What is selected. None removes it."""
        if self.chosen and self.choice and thing != self.chosen:
            self.level, self.choice = things.changed(self.level, self.choice, thing), self.choice if thing else None

    def copy(self) -> None:
        if thing := self.chosen:
            self.add(things.moved(thing, things.place_of(thing) + dvec3(1, 0, 1)))

    def snapped(self, place: dvec3) -> dvec3:
        return dvec3(stepped(place.x, self.grid), place.y, stepped(place.z, self.grid))

    def height_under(self, place: dvec3) -> float:
        return self.scene.ground.height_under(place) if self.scene.ground else 0.0

    def on_ground(self, ray: Ray) -> dvec3 | None:
        """Snapped."""
        if (place := ray.on_ground(self.scene.ground)) is None:
            return None
        place = self.snapped(place)
        return dvec3(place.x, self.height_under(place), place.z)

    def thing_at(self, ray: Ray) -> tuple[Choice, dvec3] | None:
        """And where it is met, unless the ground hides that."""
        choice, distance = self._current_targets().first(ray)
        ground = ray.on_ground(self.scene.ground) if self.scene.ground else None
        hidden = ground is not None and length(ground - ray.start) < distance - 0.05
        return (choice, ray.at(distance)) if choice and not hidden else None

    def footing(self, place: dvec3) -> dvec3:
        """The floor under a place, or else the first over it that has headroom."""
        floor = self.height_under(place)
        for bottom, top in self._current_targets().column(place):
            if bottom < floor + 2 * HALF.y or top < place.y + 0.1:
                floor = max(floor, top)
        return dvec3(place.x, floor, place.z)

    def step_for(self, size: float) -> float:
        """A thin side changes in finer steps."""
        return min(self.grid, 0.1) if size < 1 else self.grid

    def retrace(self, step: Callable[[], None]) -> None:
        """Undo or redo. If that renumbers things, nothing stays selected."""
        before = self.level
        step()
        if self.choice and len(getattr(before, self.choice.kind)) != len(getattr(self.level, self.choice.kind)):
            self.choice = None

    def _current_targets(self) -> Targets:
        if self._targets.level is not self.level:
            self._targets = Targets(self.level)
        return self._targets


def stepped(value: float, step: float) -> float:
    return round(round(value / step) * step, 3) + 0.0
