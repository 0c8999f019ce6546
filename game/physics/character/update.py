"""Steps all characters: moving boxes carry and push them, overlaps are resolved, and then they walk."""

from collections.abc import Callable
from functools import partial
from math import ceil
from operator import itemgetter
from typing import Final, NamedTuple

from game.physics.character.collide_and_slide import FLOOR_COS, STEP_DEPTH, STEP_HEIGHT, move_vertically, walk
from game.physics.character.controller import CharacterController
from game.physics.character.launching import launch_character
from game.physics.collision.box_cast import CENTER_OFFSET, HALF_EXTENTS, Hit, Obstacle, contains, sweep
from game.physics.collision.depenetration import MAX_TESTS, Overlap, Probe, Separation, find_free_position
from game.physics.collision.scene import CollisionScene
from game.physics.ragdoll.separating_planes import BOUNDING_RADIUS
from game.physics.shapes.box import Box
from game.physics.shapes.convex_solid import FIRST_BODY_KEY, Plane, SurfaceKind
from game.physics.units import SKIN, TICK, PhysicsSettings
from game.vector import UP, ZERO, Vec3, clamp, dot, length, maximum, minimum, splat

RADIUS: Final = length(HALF_EXTENTS)  # of a character's bounding sphere
_SUBSTEP_MOVE: Final = HALF_EXTENTS.x / 3  # the most that a box moves in a substep, so that it cannot pass the middle
_MAX_SUBSTEPS: Final = 64
_SNAP_DISTANCE: Final = 0.02  # a character placed this near a floor stands on it
_FOOTPRINT: Final = Vec3(HALF_EXTENTS.x, 0, HALF_EXTENTS.z)
_STEP_REACH: Final = HALF_EXTENTS + Vec3(STEP_DEPTH, STEP_HEIGHT, STEP_DEPTH) + splat(25 * SKIN)

Controllers = list[CharacterController]


class Fallen(NamedTuple):
    """A fallen ragdoll, as an obstacle for characters."""

    pelvis: Vec3
    limbs: Callable[[], list[Box]]

    def may_overlap(self, low: Vec3, high: Vec3) -> bool:
        return length(clamp(self.pelvis, low, high) - self.pelvis) < BOUNDING_RADIUS + STEP_DEPTH


def step_characters(
    controllers: Controllers,
    wishes: list[Vec3],
    scene: CollisionScene,
    physics: PhysicsSettings,
    fixed: Controllers,
    fallen: list[Fallen],
) -> None:
    """Each wish is a horizontal direction of length at most 1. `fixed` and `fallen` are only obstacles."""
    if not controllers:
        return
    bounds = [controller.swept_bounds(physics) for controller in controllers]
    nearby = [scene.boxes_between(low - splat(_SUBSTEP_MOVE), high + splat(_SUBSTEP_MOVE)) for low, high in bounds]
    scene.report.pairs += len(controllers) * len(scene.colliders.box_motions)
    scene.report.near_pairs += sum(len(boxes) for boxes in nearby)
    displaced: Controllers = []
    everyone = controllers + fixed
    for controller, boxes in zip(controllers, nearby):
        start = controller.feet
        if boxes and (movers := [box for box in boxes if box.moves]):
            _follow_movers(controller, movers, scene)
        if controller.needs_depenetration or controller.feet != start:
            displaced.append(controller)
    for controller in _separate(displaced, controllers, scene) if displaced else displaced:
        i = controllers.index(controller)
        bounds[i] = controller.swept_bounds(physics)
        nearby[i] = scene.boxes_between(bounds[i][0], bounds[i][1])
    colliders = scene.colliders
    heights = [controller.feet.y for controller in controllers] if colliders.can_launch else []
    for controller, wish, boxes, (low, high) in zip(controllers, wishes, nearby, bounds):
        if wish == ZERO and _at_rest(controller, boxes) and controller not in displaced:
            continue
        limbs = [limb for body in fallen if body.may_overlap(low, high) for limb in body.limbs()]
        obstacles = _hulls(scene, boxes + _others(controller, everyone, low, high) + limbs, low, high)
        grip = colliders.surface_at(controller.ground, controller.feet).grip
        for wall in controller.move(obstacles, wish, physics, partial(_within_a_step, scene, limbs), grip):
            scene.report.touches.append((controller.feet + CENTER_OFFSET - wall.scaled(HALF_EXTENTS), wall))
    for controller, height in zip(controllers, heights):
        launch_character(controller, controller.feet.y - height, scene, physics.gravity)


