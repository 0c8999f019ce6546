"""Plays a script. It shares none of the bots' tactics, knows where everything is, and has a person's errors."""

from math import inf
from random import Random
from typing import NamedTuple

from game.bots.navigation import Navigation
from game.bots.skill import BotRandom
from game.physics.balls.state import NOBODY
from game.physics.collision.line_of_sight import in_sight
from game.physics.trig import facing, view_angles
from game.physics.units import TICK, TICK_RATE
from game.sim.ball_effects import BLAST_RADIUS
from game.sim.catches import LOW, REACH, catch_window
from game.sim.characters.player import BALL_RADIUS, BLUE, CHEST, EYE, ORANGE, PICK_UP, Player
from game.sim.command import Command, Style
from game.sim.match.match import Match, Phase
from game.sim.throws import closest_approach
from game.sim.zone import is_in_zone
from game.vector import UP, ZERO, Vec3, cross, dot, length
from tools.bench.scripts import Script

_REPLAN = 10  # ticks
_POST_REACH = 6.0  # metres from its post within which a ball on that storey is at hand
_LAST_TICKS = 30 * TICK_RATE  # of a match or a wave, which stand for sudden death where there is none
_DODGE, _LEAP = 3.3, 6.0  # metres that a dodge covers, and one with a jump


class _Throw(NamedTuple):
    start: int  # the tick on which the wind-up may begin
    style: Style
    height: float
    fakes: bool


class _Defence(NamedTuple):
    move: Vec3
    look_at: Vec3
    catch: bool = False
    dodge: bool = False
    jump: bool = False


