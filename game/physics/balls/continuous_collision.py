"""Continuous collision for balls. Hits are resolved in time order, and a ball moves on after each."""

from heapq import heappop, heappush
from itertools import count
from typing import Final

from game.physics.balls.candidate_pairs import CandidatePairs
from game.physics.balls.contact_solver import BOUNCE_SPEED, Contact
from game.physics.balls.swept_path import SweptPath
from game.physics.collision.scene import Impact
from game.physics.collision.sphere_cast import GRAZE, sweep_sphere, terrain_along, time_of_impact
from game.physics.shapes.convex_solid import FIRST_BALL_KEY, Solid, SurfaceKind
from game.physics.units import TICK, PhysicsSettings
from game.vector import UP, ZERO, Vec3, cross, dot, length

_MAX_HITS: Final = 100  # for one ball in one tick; then it waits for the next, keeping its speed
_MAX_STALLS: Final = 4  # consecutive hits at one position, after which the ball counts as pinched

# Time, a tie-break, the ball and its segment, and either another ball and its segment or a solid and its normal.
_Event = tuple[float, int, SweptPath, int, SweptPath | Solid, int, Vec3]


class ContinuousCollision:
    def __init__(self, candidates: CandidatePairs, resting: set[tuple[int, int]], physics: PhysicsSettings) -> None:
        """`resting` holds the pairs of balls in resting contact, which collide again only if they bounce."""
        self._candidates, self._resting, self._physics = candidates, resting, physics
        self._report = candidates.scene.report
        self._queue: list[_Event] = []
        self._sequence = count()

    def queue_hits(self, ball: SweptPath, apart_from: SweptPath | None = None) -> None:
        """Queue the hits of a ball that has a new path."""
        self.queue_solid_hit(ball)
        for index in ball.neighbours:
            if (other := self._candidates.paths[index]) is not apart_from:
                self.queue_pair_hit(ball, other)

    def queue_solid_hit(self, ball: SweptPath) -> None:
        end = ball.end()
        self._candidates.grow_bounds(ball, end)
        solids, terrain = ball.solids, self._candidates.scene.terrain
        if ball.asleep:
            solids = [solid for solid in solids if solid.moves]
        elif terrain and ball.near_ground:
            solids = solids + terrain_along(terrain.mesh(ball.radius), ball.position, end, ball.radius - GRAZE)
        if solids and (hit := sweep_sphere(solids, ball.position, ball.path, ball.radius, ball.time)):
            time, normal, solid = hit
            heappush(self._queue, (time, next(self._sequence), ball, ball.segment, solid, 0, normal))

    def queue_pair_hit(self, ball: SweptPath, other: SweptPath) -> None:
        if ball.time < other.time:
            ball, other = other, ball
        offset = ball.position - other.position - other.path * (ball.time - other.time)
        relative = ball.path - other.path
        delay = time_of_impact(offset, relative, ball.radius + other.radius - GRAZE)
        if delay is None or ball.time + delay >= TICK or ball.hits >= _MAX_HITS or other.hits >= _MAX_HITS:
            return
        offset = offset + relative * delay
        distance = length(offset)
        normal = offset / distance if distance else UP
        if dot(relative, normal) > -BOUNCE_SPEED and ball.pair_key(other) in self._resting:
            return
        time = ball.time + delay
        heappush(self._queue, (time, next(self._sequence), ball, ball.segment, other, other.segment, normal))

    def run(self) -> None:
        while self._queue:
            time, _, ball, segment, other, other_segment, normal = heappop(self._queue)
            if ball.segment != segment:
                continue
            if not isinstance(other, SweptPath):
                self._hit_solid(time, ball, other, normal)
            elif other.segment == other_segment:
                self._hit_ball(time, ball, other, normal)

    def _advance(self, ball: SweptPath, time: float) -> None:
        ball.advance(time)
        if ball.asleep:
            ball.asleep = False
            ball.supports = dict(ball.state.supports or {})  # It still rests on them.
            ball.free_fall(self._candidates.gravity)

    def _hit_solid(self, time: float, ball: SweptPath, solid: Solid, normal: Vec3) -> None:
        self._advance(ball, time)
        ball.bias = ball.bias - normal * min(dot(ball.bias, normal), 0.0)
        surface = solid.velocity_at(ball.position, time) if solid.moves else ZERO
        bounced = self._collide(Contact(ball, None, solid.key, normal, 0.0, surface), solid.kind, solid.inv_mass)
        if solid.kind != SurfaceKind.GROUND and (bounced or solid.key not in ball.supports):
            ball.last_surface = solid.kind
        if not bounced:
            ball.supports.setdefault(solid.key, (0.0, ZERO))
        if ball.stalls >= _MAX_STALLS and solid.moves:  # A pinched ball ignores the mover, to stay out of the wall.
            ball.solids = [other for other in ball.solids if other is not solid]
        elif ball.stalls and not bounced and not solid.moves:
            _follow_crease(ball, normal)
        ball.wall_normal = normal if not solid.moves else ZERO
        if ball.hits >= _MAX_HITS or ball.stalls >= _MAX_STALLS * 4:
            ball.path = ZERO
        else:
            self.queue_hits(ball)

    def _hit_ball(self, time: float, ball: SweptPath, other: SweptPath, normal: Vec3) -> None:
        self._advance(ball, time)
        self._advance(other, time)
        ball.bias = other.bias = ZERO
        pair = ball.pair_key(other)
        bounced = self._collide(Contact(ball, other, FIRST_BALL_KEY + other.index, normal, 0.0, ZERO), SurfaceKind.BALL)
        if bounced or pair not in self._resting:
            ball.last_surface = other.last_surface = SurfaceKind.BALL
        if not bounced:
            self._resting.add(pair)
        self.queue_hits(ball, apart_from=other)
        self.queue_hits(other, apart_from=ball)

    def _collide(self, contact: Contact, kind: SurfaceKind, inv_mass: float = 0.0) -> bool:
        """Bounce, or slide for the rest of the tick if the approach is slow. Returns whether the ball bounced."""
        ball, other, normal = contact.ball, contact.other, contact.normal
        balls = [ball, other] if other else [ball]
        velocity = ball.velocity - (other.velocity if other else contact.surface)
        approach = -dot(velocity, normal)
        bounces = approach >= BOUNCE_SPEED
        surface = self._candidates.scene.colliders.surface_at(contact.key, ball.position)
        if bounces:
            restitution = max(self._physics.restitution, surface.restitution)
            contact.min_speed = approach * ((1 + restitution) / (1 + inv_mass) - 1)
            for each in balls:
                each.end_velocity = each.velocity
        contact.solve(self._physics.friction)
        if bounces and surface.stops_balls:
            ball.end_velocity, ball.surface_velocity = contact.surface, ZERO
        for each in balls:
            if bounces:
                each.velocity = each.end_velocity
                each.free_fall(self._candidates.gravity)
            else:
                each.slide()
        point = ball.position - normal * ball.radius
        self._report.touches.append((point, normal))
        if bounces:
            impulse = normal * contact.normal_impulse + contact.tangent_impulse
            self._report.impacts.append(Impact(ball.index, kind, contact.key, point, normal, velocity, impulse))
        return bounces


def _follow_crease(ball: SweptPath, normal: Vec3) -> None:
    """Constrain a ball to the crease between two planes, or stop it if it keeps stalling there."""
    if dot(ball.path, ball.wall_normal) >= 0:
        return
    crease = cross(normal, ball.wall_normal)
    size = dot(crease, crease)
    stuck = ball.stalls >= 2 * _MAX_STALLS or size < 1e-12
    ball.end_velocity = ZERO if stuck else crease * (dot(ball.end_velocity, crease) / size)
    ball.bias = ZERO
    ball.slide()
