"""Finds what spoils an arena on foot: dips that nobody can leave, and balls and spawns that nobody can reach.

It floods the navigation grid's cells in two storeys, so that a bridge counts as well as the ground below it.
"""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.array_math import distinct
from game.content.things.ball import MAX_MATCH_BALLS
from game.physics.units import Indices
from game.sim.arena import Arena
from game.sim.match.court_layout import balls_in_play
from game.sim.match.match import PICK_UP
from game.translation import N_, _
from game.vector import Vec3

Cells = NDArray[np.bool_]  # by storey, row and column

_REACH_ACROSS, _REACH_UP, _REACH_DOWN = PICK_UP, 2.2, 0.6  # metres from the feet to a ball that can be picked up
_JUMP_LENGTH = 2.5  # metres
_MIN_RANGE = 16.0  # square metres that can be walked from a spawn and back, below which it is cut off
_HEADROOM, _STEP = 1.8, 0.7
_MAX_DIPS = 5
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


def find_flaws(arena: Arena, floor_under: Callable[[Vec3], Vec3]) -> list[Flaw]:
    """`floor_under` gives the floor that something placed at a point comes to rest on."""
    level, graph, flaws = arena.level, _Graph(arena), list[Flaw]()
    nowhere = np.zeros(graph.heights.shape, bool)
    # Where each team can go, and come back from.
    ranges: dict[str, Cells] = {spawn.team: nowhere for spawn in level.spawn}
    starts: dict[str, Vec3] = {}
    for number, spawn in enumerate(level.spawn, 1):
        start = graph.around(position := floor_under(Vec3(*spawn.position)), 0.0, _STEP, _STEP)
        if not (start & ranges[spawn.team]).any():
            own = graph.flood(start) & graph.flood(start, backward=True)
            if own.sum() * graph.cell**2 < _MIN_RANGE:
                flaws.append(Flaw(_(_CUT_OFF[spawn.team]).format(number=number), position))
            else:
                ranges[spawn.team], starts[spawn.team] = ranges[spawn.team] | own, position
    if not starts:
        return flaws

    home, pickups = np.logical_or.reduce(list(ranges.values())), nowhere
    for ball in balls_in_play(level.ball, MAX_MATCH_BALLS, arena.layout.center.z):
        position = floor_under(Vec3(*ball.position))
        pickups = pickups | (near := graph.around(position, _REACH_ACROSS, _REACH_UP, _REACH_DOWN))
        if not (home & near).any():
            flaws.append(Flaw(_("nobody can fetch ball {number}").format(number=level.ball.index(ball) + 1), position))
    for laid in () if level.ball else arena.layout.ball_spawns(1):  # A match lays these on the centre line.
        pickups = pickups | graph.around(laid.position, _REACH_ACROSS, _REACH_UP, _REACH_DOWN)
    for team, position in starts.items() if not flaws else ():
        if not (ranges[team] & pickups).any():
            flaws.append(Flaw(_(_NO_BALL[team]), position))
    return flaws + _dips(graph, home)


