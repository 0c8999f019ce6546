"""An arena as a match uses it: the halves, the spawns, where the balls start, and what can be reached."""

from collections.abc import Sequence
from math import inf
from typing import Final, NamedTuple

from msgspec.structs import replace

from game.content import level as schema
from game.content.ball_kinds import PLAIN, kind_index
from game.content.things.ball import MAX_MATCH_BALLS, MAX_RADIUS, MIN_RADIUS
from game.physics.character.collide_and_slide import STEP_HEIGHT
from game.physics.character.update import RADIUS
from game.physics.collision.box_cast import CENTER_OFFSET, HALF_EXTENTS, contains, sweep
from game.physics.collision.scene import CollisionScene
from game.physics.trig import facing
from game.problems import Code, Problem
from game.sim.characters.player import BALL_RADIUS, BLUE, SIDES, Bounds
from game.sim.level_geometry import LevelGeometry, bounds_of
from game.sim.match.outer_walls import outer_walls
from game.sim.navigation.grid import NavigationGrid
from game.vector import UP, Vec3, length, maximum, minimum, splat

_LINE_MARGIN: Final = 0.35  # metres that feet stay from the centre line, so that opponents do not touch
_PLAY_RADIUS: Final = 64.0  # metres from the spawns beyond which the level is only decoration
_BACK_LINE_START: Final = 0.35  # metres behind the court at which the strip for those who are out begins
_BACK_LINE_DEPTH: Final = 1.2
_ON_THE_LINE: Final = 0.05  # metres within which a ball is in neither half


class BallSpawn(NamedTuple):
    position: Vec3
    radius: float = BALL_RADIUS
    kind: int = 0


def balls_in_play(balls: Sequence[schema.Ball], count: int, line: float) -> list[schema.Ball]:
    """A level's first balls, except that a special one further down the list takes the place of a plain one.

    If the halves on either side of z = `line` have as many balls as each other, each gets the same number.
    """
    ranked = sorted(range(len(balls)), key=lambda index: balls[index].kind == PLAIN)
    blue = [index for index in ranked if balls[index].position[2] > line + _ON_THE_LINE]
    orange = [index for index in ranked if balls[index].position[2] < line - _ON_THE_LINE]
    partners = dict(zip(blue + orange, orange + blue)) if len(blue) == len(orange) else {}
    chosen: set[int] = set()
    for index in ranked:
        if len(more := chosen | {index, partners.get(index, index)}) <= count:
            chosen = more
    return [balls[index] for index in sorted(chosen)]


