"""The spans of a level as a graph. Neighbouring spans are joined by walks, and other files add other links."""

from enum import IntEnum
from math import ceil, inf
from typing import Final, NamedTuple, final

import numpy as np

from game.physics.character.collide_and_slide import STEP_HEIGHT
from game.physics.collision.box_cast import HALF_EXTENTS
from game.physics.pads import is_over_pad
from game.sim.level_geometry import LevelGeometry
from game.sim.navigation.floors import GROUND, find_spans
from game.vector import Vec3, clamp, length, splat

NOWHERE: Final = -1  # in place of a node
WAYS: Final = [(1, 0), (-1, 0), (0, 1), (0, -1)]  # columns across and down. `way ^ 1` is the opposite one.

_MIN_CELL: Final = 0.375  # metres, at which a door 1 m wide is always found
_MAX_CELLS: Final = 160  # along one side
_MAX_SLOPE: Final = 1.17  # rise per metre, which is just under the 50 degrees that a player can stand on
_OVERHANG: Final = 0.1  # metres beyond an edge at which a footing is still sure
_PAD_MARGIN: Final = 0.25  # metres round a pad within which a walk might touch it


class Move(IntEnum):
    WALK = 0  # or slide
    DROP = 1
    JUMP = 2
    CLIMB = 3  # a jump straight up, and then onto a ledge that overhangs
    RIDE = 4
    LAUNCH = 5


class Link(NamedTuple):
    target: int
    move: Move
    cost: float  # in cells
    key: int = 0  # of the lift or the pad


