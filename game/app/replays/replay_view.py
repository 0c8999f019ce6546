"""Plays a recording at any speed, with its sounds and particles."""

from game.physics.units import TICK_RATE
from game.render.characters.default_skin import default_skin
from game.render.level.level_meshes import LevelMeshes
from game.render.renderer import Renderer
from game.render.tick_interpolation import RenderTime
from game.replay.playback import Playback
from game.replay.recording import Occupant, Recording
from game.sim.arena import Arena
from game.ui.activity import AppContext
from game.ui.world_presenter import WorldPresenter

_MAX_SECONDS = 0.1  # that one frame advances by
_MAX_CUES = 6  # events of one tick that are heard and seen. A file can have any number, and each sound takes memory.


class ReplayView:
    def __init__(self, recording: Recording, arena: Arena, meshes: LevelMeshes, context: AppContext) -> None:
        self.recording, self._playback = recording, Playback(recording, arena)
        self._renderer, self._context = Renderer(meshes), context
        self._renderer.characters.skin_of = lambda seat, team: default_skin(self.occupant(seat).look, team)
        self.presenter = WorldPresenter(self._renderer, context)
        self._blend = 1.0

    @property
    def frame(self) -> int:
        return self._playback.frame

    @property
    def at_end(self) -> bool:
        return self.frame >= self.recording.length - 1

    @property
    def time(self) -> RenderTime:
        return RenderTime(self._playback.before, self._playback.world, self._blend)

    def occupant(self, seat: int) -> Occupant:
        return self.recording.occupant(seat, self.frame)

    def dress(self) -> None:
        self.presenter.dress([self.occupant(seat).look for seat in range(len(self.recording.teams))])

    def seek(self, frame: int, with_falls: bool = True) -> None:
        self._playback.seek(min(max(frame, 0), self.recording.length - 1), with_falls)
        self.presenter, self._blend = WorldPresenter(self._renderer, self._context), 1.0

    def play(self, seconds: float, speed: float, seat: int | None = None) -> None:
        """`seat` is the one through whose eyes it is seen, if any."""
        self.presenter.effects.speed = speed
        self._blend += min(seconds, _MAX_SECONDS) * speed * TICK_RATE
        while self._blend > 1 and not self.at_end:
            self._blend -= 1
            self._step(seat)
        self._blend = min(self._blend, 1.0)

    def step(self, seat: int | None) -> None:
        self._blend = 1.0
        if not self.at_end:
            self._step(seat)

    def _step(self, seat: int | None) -> None:
        playback = self._playback
        playback.step()
        if (
            playback.world.tick < playback.before.tick
        ):  # The match went on under a new host, from a slightly earlier tick.
            playback.before, self.presenter = playback.world, WorldPresenter(self._renderer, self._context)
        self.dress()
        events = playback.world.events[-_MAX_CUES:]
        self.presenter.on_tick(playback.before, playback.world, events, playback.bounces, seat)
