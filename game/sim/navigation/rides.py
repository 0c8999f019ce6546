"""Links floors by what carries a player between them: lifts, and launch pads."""

from typing import Final

from game.physics.character.controller import CharacterController
from game.physics.character.update import step_characters
from game.physics.collision.box_cast import HALF_EXTENTS
from game.physics.collision.line_of_sight import in_sight
from game.physics.collision.scene import CollisionScene
from game.physics.shapes.box import Box, BoxMotion
from game.physics.shapes.convex_solid import FIRST_BODY_KEY
from game.physics.trig import facing
from game.physics.units import TICK_RATE, PhysicsSettings
from game.sim.navigation.graph import NOWHERE, FloorGraph, Link, Move
from game.sim.navigation.leaps import jump_height
from game.vector import UP, ZERO, Vec3, clamp, length

_STOPS: Final = 8  # places along a lift's way, besides its start, from which it may be boarded or left
_FASTEST_LIFT: Final = 5.0  # metres per second
_SMALLEST_LIFT: Final = 0.35  # metres across its top
_MAX_LIFTS: Final = 32
_WIDEST_GAP: Final = 1.0  # metres from a player's middle to a lift's side
_SIDES: Final = 8  # from which a pad is tried
_NEAR_TARGET: Final = 2.0  # metres
_LONGEST_FLIGHT: Final = 20 * TICK_RATE


def top_of(lift: Box) -> Vec3:
    return lift.center + UP * lift.half.y


def gap_to(lift: Box, point: Vec3) -> float:
    """The level distance from a point to a lift's side."""
    local = lift.rotation.to_local(point - lift.center)
    return length((local - clamp(local, -lift.half, lift.half)).horizontal())


def can_board(lift: Box, feet: Vec3, physics: PhysicsSettings) -> bool:
    highest = max(0.85 * jump_height(physics) - 0.4 * max(lift.velocity.y, 0.0), 0.35)
    return gap_to(lift, feet) <= _WIDEST_GAP and -0.7 <= top_of(lift).y - feet.y <= highest


def can_leave(lift: Box, floor: Vec3, physics: PhysicsSettings) -> bool:
    highest = max(0.75 * jump_height(physics) + 0.4 * min(lift.velocity.y, 0.0), 0.3)
    return gap_to(lift, floor) <= _WIDEST_GAP and -0.7 <= floor.y - top_of(lift).y <= highest


def add_lifts(graph: FloorGraph, regions: list[int]) -> None:
    """`regions` has a number for each node, which is the same for those that a walk joins."""
    lifts = [(key, motion) for key, motion in enumerate(graph.arena.colliders.box_motions) if _is_lift(motion)]
    for key, motion in lifts[:_MAX_LIFTS]:
        ways_on: dict[tuple[int, int], tuple[int, int]] = {}  # a stop and a node, for each region and storey
        ways_off: dict[tuple[int, int], tuple[int, int]] = {}
        blocked: list[int] = []
        for stop in range(_STOPS + 1):
            scene = CollisionScene(graph.arena.colliders, round(motion.period / 2 * TICK_RATE * stop / _STOPS))
            lift = scene.box(key)
            if not in_sight(scene, top_of(lift) + UP * 0.7, top_of(lift) + UP * 1.55, 0.25):
                blocked.append(stop)
                continue
            for node in _nodes_beside(graph, scene, lift):
                place, position = (regions[node], round(graph.floors[node] / 2)), graph.position(node)
                if can_board(lift, position, graph.arena.physics):
                    ways_on.setdefault(place, (stop, node))
                if can_leave(lift, position, graph.arena.physics):
                    ways_off.setdefault(place, (stop, node))
        cost = 0.75 * motion.period * graph.arena.physics.walk_speed / graph.cell
        for place, (first, start) in ways_on.items():
            for other_place, (last, end) in ways_off.items():
                if place != other_place and not any(min(first, last) < stop < max(first, last) for stop in blocked):
                    graph.link(start, Link(end, Move.RIDE, cost, key))


def _is_lift(motion: BoxMotion) -> bool:
    is_level = motion.rotation.matrix().y.y > 0.97 and not (motion.spin.x or motion.spin.z)
    is_roomy = 2 * min(motion.half.x, motion.half.z) >= _SMALLEST_LIFT
    return is_level and is_roomy and 0 < 2 * length(motion.travel) / motion.period <= _FASTEST_LIFT


def _nodes_beside(graph: FloorGraph, scene: CollisionScene, lift: Box) -> list[int]:
    """Those from which its middle is in sight, and that are out of its way. The nearest are first."""
    top, reach = top_of(lift), Vec3(1, 0, 1) * (length(lift.half.horizontal()) + _WIDEST_GAP)
    found = []
    for node in graph.nodes_between(top - reach, top + reach):
        position = graph.position(node)
        is_near = HALF_EXTENTS.x < gap_to(lift, position) <= 0.85 * _WIDEST_GAP and abs(position.y - top.y) < 3
        if is_near and graph.standable[node] and not graph.swept[node] and node not in graph.pads:
            height = max(position.y, top.y) + 0.7
            if in_sight(scene, position.with_component(1, height), top.with_component(1, height), 0.2):
                found.append((length((position - top).horizontal()), node))
    return [node for _, node in sorted(found)]


def add_pads(graph: FloorGraph) -> list[bool]:
    """Each pad is tried from all round, since something may be in the way. Returns whether each mostly works."""
    working = []
    for index, pad in enumerate(graph.arena.colliders.pads):
        starts = [pad.position + facing(360.0 * side / _SIDES) * (pad.radius + 0.2) for side in range(_SIDES)]
        landings: dict[int, tuple[int, int]] = {}
        for node in [node for node, each in graph.pads.items() if each == index]:
            side = min([(length(start - graph.position(node)), side) for side, start in enumerate(starts)])[1]
            if side not in landings:
                landings[side] = _landing(graph, starts[side])
            landing, ticks = landings[side]
            cost = ticks / TICK_RATE * graph.arena.physics.walk_speed / graph.cell
            graph.links[node] = [] if landing == NOWHERE else [Link(landing, Move.LAUNCH, cost, index)]
        ends = [graph.position(landing) for landing, _ in landings.values() if landing != NOWHERE]
        working.append(
            2 * sum([length((end - pad.target).horizontal()) < _NEAR_TARGET for end in ends]) >= len(landings)
        )
    return working


def _landing(graph: FloorGraph, start: Vec3) -> tuple[int, int]:
    """The node, and the ticks that it takes."""
    arena, controller = graph.arena, CharacterController(FIRST_BODY_KEY, start + UP * 0.01)
    for tick in range(_LONGEST_FLIGHT):
        step_characters([controller], [ZERO], CollisionScene(arena.colliders, tick), arena.physics, [], [])
        feet = controller.feet
        if controller.ground_normal is not None or feet.y < arena.kill_y:
            near = graph.nodes_between(feet - Vec3(1, 0, 1) * graph.cell, feet + Vec3(1, 0, 1) * graph.cell)
            gaps = [(length(graph.position(node) - feet), node) for node in near if graph.standable[node]]
            return (min(gaps)[1], tick) if gaps and min(gaps)[0] < 2 * graph.cell else (NOWHERE, 0)
    return NOWHERE, 0
