"""Draws the balls where they are seen: in flight, leaving the viewer's hand, or in a character's."""

from typing import Final

from game.physics.balls.state import NOBODY
from game.physics.ragdoll.skeleton import ARMS, Joints
from game.physics.units import TICK
from game.render.ball_shapes import BallShape, sphere_rows
from game.render.balls import POLE
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.first_person_hands import hold_offset
from game.render.particles import Particle, blast_zone, trail
from game.render.shadows import Caster
from game.render.tick_interpolation import RenderTime
from game.vector import Vec3, cross, normalize

_RELEASE_TICKS: Final = 14  # ticks over which a thrown ball blends from the drawn hand to its true path
_GRIP_OFFSET: Final = 0.6  # radii from a character's hand to the centre of its ball
_SHADOW_SCALE: Final = 1.45  # a blob shadow's radius over the ball's
_LIVE_RINGS: Final = 0.19  # the half-width of a live ball's rings, in radii


class BallRenderer:
    def __init__(self) -> None:
        self._poles: list[Vec3] = []  # The rings are cosmetic, so the world does not store them.
        self._drawn_at = 0.0  # ticks

    def draw(
        self, canvas: Canvas, camera: Camera, time: RenderTime, viewer: int | None, joints: dict[int, Joints]
    ) -> tuple[list[Caster], list[Particle]]:
        """`joints` has the characters that were drawn. Returns the balls' shadow casters, and their trails."""
        world, rows, casters, trails = time.after, list[float](), list[Caster](), list[Particle]()
        holders = {player.ball: seat for seat, player in enumerate(world.players) if seat in joints}
        self._turn_rings(time)
        for index, (ball, center) in enumerate(zip(world.balls, time.ball_centers())):
            team, ring_width = NOBODY, 0.0
            if (seat := holders.get(index)) is not None:
                holder, elbow, hand = world.players[seat], joints[seat][ARMS[1].middle], joints[seat][ARMS[1].end]
                center = hand + normalize(hand - elbow) * (ball.radius * _GRIP_OFFSET)
                if holder.power:  # The rings widen with the charge, so that opponents can read a wind-up.
                    team, ring_width = holder.team, 0.06 + 0.5 * holder.power
            elif ball.held:
                continue
            elif (live := world.live.get(index)) is not None:
                age = time.ticks - live.throw_tick
                if live.thrower == viewer:
                    center, age = center + _lag_behind_hand(camera, age), age - _RELEASE_TICKS / 2
                if live.receiver == NOBODY:
                    team, ring_width = live.team, _LIVE_RINGS
                    trails += trail(center, ball.velocity, age, live.team)
            if ball.fuse:
                team, ring_width = world.players[ball.lit_by].team, 0.3 + 0.3 * (ball.fuse // 5 % 2)
                trails += [] if index in world.live else blast_zone(center, ball.fuse, team)
            shape = BallShape(ball.kind, ball.last_surface, team, ring_width)
            rows += sphere_rows(shape, center, ball.radius, self._poles[index])
            casters.append((center, ball.radius * _SHADOW_SCALE))
        canvas.draw_spheres(camera.view, rows)
        return casters, trails

    def _turn_rings(self, time: RenderTime) -> None:
        """A fast spin looks slower than it is."""
        balls, seconds, self._drawn_at = time.after.balls, max(time.ticks - self._drawn_at, 0.0) * TICK, time.ticks
        poles = self._poles + [Vec3(POLE[0], POLE[1], POLE[2])] * (len(balls) - len(self._poles))
        self._poles = [
            normalize(pole + cross(ball.surface_velocity * (seconds / ball.radius), pole))
            for ball, pole in zip(balls, poles)
        ]


def _lag_behind_hand(camera: Camera, age: float) -> Vec3:
    hand, lag = hold_offset(camera), min(max(1 - age / _RELEASE_TICKS, 0.0), 1.0)
    return (camera.right * hand.x + camera.up * hand.y - camera.forward * hand.z) * (lag * lag)
