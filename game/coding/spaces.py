"""The observation and the action for training, which a written bot can use too. docs/training.md lists them."""

from typing import Final

from game.coding.pilot import Orders
from game.coding.senses import Seen, Senses
from game.physics.balls.state import NOBODY
from game.physics.trig import facing
from game.physics.units import TICK_RATE
from game.sim.characters.player import CHEST, DODGE_COOLDOWN, Bounds, Player
from game.sim.command import Style
from game.sim.match.match import Match, Phase
from game.vector import UP, Vec3, dot, length

MOVES: Final = "stand", "forward", "back", "left", "right", "to ball", "to opponent", "to zone"
LOOKS: Final = "hold", "left", "right", "far left", "far right", "up", "down", "chest", "shins", "incoming ball"
HANDS: Final = "rest", "wind up", "throw", "curve left", "curve right", "lob", "pass", "catch"
FEET: Final = "rest", "jump", "dodge"
CHOICE_COUNTS: Final = [len(MOVES), len(LOOKS), len(HANDS), len(FEET)]

_RIGHT: Final[list[float]] = [0.0, 0.0, 0.0, -1.0, 1.0]  # This and the next are by move.
_FORWARD: Final[list[float]] = [0.0, 1.0, -1.0, 0.0, 0.0]
_TURNS: Final[list[float]] = [0.0, 3.0, -3.0, 24.0, -24.0, 0.0, 0.0]  # This and the next are degrees, by look.
_TILTS: Final[list[float]] = [0.0, 0.0, 0.0, 0.0, 0.0, 3.0, -3.0]
_STYLES: Final = [Style.STRAIGHT, Style.CURVE_LEFT, Style.CURVE_RIGHT, Style.LOB, Style.PASS]  # by hands, from "throw"
_SEARCHING: Final = 24.0  # degrees by which a player turns who is to look at an opponent, and sees none
_SHINS: Final = 0.3

_RANGE: Final = 20.0  # This and the next are the metres and the metres per second that count as 1.
_SPEED: Final = 25.0
_OPPONENTS: Final = 3
_TEAMMATES: Final = 2
_PLACE: Final = 5  # numbers
_PLAYER: Final = _PLACE + 7
_OWN: Final = 19
OBSERVATION_SIZE: Final = _OWN + 3 * _PLACE + 1 + _PLAYER * (_OPPONENTS + _TEAMMATES)


def orders_for(match: Match, senses: Senses, move: int, look: int, hands: int, feet: int) -> Orders:
    orders, me, target = Orders(), match.players[senses.seat], senses.target()
    if move < len(_RIGHT):
        orders.right, orders.forward = _RIGHT[move], _FORWARD[move]
    elif move == 5 and senses.nearest_ball != NOBODY:
        orders.walk_to = match.balls[senses.nearest_ball].position
    elif move == 6 and target is not None:
        orders.walk_to = target.feet
    elif move == 7 and (zones := match.zones()):
        orders.walk_to = zones[0].center
    if look < len(_TURNS):
        orders.turn, orders.tilt = _TURNS[look], _TILTS[look]
    elif look == 9 and senses.incoming_ball != NOBODY:
        orders.look_at = match.balls[senses.incoming_ball].position
    elif target is not None and (target.is_visible or target.seat in match.exposed):
        seconds = min(match.flight_time(me, length(target.feet - me.controller.feet)), 0.6)
        orders.look_at = target.feet + target.velocity.horizontal() * seconds + UP * (_SHINS if look == 8 else CHEST.y)
    else:
        orders.turn = _SEARCHING
    orders.wind_up, orders.throw, orders.catch = hands == 1, 2 <= hands <= 6, hands == 7
    if orders.throw:
        orders.style = _STYLES[hands - 2]
    orders.jump, orders.dodge = feet == 1, feet == 2
    return orders


class _Writer:
    """Fills in an observation. Places are right, up and ahead of the player."""

    def __init__(self, me: Player) -> None:
        self.numbers, self._at = [0.0] * OBSERVATION_SIZE, 0
        self._feet, self._ahead = me.controller.feet, facing(me.yaw)
        self._right = Vec3(-self._ahead.z, 0, self._ahead.x)

    def add(self, number: float) -> None:
        if number:
            self.numbers[self._at] = min(max(number, -1.0), 1.0)
        self._at += 1

    def flag(self, is_so: bool) -> None:
        self.add(1.0 if is_so else 0.0)

    def skip(self, count: int) -> None:
        self._at += count

    def level(self, vector: Vec3, unit: float) -> None:
        self.add(dot(vector, self._right) / unit)
        self.add(dot(vector, self._ahead) / unit)

    def place(self, position: Vec3) -> None:
        offset = position - self._feet
        self.flag(True)
        self.level(offset, _RANGE)
        self.add(offset.y / _RANGE)
        self.add(length(offset) / _RANGE)

    def players(self, players: list[Seen], count: int) -> None:
        for index in range(min(len(players), count)):
            seen = players[index]
            self.place(seen.feet)
            self.level(seen.velocity, _SPEED)
            self.flag(seen.is_visible)
            self.flag(seen.has_ball)
            self.add(seen.charge)
            self.flag(seen.is_aiming_at_me)
            self.flag(seen.is_in and not seen.is_shielded)
        self.skip(_PLAYER * max(count - len(players), 0))


def area_of(match: Match, me: Player) -> Bounds:
    return match.bounds(me) or match.layout.court


def best_other_score(match: Match, team: int) -> int:
    best = 0
    for other, points in enumerate(match.score):
        if other != team:
            best = max(best, points)
    return best


def observation(match: Match, senses: Senses) -> list[float]:
    me = match.players[senses.seat]
    writer, area, goal = _Writer(me), area_of(match, me), match.goal
    writer.flag(match.phase == Phase.PLAY and not me.out)
    writer.flag(me.is_in)
    writer.flag(me.armed)
    writer.add(me.power)
    writer.flag(me.guarding)
    writer.flag(me.fumbling)
    writer.add(me.dodge_cooldown / DODGE_COOLDOWN)
    writer.flag(me.shield > 0)
    writer.add(me.hearts / 5)
    writer.add(me.pitch / 90)
    writer.level(me.controller.velocity, _SPEED)
    writer.level((area.low + area.high) / 2 - me.controller.feet, _RANGE)
    writer.flag(me.controller.ground_normal is not None)
    writer.add(match.score[me.team] / goal)
    writer.add(best_other_score(match, me.team) / goal)
    writer.add(match.mode.ticks_left(match) / match.time_limit)
    to_attack = match.mode.ticks_to_throw(me.team)
    writer.add(1.0 if to_attack is None else to_attack / (10 * TICK_RATE))
    for ball in [senses.nearest_ball, senses.incoming_ball]:
        if ball == NOBODY:
            writer.skip(_PLACE)
        else:
            writer.place(match.balls[ball].position)
    writer.add(1 - min(2 * senses.arrives_in, 1.0))
    if match.mode.max_zones and (zones := match.zones()):
        writer.place(zones[0].center)
    else:
        writer.skip(_PLACE)
    writer.players(senses.opponents, _OPPONENTS)
    writer.players(senses.teammates, _TEAMMATES)
    return writer.numbers
