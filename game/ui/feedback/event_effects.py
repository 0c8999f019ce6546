"""Shows what happens in a tick: bursts, the held instant of a hit, and balls that squash."""

from collections.abc import Sequence

from game.content.cast import Look
from game.physics.collision.scene import Impact
from game.physics.ragdoll.skeleton import PELVIS
from game.physics.units import TICK
from game.render.camera import Camera
from game.render.effects.bursts import Bursts, Effect
from game.render.effects.sprites import Sprites
from game.render.renderer import Renderer
from game.replay.recording import OUTS
from game.sim.characters.player import OUT_VISIBLE_TICKS
from game.sim.events import Event, EventKind, is_about
from game.sim.world import World
from game.ui.activity import AppContext
from game.ui.feedback import effects
from game.ui.feedback.event_cues import CUES, OWN_CUES, THROWER_CUES, Cue
from game.ui.feedback.gear_effects import KNOCKOUTS, TRAILS
from game.vector import AXES, UP, Vec3, dot, length, normalize

FLASH_INTERVAL = 0.34  # seconds, so that there are under three in a second
_BEFORE_THE_EYES = Vec3(0, 0, -2)
_SQUASH_SPEED, _MAX_SQUASH, _DUST_SPEED = 26.0, 0.42, 6.0  # metres per second, but for the second, which is a fraction
_TRAIL_INTERVAL = 2  # ticks
_HIT_REACH = 1.2  # metres from a hit within which its ball is found


class EventEffects:
    def __init__(self, renderer: Renderer, context: AppContext) -> None:
        self._renderer, self._context = renderer, context
        self._in_world, self._in_view = Bursts(), Bursts(follows_view=True)
        self._flashed_at = -1e9  # seconds
        self._camera: Camera | None = None  # of the last frame
        self.speed = 1.0  # the game's seconds in each real one

    def on_event(self, event: Event, before: World, seat: int | None) -> None:
        cue, now, is_own = CUES[event.kind], before.tick * TICK, is_about(event, seat)
        flashes = False
        if not is_own or event.kind == EventKind.BLAST:
            position = event.position + UP * cue.lift
            flashes = bool(cue.flash) and self._is_in_view(position) and self._may_flash(now)
            self._start(self._in_world, cue, flashes, position, now, UP)
        if (
            personal := OWN_CUES.get(event.kind)
            if is_own
            else THROWER_CUES.get(event.kind)
            if event.other == seat
            else None
        ):
            position = _BEFORE_THE_EYES + UP * personal.lift
            self._start(self._in_view, personal, bool(personal.flash) and self._may_flash(now), position, now, AXES[2])
        if event.kind == EventKind.HIT and not self._context.settings.reduced_motion:
            self._hold(event, before, flashes)
        elif event.kind in (EventKind.CATCH, EventKind.PERFECT_CATCH, EventKind.RECEIVE):
            self._renderer.characters.on_catch(event.who, before.tick)

    def on_bounces(self, impacts: Sequence[Impact], tick: int) -> None:
        for impact in impacts:
            speed = -dot(impact.velocity, impact.normal)
            self._renderer.balls.squash(impact.ball, tick, impact.normal * min(speed / _SQUASH_SPEED, _MAX_SQUASH))
            if speed > _DUST_SPEED and self._has_all_effects:
                self._in_world.start(effects.BOUNCE, impact.point, tick * TICK, impact.normal)

    def on_tick(self, before: World, after: World) -> None:
        """A fallen player vanishes in a puff."""
        for old, new in zip(before.players, after.players, strict=True):
            if 0 < old.out < OUT_VISIBLE_TICKS and not 0 < new.out < OUT_VISIBLE_TICKS and old.ragdoll:
                self._in_world.start(self._turned_down(effects.POOF), old.ragdoll.joints[PELVIS], before.tick * TICK)

    def show_gear(self, world: World, events: Sequence[Event], looks: Sequence[Look], seat: int | None) -> None:
        """Start each thrower's trail and knockout effect. `seat` is the viewer's, whose own throws always have them."""
        now = world.tick * TICK
        for event in events:
            if event.kind in OUTS and 0 <= event.other < len(looks) and (name := looks[event.other].knockout):
                self._in_world.start(self._turned_down(KNOCKOUTS[name]), event.position, now)
        turn, is_between = divmod(world.tick, _TRAIL_INTERVAL)
        for ball, live in () if is_between or self._context.settings.reduced_motion else world.live.items():
            is_shown = live.thrower < len(looks) and (live.thrower == seat or self._has_all_effects)
            if is_shown and (trail := TRAILS.get(looks[live.thrower].trail)):
                self._in_world.start((trail[turn % len(trail)],), world.balls[ball].position, now)

    def draw(self, sprites: Sprites, now: float, own_now: float) -> None:
        """`now` is the time that the world is shown at. Slow motion does not hold back `own_now`."""
        self._camera = sprites.camera
        self._in_world.draw(sprites, now)
        self._in_view.draw(sprites, own_now)

    @property
    def _has_all_effects(self) -> bool:
        return self._context.has_all_effects and not self._context.settings.reduced_motion

    def _turned_down(self, effect: Effect) -> Effect:
        return effect if self._has_all_effects else effect[:1]

    def _start(self, bursts: Bursts, cue: Cue, flashes: bool, position: Vec3, now: float, normal: Vec3) -> None:
        bursts.start((cue.flash if flashes else ()) + self._turned_down(cue.effect), position, now, normal)

    def _is_in_view(self, position: Vec3) -> bool:
        return not self._camera or self._camera.may_see(position, 2.0)

    def _may_flash(self, now: float) -> bool:
        if self._context.settings.reduced_motion or abs(now - self._flashed_at) < FLASH_INTERVAL * max(self.speed, 1.0):
            return False
        self._flashed_at = now
        return True

    def _hold(self, hit: Event, before: World, flashes: bool) -> None:
        self._renderer.characters.hold(hit.who, before.tick, flashes)
        gaps = [(length(before.balls[ball].position - hit.position), ball) for ball in before.live]
        if gaps and min(gaps)[0] < _HIT_REACH:
            ball, heading = min(gaps)[1], normalize(hit.ball_velocity)
            self._renderer.balls.hold(ball, before.tick, hit.position + heading * 0.08)
            self._renderer.balls.squash(ball, before.tick, heading * _MAX_SQUASH)