def snap_to_ground(controller: CharacterController, scene: CollisionScene) -> None:
    """Record the ground under a character that has just been placed, without moving it."""
    boxes = scene.boxes_around(controller.feet + CENTER_OFFSET, RADIUS + _SNAP_DISTANCE)
    obstacles = _hulls(scene, boxes, controller.feet - _FOOTPRINT - UP, controller.feet + _FOOTPRINT, time=0.0)
    hit = sweep(obstacles, controller.feet, -UP * _SNAP_DISTANCE)
    if hit and hit.normal.y >= FLOOR_COS:
        controller.stand_on(hit)


def box_of(controller: CharacterController, velocity: Vec3 = ZERO) -> Box:
    """The character's box, moving so that it ends the tick at the character's position."""
    center = controller.feet + CENTER_OFFSET - velocity * TICK
    return Box(controller.key, SurfaceKind.BODY, center, HALF_EXTENTS, velocity=velocity)


def _within_a_step(scene: CollisionScene, limbs: list[Box], feet: Vec3) -> list[Obstacle]:
    low, high = feet + CENTER_OFFSET - _STEP_REACH, feet + CENTER_OFFSET + _STEP_REACH
    return _hulls(scene, scene.boxes_between(low, high) + limbs, low, high)


def _at_rest(controller: CharacterController, boxes: list[Box]) -> bool:
    if controller.ground is None or controller.ground >= FIRST_BODY_KEY or controller.jump_buffer:
        return False
    return controller.velocity == ZERO and not controller.is_launched and not any(box.moves for box in boxes)


def _others(own: CharacterController, everyone: Controllers, low: Vec3, high: Vec3) -> list[Box]:
    """The boxes of the other characters that overlap an AABB in x and z."""
    low, high = low - HALF_EXTENTS, high + HALF_EXTENTS
    return [
        box_of(other)
        for other in everyone
        if low.z < other.feet.z < high.z and low.x < other.feet.x < high.x and other is not own
    ]


def _hulls(scene: CollisionScene, boxes: list[Box], low: Vec3, high: Vec3, time: float = TICK) -> list[Obstacle]:
    """The hulls of some boxes and of the terrain within an AABB."""
    obstacles: list[Obstacle] = [(box, box.hull(time)) for box in boxes]
    if ground := scene.ground:
        obstacles += [(solid, solid.hull(time)) for solid in ground.solids(low, high)]
    return obstacles


def obstacles_along(
    scene: CollisionScene, boxes: list[Box], feet: Vec3, move: Vec3, time: float = TICK
) -> list[Obstacle]:
    margin = _FOOTPRINT + splat(2 * SKIN)
    return _hulls(scene, boxes, minimum(feet, feet + move) - margin, maximum(feet, feet + move) + margin, time)


class _BoxProbe(Probe):
    """The depenetration probe for a character's box, at one time within the tick."""

    def __init__(self, scene: CollisionScene, time: float, bodies: list[Box]) -> None:
        super().__init__()
        self._scene, self._time, self._bodies = scene, time, bodies
        self._center, self._radius = ZERO, -1.0
        self._boxes: list[Box] = []

    def _boxes_for(self, feet: Vec3, distance: float) -> list[Box]:
        if length(feet - self._center) + distance > self._radius:
            self._center, self._radius = feet, distance + 0.5
            self._boxes = self._scene.boxes_around(feet + CENTER_OFFSET, RADIUS + self._radius + 2 * SKIN)
        return self._boxes

    def overlaps(self, point: Vec3) -> list[Overlap]:
        boxes = [*self._boxes_for(point, 0), *self._bodies]
        obstacles = obstacles_along(self._scene, boxes, point, ZERO, self._time)
        self.tests += len(obstacles)
        return [Overlap(solid, _separations(planes, point)) for solid, planes in obstacles if contains(planes, point)]

    def blocked(self, start: Vec3, move: Vec3, passable: set[int]) -> tuple[float, Vec3] | None:
        boxes = [box for box in self._boxes_for(start, length(move)) if not box.moves and box.key not in passable]
        obstacles = obstacles_along(self._scene, boxes, start, move)
        self.tests += len(obstacles)
        hit = sweep(obstacles, start, move)
        return (hit.fraction, hit.normal) if hit else None


def _separations(planes: list[Plane], point: Vec3) -> list[Separation]:
    return sorted([(SKIN - plane.distance(point), plane.normal) for plane in planes], key=itemgetter(0))


