"""Sounds what happens in a tick, each from where it happens: events, bounces and the crowd."""

from collections.abc import Sequence

from game.content.level import Box
from game.content.materials import MATERIALS
from game.physics.collision.scene import Impact
from game.physics.shapes.convex_solid import SurfaceKind
from game.render.camera import Camera
from game.sim.events import Event, EventKind, is_about
from game.sim.world import World
from game.ui.activity import AppContext
from game.ui.activity_messages import Sound
from game.ui.feedback.event_cues import CUES, THROWER_CUES
from game.ui.feedback.near_misses import has_near_miss
from game.vector import ZERO, Vec3, dot, length

_REFERENCE_DISTANCE = 5.0  # metres within which a sound is at its loudest
_MIN_GAIN = 0.02
_HARD_BOUNCE = 12.0  # metres per second, which is as loud as a bounce gets
_CONTACT = 0.35  # metres. A replay knows only where a ball's centre was, a little after it bounced.
_CROWD_PLEASERS = EventKind.OUT, EventKind.CATCH, EventKind.PERFECT_CATCH, EventKind.ROUND_WON, EventKind.MATCH_WON
CHEER_SECONDS, _GASP_INTERVAL = 1.8, 2.5


class Soundscape:
    def __init__(self, context: AppContext, crowd_gain: float) -> None:
        self._context, self._crowd_gain = context, crowd_gain
        self.listener, self.is_muted = Camera(ZERO, 0, 0, 16, 9), False
        self.cheered_at = self._gasped_at = -1e9  # seconds
        self._solids: list[Box] | None = None  # the level's, by their keys

    def on_event(self, event: Event, seat: int | None, now: float) -> None:
        cue, is_own = CUES[event.kind], is_about(event, seat)
        self._play(cue.sound, None if is_own or not cue.effect else event.position)
        if not is_own and event.other == seat and event.kind in THROWER_CUES:
            self._play(THROWER_CUES[event.kind].sound, None)
        if event.kind in _CROWD_PLEASERS:
            if now > self.cheered_at + CHEER_SECONDS / 2:
                self._play("cheer", None, self._crowd_gain)
            self.cheered_at = now
        elif event.kind == EventKind.BLOCK:
            self._gasp(now)

    def on_tick(self, world: World, now: float) -> None:
        if world.live and self._crowd_gain and has_near_miss(world):
            self._gasp(now)

    def on_bounces(self, impacts: Sequence[Impact], world: World) -> None:
        for impact in impacts:
            gain = min(-dot(impact.velocity, impact.normal) / _HARD_BOUNCE, 1.0)
            self._play(self._bounce_sound(impact, world), impact.point, gain)

    def _bounce_sound(self, impact: Impact, world: World) -> str:
        level, point = world.arena.level, impact.point
        if impact.kind in (SurfaceKind.BALL, SurfaceKind.BODY):
            return "bounce"
        gaps = [(box.nearest(point, 0.0)[0], box.key) for box in world.scene.boxes_around(point, _CONTACT)]
        gaps = [
            (gap, key) for gap, key in gaps if dot(world.scene.box(key).nearest(point, 0.0)[1], impact.normal) > 0.5
        ]
        if impact.kind == SurfaceKind.BOX or (gaps and min(gaps)[0] < _CONTACT):
            self._solids = self._solids or level.solids()
            return MATERIALS[
                self._solids[impact.key if impact.kind == SurfaceKind.BOX else min(gaps)[1]].material
            ].bounce
        if (court := level.court) and court.filled:
            across, along = abs(point.x - court.center[0]), abs(point.z - court.center[1])
            if across < court.size[0] / 2 + 1.2 and along < court.size[1] / 2 + 1.2:  # with its apron
                return MATERIALS[court.material].bounce
        return MATERIALS[level.terrain.material].bounce if level.terrain else "bounce"

    def _gasp(self, now: float) -> None:
        if abs(now - self._gasped_at) > _GASP_INTERVAL and abs(now - self.cheered_at) > CHEER_SECONDS:
            self._gasped_at = now
            self._play("gasp", None, self._crowd_gain)

    def _play(self, name: str, position: Vec3 | None, gain: float = 1.0) -> None:
        sound = spatialize(name, position, self.listener, gain * self._context.settings.volume)
        if sound.gain > _MIN_GAIN and not self.is_muted:
            self._context.messages.append(sound)


def spatialize(name: str, position: Vec3 | None, listener: Camera, gain: float) -> Sound:
    """Return a sound that is panned towards its source, and attenuated by distance and from behind."""
    if position is None or (distance := length(position - listener.eye)) < 1:
        return Sound(name, gain)
    direction = (position - listener.eye) / distance
    gain *= min(_REFERENCE_DISTANCE / distance, 1.0) * (1 + 0.25 * min(dot(direction, listener.forward), 0.0))
    return Sound(name, round(gain, 3), round(0.9 * dot(direction, listener.right), 2))