class MatchLayout:
    def __init__(self, arena: LevelGeometry) -> None:
        self.arena, court = arena, arena.level.court
        low, high = bounds_of([Vec3(*spawn.position) for spawn in arena.level.spawn])
        play_area = low - splat(_PLAY_RADIUS), high + splat(_PLAY_RADIUS)
        low, high = arena.bounds_around(*play_area)
        self._grid_bounds = maximum(low, play_area[0]), minimum(high, play_area[1])
        if court:
            self.center, half = Vec3(court.center[0], 0, court.center[1]), Vec3(court.size[0], 0, court.size[1]) / 2
        else:
            self.center, half = (low + high).horizontal() / 2, (high - low).horizontal() / 2
        low, high, line = self.center - half, self.center + half, self.center.z
        self.court = Bounds(low, high)
        self.walls = outer_walls(arena.level)
        gap = min(_LINE_MARGIN, half.z)
        self.halves = [Bounds(Vec3(low.x, 0, line + gap), high), Bounds(low, Vec3(high.x, 0, line - gap))]
        self._spawns = [[spawn for spawn in arena.level.spawn if spawn.team == team] for team in SIDES]
        self._grid: NavigationGrid | None = None
        self._back_lines: dict[int, Bounds] = {}

    @property
    def navigation_grid(self) -> NavigationGrid:
        if self._grid is None:
            starts = [self.above_terrain(Vec3(*spawn.position)) for spawn in self.arena.level.spawn]
            self._grid = NavigationGrid(self.arena, *self._grid_bounds, starts)
        return self._grid

    def share_grid(self, other: "MatchLayout") -> None:
        """Use the grid of a layout that has the same level and physics, which saves building one."""
        self._grid = other.navigation_grid

    def side_of(self, point: Vec3) -> int:
        """The team whose half a point is in."""
        return int(point.z < self.center.z)

    def back_line(self, team: int) -> Bounds:
        """The strip behind the opponents' half. Where the court has no ground behind it, it lies just inside."""
        if team not in self._back_lines:
            low, high, outward = self.court.low, self.court.high, -1.0 if team == BLUE else 1.0
            edge = low.z if team == BLUE else high.z
            near = edge + outward * _BACK_LINE_START
            probes = [Vec3(low.x + (high.x - low.x) * share, 0, near) for share in [0.25, 0.5, 0.75]]
            floors = [self.navigation_grid.floor_by_height(probe + Vec3(0, 0, outward * 0.3)) for probe in probes]
            if not any(floor is not None and (floor.z - near) * outward >= 0 for floor in floors):
                near, outward = edge - outward * _BACK_LINE_START, -outward
            far = near + outward * _BACK_LINE_DEPTH
            self._back_lines[team] = Bounds(Vec3(low.x, 0, min(near, far)), Vec3(high.x, 0, max(near, far)))
        return self._back_lines[team]

    def spawn(self, team: int, index: int) -> tuple[Vec3, float]:
        """The feet and yaw of a team's player. Those who share a spawn stand side by side where there is room."""
        turn, spawn = divmod(index, len(self._spawns[team]))
        start = self._spawns[team][spawn]
        yaw = (0.0 if team == BLUE else 180.0) if start.facing is None else start.facing
        feet = self.above_terrain(Vec3(*start.position))
        beside = feet + facing(yaw + (90 if turn % 2 else -90)) * ((turn + 1) // 2)
        fits = turn and self.navigation_grid.is_walkable(feet, beside)
        return self.above_terrain(beside) if fits else feet, yaw

    def spawn_yaw(self, feet: Vec3) -> float:
        """The yaw of the spawn that is nearest to `feet`."""
        spawns = [self.spawn(team, index) for team, own in enumerate(self._spawns) for index in range(len(own))]
        return min(spawns, key=lambda spawn: length(spawn[0] - feet))[1]

    def ball_spawns(self, size: int) -> list[BallSpawn]:
        """Up to 3, 5 or 7 balls for a match: the level's own, or else a row on the centre line.

        If the rules ask for more than the level has, the rest come from that row.
        """
        rules = self.arena.rules
        count = rules.balls or (size + 1) // 2 * 2 + 1
        own = self.own_ball_spawns(count)
        if len(own) == count or (own and not rules.balls):
            return own
        spacing = min((self.court.high.x - self.court.low.x) / (count + 1), 2.0)
        row = [self.center + Vec3((index - (count - 1) / 2) * spacing, 0, 0) for index in range(count)]
        row.sort(key=lambda point: -min([length((point - each.position).horizontal()) for each in own], default=0.0))
        kind = kind_index(rules.ball_kind or PLAIN)
        return (own + [BallSpawn(self.floor_near(point) + UP * BALL_RADIUS, BALL_RADIUS, kind) for point in row])[
            :count
        ]

    def own_ball_spawns(self, count: int) -> list[BallSpawn]:
        balls, kind = list(self.arena.level.ball), self.arena.rules.ball_kind
        return [
            BallSpawn(self.above_terrain(Vec3(*ball.position), ball.radius), ball.radius, kind_index(ball.kind))
            for ball in balls_in_play(
                [replace(each, kind=kind) for each in balls] if kind else balls, count, self.center.z
            )
        ]

    def clearing_near(self, point: Vec3, radius: float) -> Vec3:
        """The middle of a floor with room for a circle, on a line across the arena. Of two storeys, it is the upper."""
        grid, best, best_score = self.navigation_grid, self.floor_near(point), -inf
        for step in range(-8, 9):
            for floor in grid.floors_at(point + Vec3(step / 2, 0, 0)):
                ends = [floor + facing(45.0 * turn) * (0.6 * radius) for turn in range(8)]
                room = sum([grid.is_walkable(floor, end) for end in ends])
                score = min(room, 7) - abs(step) / 4 + min(floor.y - point.y, 4.0) / 3 - 8 * grid.is_swept(floor)
                if score > best_score:
                    best, best_score = floor, score
        return best

    def floor_near(self, point: Vec3, bounds: Bounds | None = None) -> Vec3:
        """A walkable floor position near a point, on the nearest storey, and inside the bounds if there is one."""
        grid, point = self.navigation_grid, bounds.nearest(point, 0.8) if bounds else point
        floor = grid.floor_by_height(point)
        if floor is not None and not grid.is_swept(floor):
            return floor

        def cost(position: Vec3) -> float:
            metres = length((position - point).horizontal()) + (20 if grid.is_swept(position) else 0)
            return metres + 1e3 if bounds and bounds.nearest(position) != position else metres

        sample = grid.open_cells[:: len(grid.open_cells) // 400 * 2 + 1]
        return min(map(grid.cell_position, sample), key=cost, default=point)

    def problems(self, halved: bool) -> list[Problem]:
        """Why no match can be played here. With `halved`, each team must be able to keep to its half."""
        found = [Problem.of(Code.NO_SPAWN, team=team) for team, own in zip(SIDES, self._spawns, strict=True) if not own]
        for number, spawn in enumerate(self.arena.level.spawn, 1):
            if code := self._problem_with(spawn, halved):
                found.append(Problem.of(code, number=number, team=spawn.team))
        for ball in balls_in_play(self.arena.level.ball, MAX_MATCH_BALLS, self.center.z):
            if not MIN_RADIUS <= ball.radius <= MAX_RADIUS:
                number, radius = self.arena.level.ball.index(ball) + 1, f"{ball.radius:g}"
                found.append(
                    Problem.of(Code.BALL_RADIUS, number=number, radius=radius, least=MIN_RADIUS, most=MAX_RADIUS)
                )
        if not self.arena.physics.walk_speed:
            found.append(Problem(Code.NO_WALKING))
        return found

    def _problem_with(self, spawn: schema.Spawn, halved: bool) -> Code | None:
        feet, scene = self.above_terrain(Vec3(*spawn.position)), CollisionScene(self.arena.colliders, 0)
        stepped_up = feet + UP * (STEP_HEIGHT + 0.01)
        if any(contains(box.hull(0.0), stepped_up) for box in scene.boxes_around(feet + CENTER_OFFSET, RADIUS + 0.5)):
            return Code.SPAWN_IN_WALL
        over_floor = self._is_over_a_floor(scene, stepped_up)
        if not over_floor and self.navigation_grid.nearest_floor(feet, above=1e9) is None:
            return Code.SPAWN_IN_AIR
        if halved and length(self.halves[SIDES.index(spawn.team)].nearest(feet) - feet) > _LINE_MARGIN:
            return Code.SPAWN_OUTSIDE_HALF
        return None

    def _is_over_a_floor(self, scene: CollisionScene, feet: Vec3) -> bool:
        terrain, drop = scene.terrain, UP * (self.arena.kill_y - feet.y)
        if terrain and abs(feet.x) < terrain.half_x + HALF_EXTENTS.x and abs(feet.z) < terrain.half_z + HALF_EXTENTS.z:
            return True
        boxes = scene.boxes_between(feet + drop - HALF_EXTENTS, feet + HALF_EXTENTS)
        return sweep([(box, box.hull(0.0)) for box in boxes], feet, drop) is not None

    def above_terrain(self, point: Vec3, clearance: float = 0.0) -> Vec3:
        terrain = self.arena.colliders.terrain
        return Vec3(point.x, max(point.y, terrain.height_under(point) + clearance), point.z) if terrain else point
