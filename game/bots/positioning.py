"""Chooses where a bot goes: to a ball, into range of an opponent, away from one, behind cover, or in search."""

from typing import Final

from game.bots.adaptation import SAFEST, THEIRS, Adaptation
from game.bots.navigation import Navigation
from game.bots.perception import Perception, Sighting, teammates
from game.bots.skill import BotRandom, Skill
from game.physics.collision.line_of_sight import in_sight
from game.physics.trig import facing, view_angles
from game.physics.units import TICK_RATE
from game.sim.characters.player import CHEST, EYE, PICK_UP, PICK_UP_ABOVE, Player
from game.sim.match.match import Match
from game.sim.zone import Zone, is_in_zone
from game.vector import UP, Vec3, length

_UNARMED_RANGE: Final = 12.0  # preferred metres from an opponent, without a ball
_RETREAT: Final = 3.5  # metres that the bot looks ahead when it backs away
_STALKING_GAP: Final = 4.5  # metres. From much nearer, even a throw at the feet can be caught.
_SNATCH: Final = 2.2  # metres within which a ball is worth any risk
_TOO_CLOSE: Final = 0.7  # of the distance that it likes to keep from an armed opponent
_SAFE_SHIELD: Final = 100  # ticks of shield with which the bot will fetch any ball
# Metres by which a ball seems nearer: the one being fetched, a special one, and any ball to a person.
_COMMITMENT: Final = 1.5
_SPECIAL_APPEAL: Final = 1.5
_COURTESY: Final = 5.0
_DENIAL: Final = 6.0  # the same, at most, for a ball that an opponent must not get
_STAIRS: Final = 10.0  # metres by which a ball on another floor seems further
_CANDIDATES: Final = 5  # candidate positions scored in one update
_ERRAND: Final = 4.0  # metres beyond the zone that its mode has sent it to, within which a bot fetches a ball
_PRESSED: Final = 6 * TICK_RATE  # left on its stall clock, below which it takes risks to get a throw in
_MAX_FAILURES: Final = 3  # on the way to a ball, after which it is ignored for a while
_IGNORE_TICKS: Final = 4 * TICK_RATE


