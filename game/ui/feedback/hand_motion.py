"""Works out the pose of the first-person hands, from the player's state and what they last did."""

from math import exp

from game.content.cast import Look
from game.physics.balls.state import NOBODY
from game.physics.character.controller import CharacterController
from game.physics.units import TICK
from game.render.characters.first_person_hands import HandPose
from game.render.tick_interpolation import RenderTime
from game.sim.characters.player import FULL_CHARGE
from game.sim.events import EventKind
from game.vector import length

_STRIDE = 1.25  # radians of the walking cycle per metre
_SMOOTHING = 26.0  # the rate, per second, at which the hands approach a new pose


class HandMotion:
    def __init__(self) -> None:
        self._pose, self._stride = HandPose(), 0.0
        self._thrown_at = self._caught_at = self._posed_at = -1e9  # seconds

    def on_step(self, controller: CharacterController) -> None:
        if controller.ground_normal is not None:
            self._stride += length(controller.walk_velocity) * TICK * _STRIDE

    def on_own_event(self, kind: EventKind, now: float) -> None:
        if kind in (EventKind.THROW, EventKind.PASS):
            self._thrown_at = now
        elif kind in (EventKind.CATCH, EventKind.PERFECT_CATCH, EventKind.RECEIVE):
            self._caught_at = now

    def pose(self, time: RenderTime, seat: int, look: Look, bobs: bool) -> HandPose:
        world, last, now = time.after, self._pose, time.ticks * TICK
        player, blend = world.players[seat], 1 - exp(-_SMOOTHING * min(abs(now - self._posed_at), 1.0))
        speed = length(player.controller.walk_velocity) / (world.arena.physics.walk_speed or 1.0)
        endless_ball = 0 if player.endless and not player.guard else None
        droop = 1.4 if player.fumbling else float(not player.armed)
        self._posed_at = now
        self._pose = HandPose(
            team=player.team,
            character=look.character,
            gloves=look.gloves,
            ball=endless_ball if player.ball == NOBODY else world.balls[player.ball].last_surface,
            ball_kind=0 if player.ball == NOBODY else world.balls[player.ball].kind,
            boosted=bool(player.boost),
            since_throw=max(now - self._thrown_at, 0.0),
            stride=self._stride,
            run_weight=min(speed, 1.0) if bobs else 0.0,
            charge=last.charge + (player.charge / FULL_CHARGE - last.charge) * blend,
            reach=last.reach + (player.guarding - last.reach) * blend,
            droop=last.droop + (droop - last.droop) * blend / 2,
            since_catch=max(now - self._caught_at, 0.0),
        )
        return self._pose
