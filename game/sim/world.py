"""The one step that changes the state of a game. Playground and Match add their own rules."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Final

from game.content import level as schema
from game.content.ball_kinds import kind_index
from game.physics.balls.initial_overlap import spread_coincident
from game.physics.balls.launching import launch_ball
from game.physics.balls.state import NOBODY, Ball, hold_ball, place_ball
from game.physics.balls.step import lift_out_of_terrain, step_balls
from game.physics.character.controller import CharacterController
from game.physics.character.update import Fallen, box_of, lift_onto_terrain, snap_to_ground, step_characters
from game.physics.collision.line_of_sight import in_sight
from game.physics.collision.scene import CollisionScene, Impact, StepReport
from game.physics.ragdoll.skeleton import PELVIS
from game.physics.shapes.convex_solid import FIRST_BALL_KEY, FIRST_BODY_KEY, SurfaceKind
from game.physics.trig import RADIAN, facing
from game.physics.units import TICK, TICK_RATE
from game.sim import catches
from game.sim.ball_effects import effect_of
from game.sim.catches import BallInFlight, LateCommand, LiveBall
from game.sim.characters.active_ragdoll import Stance
from game.sim.characters.dummy import Dummy
from game.sim.characters.player import BALL_RADIUS, EYE, PERFECT_WINDOW, Boost, Bounds, Player
from game.sim.characters.poses import AnimationState
from game.sim.command import Absent, Command, Style
from game.sim.events import NO_CAUSE, Cause, Event, EventKind
from game.sim.throws import Launch, launch, velocity_to_arrive
from game.sim.world_state import WorldState
from game.sim.zone import Zone
from game.vector import ZERO, Vec3, length

MAX_BALLS: Final = 200  # beyond this many, a throw from an endless supply reuses the oldest ball
USUAL_RANGE: Final = 11.0  # metres along the view to which a ball is thrown if nobody is near the crosshair
_MEAN_TAP_SPEED: Final = 11.0  # metres per second over its flight. A full wind-up doubles it.
_PASS_SPEED: Final = 15.0


@dataclass(eq=False)
class World(WorldState):
    def __post_init__(self) -> None:
        self._populate()
        self.thrown = [-1] * len(self.balls)

    def step(self, commands: list[Command | Absent], late: Sequence[LateCommand] = ()) -> StepReport:
        """Advance one tick, after running the commands that came too late for their own."""
        scene, self.events = self.scene, []
        scene.report, scene.depenetration_tests = StepReport(), 0  # a copy may have used this scene
        if self.tick == 0:
            if scene.terrain:
                lift_out_of_terrain(self.balls, scene.terrain)
            spread_coincident(self.balls, scene)
        for each in late:
            self._run_late_command(each)
        given = {index: command for index, command in enumerate(commands) if isinstance(command, Command)}
        self._acting = list(given)
        self._move_characters(given, scene)
        self._move_balls([index for index, command in enumerate(commands) if command is Absent.FROZEN], scene)
        self.tick += 1
        for index, command in given.items():
            self._update_throw(index, command)
        return scene.report

    def balls_in_flight(self) -> dict[int, BallInFlight]:
        balls = self.balls
        return {i: _in_flight(balls[i], live) for i, live in self.live.items()}

    def characters(self) -> list[Player | Dummy]:
        return [*self.players, *self.dummies]

    def bounds(self, player: Player) -> Bounds | None:
        return None

    def aim_range(self, player: Player) -> float | None:
        """The distance along the view at which a throw should arrive. With None, the ball leaves along the view."""
        return None

    def throw_speed(self, player: Player, speed: float) -> float:
        """How fast a throw leaves, given the speed that the player's arm gives it."""
        return speed

    def can_smash(self, player: Player) -> bool:
        """Whether a straight throw would be a smash, if it were made now."""
        return False

    def flight_time(self, player: Player, distance: float) -> float:
        """Roughly how many seconds a straight throw would take, if it were made now. A runner is led by that much."""
        return distance / self.throw_speed(player, _MEAN_TAP_SPEED + _MEAN_TAP_SPEED * player.power)

    def zones(self) -> list[Zone]:
        return []

    def is_celebrating(self, player: Player) -> bool:
        return False

    def _populate(self) -> None:
        level = self.arena.level
        self.players = [self._new_player(i, start.position, start.facing) for i, start in enumerate(level.player)]
        self.dummies = [self._new_dummy(index) for index in range(len(level.dummy))]
        self.balls = [
            Ball(Vec3(*ball.position), Vec3(*ball.velocity), Vec3(*ball.spin) * RADIAN * ball.radius, ball.radius)
            for ball in level.ball
        ]
        for ball, start in zip(self.balls, level.ball):
            ball.kind = kind_index(start.kind)

    def _new_player(self, index: int, position: schema.Point, yaw: float) -> Player:
        controller = CharacterController(FIRST_BODY_KEY + index, Vec3(*position))
        snap_to_ground(controller, self.scene)
        return Player(controller, yaw)

    def _new_dummy(self, index: int) -> Dummy:
        start, scene = self.arena.level.dummy[index], self.scene
        controller = CharacterController(FIRST_BODY_KEY + len(self.players) + index, Vec3(*start.position))
        lift_onto_terrain(controller, scene)
        snap_to_ground(controller, scene)
        dummy = Dummy(controller, start.facing, AnimationState(clock=1.3 * index))  # offset, so idle cycles differ
        dummy.plant_feet(scene, at_once=True)
        return dummy

    def _dummy_spawn(self, index: int) -> schema.Dummy | None:
        """The spawn that a dummy walks back to, if any."""
        return None

    def _emit(self, kind: EventKind, who: int, other: int = NOBODY, cause: Cause = NO_CAUSE) -> None:
        self.events.append(Event(kind, who, other, self.players[who].chest, ZERO, cause))

    def _run_late_command(self, late: LateCommand) -> None:
        """Lag compensation: test the player against the balls that its client saw, unless they were taken since."""
        index, player, scene = late.seat, self.players[late.seat], CollisionScene(self.arena.colliders, late.tick)
        if player.out:
            return
        wish = self._apply_command(index, late.command)
        others = [other.controller for other in self.players if other is not player and not other.out]
        step_characters([player.controller], [wish], scene, self.arena.physics, others, [])
        self._report_launches(scene)
        for ball, flying in late.flying.items():
            live, position, velocity, state = flying.live, flying.position, flying.velocity, self.balls[ball]
            if live.team == player.team or self.thrown[ball] != live.throw_tick or (state.held and not state.fragment):
                continue
            if self._can_intercept(index, flying, scene):
                place_ball(self.balls, ball, position, velocity)
                self._intercept(ball, index, live)
            elif impact := catches.sweep_against(player, ball, flying):
                place_ball(self.balls, ball, position, velocity + impact.impulse)
                self.balls[ball].last_surface, self.live[ball] = SurfaceKind.BODY, live
                self._on_body_impact(index, impact)
            else:
                continue
            for part in [other for other, each in late.flying.items() if each.live == live]:
                self.thrown[part] = self.tick  # so that later records of this throw are ignored
        self._update_throw(index, late.command)

    def _apply_command(self, index: int, command: Command) -> Vec3:
        player = self.players[index]
        actions: list[EventKind] = []
        wish = player.apply_command(command, self.arena.physics.walk_speed, self.bounds(player), actions)
        for kind in actions:
            self._emit(kind, index)
        return wish

    def _move_characters(self, commands: dict[int, Command], scene: CollisionScene) -> None:
        physics, controllers, wishes, fixed, standing = self.arena.physics, [], [], [], []
        for index, player in enumerate(self.players):
            if not player.out and index in commands:
                controllers.append(player.controller)
                wishes.append(self._apply_command(index, commands[index]))
            elif not player.out:
                fixed.append(player.controller)
        for index, dummy in enumerate(self.dummies):
            if dummy.stance != Stance.DOWN:
                wishes.append(dummy.wish(self._dummy_spawn(index), physics.walk_speed))
                controllers.append(dummy.controller)
                standing.append((dummy, dummy.controller.copy()))
        fallen = [Fallen(each.joints()[PELVIS], each.limbs) for each in self.dummies if each.stance == Stance.DOWN]
        step_characters(controllers, wishes, scene, physics, fixed, fallen)
        self._report_launches(scene)
        for dummy, before in standing:  # a squeeze that would teleport a player knocks a dummy down
            if dummy.is_squeezed(before, scene):
                dummy.collapse(before)
        for player in self.players:
            player.out += 1 if player.out else 0
        limp = [ragdoll for dummy in self.dummies if (ragdoll := dummy.limp_ragdoll()) is not None]
        for dummy in self.dummies:
            dummy.plant_feet(scene)
            players = self.players if dummy.stance == Stance.DOWN else []
            kickers = [box_of(each.controller, each.controller.velocity) for each in players]
            dummy.step_skeleton(scene, physics.gravity, kickers, limp, dummy.charge)

    def _report_launches(self, scene: CollisionScene) -> None:
        for key in scene.report.launches:
            if key - FIRST_BODY_KEY < len(self.players):
                self._emit(EventKind.LAUNCH, key - FIRST_BODY_KEY)

    def _move_balls(self, frozen: list[int], scene: CollisionScene) -> None:
        if not self.balls:
            return
        for ball, live in list(self.live.items()):
            if ball in self.live:  # To stop one ball of a triple stops the others.
                self._try_intercept(ball, live, scene)
        solid = [self.players[index] for index in self._acting + frozen]
        bodies = [player.body() for player in solid if not player.out] + [each.body() for each in self.dummies]
        starts = [ball.position for ball in self.balls] if scene.colliders.pads else []
        step_balls(self.balls, scene, bodies, self.arena.physics)
        for impact in scene.report.impacts:
            if impact.kind == SurfaceKind.BODY:
                self._on_body_impact(impact.key - FIRST_BODY_KEY, impact)
            elif self.live:
                if impact.ball in self.live and not effect_of(self.balls[impact.ball]).on_bounce(self, impact):
                    del self.live[impact.ball]
                self.live.pop(impact.key - FIRST_BALL_KEY, None)
        for ball in [ball for ball in self.live if self.balls[ball].supports]:
            del self.live[ball]  # It touched something too slowly to bounce.
        for index, start in enumerate(starts):
            if not (self.balls[index].held or index in self.live):
                launch_ball(self.balls[index], index, start, scene, self.arena.physics)
        self._update_special_balls()

    def _update_special_balls(self) -> None:
        for index, ball in enumerate(self.balls):
            if ball.fragment and not ball.held and index not in self.live:
                hold_ball(self.balls, index)
            elif ball.fuse:
                ball.fuse -= 1
                if not ball.fuse:
                    effect_of(ball).on_fuse_end(self, index)

    def _try_intercept(self, ball: int, live: LiveBall, scene: CollisionScene) -> None:
        """Let the first player who is able to catch, block or receive a live ball do so."""
        if live.receiver != NOBODY and live.arrival_tick > self.tick:  # a pass follows its receiver
            offset = self.players[live.receiver].chest - self.balls[ball].position
            seconds = max((live.arrival_tick - self.tick) * TICK, length(offset) / (2 * _PASS_SPEED))
            self.balls[ball].velocity = velocity_to_arrive(offset, seconds, self.arena.physics)
        flying = _in_flight(self.balls[ball], live)
        for index in self._acting if live.receiver == NOBODY else [live.receiver, *self._acting]:
            if self._can_intercept(index, flying, scene):
                self._intercept(ball, index, live)
                return

    def _can_intercept(self, index: int, flying: BallInFlight, scene: CollisionScene) -> bool:
        player, live = self.players[index], flying.live
        if player.team == live.team:  # A teammate's miss that reaches the back line is as good as a pass.
            is_for_player = index == live.receiver or (player.outfield and not self.players[live.thrower].outfield)
            is_able = is_for_player and player.ball == NOBODY
        else:
            is_able = not player.outfield and catches.is_guarded(player, flying)
        if player.out or not is_able:
            return False
        return catches.within_reach(player, flying) and in_sight(scene, flying.position, player.chest)

    def _intercept(self, ball: int, index: int, live: LiveBall) -> None:
        player, cause = self.players[index], Cause(Style(live.style), self.balls[ball].kind)
        self.live = {other: each for other, each in self.live.items() if each != live}
        if player.ball != NOBODY:
            self.balls[ball].velocity = catches.block_velocity(player, self.balls[ball].velocity)
            self.balls[ball].surface_velocity = ZERO
            self.balls[ball].last_surface = self.balls[player.ball].last_surface = SurfaceKind.BALL
            self._emit(EventKind.BLOCK, index, live.thrower, cause)
        elif player.team == live.team:
            self._give_ball(ball, player, Boost.PASSED if index == live.receiver else Boost.NONE)
            self._emit(EventKind.RECEIVE if index == live.receiver else EventKind.PICK_UP, index, live.thrower)
        else:
            perfect = player.guard <= PERFECT_WINDOW
            self._give_ball(ball, player, Boost.CAUGHT if perfect else Boost.NONE)
            self._emit(EventKind.PERFECT_CATCH if perfect else EventKind.CATCH, index, live.thrower, cause)
            if live.receiver == NOBODY:
                self._on_catch(index, live)
        player.guard = 0

    def _give_ball(self, ball: int, player: Player, boost: Boost = Boost.NONE) -> None:
        self.live.pop(ball, None)
        hold_ball(self.balls, ball)
        self.balls[ball].fuse = 0
        if not self.balls[ball].fragment:
            player.take(ball, boost)

    def _on_body_impact(self, index: int, impact: Impact) -> None:
        live = self.live.get(impact.ball)
        if index >= len(self.players):
            self.dummies[index - len(self.players)].take_hit(impact)
            if live and live.thrower != index:
                self.events.append(Event(EventKind.HIT, index, live.thrower, impact.point, impact.velocity))
        elif live and live.receiver == NOBODY:
            cause = catches.explain_hit(self.players[index], live, self.balls[impact.ball].kind, impact)
            self.strike(index, live, impact, cause)

    def _on_catch(self, index: int, live: LiveBall) -> None:
        """Called when a player catches an opponent's throw."""

    def _update_throw(self, index: int, command: Command) -> None:
        player = self.players[index]
        actions: list[EventKind] = []
        speed = None if player.out else player.wind_up(command, actions)
        for kind in actions:
            self._emit(kind, index)
        if speed is None:
            if player.ball != NOBODY:
                self.balls[player.ball].position = player.chest
        elif command.style == Style.PASS:
            self._pass(index)
        else:
            view, distance = facing(player.yaw, player.pitch), self.aim_range(player)
            speed = self.throw_speed(player, speed)
            style = command.style
            if style in (Style.STRAIGHT, Style.SMASH):
                style = Style.SMASH if self.can_smash(player) else Style.STRAIGHT
            if distance is None and style == Style.STRAIGHT:
                shot = Launch(view * speed, ZERO, 0.0)
            else:
                shot = launch(view * (distance or USUAL_RANGE), speed, style, self.arena.physics)
            self._release(index, shot, LiveBall(index, player.team, self.tick, style=int(style)))
            self._emit(EventKind.THROW, index)

    def _pass(self, index: int) -> None:
        """Pass to a teammate. With nobody to pass to, the player keeps the ball."""
        player = self.players[index]
        player.charge = 0
        if (to := catches.pass_target(player, self.players)) is not None:
            offset = self.players[to].chest - player.controller.feet - EYE
            seconds = 0.15 + length(offset) / _PASS_SPEED
            live = LiveBall(index, player.team, self.tick, to, self.tick + round(seconds * TICK_RATE))
            self._release(index, Launch(velocity_to_arrive(offset, seconds, self.arena.physics), ZERO, seconds), live)
            self._emit(EventKind.PASS, index, to)

    def _release(self, index: int, shot: Launch, live: LiveBall) -> None:
        character, ball = self.characters()[index], NOBODY
        if isinstance(character, Player):
            ball, character.shield = character.ball, 0
            character.release_ball()
        ball = self._spare_ball() if ball == NOBODY else ball
        start, key = character.controller.feet + EYE, character.controller.key
        place_ball(self.balls, ball, start, shot.velocity, shot.surface_velocity / self.balls[ball].radius, key)
        self.live[ball], self.thrown[ball] = live, self.tick
        if live.receiver == NOBODY:
            effect_of(self.balls[ball]).on_throw(self, ball)

    def _spare_ball(self) -> int:
        if len(self.balls) >= MAX_BALLS:
            oldest = min(range(len(self.balls)), key=lambda i: self.tick if self.balls[i].held else self.thrown[i])
            self.balls[oldest].radius, self.balls[oldest].kind = BALL_RADIUS, 0
            return oldest
        self.balls.append(Ball(radius=BALL_RADIUS, held=True))
        self.thrown.append(self.tick)
        return len(self.balls) - 1


def _in_flight(ball: Ball, live: LiveBall) -> BallInFlight:
    return BallInFlight(live, ball.position, ball.velocity, ball.radius)