def _follow_movers(controller: CharacterController, movers: list[Box], scene: CollisionScene) -> None:
    """Follow the box underfoot and get pushed by the others, in substeps too short to miss a thin one."""
    arms = [min(length(box.half), length(controller.feet - box.center) + 2 * RADIUS) for box in movers]
    fastest = max(length(box.velocity) + box.angular_speed * arm for box, arm in zip(movers, arms))
    substeps = min(ceil(fastest * TICK / _SUBSTEP_MOVE), _MAX_SUBSTEPS)
    for substep in range(substeps):
        start, end, feet = TICK * (substep / substeps), TICK * ((substep + 1) / substeps), controller.feet
        if carrier := next((box for box in movers if box.key == controller.ground), None):
            _carry(controller, carrier.carry(feet, start, end), scene)
        if pusher := next((box for box in movers if contains(box.hull(end), controller.feet)), None):
            _push_out(controller, pusher, end, scene)
        if controller.feet != feet and substep + 1 < substeps:
            nearby = scene.boxes_around(controller.feet + CENTER_OFFSET, RADIUS + 2 * _SUBSTEP_MOVE)
            movers = [box for box in nearby if box.moves]


def _carry(controller: CharacterController, move: Vec3, scene: CollisionScene) -> None:
    spread = splat(3 * length(move))  # sliding may take it anywhere this near
    nearby = scene.boxes_around(controller.feet + CENTER_OFFSET, RADIUS + spread.x + 2 * SKIN)
    obstacles = obstacles_along(scene, [box for box in nearby if not box.moves], controller.feet - spread, spread * 2)
    feet = walk(obstacles, controller.feet, Vec3(move.x, 0, move.z), UP).feet
    controller.feet = move_vertically(obstacles, feet, move.y)[0]


def _push_out(controller: CharacterController, pusher: Box, time: float, scene: CollisionScene) -> None:
    probe = _BoxProbe(scene, time, [])
    face = max(pusher.hull(time), key=lambda plane: plane.distance(controller.feet))
    normal = face.normal
    position: Vec3 | None = None
    if 0 < abs(normal.y) < FLOOR_COS:  # a leaning wall pushes straight across, and does not lift
        across = Vec3(normal.x, 0, normal.z)
        move = across * ((SKIN - face.distance(controller.feet)) / dot(across, across))
        if not probe.blocked(controller.feet, move, set()) and not probe.overlaps(controller.feet + move):
            position = controller.feet + move
    if position is None and (position := find_free_position(probe, controller.feet)) is None:
        controller.needs_depenetration = True
        return
    controller.feet = position
    lift = pusher.velocity_at(position, time).y
    if normal.y >= FLOOR_COS and lift >= controller.vertical_speed:
        controller.stand_on(Hit(0.0, normal, pusher))
    elif normal.y <= -FLOOR_COS and controller.ground_normal is None:
        controller.vertical_speed = min(controller.vertical_speed, lift)


def _separate(displaced: Controllers, controllers: Controllers, scene: CollisionScene) -> list[CharacterController]:
    """Push other characters out of the displaced ones, and return all that have moved."""
    queue = sorted(displaced, key=lambda controller: controller.feet.y)
    for index, controller in enumerate(queue):  # the queue grows as a push passes down a line
        if controller.needs_depenetration:
            lift_onto_terrain(controller, scene)
        if scene.depenetration_tests > MAX_TESTS:
            controller.needs_depenetration = True  # it waits for the next tick
            continue
        if controller.needs_depenetration or any(_overlap(controller, other) for other in queue[:index]):
            probe = _BoxProbe(scene, TICK, [box_of(other) for other in queue[:index]])
            if (position := find_free_position(probe, controller.feet)) is not None:
                controller.feet = position
            controller.needs_depenetration = False
            scene.depenetration_tests += probe.tests
        queue += [other for other in controllers if _overlap(controller, other) and other not in queue]
    return queue


def _overlap(controller: CharacterController, other: CharacterController) -> bool:
    return (abs(controller.feet - other.feet) - HALF_EXTENTS * 2).max_component() < 0


def lift_onto_terrain(controller: CharacterController, scene: CollisionScene) -> None:
    """Lift a character that a level places under the terrain onto its surface."""
    if scene.terrain and controller.feet.y < scene.terrain.highest:
        obstacles = obstacles_along(scene, [], controller.feet, ZERO)
        if any(contains(planes, controller.feet) for _, planes in obstacles):
            above = Vec3(controller.feet.x, scene.terrain.highest + 1, controller.feet.z)
            hit = sweep(obstacles, above, controller.feet - above)
            controller.feet = above + (controller.feet - above) * (hit.fraction if hit else 1.0)
