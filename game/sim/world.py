"""All the state of a game, and the one step that changes it."""

from collections.abc import Sequence
from copy import copy

import numpy as np
from pyglm.glm import dvec3, length

from game.physics.ballistics import step_balls, unearth
from game.physics.balls import Balls
from game.physics.crowd import body_of, find_footing, lift_onto_terrain, step_walkers
from game.physics.skeleton import PELVIS
from game.physics.solid import FIRST_BODY_KEY, Kind
from game.physics.stage import Report, Stage
from game.physics.trig import RADIAN, facing
from game.physics.units import TICK, UP, ZERO
from game.physics.walker import Walker
from game.sim.animation import Motion
from game.sim.arena import Arena
from game.sim.command import Command
from game.sim.dummy import Dummy
from game.sim.figure import Stance
from game.sim.player import BALL_RADIUS, EYE, FULL_CHARGE, Player

MAX_BALLS = 200  # past this, a throw takes the oldest ball
_WRENCH = 0.5  # metres in a tick: further than any step


class World:
    def __init__(self, arena: Arena, respawns: bool = False) -> None:
        """With `respawns`, whatever falls off comes back, and dummies run back to their places."""
        self.arena, self.respawns = arena, respawns
        self.tick = 0
        level = arena.level
        self.players = [self._new_player(index) for index in range(len(level.player))]
        self.dummies = [self._new_dummy(index) for index in range(len(level.dummy))]
        self.balls = Balls()
        self.balls.grow(len(level.ball))
        for index, ball in enumerate(level.ball):
            self.balls.place(
                index, dvec3(*ball.position), dvec3(*ball.velocity), ball.radius, dvec3(*ball.spin) * RADIAN
            )
        self.thrown = np.full(len(level.ball), -1, np.int32)  # for each ball, the tick of its throw

    def step(self, commands: Sequence[Command]) -> Report:
        """Advance one tick, with one command for each player."""
        stage, tuning = Stage(self.arena.scenery, self.tick), self.arena.tuning
        if self.tick == 0 and stage.terrain:
            unearth(self.balls, stage.terrain)
        self._move_figures(commands, stage)
        if len(self.balls):
            step_balls(self.balls, stage, [figure.body() for figure in self.figures()], tuning)
        for impact in stage.report.impacts:
            if impact.kind == Kind.BODY and (index := impact.key - FIRST_BODY_KEY - len(self.players)) >= 0:
                self.dummies[index].take_hit(impact)
        self.tick += 1
        for player, command in zip(self.players, commands, strict=True):
            velocity = player.wind_up(command)
            if velocity is not None:
                self._throw(player, velocity)
        if self.respawns:
            self._bring_back_the_fallen()
        return stage.report

    def figures(self) -> list[Player | Dummy]:
        return [*self.players, *self.dummies]

    def scripted(self) -> list[Command]:
        """What the level's scripts ask of each player on the coming tick."""
        return [script.command(self.tick) for script in self.arena.scripts]

    def copy(self) -> "World":
        twin = copy(self)
        twin.players = [player.copy() for player in self.players]
        twin.dummies = [dummy.copy() for dummy in self.dummies]
        twin.balls, twin.thrown = self.balls.copy(), self.thrown.copy()
        return twin

    def _move_figures(self, commands: Sequence[Command], stage: Stage) -> None:
        tuning = self.arena.tuning
        walkers = [player.walker for player in self.players]
        wishes = [player.obey(command) for player, command in zip(self.players, commands, strict=True)]
        standing = []
        for dummy, post in zip(self.dummies, self.arena.level.dummy, strict=True):
            if dummy.stance != Stance.DOWN:
                wishes.append(dummy.wish(post if self.respawns else None, tuning.walk_speed))
                walkers.append(dummy.walker)
                standing.append((dummy, copy(dummy.walker)))
        step_walkers(walkers, wishes, stage, tuning)
        for dummy, before in standing:  # where a pinned player is put somewhere else, a dummy is knocked down
            if not before.loose and length(dummy.walker.feet - before.feet - before.velocity * TICK) > _WRENCH:
                dummy.collapse(before)
        for player in self.players:
            player.move_body(stage, tuning.gravity, (), player.charge / FULL_CHARGE)
        for dummy in self.dummies:
            dummy.plant_feet(stage)
            kickers = self.players if dummy.stance == Stance.DOWN else []
            dummy.move_body(stage, tuning.gravity, [body_of(each.walker, each.walker.velocity) for each in kickers])

    def _new_player(self, index: int) -> Player:
        start = self.arena.level.player[index]
        walker = Walker.at(FIRST_BODY_KEY + index, dvec3(*start.position))
        find_footing(walker, Stage(self.arena.scenery, self.tick))
        return Player(walker, start.facing)

    def _new_dummy(self, index: int) -> Dummy:
        start, stage = self.arena.level.dummy[index], Stage(self.arena.scenery, self.tick)
        walker = Walker.at(FIRST_BODY_KEY + len(self.players) + index, dvec3(*start.position))
        lift_onto_terrain(walker, stage)
        find_footing(walker, stage)
        dummy = Dummy(walker, start.facing, Motion(clock=1.3 * index))  # so that they do not breathe in step
        dummy.plant_feet(stage, at_once=True)
        return dummy

    def _throw(self, player: Player, velocity: dvec3) -> None:
        if len(self.balls) < MAX_BALLS:
            self.balls.grow(1)
            self.thrown = np.append(self.thrown, np.int32(self.tick))
            index = len(self.balls) - 1
        else:
            index = int(self.thrown.argmin())
            self.thrown[index] = self.tick
        self.balls.place(index, player.walker.feet + EYE, velocity, BALL_RADIUS, thrower=player.walker.key)

    def _bring_back_the_fallen(self) -> None:
        level, fallen = self.arena.level, self.arena.fallen
        for index, player in enumerate(self.players):
            if player.walker.feet.y < fallen:
                self.players[index] = self._new_player(index)
        for index, dummy in enumerate(self.dummies):
            if (dummy.ragdoll.joints[PELVIS] if dummy.ragdoll else dummy.walker.feet).y < fallen or dummy.is_lost():
                self.dummies[index] = self._new_dummy(index)
        lost = (self.balls.position[:, 1] < fallen).nonzero()[0].tolist()
        for index in lost:
            if self.thrown[index] < 0:
                home = dvec3(*level.ball[index].position)
            else:  # out of the sky ahead of the first spawn, scattered so that no two stack
                start = level.player[0]
                home = dvec3(*start.position) + facing(start.facing) * 5 + facing(137.5 * index) * 2 + UP * 7
            self.balls.place(index, home, ZERO, float(self.balls.radius[index]))
        if lost and (terrain := self.arena.scenery.terrain):
            unearth(self.balls, terrain)