def _dips(graph: "_Graph", home: Cells) -> list[Flaw]:
    flaws, reached = list[Flaw](), graph.flood(home)
    trapped = reached & graph.standable & ~graph.flood(home, backward=True)
    while trapped.any() and len(flaws) < _MAX_DIPS:
        bottom = trapped & (graph.heights == graph.heights[trapped].min())
        storey, row, column = np.argwhere(bottom)[bottom.sum() // 2]
        position = Vec3(float(graph.xs[column]), float(graph.heights[storey, row, column]), float(graph.zs[row]))
        flaws.append(Flaw(_("nobody can climb out of the dip"), position))
        (seed := np.zeros_like(trapped))[storey, row, column] = True
        trapped &= ~graph.flood(graph.flood(seed), backward=True, within=trapped)
    return flaws


class _Graph:
    """A move is a walk, a slide, a drop or a jump along a row or a column, or a ride on a travelling box."""

    def __init__(self, arena: Arena) -> None:
        grid = arena.layout.navigation_grid
        (lowest, highest, steep), self.cell, self.xs, self.zs = grid.surfaces, grid.cell, grid.xs, grid.zs
        self.heights = np.array([lowest, np.where(highest > lowest + _HEADROOM, highest, -np.inf)])
        self._exists = self.heights > -np.inf
        sides = [np.roll(lowest, shift, axis) for axis in (0, 1) for shift in (-1, 1)]
        is_hollow = (np.array(sides) > lowest).all(axis=0)  # One can stand where steep slopes meet.
        self.standable = self._exists & np.array([~steep | is_hollow, np.ones_like(steep)])

        # Every cell's number, in the flattened grid, at the start and at the end of each move.
        numbers, starts, ends = np.arange(self.heights.size).reshape(self.heights.shape), [], []
        climb = max(arena.physics.jump_speed**2 / (2 * arena.physics.gravity or 1e-9), grid.step)
        ceiling = self.heights + climb * self.standable
        for axis, sign in ((1, -1), (1, 1), (2, -1), (2, 1)):
            clear = self._exists
            for distance in range(1, ceil(_JUMP_LENGTH / self.cell) + 1):
                heights, targets = (np.roll(each, sign * distance, axis) for each in (self.heights, numbers))
                fits = [(storey > -np.inf) & (storey <= ceiling) for storey in heights]
                for storey, allowed in enumerate((fits[0] & ~fits[1], fits[1])):  # One lands on the upper if one can.
                    moves = clear & allowed
                    starts.append(numbers[moves])
                    ends.append(np.broadcast_to(targets[storey], moves.shape)[moves])
                # A jump goes on only over what cannot be stood on, or lies well below.
                is_gap = ~np.roll(self.standable[0], sign * distance, axis - 1) | (heights[0] < self.heights - 0.5)
                clear = clear & self.standable & (heights[0] <= ceiling) & is_gap
                np.moveaxis(clear, axis, 0)[::-sign][-distance:] = False  # It would leave the grid.
        for motion, bounds in zip(arena.colliders.box_motions, arena.colliders.grid.bounds):
            if any(motion.travel):
                center, half = (bounds.low + bounds.high) / 2, (bounds.high - bounds.low) / 2
                reach = half.y + climb
                if len(stops := numbers[self.around(center, max(half.x, half.z) + 1, reach, reach)]):
                    starts += stops, stops[:1].repeat(len(stops))  # to and from one of them, which joins them all
                    ends += reversed(starts[-2:])
        first, last = np.concatenate(starts), np.concatenate(ends)
        self._forward, self._backward = _Adjacency(first, last, numbers.size), _Adjacency(last, first, numbers.size)

    def around(self, position: Vec3, across: float, below: float, above: float) -> Cells:
        """The cells to stand on that are near a point, and at most so far below or above it."""
        near = (self.xs - position.x) ** 2 + (self.zs[:, None] - position.z) ** 2 <= max(across, 0.75 * self.cell) ** 2
        return np.asarray(
            self.standable & near & (self.heights >= position.y - below) & (self.heights <= position.y + above)
        )

    def flood(self, start: Cells, backward: bool = False, within: Cells | None = None) -> Cells:
        """The cells that can be reached from the start, or with `backward`, those from which it can be."""
        unseen = (self._exists if within is None else within).ravel().copy()
        found, frontier = start.ravel().copy(), start.ravel().nonzero()[0]
        while len(frontier):
            unseen[frontier], found[frontier] = False, True
            following = (self._backward if backward else self._forward).following(frontier)
            frontier = distinct(following[unseen[following]])
        return found.reshape(start.shape)


class _Adjacency:
    """Directed edges, sorted by their starts."""

    def __init__(self, starts: Indices, ends: Indices, count: int) -> None:
        self._ends, self._counts = ends[starts.argsort(kind="stable")], np.bincount(starts, minlength=count)
        self._firsts = self._counts.cumsum() - self._counts

    def following(self, cells: Indices) -> Indices:
        counts = self._counts[cells]
        return np.asarray(
            self._ends[(self._firsts[cells] - counts.cumsum() + counts).repeat(counts) + np.arange(counts.sum())]
        )
