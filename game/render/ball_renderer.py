"""Draws the balls where they are seen: in flight, leaving the viewer's hand, or in a character's."""

from typing import Final

from game.physics.balls.state import NOBODY
from game.physics.ragdoll.skeleton import ARMS, Joints
from game.physics.units import TICK
from game.render.ball_shapes import BallShape, sphere_rows
from game.render.balls import COLOR_ROWS, POLE
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.character_renderer import CharacterRenderer
from game.render.characters.first_person_hands import hold_offset
from game.render.effects.reflections import Gleam
from game.render.effects.ribbons import Ribbon
from game.render.effects.sprites import Sprites
from game.render.hit_stop import hold_weight
from game.render.shadows import Caster
from game.render.team_colors import TEAM_COLORS
from game.render.tick_interpolation import RenderTime
from game.vector import ZERO, Vec3, cross, length, lerp, normalize

_RELEASE_TICKS: Final = 14  # ticks over which a thrown ball blends from the drawn hand to its true path
_GRIP_OFFSET: Final = 0.6  # radii from a character's hand to the centre of its ball
_SHADOW_SCALE: Final = 1.45  # a blob shadow's radius over the ball's
_LIVE_RINGS: Final = 0.19  # the half-width of a live ball's rings, in radii
_FUSE_BLINK: Final = 12  # ticks, which is under three blinks a second
_SQUASH_TICKS: Final = 7.0
_LARGEST: Final = 0.26  # a ball's drawn radius over its distance, so that one at the eye does not fill the view
_USUAL_RADIUS: Final = 0.2  # A larger ball may look larger than that, in proportion.


class BallRenderer:
    def __init__(self) -> None:
        self.gleams: list[Gleam] = []  # of the balls in the last frame
        self._poles: list[Vec3] = []  # The rings are cosmetic, so the world does not store them.
        self._drawn_at = 0.0  # ticks
        self._ribbons: dict[int, Ribbon] = {}
        self._squashes: dict[int, tuple[float, Vec3]] = {}  # the tick of each ball's last bounce, and its squash
        self._holds: dict[int, tuple[float, Vec3]] = {}  # the tick and the place of each one's last hit

    def squash(self, ball: int, tick: float, squash: Vec3) -> None:
        """Flatten a ball for a moment along a vector, by the fraction that is its length."""
        self._squashes[ball] = tick, squash

    def hold(self, ball: int, tick: float, center: Vec3) -> None:
        """Show a ball where it hit someone, for as long as they are held."""
        self._holds[ball] = tick, center

    def draw(
        self, canvas: Canvas, camera: Camera, time: RenderTime, viewer: int | None, characters: CharacterRenderer
    ) -> list[Caster]:
        """Call this after the characters have been drawn. Returns the balls' shadow casters."""
        world, rows, casters, self.gleams = time.after, list[float](), list[Caster](), []
        holders = {player.ball: seat for seat, player in enumerate(world.players) if seat in characters.joints}
        self._turn_rings(time)
        for index, (ball, center) in enumerate(zip(world.balls, time.ball_centers())):
            team, ring_width = NOBODY, 0.0
            if hold := self._holds.get(index):
                center = lerp(center, hold[1], hold_weight(time.ticks - hold[0]))
            if (seat := holders.get(index)) is not None:
                holder = world.players[seat]
                center = _in_hands(characters.joints[seat], ball.radius, characters.hug_of(seat))
                if holder.power:  # The rings widen with the charge, so that opponents can read a wind-up.
                    team, ring_width = holder.team, 0.06 + 0.5 * holder.power
            elif ball.held:
                continue
            elif (live := world.live.get(index)) is not None:
                if live.thrower == viewer:
                    center = center + _lag_behind_hand(camera, time.ticks - live.throw_tick)
                if live.receiver == NOBODY:
                    team, ring_width = live.team, _LIVE_RINGS
                    self._ribbon_of(index, live.team, ball.radius).extend(time.ticks, center)
            if ball.fuse:
                team, ring_width = world.players[ball.lit_by].team, 0.3 + 0.3 * (ball.fuse // _FUSE_BLINK % 2)
            shape = BallShape(ball.kind, ball.last_surface, team, ring_width)
            radius = ball.radius * min(length(center - camera.eye) * _LARGEST / _USUAL_RADIUS, 1.0)
            rows += sphere_rows(shape, center, radius, self._poles[index], self._squash_of(index, time.ticks))
            casters.append((center, ball.radius * _SHADOW_SCALE))
            color = COLOR_ROWS[ball.last_surface]
            self.gleams.append(
                Gleam(center, 1.4 * radius, 1.8 * radius, (int(color[0]), int(color[1]), int(color[2])), 0.45)
            )
        canvas.draw_spheres(camera.view, rows)
        return casters

    def draw_ribbons(self, sprites: Sprites, ticks: float) -> None:
        self._ribbons = {ball: ribbon for ball, ribbon in self._ribbons.items() if not ribbon.is_over(ticks)}
        for ribbon in self._ribbons.values():
            ribbon.draw(sprites, ticks)

    def _ribbon_of(self, ball: int, team: int, radius: float) -> Ribbon:
        if ball not in self._ribbons or self._ribbons[ball].color != TEAM_COLORS[team]:
            self._ribbons[ball] = Ribbon(TEAM_COLORS[team], radius)
        return self._ribbons[ball]

    def _squash_of(self, ball: int, ticks: float) -> Vec3:
        if not (bounce := self._squashes.get(ball)) or not 0 <= ticks - bounce[0] < _SQUASH_TICKS:
            return ZERO
        return bounce[1] * (1 - ((ticks - bounce[0]) / _SQUASH_TICKS) ** 2)

    def _turn_rings(self, time: RenderTime) -> None:
        """A fast spin looks slower than it is."""
        balls, seconds, self._drawn_at = time.after.balls, max(time.ticks - self._drawn_at, 0.0) * TICK, time.ticks
        poles = self._poles + [Vec3(POLE[0], POLE[1], POLE[2])] * (len(balls) - len(self._poles))
        self._poles = [
            normalize(pole + cross(ball.surface_velocity * (seconds / ball.radius), pole))
            for ball, pole in zip(balls, poles)
        ]


def _in_hands(joints: Joints, radius: float, hug: float) -> Vec3:
    """It is in the right hand, or just after a catch, between both."""
    elbow, hand = joints[ARMS[1].middle], joints[ARMS[1].end]
    return lerp(hand + normalize(hand - elbow) * (radius * _GRIP_OFFSET), (hand + joints[ARMS[0].end]) / 2, hug)


def _lag_behind_hand(camera: Camera, age: float) -> Vec3:
    hand, lag = hold_offset(camera), min(max(1 - age / _RELEASE_TICKS, 0.0), 1.0)
    return (camera.right * hand.x + camera.up * hand.y - camera.forward * hand.z) * (lag * lag)
