"""Renders the level being edited, rebuilding only the meshes that a change affects."""

from functools import lru_cache
from math import ceil, floor, inf

from msgspec.structs import replace

from game.content.level import FORMAT, Box, Level, Setting
from game.content.things.thing import Figure, Ornament, Thing
from game.content.values import NONE
from game.editor.cutaway import cut_away
from game.editor.level_edits import level_of
from game.editor.sculpt import sculptable
from game.physics.shapes.heightfield import Terrain
from game.physics.units import TICK
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.skin import Skin
from game.render.geometry.buffers import Tiles
from game.render.geometry.static_geometry import bake_static
from game.render.level.boxes import Boxes, color_of
from game.render.level.editable_terrain import EditableTerrain
from game.render.level.level_meshes import LevelMeshes
from game.render.level.ornaments import ornament_meshes, ornaments_of
from game.render.level.roofs import Roofs
from game.render.lighting import Lighting
from game.render.renderer import Renderer
from game.render.scenery.building_blocks import WATER_DEPTH, Site
from game.render.scenery.surroundings import SETTINGS, Scenery
from game.render.shadows import Floor
from game.render.tick_interpolation import RenderTime
from game.sim.arena import Arena
from game.sim.characters.player import TEAMS
from game.sim.world import World
from game.vector import Vec3


class Viewport:
    def __init__(self, level: Level) -> None:
        self.ground: Terrain | None = None  # a brush changes its heights in place
        self.editable_terrain: EditableTerrain | None = None
        self._shown = Level(FORMAT)
        self._tiles: list[Tiles] = []
        self._boxes, self._preview_world = lru_cache(3)(_boxes), lru_cache(1)(_preview_world)
        self._scenery, self._ornament_tiles = lru_cache(1)(_scenery), lru_cache(1)(_ornament_tiles)
        self._all_boxes: list[Box] = []
        self._shown_boxes: list[Box] = []
        self._cutaway: float | None = None
        self._ornaments: tuple[Ornament, ...] = ()
        self._figures: tuple[Figure, ...] = ()
        self.sync(level)
        distant = self._scenery(level.setting, *self._bounds())
        self._renderer = Renderer(LevelMeshes(Floor(None, 0), [], [], distant, distant.lighting))

    def sync(self, level: Level, cutaway: float | None = None) -> None:
        old, terrain, self._shown = self._shown, level.terrain, level
        if level is not old or cutaway != self._cutaway:
            self._cutaway, top = cutaway, inf if cutaway is None else cutaway
            self._all_boxes = level.solids() + level.trims()
            self._shown_boxes = cut_away(self._all_boxes, cutaway)
            self._ornaments = tuple(each for each in ornaments_of(level) if each.base.y + each.profile[0][0] < top)
            self._figures = tuple(
                figure for each in level.things() if each.origin.y < top and (figure := each.figure())
            )
        if terrain is old.terrain and (level.court, level.setting) == (old.court, old.setting):
            return
        if not terrain:
            self.ground, self.editable_terrain, self._tiles = None, None, []
            return
        before, self.ground = self.ground, sculptable(terrain)
        alike = old.terrain and (old.terrain.size, old.terrain.color) == (terrain.size, terrain.color)
        alike = alike and old.terrain and old.terrain.material == terrain.material
        alike = alike and (old.court, old.setting) == (level.court, level.setting)
        if self.editable_terrain and alike and before and before.heights.shape == self.ground.heights.shape:
            self.editable_terrain.update_heights(self.ground)
        else:
            self.editable_terrain = EditableTerrain(
                self.ground, terrain.color, level.court, SETTINGS[level.setting].lighting, terrain.material
            )
        bank = self.editable_terrain.skirt_tiles(self.ground, self._bounds()[0][1] - WATER_DEPTH)
        self._tiles = [self.editable_terrain.tiles, bank]

    def discard_sculpting(self) -> None:
        """Undo what a brush has done to the ground since the level last changed."""
        if self._shown.terrain and self.editable_terrain:
            self.ground = sculptable(self._shown.terrain)
            self.editable_terrain.update_heights(self.ground)

    def draw(self, canvas: Canvas, camera: Camera, selected: Thing | None, seconds: float, skin: Skin | None) -> None:
        """Draw the level. Only the `selected` thing animates, and it has its own mesh so that editing it is cheap."""
        low, high = self._bounds()
        own = tuple(cut_away([*selected.boxes(), *selected.trims()], self._cutaway)) if selected else ()
        distant = self._scenery(self._shown.setting, low, high)
        rest = tuple(box for box in self._shown_boxes if box not in own)
        boxes = [self._boxes(rest, low[1], False, distant.lighting)]
        if own:
            boxes.append(self._boxes(own, low[1], True, distant.lighting))
        tiles = self._tiles + self._ornament_tiles(self._ornaments, distant.lighting)
        renderer, world = self._renderer, self._preview_world(self._figures)
        renderer.level_meshes = LevelMeshes(Floor(self.ground, low[1]), boxes, tiles, distant, distant.lighting)
        renderer.characters.imported_skin, world.tick = skin, round(seconds / TICK)
        renderer.draw(canvas, camera, RenderTime(world, world, 1.0))

    def _bounds(self) -> tuple[tuple[int, int, int], tuple[int, int, int]]:
        """Return the level's bounds, rounded coarsely so that they seldom change."""
        if ground := self.ground:
            x, z, y = ground.half_x, ground.half_z, ground.lowest
        else:
            boxes = self._all_boxes
            x, z = (max((abs(box.center[axis]) + box.size[axis] / 2 for box in boxes), default=0) for axis in (0, 2))
            y = min((box.center[1] - box.size[1] / 2 for box in boxes), default=0)
        half_x, half_z = 2 * ceil(x / 2), 2 * ceil(z / 2)
        return (-half_x, floor(y), -half_z), (half_x + 1, 0, half_z + 1)


def _scenery(name: Setting, low: tuple[int, int, int], high: tuple[int, int, int]) -> Scenery:
    return Scenery(SETTINGS[name], SETTINGS[name].build(Site.between(Vec3(*low), Vec3(*high))))


def _boxes(boxes: tuple[Box, ...], bottom: float, moving: bool, lighting: Lighting) -> Boxes:
    def stopped(box: Box) -> Box:
        if not box.moves:
            return box
        return replace(box, spin=NONE, travel=NONE, color=color_of(box))

    floor = Floor(None, bottom)
    return Boxes(boxes if moving else [stopped(box) for box in boxes], floor, lighting, Roofs(boxes, floor).boxes)


def _ornament_tiles(ornaments: tuple[Ornament, ...], lighting: Lighting) -> list[Tiles]:
    return [bake_static(ornament_meshes(ornaments), lighting)] if ornaments else []


def _preview_world(figures: tuple[Figure, ...]) -> World:
    """Build a world that never steps, to show the players, dummies and balls."""
    world = World(Arena(level_of([figure.thing for figure in figures])))
    teams = {figure.thing: TEAMS.index(figure.team) for figure in figures if figure.team}
    for player, start in zip(world.players, world.arena.level.player):
        player.team = teams.get(start, player.team)
    return world