class Positioning:
    def __init__(
        self,
        seat: int,
        perception: Perception,
        navigation: Navigation,
        adaptation: Adaptation,
        skill: Skill,
        random: BotRandom,
    ) -> None:
        self._perception, self._navigation, self._skill, self._random = perception, navigation, skill, random
        self._seat, self._adaptation = seat, adaptation
        self.fetching: int | None = None
        self._destination: Vec3 | None = None
        self._replan_tick = 0  # the tick on which the bot chooses another position
        self._hiding = False
        self._ignored_until: dict[int, int] = {}

    def goal(self, match: Match, me: Player, target: Sighting | None, is_stalking: bool) -> Vec3 | None:
        failures, arrived = self._navigation.failures, self._navigation.has_arrived(me.controller)
        if self.fetching is not None and (failures >= _MAX_FAILURES or arrived):
            self._ignored_until[self.fetching] = match.tick + (_IGNORE_TICKS if failures else 20)
        is_safe = not me.is_in or (me.shield > _SAFE_SHIELD and not me.armed)
        is_pressed = not match.mode.halved and (match.mode.ticks_to_throw(me.team) or _PRESSED) < _PRESSED
        danger = None if is_safe or is_pressed else self._perception.nearest_danger(me, match.tick)
        caution = self._skill.caution + self._adaptation.extra_range / 2
        is_threatened = danger is not None and length(danger.position - me.controller.feet) < caution
        zone = None if is_threatened and not me.armed else match.mode.bot_goal(match, self._seat)
        self.fetching, position = (None, None) if me.armed else self._best_ball(match, me, danger, zone)
        if me.armed and target and not failures:
            hunts = zone is None and (target.is_hiding or is_pressed)
            if hunts or (is_stalking and _should_approach(me, target, zone)):
                position = match.layout.floor_near(target.position, match.bounds(me))
        if position is None and zone is not None:
            return self._place_in(match, zone, arrived or failures > 0)
        if position is None and danger and is_threatened:
            position = self._retreat(match, me, danger)
        if position is not None:
            self._replan_tick = 0
            return position
        is_done = arrived and not self._hiding
        if match.tick >= self._replan_tick or is_done or failures or (target and self._replan_tick > match.tick + 150):
            self._hiding = False
            self._destination = self._best_position(match, me, target) if target else self._wander(match, me)
            self._replan_tick = match.tick + round(self._random.uniform(50, 110) if target else 5 * TICK_RATE)
        return self._destination

    def _place_in(self, match: Match, zone: Zone, is_done: bool) -> Vec3:
        """A spot in the zone. The bot keeps moving from one to another, so that it is not an easy target."""
        spot = self._destination
        if spot is None or is_done or not is_in_zone(zone, spot):
            point = zone.center + facing(self._random.uniform(0, 360)) * (zone.radius * self._random.uniform(0.2, 0.7))
            floor = match.layout.navigation_grid.nearest_floor(point + UP * 1.2, above=4)
            self._destination = spot = floor if floor is not None and is_in_zone(zone, floor) else zone.center
        self._replan_tick = 0
        return spot

    def _retreat(self, match: Match, me: Player, danger: Sighting) -> Vec3 | None:
        """The spot furthest from an opponent, of those that a straight walk leads to."""
        feet, bounds, grid = me.controller.feet, match.bounds(me), match.layout.navigation_grid
        opponent = danger.extrapolate(match.tick)
        away = view_angles((feet - opponent).horizontal())[0] + self._random.uniform(-25, 25)
        spots = [feet + facing(away + turn) * _RETREAT for turn in [0.0, -45.0, 45.0, -90.0, 90.0]]
        spots = [bounds.nearest(spot, 0.5) for spot in spots] if bounds else spots
        best, best_score = None, 0.0
        for spot in spots:
            if length(spot - feet) > 1.5 and grid.is_walkable(feet, spot):
                has_way_on = grid.is_walkable(feet, spot + (spot - feet) * 0.7)  # or else it leads into a corner
                score = length(spot - opponent) + (1.5 if has_way_on else 0.0)
                if score > best_score:
                    best, best_score = grid.nearest_floor(spot + UP * 1.2, above=4), score
        return best

    def _is_guarded(self, me: Player, ball: Vec3, danger: Sighting | None) -> bool:
        """Whether fetching a ball would mean walking up to an armed opponent, or past one."""
        if danger is None or length(ball - me.controller.feet) < _SNATCH:
            return False
        gap, caution = length(me.controller.feet - danger.position), self._skill.caution
        return length(ball - danger.position) < min(caution, gap) or gap < _TOO_CLOSE * caution

    def _best_ball(
        self, match: Match, me: Player, danger: Sighting | None, zone: Zone | None
    ) -> tuple[int | None, Vec3 | None]:
        """The nearest reachable ball and where to stand for it. Each empty-handed teammate is left its nearest."""
        bounds, positions = match.bounds(me), {}
        for ball, seen in self._perception.balls.items():
            point = seen.extrapolate(match.tick)
            inside = bounds.nearest(point) if bounds else point
            is_wanted = match.tick >= self._ignored_until.get(ball, 0) and not self._is_guarded(me, inside, danger)
            if zone is not None and length(point - zone.center) > zone.radius + _ERRAND:
                continue
            if is_wanted and me.may_pick_up(ball) and length(inside - point) < PICK_UP - 0.1:
                positions[ball] = inside
        claims = []
        for seat, mate in enumerate(match.players):
            if mate.team == me.team and mate.outfield == me.outfield and not (mate.out or mate.armed):
                courtesy = _COURTESY if self._skill.generosity and seat in match.people else 0.0
                for ball, point in positions.items():
                    appeal = _COMMITMENT if mate is me and ball == self.fetching else 0.0
                    appeal += courtesy + (_SPECIAL_APPEAL if match.balls[ball].kind else 0.0)
                    appeal += (
                        self._worth_denying(match, me, ball, point) + self._safety(match, point) if mate is me else 0.0
                    )
                    claims.append((_walk_to(mate.controller.feet, point) - appeal, seat, ball))
        busy: set[int] = set()
        for _, seat, ball in sorted(claims):
            if seat in busy or ball not in positions:
                continue
            point = positions.pop(ball)
            if match.players[seat] is not me:
                busy.add(seat)
            elif (floor := match.layout.navigation_grid.pick_up_spot(point, match.scene)) is not None:
                return ball, floor
        return None, None

    def _worth_denying(self, match: Match, me: Player, ball: int, point: Vec3) -> float:
        """The metres out of its way that the bot will go, to keep a ball from its opponents."""
        worth = _DENIAL if match.balls[ball].kind == self._adaptation.denied_kind else 0.0
        for seen in self._perception.opponents.values() if self._adaptation.fetching.way == THEIRS else []:
            gap = length(point - seen.position)
            if not seen.armed and length(point - me.controller.feet) < gap < 2 * _DENIAL:
                return worth + _DENIAL - gap / 2
        return worth

    def _safety(self, match: Match, ball: Vec3) -> float:
        """The metres out of its way that the bot will go, for a ball that it need not race anyone to."""
        if self._adaptation.fetching.way != SAFEST:
            return 0.0
        places = [seen.position for seen in self._perception.opponents.values()]
        if match.mode.halved:
            places.append(Vec3(ball.x, ball.y, match.layout.center.z))
        return 2 * min([length(ball - place) for place in places] + [_UNARMED_RANGE])

    def _best_position(self, match: Match, me: Player, target: Sighting) -> Vec3:
        random, feet, bounds, grid = self._random, me.controller.feet, match.bounds(me), match.layout.navigation_grid
        opponent = target.extrapolate(match.tick)
        hides = target.armed and not me.armed and me.is_in and random.chance(self._skill.cover_chance)
        mates = [mate.controller.feet for mate in teammates(match, me)]
        wanted, candidates = self._skill.distance + self._adaptation.extra_range if me.armed else _UNARMED_RANGE, []
        for _ in range(_CANDIDATES):
            point = feet + facing(random.uniform(0, 360)) * random.uniform(2, 5)
            point = bounds.nearest(point, 0.6) if bounds else point
            floor = grid.nearest_floor(Vec3(point.x, feet.y + 1.2, point.z), above=4)
            if floor is not None and length(floor - feet) > 1.5:
                cost = abs(length(floor - opponent) - wanted)
                if grid.is_swept(floor):
                    cost += 6
                if not grid.is_walkable(feet, floor):  # The way round may be long, and is dear to search for.
                    cost += 4
                if any(length(floor - mate) < 2 for mate in mates):
                    cost += 3
                candidates.append((cost, floor))
        candidates.sort(key=lambda candidate: candidate[0])
        if hides or me.armed:
            for _, floor in candidates[: _CANDIDATES if hides else 2]:
                if in_sight(match.scene, opponent + EYE, floor + CHEST) != hides:
                    self._hiding = hides
                    return floor
        return candidates[0][1] if candidates else self._wander(match, me)

    def _wander(self, match: Match, me: Player) -> Vec3:
        """A random position from which to look for a ball or an opponent, most often near the centre."""
        grid, random, bounds = match.layout.navigation_grid, self._random, match.bounds(me)
        if not grid.open_cells:  # the arena's floors are all too small, or they move
            return me.controller.feet
        positions = [grid.cell_position(random.choice(grid.open_cells)) for _ in range(random.choice((2, 6, 12)))]
        position = min(positions, key=lambda at: length(at - match.layout.center) + (99 if grid.is_swept(at) else 0))
        return match.layout.floor_near(position, bounds) if bounds else position


def _should_approach(me: Player, target: Sighting, zone: Zone | None) -> bool:
    is_far = _walk_to(me.controller.feet, target.position) > _STALKING_GAP
    return is_far and (zone is None or is_in_zone(zone, target.position))


def _walk_to(feet: Vec3, goal: Vec3) -> float:
    """A guess at the metres to walk, which costs no search."""
    return length(goal - feet) + (_STAIRS if abs(goal.y - feet.y) > PICK_UP_ABOVE else 0.0)
