"""Short effects whose particles fly apart and fade. ui/feedback/effects.py has the recipes."""

from math import atan2, cos, sin, tau
from random import Random
from typing import Final, final

from game.physics.rotation import Mat3
from game.render.camera import Camera
from game.render.effects.sprites import Color, Sprites
from game.vector import AXES, UP, ZERO, Vec3, cross, dot, length, normalize

_MAX_PARTICLES: Final = 120
_READABLE_FROM: Final = 7.0  # metres beyond which a particle grows a little, so that it still reads
_ALIGNED: Final = ("streak", "drop")  # shapes that point along their flight


@final
class Emitter:
    """One kind of particle in an effect. Sizes are radii in metres, at its birth and at its end."""

    def __init__(
        self,
        shape: str,
        color: Color,
        sizes: tuple[float, float],
        seconds: float,
        count: int = 1,
        speed: float = 0.0,
        rise: float = 0.0,
        gravity: float = 0.0,
        spin: float = 0.0,
        delay: float = 0.0,
        is_flat: bool = False,
        behind: float = 0.0,
    ) -> None:
        """`speed` is outward and `rise` is upward, in metres per second, and `spin` is in radians per second.

        One that `is_flat` spreads over the surface that the effect is on, and if it has no speed, lies in it.
        `behind` moves it away from the camera, to where it frames a character and does not hide them.
        """
        self.shape, self.color, self.sizes, self.seconds, self.count = shape, color, sizes, seconds, count
        self.speed, self.rise, self.gravity, self.spin, self.delay = speed, rise, gravity, spin, delay
        self.is_flat, self.behind = is_flat, behind


Effect = tuple[Emitter, ...]  # The first is its gist, and is all that is shown when effects are turned down.


@final
class _Particle:
    def __init__(self, emitter: Emitter, born: float, origin: Vec3, velocity: Vec3, normal: Vec3, angle: float) -> None:
        self.emitter, self.born, self.origin = emitter, born, origin
        self.velocity, self.normal, self.angle = velocity, normal, angle


@final
class Bursts:
    def __init__(self, follows_view: bool = False) -> None:
        """If it `follows_view`, places are right, up and back from the eye."""
        self._random, self._follows_view = Random(0), follows_view
        self._particles: list[_Particle] = []

    def start(self, effect: Effect, origin: Vec3, now: float, normal: Vec3 = UP) -> None:
        """`normal` is that of the surface that it happens on."""
        across, along = _tangents(normal)
        for emitter in effect:
            first: float = self._random.uniform(0, tau)
            for index in range(min(emitter.count, _MAX_PARTICLES - len(self._particles))):
                angle, vigour = first + tau * index / emitter.count, float(self._random.uniform(0.7, 1.15))
                lift = 0.0 if emitter.is_flat else float(self._random.uniform(-0.7, 0.9))
                direction = normalize(across * cos(angle) + along * sin(angle) + normal * lift)
                velocity = (direction * emitter.speed + normal * emitter.rise) * vigour
                self._particles.append(_Particle(emitter, now + emitter.delay, origin, velocity, normal, angle))

    def draw(self, sprites: Sprites, now: float) -> None:
        """Those that are not yet born wait, since slow motion shows an earlier time than the game has reached."""
        self._particles = [each for each in self._particles if -2 < now - each.born < each.emitter.seconds]
        for particle in self._particles:
            if now >= particle.born:
                _draw(
                    sprites,
                    _in_world(particle, sprites.camera) if self._follows_view else particle,
                    now - particle.born,
                )


def _in_world(particle: _Particle, camera: Camera) -> _Particle:
    view = Mat3(camera.right, camera.up, -camera.forward)
    origin, velocity = camera.eye + view * particle.origin, view * particle.velocity
    return _Particle(particle.emitter, particle.born, origin, velocity, view * particle.normal, particle.angle)


def _draw(sprites: Sprites, particle: _Particle, age: float) -> None:
    emitter, camera = particle.emitter, sprites.camera
    left = 1 - age / emitter.seconds
    center = particle.origin + particle.velocity * (age * (1 + left) / 2) - UP * (emitter.gravity * age * age / 2)
    radius, opacity = emitter.sizes[1] + (emitter.sizes[0] - emitter.sizes[1]) * left * left, min(2.5 * left, 1.0)
    if emitter.is_flat and particle.velocity == ZERO:
        across, along = _tangents(particle.normal)
        sprites.lay(
            emitter.shape, center + particle.normal * 0.03, across * radius, along * radius, emitter.color, opacity
        )
        return
    offset, angle = center - camera.eye, emitter.spin * age + (particle.angle if emitter.spin else 0.0)
    if emitter.shape in _ALIGNED:
        angle = atan2(dot(particle.velocity, camera.right), -dot(particle.velocity, camera.up))
    radius *= max(length(offset) / _READABLE_FROM, 1.0) ** 0.5
    sprites.face(emitter.shape, center + normalize(offset) * emitter.behind, radius, emitter.color, opacity, angle)


def _tangents(normal: Vec3) -> tuple[Vec3, Vec3]:
    across = normalize(cross(normal, AXES[0] if abs(normal.y) > 0.7 else UP))
    return across, cross(normal, across)
