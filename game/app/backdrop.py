"""Behind the menu: bots play on the court, seen from the side, in silence."""

from math import sin
from typing import Any

from pyglm.glm import dvec3

from game.app.activity import Activity, Shared
from game.app.controls import Input
from game.app.session import BotSession
from game.app.venue import venue
from game.content.setup import Setup, shipped
from game.physics.trig import facing
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.moment import Moment
from game.sim import trace
from game.sim.command import Command
from game.sim.match import BREAK, COUNTDOWN, Phase
from game.sim.modes import Classic

_SETUP = Setup(skill="medium")
_YAW, _SWAY, _PITCH, _DISTANCE = 52.0, 16.0, -17.0, 12.5


class Backdrop(Activity):
    def __init__(self, shared: Shared) -> None:
        self._shared, self._seconds = shared, 0.0
        self._field, self._renderer = venue(shipped(_SETUP.arena))
        self._start(0)

    def advance(self, given: Input) -> None:
        if given.paused or self._shared.settings.reduced_motion:
            return
        self._seconds += min(given.seconds, 0.1)
        session = self._session
        for _ in session.advance(given.seconds, Command):
            pass
        if session.match.phase == Phase.OVER and session.match.clock > BREAK:
            self._start(session.match.tick)

    def draw(self, canvas: Canvas) -> None:
        session, yaw = self._session, _YAW + _SWAY * sin(self._seconds / 9)
        moment = Moment(session.before, session.match, session.clock.blend)
        eye = dvec3(0, 0.5, 0) - facing(yaw, _PITCH) * _DISTANCE
        self._renderer.figures.dressed = ()
        self._renderer.draw(canvas, Camera(eye, yaw, _PITCH + 6, canvas.width, canvas.height), moment)

    def state(self) -> dict[str, Any]:
        return trace.describe(self._session.match) | {"view": {"yaw": _YAW, "pitch": _PITCH}}

    def _start(self, seed: int) -> None:
        match = Classic(self._field, _SETUP.size)
        match.clock = COUNTDOWN
        self._session = BotSession(match, _SETUP, seed, demo=True)
