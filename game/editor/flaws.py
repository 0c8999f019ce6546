"""Finds what spoils an arena, on the graph that bots walk by: what cannot be reached, and what cannot be left."""

from collections.abc import Iterator
from math import inf
from typing import NamedTuple

from game.content.things.ball import MAX_MATCH_BALLS
from game.physics.balls.launching import launch_ball
from game.physics.balls.state import Ball
from game.physics.balls.step import step_balls
from game.physics.collision.scene import CollisionScene
from game.physics.units import TICK_RATE
from game.sim.arena import Arena
from game.sim.match.match import MAX_TEAM_SIZE
from game.sim.navigation.graph import NOWHERE
from game.sim.navigation.grid import NavigationGrid
from game.translation import N_, _
from game.vector import Vec3

Nodes = list[bool]  # whether each node of the graph is in a set

_MIN_RANGE = 16.0  # square metres that can be walked from a spawn and back, below which it is cut off
_MAX_DIPS = 5
_SETTLING, _WATCHING, _LOOKS = 4 * TICK_RATE, 6 * TICK_RATE, 20  # ticks, for which and at which the balls are followed
_CUT_OFF = {
    "blue": N_("spawn {number} (blue) is cut off from the rest of the arena"),
    "orange": N_("spawn {number} (orange) is cut off from the rest of the arena"),
}
_NO_BALL = {
    "blue": N_("the blue team can reach no ball from its spawn"),
    "orange": N_("the orange team can reach no ball from its spawn"),
}


class Flaw(NamedTuple):
    text: str
    position: Vec3


class _Sighting(NamedTuple):
    position: Vec3
    scene: CollisionScene


def find_flaws(arena: Arena) -> list[Flaw]:
    level, grid, flaws = arena.level, arena.layout.navigation_grid, list[Flaw]()
    ranges: list[Nodes] = []  # Each is where one can go from some spawns, and come back from.
    homes: list[tuple[int, str, Vec3, Nodes]] = []
    for number, spawn in enumerate(level.spawn, 1):
        start = grid.nearest_node(arena.layout.above_terrain(spawn.origin), inf, grid.graph.standable)
        own = next((each for each in ranges if start != NOWHERE and each[start]), None) or _range_of(grid, start)
        if sum(own) * grid.cell**2 < _MIN_RANGE:
            flaws.append(Flaw(_(_CUT_OFF[spawn.team]).format(number=number), spawn.origin))
            continue
        homes.append((number, spawn.team, spawn.origin, own))
        if not any(own is each for each in ranges):
            ranges.append(own)
    if not ranges:
        return flaws

    balls = _where_balls_settle(arena)
    positions = [arena.layout.above_terrain(ball.origin, ball.radius) for ball in level.ball]
    for ball, sightings in zip(arena.layout.own_ball_spawns(MAX_MATCH_BALLS), balls):
        if not any(_can_fetch(grid, sightings, each) for each in ranges):
            text, last = _("nobody can fetch ball {number}"), sightings[-1].position
            at = ball.position if last.y < arena.kill_y else last
            flaws.append(Flaw(text.format(number=positions.index(ball.position) + 1), at))
    has_ball = {id(each): any(_can_fetch(grid, sightings, each) for sightings in balls) for each in ranges}
    for team in () if flaws else _NO_BALL:
        stranded = [(number, at) for number, side, at, own in homes if side == team and not has_ball[id(own)]]
        if stranded and len(stranded) == sum(side == team for _number, side, _at, _own in homes):
            flaws.append(Flaw(_(_NO_BALL[team]), stranded[0][1]))
        else:
            flaws += [Flaw(_(_CUT_OFF[team]).format(number=number), at) for number, at in stranded]
    return [*flaws, *_blocked_pads(arena, grid), *_dips(grid, [each.index(True) for each in ranges])]


def _range_of(grid: NavigationGrid, start: int) -> Nodes:
    starts = [] if start == NOWHERE else [start]
    there_and_back = zip(grid.flood(starts), grid.flood(starts, backward=True), grid.is_open, strict=True)
    return [there and back and is_open for there, back, is_open in there_and_back]


def _where_balls_settle(arena: Arena) -> list[list[_Sighting]]:
    """Let a match's balls fall and roll with nobody about. One that never rests is seen in many places."""
    balls = [Ball(each.position, radius=each.radius) for each in arena.layout.own_ball_spawns(MAX_MATCH_BALLS)]
    balls = balls or [Ball(each.position, radius=each.radius) for each in arena.layout.ball_spawns(MAX_TEAM_SIZE)]
    sightings: list[list[_Sighting]] = [[] for _ball in balls]
    for tick in range(_SETTLING + _WATCHING):
        scene, starts = CollisionScene(arena.colliders, tick), [ball.position for ball in balls]
        step_balls(balls, scene, [], arena.physics)
        for index, ball in enumerate(balls):
            launch_ball(ball, index, starts[index], scene, arena.physics)
            if tick >= _SETTLING and tick % _LOOKS == 0:
                sightings[index].append(_Sighting(ball.position, scene))
    return sightings


def _can_fetch(grid: NavigationGrid, sightings: list[_Sighting], within: Nodes) -> bool:
    return any(grid.pick_up_node(position, scene, within) != NOWHERE for position, scene in sightings)


def _blocked_pads(arena: Arena, grid: NavigationGrid) -> Iterator[Flaw]:
    for number, (pad, works) in enumerate(zip(arena.colliders.pads, grid.working_pads, strict=True), 1):
        if not works:
            yield Flaw(_("pad {number} does not land a player on its target").format(number=number), pad.position)


def _dips(grid: NavigationGrid, homes: list[int]) -> list[Flaw]:
    graph, flaws = grid.graph, list[Flaw]()
    reached, leads_home = grid.flood(homes), grid.flood(homes, backward=True)
    trapped = [node for node, there in enumerate(reached) if there and not leads_home[node]]
    trapped = [node for node in trapped if graph.standable[node] and node not in graph.pads]
    while trapped and len(flaws) < _MAX_DIPS:
        lowest = min(graph.floors[node] for node in trapped)
        bottom = [node for node in trapped if graph.floors[node] == lowest]
        flaws.append(Flaw(_("nobody can climb out of the dip"), graph.position(seed := bottom[len(bottom) // 2])))
        same = grid.flood([node for node, there in enumerate(grid.flood([seed])) if there], backward=True)
        trapped = [node for node in trapped if not same[node]]
    return flaws