class ScriptedPlayer:
    def __init__(self, match: Match, seat: int, seed: int, script: Script) -> None:
        if match.mode.close_quarters or match.mode.cooperative:
            max_range = min(script.max_range, script.close_range)
            script = script._replace(max_range=max_range, distance=min(script.distance, script.close_range - 1))
        self._seat, self._usual, self._random = seat, script, Random(seed)
        self._script, self._is_stalling, self._hiding_place = script, False, ZERO
        self._navigation = Navigation(match.layout.navigation_grid, BotRandom(seed))
        self._throw: _Throw | None = None
        self._target = match.players[-1]
        self._timing_errors: dict[int, float] = {}  # in ticks, by the tick of the throw
        self._side, self._turn_tick = 1, 0
        halves = [match.players[seat].team] if match.mode.halved else [BLUE, ORANGE]
        self._posts = [_high_ground(match, half) for half in halves] if script.holds_height else [ZERO]
        if script.keeps_low:
            self._posts = [match.layout.floor_near(Vec3(match.layout.center.x, 0, post.z)) for post in self._posts]
        self._post = self._posts[0]

    def __call__(self, match: Match) -> Command:
        me = match.players[self._seat]
        if me.out or match.phase != Phase.PLAY:
            self._throw = None
            return Command(yaw=me.yaw)
        if match.tick % _REPLAN == 0 or not self._target.is_in:
            self._replan(match, me)
        planned, jump = self._navigation.steer(me.controller, match.scene)
        move, feet, grid = planned, me.controller.feet, match.layout.navigation_grid
        to_target = self._target.chest - me.controller.feet - EYE
        is_climbing = self._script.holds_height and 0.1 < me.controller.feet.y < self._post.y - 0.1
        is_committed = is_climbing or self._navigation.is_crossing or me.controller.is_launched
        if self._script.footwork == "strafe" and (me.armed or self._target.power) and not is_committed:
            aside = self._strafe(match, to_target)
            zone, holds = match.mode.bot_goal(match, self._seat), self._script.holds_height
            is_safe = grid.is_walkable(feet, feet + aside) if holds else not grid.leads_to_fall(feet, aside)
            if is_safe and (zone is None or is_in_zone(zone, feet + aside)):
                move = move * 0.6 + aside
        command = self._attack(match, me) or Command((0, 0), *view_angles(to_target))
        if me.is_in and self._script.defences and (defence := self._defend(match, me)):
            is_safe = not grid.leads_to_fall(feet, defence.move * (_LEAP if defence.jump else _DODGE))
            move = defence.move if is_safe and not is_committed else move
            jump = defence.jump and not grid.leads_to_fall(feet, me.controller.velocity.horizontal())
            if not command.charge and not command.throw:
                command = Command((0, 0), *view_angles(defence.look_at - me.controller.feet - EYE), catch=defence.catch)
            command = command._replace(dodge=defence.dodge and is_safe and not is_committed)
        move = move if is_committed else self._navigation.kept_from_edges(feet, planned, move)
        return command._replace(move=(move.x, move.z), jump=jump or self._script.footwork == "hop")

    def _replan(self, match: Match, me: Player) -> None:
        self._choose_script(match, me)
        feet, bounds, script = me.controller.feet, match.bounds(me), self._script
        opponents = [other for other in match.players if other.team != me.team and other.is_in]
        self._target = min(
            opponents, key=lambda other: length(other.chest - feet) - self._appeal(match, other), default=self._target
        )
        balls = [match.balls[i].position for i in match.loose_balls() if me.may_pick_up(i) and not me.armed]
        balls = [ball for ball in balls if not bounds or length(bounds.nearest(ball) - ball) < PICK_UP - 0.1]
        if me.is_in and not me.shield:
            armed = [other.chest for other in opponents if other.armed]
            safe = [min(script.caution, length(feet - chest)) for chest in armed]
            balls = [b for b in balls if all(length(b - chest) >= gap for chest, gap in zip(armed, safe, strict=True))]
        away = (feet - self._target.chest).horizontal()
        is_hidden = me.armed and not in_sight(match.scene, feet + EYE, self._target.chest)
        distance = 0.0 if is_hidden and script.ball_use == "throw" else script.distance if me.armed else 11.0
        stand = self._target.controller.feet + away * (distance / (length(away) + 1e-9))
        if script.holds_height:
            self._post = min(self._posts, key=lambda post: length(post - feet))
            at_hand = [ball for ball in balls if ball.y > self._post.y and length(ball - self._post) < _POST_REACH]
            stand, balls = self._post, at_hand or balls
        if zone := match.mode.bot_goal(match, self._seat):
            stand, balls = zone.center, [ball for ball in balls if length(ball - zone.center) < zone.radius + 5]
        if self._is_stalling and script.hides:
            stand, balls = self._hide(match, me), [ball for ball in balls if length(ball - feet) < 4]
        goal = min(balls, key=lambda ball: length(ball - feet), default=stand)
        goal = bounds.nearest(goal) if bounds else goal
        floor = match.layout.navigation_grid.nearest_floor(goal + UP, 4)
        self._navigation.set_goal(floor or match.layout.floor_near(goal, bounds), me.controller, bounds)

    def _choose_script(self, match: Match, me: Player) -> None:
        usual = self._usual
        is_ahead = all(match.score[me.team] > points for team, points in enumerate(match.score) if team != me.team)
        if match.mode.halved:
            is_ahead = match.standing(me.team) >= match.standing(1 - me.team)
        is_late = match.clock >= match.time_limit if match.mode.halved else match.mode.ticks_left(match) < _LAST_TICKS
        self._is_stalling = {"ahead": is_ahead, "until sudden death": not is_late, "always": True}.get(
            usual.stalls, False
        )
        if is_late and usual.rushes:
            self._is_stalling, self._script = False, usual._replace(distance=0, max_range=4.5, caution=0.0, delay=0)
        else:
            self._script = usual._replace(ball_use=usual.stalling_use, distance=16) if self._is_stalling else usual

    def _appeal(self, match: Match, other: Player) -> float:
        return match.mode.target_appeal(match, match.players.index(other))

    def _hide(self, match: Match, me: Player) -> Vec3:
        """It stays where it is hidden, and otherwise runs for cover that is near itself and far from its opponent."""
        grid, bounds, eye = match.layout.navigation_grid, match.bounds(me), self._target.controller.feet + EYE
        if self._hiding_place == ZERO or in_sight(match.scene, eye, self._hiding_place + EYE):
            spots = [grid.cell_position(self._random.choice(grid.open_cells)) for _ in range(12)]
            spots = [spot for spot in spots if not bounds or bounds.nearest(spot) == spot]
            spots = [spot for spot in spots if not in_sight(match.scene, eye, spot + EYE)]
            away = me.controller.feet + (me.controller.feet - eye).horizontal()
            self._hiding_place = min(spots, key=lambda at: length(at - me.chest) - length(at - eye), default=away)
        return self._hiding_place

    def _strafe(self, match: Match, to_target: Vec3) -> Vec3:
        if match.tick >= self._turn_tick:
            self._side, self._turn_tick = -self._side, match.tick + self._random.randint(15, 50)
        return facing(view_angles(to_target)[0] + 90 * self._side)

    def _attack(self, match: Match, me: Player) -> Command | None:
        script, random, target = self._script, self._random, self._target
        if me.armed and script.ball_use == "tap" and (match.mode.ticks_to_throw(me.team) or inf) < 2 * TICK_RATE:
            return Command((0, 0), me.yaw, -85, throw=True)
        if not me.armed or script.ball_use in ("keep", "tap"):
            self._throw = None
            return None
        if self._throw is None:
            start, fakes = match.tick + round(script.delay * TICK_RATE), random.random() < script.fake_chance
            self._throw = _Throw(start, random.choice(script.styles), random.choice(script.heights), fakes)
        throw, eye = self._throw, me.controller.feet + EYE
        if match.tick < throw.start:
            return None
        offset = target.controller.feet + UP * throw.height - eye
        if script.ball_use == "discard":
            return Command((0, 0), view_angles(offset)[0] + 25, -20, throw=True)
        is_ready = (me.boost or me.charge >= script.charge) and length(offset) < script.max_range and target.shield < 15
        is_hurried = (match.mode.ticks_to_throw(me.team) or inf) < 3 * TICK_RATE
        if is_hurried and me.charge >= script.charge and not in_sight(match.scene, eye, target.chest):
            throw, is_ready = throw._replace(style=Style.LOB), True
        elif not is_hurried and (script.ball_use == "spare" or (script.waits and target.armed and not target.charge)):
            is_ready = False
        if not is_ready or not (throw.style == Style.LOB or in_sight(match.scene, eye, target.chest)):
            return Command((0, 0), *view_angles(offset), charge=script.charge > 0 and not me.must_release)
        if throw.fakes:
            self._throw = throw._replace(fakes=False)
            return Command((0, 0), *view_angles(offset), catch=True)
        if not in_sight(match.scene, eye, eye + offset, BALL_RADIUS):  # Its shins are behind cover.
            offset += UP * (max(script.heights) - throw.height)
        seconds = min(match.flight_time(me, length(offset)), 0.6)
        yaw, pitch = view_angles(offset + target.controller.velocity.horizontal() * (seconds * script.lead))
        yaw, pitch = yaw + random.gauss(0, script.aim), pitch + random.gauss(0, script.aim / 2)
        return Command((0, 0), yaw, pitch, throw=True, style=throw.style)

    def _defend(self, match: Match, me: Player) -> _Defence | None:
        """Answer the ball that will arrive first. Its path is taken to be a parabola."""
        threats = []
        for ball, live in match.live.items():
            if live.team != me.team and live.receiver == NOBODY:
                state = match.balls[ball]
                seconds, miss = closest_approach(me.chest - state.position, state.velocity, match.arena.physics.gravity)
                if seconds and length(miss.horizontal()) < 1.2 and abs(miss.y) < 1.5:
                    threats.append((seconds, ball, miss))
        if not threats:
            return _flee_bomb(match, me) if "dodge" in self._script.defences else None
        seconds, ball, miss = min(threats, key=lambda threat: threat[0])
        return self._answer(match, me, ball, seconds, miss)

    def _answer(self, match: Match, me: Player, ball: int, seconds: float, miss: Vec3) -> _Defence | None:
        script, state, thrown = self._script, match.balls[ball], match.live[ball].throw_tick
        has_reacted, height = (match.tick - thrown) * TICK >= script.reaction, CHEST.y + miss.y + 0.15
        is_awkward = height < LOW or me.charge or me.fumbling
        # A catch is timed from the wind-up, so it needs no time to react.
        if "catch" in script.defences and not (is_awkward and len(script.defences) > 1):
            error = self._timing_errors.setdefault(thrown, self._random.gauss(0, script.timing) / TICK)
            ticks = (seconds - REACH / length(state.velocity)) / TICK
            return _Defence(ZERO, state.position, catch=ticks <= catch_window(height) / 2 + error)
        if not has_reacted:
            return None
        across = cross(state.velocity, UP)
        sidestep = across * ((1 if dot(across, miss) < 0 else -1) / length(across))
        is_close = seconds < 0.3 and length(miss.horizontal()) < 0.8
        jumps = is_close and "jump" in script.defences and height < LOW
        return _Defence(sidestep, state.position, dodge=is_close and "dodge" in script.defences, jump=jumps)


def _flee_bomb(match: Match, me: Player) -> _Defence | None:
    for bomb in match.balls:
        away = (me.chest - bomb.position).horizontal()
        if bomb.fuse and match.players[bomb.lit_by].team != me.team and 0 < length(away) < BLAST_RADIUS + 0.3:
            return _Defence(away / length(away), bomb.position)
    return None


def _high_ground(match: Match, team: int) -> Vec3:
    """The front of the highest storey in a half that has room to move on. From further back, a throw hits the rail."""
    grid, storeys = match.layout.navigation_grid, dict[int, list[Vec3]]()
    for floor in map(grid.cell_position, grid.open_cells):
        if match.layout.halves[team].nearest(floor) == floor:
            storeys.setdefault(round(floor.y * 4), []).append(floor)
    floors = storeys[max(height for height, floors in storeys.items() if len(floors) * grid.cell**2 > 12)]
    middle = sum(floors, ZERO) / len(floors)
    front = Vec3(middle.x, middle.y, match.layout.center.z)
    return min(floors, key=lambda floor: length(floor - front))
