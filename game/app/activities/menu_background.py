"""The menu's background: a silent match between bots, seen from the side of the court.

After a few seconds it slows to a still picture, so that a menu rests the processor.
Meanwhile it prepares what a match will need, a little at a time, so that one starts without a pause.
"""

from itertools import chain
from math import sin
from typing import Any

from game.app.arena_cache import prepare_cast, prepare_shipped_arenas, prepared_arena
from game.app.sessions.local import LocalSession
from game.match_setup import Setup, new_match
from game.physics.trig import facing
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.tick_interpolation import RenderTime
from game.sim import json_trace
from game.sim.command import Command
from game.sim.match.match import COUNTDOWN
from game.ui.activity import Activity, AppContext
from game.ui.controls import Input
from game.vector import Vec3

_SETUP = Setup(skill="medium")
_YAW, _SWAY, _PITCH, _DISTANCE = 30.0, 12.0, -17.0, 10.5
_LIVELY, _SLOWING = 3.0, 1.5  # seconds in all, and of those, the last in which it slows
_FRAMES_PER_PREPARATION = 3  # Most frames have no extra work, so the render scale, which follows the median, holds.


class MenuBackground(Activity):
    def __init__(self, context: AppContext) -> None:
        self._context, self._seconds, self._age = context, 0.0, 0.0
        self._arena, self._renderer = prepared_arena(_SETUP.arena)
        self._frames, self._preparations = 0, chain(prepare_cast(), prepare_shipped_arenas())
        match = new_match(self._arena, _SETUP)
        match.clock = COUNTDOWN
        self._session = LocalSession(match, _SETUP, 0, demo=True)

    @property
    def is_still(self) -> bool:
        return self._age >= _LIVELY or self._context.settings.reduced_motion

    def advance(self, inputs: Input) -> None:
        self._frames += 1
        if self._frames % _FRAMES_PER_PREPARATION == 0 or self.is_still:
            next(self._preparations, None)
        self._age += min(inputs.seconds, 0.1)
        if inputs.paused or self.is_still:
            return
        seconds = min(inputs.seconds, 0.1) * min((_LIVELY - self._age) / _SLOWING, 1.0)
        self._seconds += seconds
        for _ in self._session.advance(seconds, Command):
            pass

    def draw(self, canvas: Canvas) -> None:
        session, yaw = self._session, _YAW + _SWAY * sin(self._seconds / 9)
        render_time = RenderTime(session.before, session.match, session.clock.blend)
        eye = Vec3(0, 0.5, 0) - facing(yaw, _PITCH) * _DISTANCE
        self._renderer.characters.seat_skins = {}
        self._renderer.draw(canvas, Camera(eye, yaw, _PITCH + 6, canvas.width, canvas.height), render_time)

    def state(self) -> dict[str, Any]:
        return json_trace.describe(self._session.match) | {"view": {"yaw": _YAW, "pitch": _PITCH}}
