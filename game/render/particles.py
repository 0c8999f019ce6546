"""Cosmetic particles, drawn as small plain spheres: trails, bursts and the markers over players."""

from math import cos, sin
from random import Random
from typing import Final, NamedTuple, final

from game.physics.ragdoll.skeleton import HEAD, PELVIS
from game.physics.units import TICK
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.character_renderer import CharacterRenderer
from game.render.team_colors import TEAM_COLORS
from game.render.tick_interpolation import RenderTime
from game.sim.ball_effects import BLAST_RADIUS, FUSE
from game.vector import UP, Vec3, length

Color = tuple[int, ...]
# Particles shrink between these distances from the eye, in metres, so as not to block the view.
_HIDDEN_AT: Final = 0.9
_FULL_SIZE_AT: Final = 4.0
_TRAIL_LENGTH: Final = 7  # particles
_TRAIL_TICKS: Final = 0.9  # ticks between them
_MAX_PARTICLES: Final = 120
_NO_RINGS: Final = [0.0] * 4
_SHIELD_COLOR: Final = (255, 255, 235)


@final
class Particle:
    def __init__(self, center: Vec3, radius: float, color: Color) -> None:
        self.center, self.radius, self.color = center, radius, color


class Burst(NamedTuple):
    color: Color
    particles: int
    speed: float  # metres per second
    radius: float = 0.06
    seconds: float = 0.4


class ParticleSystem:
    """Simulates bursts of particles that fly apart and shrink."""

    def __init__(self) -> None:
        self._random = Random(0)
        self._active: list[tuple[float, Vec3, Vec3, Burst]] = []

    def burst(self, burst: Burst, origin: Vec3, now: float) -> None:
        spread = self._random.uniform
        for _ in range(min(burst.particles, _MAX_PARTICLES - len(self._active))):
            direction = Vec3(spread(-1, 1), spread(-0.2, 1), spread(-1, 1))
            self._active.append((now, origin, direction * burst.speed, burst))

    def particles(self, now: float) -> list[Particle]:
        self._active = [each for each in self._active if abs(now - each[0]) < each[3].seconds]
        particles = []
        for born, origin, velocity, burst in self._active:
            age = max(now - born, 0.0)
            life = 1 - age / burst.seconds
            particles.append(Particle(origin + velocity * (age * (1 + life) / 2), burst.radius * life, burst.color))
        return particles


def trail(center: Vec3, velocity: Vec3, age: float, team: int) -> list[Particle]:
    """Return the particles behind a live ball that has flown for `age` ticks."""
    step = velocity * (TICK * _TRAIL_TICKS)
    return [
        Particle(center - step * index, 0.1 * (1 - index / (_TRAIL_LENGTH + 1.5)), TEAM_COLORS[team])
        for index in range(1, min(int(age / _TRAIL_TICKS), _TRAIL_LENGTH) + 1)
    ]


def blast_zone(center: Vec3, fuse: int, team: int) -> list[Particle]:
    """Ring the ground that a lit bomb will hit. The ring swells as the fuse burns."""
    radius, angles = 0.14 - 0.08 * fuse / FUSE, [0.262 * index - fuse * 0.02 for index in range(24)]
    offsets = [Vec3(cos(angle), 0, sin(angle)) * (BLAST_RADIUS * 0.92) for angle in angles]
    return [Particle(center + offset, radius, TEAM_COLORS[team]) for offset in offsets]


def player_markers(render_time: RenderTime, characters: CharacterRenderer) -> list[Particle]:
    """Ring each shielded player. Imported skins hide the kit, so top them with one dot for blue and two for orange."""
    particles = []
    for seat, player in enumerate(render_time.after.players):
        if player.out or not (joints := characters.joints.get(seat)):
            continue
        if player.shield and player.is_in:
            angles = [render_time.ticks * 0.12 + 0.785 * index for index in range(8)]
            offsets = [Vec3(cos(angle), 0.2, sin(angle)) * 0.55 for angle in angles]
            particles += [Particle(joints[PELVIS] + offset, 0.05, _SHIELD_COLOR) for offset in offsets]
        if seat in characters.seat_skins:
            heights = [0.5, 0.72][: 1 + player.team % 2]
            particles += [Particle(joints[HEAD] + UP * height, 0.12, TEAM_COLORS[player.team]) for height in heights]
    return particles


def draw_particles(canvas: Canvas, camera: Camera, particles: list[Particle]) -> None:
    eye, rows = camera.eye, list[float]()
    for each in particles:
        if each.radius > 0.004 and (distance := length(each.center - eye)) > _HIDDEN_AT:
            radius = each.radius * min((distance - _HIDDEN_AT) / (_FULL_SIZE_AT - _HIDDEN_AT), 1.0)
            center, color = each.center, each.color
            rows += [center.x, center.y, center.z, radius, *_NO_RINGS, color[0], color[1], color[2], 0.0, *_NO_RINGS]
    canvas.draw_spheres(camera.view, rows)