@final
class FloorGraph:
    """A node is a span. Each list has an entry for each node, but for `firsts`, which has one for each column."""

    def __init__(self, arena: LevelGeometry, low: Vec3, high: Vec3) -> None:
        size, center = high - low, (high + low) / 2
        self.arena, self.cell = arena, max(_MIN_CELL, size.x / _MAX_CELLS, size.z / _MAX_CELLS)
        self.width, self.depth = [2 * ceil(side / self.cell / 2) + 3 for side in (size.x, size.z)]
        self.origin = center.horizontal() - Vec3(self.width // 2, 0, self.depth // 2) * self.cell
        xs, zs = self.origin.x + self.cell * np.arange(self.width), self.origin.z + self.cell * np.arange(self.depth)
        spans = find_spans(arena, xs, zs, self.cell)
        self.columns, self.floors, self.ceilings, self.bottoms = (
            spans.columns,
            spans.floors,
            spans.ceilings,
            spans.bottoms,
        )
        self.firsts: list[int] = np.searchsorted(spans.columns, np.arange(self.width * self.depth + 1)).tolist()
        self.bounces = [0.0 if key == GROUND else arena.colliders.surfaces[key].bounce_height for key in spans.keys]
        self.standable = [x * x + z * z <= _MAX_SLOPE * _MAX_SLOPE for x, z in zip(spans.slopes_x, spans.slopes_z)]
        self._keys = spans.keys
        self.links: dict[int, list[Link]] = {}
        self.walks = [NOWHERE] * (4 * len(self.floors))  # the node that each of the four ways leads to
        self._add_slides()
        self._add_walks(spans.slopes_x, spans.slopes_z)
        self.swept, self.pads = self._swept_nodes(), self._pad_nodes()
        self.brinks = [False] * len(self.floors)  # whether a step aside would be a fall

    def position(self, node: int) -> Vec3:
        row, column = self.columns[node] // self.width, self.columns[node] % self.width
        return self.origin + Vec3(column * self.cell, self.floors[node], row * self.cell)

    def footing(self, node: int) -> Vec3:
        """A place to jump from or to. A node may be so far out over a box's edge that a player only just stays on."""
        position, key = self.position(node), self._keys[node]
        box = None if key == GROUND else self.arena.colliders.static_boxes[key]
        if box is None:
            return position
        room, local = box.half + splat(_OVERHANG), box.rotation.to_local(position - box.center)
        return position + (box.rotation * (clamp(local, -room, room) - local)).horizontal()

    def place_of(self, point: Vec3) -> tuple[int, int]:
        """The nearest column's place across and down."""
        local = (point - self.origin) / self.cell
        return min(max(round(local.x), 0), self.width - 1), min(max(round(local.z), 0), self.depth - 1)

    def nodes_at(self, across: int, down: int) -> range:
        if not (0 <= across < self.width and 0 <= down < self.depth):
            return range(0)
        return range(self.firsts[down * self.width + across], self.firsts[down * self.width + across + 1])

    def nodes_between(self, low: Vec3, high: Vec3) -> list[int]:
        """Those of every height, in a rectangle."""
        (left, top), (right, bottom) = self.place_of(low), self.place_of(high)
        rows = [row * self.width for row in range(top, bottom + 1)]
        return [node for row in rows for node in range(self.firsts[row + left], self.firsts[row + right + 1])]

    def node_under(self, across: int, down: int, height: float) -> int:
        """The span of a column that has free space at a height, if that space has a floor."""
        if 0 <= across < self.width and 0 <= down < self.depth:
            column = down * self.width + across
            for node in range(self.firsts[column], self.firsts[column + 1]):
                if self.floors[node] <= height <= self.ceilings[node]:
                    return node
        return NOWHERE

    def ceiling_over_void(self, across: int, down: int) -> float:
        """How high the feet can be in a column, below all of its floors."""
        nodes = self.nodes_at(across, down)
        return self.bottoms[nodes[0]] if nodes else inf

    def link(self, start: int, link: Link) -> None:
        self.links.setdefault(start, []).append(link)

    def _add_slides(self) -> None:
        """What is too steep leads to its lowest neighbour. Where there is none, slopes meet, and one can stand."""
        for node, floor in enumerate(self.floors):
            if not self.standable[node]:
                across, down = self.columns[node] % self.width, self.columns[node] // self.width
                around = [self.node_under(across + x, down + z, floor) for x, z in WAYS]
                lower = [
                    (self.floors[other], other) for other in around if other != NOWHERE and self.floors[other] < floor
                ]
                if lower:
                    self.link(node, Link(min(lower)[1], Move.WALK, 8.0))
                self.standable[node] = not lower and all(self.nodes_at(across + x, down + z) for x, z in WAYS)

    def _add_walks(self, slopes_x: list[float], slopes_z: list[float]) -> None:
        """Two floors are joined if they meet within a step, once each has gone on at its slope to halfway."""
        floors, ceilings, half = self.floors, self.ceilings, self.cell / 2
        for node, column in enumerate(self.columns):
            for way in range(0, 4, 2):
                beside, slopes = (column + 1, slopes_x) if way == 0 else (column + self.width, slopes_z)
                if (
                    not self.standable[node]
                    or beside >= self.width * self.depth
                    or (way == 0 and beside % self.width == 0)
                ):
                    continue
                for other in range(self.firsts[beside], self.firsts[beside + 1]):
                    step = floors[other] - floors[node] - (slopes[node] + slopes[other]) * half
                    has_headroom = min(ceilings[node], ceilings[other]) >= max(floors[node], floors[other])
                    if abs(step) <= STEP_HEIGHT + 1e-6 and has_headroom and self.standable[other]:
                        self.walks[4 * node + way], self.walks[4 * other + way + 1] = other, node

    def _swept_nodes(self) -> list[bool]:
        """Whether a moving box passes through a player who stands at each."""
        swept, colliders = [False] * len(self.floors), self.arena.colliders
        for motion, bounds in zip(colliders.box_motions, colliders.grid.bounds):
            if not motion.moves:
                continue
            center, half = (bounds.low + bounds.high) / 2, (bounds.high - bounds.low) / 2 + HALF_EXTENTS
            radius = max(half.x, half.z) if motion.spin.y and not length(motion.travel) else inf
            for node in self.nodes_between(center - half, center + half):
                offset = abs(self.position(node) + Vec3(0, HALF_EXTENTS.y, 0) - center)
                if (half - offset).min_component() > 0.01 and length(offset.horizontal()) < radius:
                    swept[node] = True
        return swept

    def _pad_nodes(self) -> dict[int, int]:
        """The pad that throws a player who walks to each node, if any does."""
        pads: dict[int, int] = {}
        for index, pad in enumerate(self.arena.colliders.pads):
            reach = Vec3(1, 0, 1) * (pad.radius + 1)
            for node in self.nodes_between(pad.position - reach, pad.position + reach):
                if is_over_pad(pad, self.position(node), HALF_EXTENTS.x + _PAD_MARGIN, 0.0):
                    pads.setdefault(node, index)
        return pads
