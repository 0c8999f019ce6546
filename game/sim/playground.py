"""Free play: balls are unlimited, whatever falls off respawns, and a dummy can be asked to throw back."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from game.content import level as schema
from game.physics.balls.state import NOBODY, place_ball
from game.physics.balls.step import lift_out_of_terrain
from game.physics.collision.line_of_sight import in_sight
from game.physics.collision.scene import StepReport
from game.physics.ragdoll.skeleton import PELVIS
from game.physics.trig import facing, view_angles
from game.physics.units import TICK
from game.sim.catches import LateCommand, LiveBall
from game.sim.characters.active_ragdoll import Stance
from game.sim.characters.player import EYE, ORANGE, PICK_UP, Player
from game.sim.command import Absent, Command, Style
from game.sim.events import Event, EventKind
from game.sim.throws import launch, nearest_to_crosshair, range_to
from game.sim.world import World
from game.vector import UP, ZERO, Vec3, length

_AIM_ASSIST_COSINE: Final = 0.997  # the cosine of the angle from a dummy within which a throw allows for its drop
_MIN_RANGE: Final = 3.0  # metres from which a dummy throws back
_MAX_RANGE: Final = 16.0  # metres up to which it does
_WIND_UP: Final = 1.1  # seconds
_THROW_INTERVAL: Final = 100  # ticks
_FLIGHT_TIME: Final = 0.62  # seconds that a dummy's throw takes to arrive, slow enough to practise on


@dataclass(eq=False, kw_only=True)
class Playground(World):
    sparring: int = NOBODY  # the player that dummies throw at
    _last_throw_tick: int = 0  # the tick on which a dummy last threw

    def step(self, commands: list[Command | Absent], late: Sequence[LateCommand] = ()) -> StepReport:
        report = super().step(commands, late)
        self._spar()
        self._pick_up()
        self._respawn_fallen()
        return report

    def aim_range(self, player: Player) -> float | None:
        target = nearest_to_crosshair(player, [dummy.controller.feet for dummy in self.dummies], _AIM_ASSIST_COSINE)
        return None if target is None else range_to(player, target)

    def can_spar(self, seat: int) -> bool:
        """Whether any dummy is near enough to throw at a player, and has a clear throw."""
        scene, eye = self.scene, self.players[seat].controller.feet + EYE
        hands = [dummy.controller.feet + EYE for dummy in self.dummies]
        return any(_MIN_RANGE < length(hand - eye) < _MAX_RANGE and in_sight(scene, eye, hand, 0.15) for hand in hands)

    def _new_player(self, index: int, position: schema.Point, yaw: float) -> Player:
        player = super()._new_player(index, position, yaw)
        player.endless = True
        return player

    def _dummy_spawn(self, index: int) -> schema.Dummy:
        return self.arena.level.dummy[index]

    def _pick_up(self) -> None:
        """Only the lesson takes away a player's endless supply."""
        for seat, player in enumerate(self.players):
            for index, ball in enumerate(self.balls):
                if player.armed:
                    break
                if not (ball.held or index in self.live) and length(ball.position - player.controller.feet) < PICK_UP:
                    self._give_ball(index, player)
                    self._emit(EventKind.PICK_UP, seat)

    def _spar(self) -> None:
        is_due = self.sparring != NOBODY and self.tick > self._last_throw_tick + _THROW_INTERVAL
        partner = self._partner() if is_due else None
        for index, dummy in enumerate(self.dummies, len(self.players)):
            if index != partner:
                dummy.charge = 0.0
                continue
            if not dummy.charge:
                self.events.append(Event(EventKind.WIND_UP, index, position=dummy.controller.feet + EYE))
            offset = self.players[self.sparring].chest + UP * 0.2 - dummy.controller.feet - EYE
            dummy.yaw, dummy.charge = view_angles(offset)[0], dummy.charge + TICK / _WIND_UP
            if dummy.charge >= 1:
                shot = launch(offset, max(length(offset) / _FLIGHT_TIME, 10.5), Style.STRAIGHT, self.arena.physics)
                self._release(index, shot, LiveBall(index, ORANGE, self.tick))
                self.events.append(Event(EventKind.THROW, index, position=dummy.controller.feet + EYE))
                dummy.charge, dummy.motion, self._last_throw_tick = 0.0, dummy.motion._replace(throw=1.0), self.tick

    def _partner(self) -> int | None:
        """The dummy that is winding up, or else the nearest that is ready and has a clear throw."""
        scene, eye = self.scene, self.players[self.sparring].controller.feet + EYE
        ready = [
            (not dummy.charge, distance, index)
            for index, dummy in enumerate(self.dummies, len(self.players))
            if dummy.stance == Stance.STANDING
            and not dummy.away
            and _MIN_RANGE < (distance := length(dummy.controller.feet + EYE - eye)) < _MAX_RANGE
            and (dummy.charge or in_sight(scene, eye, dummy.controller.feet + EYE, 0.15))
        ]
        return min(ready)[2] if ready else None

    def _respawn_fallen(self) -> None:
        level, kill_y = self.arena.level, self.arena.kill_y
        for index, (player, start) in enumerate(zip(self.players, level.player)):
            if player.controller.feet.y < kill_y:
                self.players[index] = self._new_player(index, start.position, start.facing)
                self.players[index].ball = player.ball
        for index, dummy in enumerate(self.dummies):
            if (dummy.ragdoll.joints[PELVIS] if dummy.ragdoll else dummy.controller.feet).y < kill_y or dummy.is_lost():
                self.dummies[index] = self._new_dummy(index)
        lost = [index for index, ball in enumerate(self.balls) if ball.position.y < kill_y and not ball.held]
        for index in lost:
            if self.thrown[index] < 0:
                position = Vec3(*level.ball[index].position)
            else:  # drop it from the sky ahead of the first spawn, scattered so that no two stack
                start = level.player[0]
                position = Vec3(*start.position) + facing(start.facing) * 5 + facing(137.5 * index) * 2 + UP * 7
            place_ball(self.balls, index, position, ZERO)
            self.live.pop(index, None)
        if lost and (terrain := self.arena.colliders.terrain):
            lift_out_of_terrain(self.balls, terrain)
