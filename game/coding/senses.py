"""What a written bot's player knows: what is in view, what the HUD shows, and where it last saw each opponent."""

from math import inf
from typing import Final, final

from game.physics.balls.state import NOBODY
from game.physics.collision.line_of_sight import in_sight
from game.physics.trig import facing
from game.sim.catches import reach_for
from game.sim.characters.player import EYE, PICK_UP, Player
from game.sim.match.match import Match, Phase
from game.sim.throws import is_winding_up_at
from game.vector import ZERO, Vec3, dot, length

_COS_HALF_VIEW: Final = 0.5  # 60 degrees, as on a screen with the widest field of view
_NEAR_MISS: Final = 1.2  # metres within which a ball that will pass counts as coming at the player
_WARNING: Final = 1.6  # seconds, for which the HUD marks such a ball wherever it is


@final
class Seen:
    """A player, as last seen."""

    def __init__(self, seat: int, player: Player, me: Player) -> None:
        self.seat, self.feet, self.velocity = seat, player.controller.feet, player.controller.velocity
        self.yaw, self.has_ball, self.charge, self.hearts = player.yaw, player.armed, player.power, player.hearts
        self.is_in, self.is_shielded, self.is_visible = player.is_in, player.shield > 0, True
        self.is_aiming_at_me = is_winding_up_at(player, me)


@final
class Senses:
    def __init__(self, seat: int) -> None:
        self.seat = seat
        self.teammates: list[Seen] = []
        self.opponents: list[Seen] = []  # the best target first
        self.nearest_ball = self.incoming_ball = NOBODY
        self.arrives_in = inf  # seconds, for that one

    def look(self, match: Match) -> None:
        me = match.players[self.seat]
        eye, ahead = me.controller.feet + EYE, facing(me.yaw)
        self._look_at_players(match, me, eye, ahead)
        self.nearest_ball, self.incoming_ball, self.arrives_in = NOBODY, NOBODY, inf
        nearest = inf
        for index, ball in enumerate(match.balls):
            if (seconds := seconds_until(match, me, index)) < self.arrives_in:
                self.incoming_ball, self.arrives_in = index, seconds
            gap = length(ball.position - me.controller.feet)
            if gap < nearest and can_take(match, me, index) and not me.armed:
                self.nearest_ball, nearest = index, gap

    def visible_balls(self, match: Match) -> list[int]:
        """Those in sight, and those that the HUD points to. It takes a ray for each, so `look` leaves it out."""
        me = match.players[self.seat]
        eye, ahead = me.controller.feet + EYE, facing(me.yaw)
        return [
            index
            for index, ball in enumerate(match.balls)
            if not ball.held
            and (
                index == self.nearest_ball
                or seconds_until(match, me, index) < inf
                or _is_seen(match, eye, ahead, ball.position)
            )
        ]

    def target(self) -> Seen | None:
        return self.opponents[0] if self.opponents and self.opponents[0].is_in else None

    def _look_at_players(self, match: Match, me: Player, eye: Vec3, ahead: Vec3) -> None:
        remembered = self.opponents if match.phase == Phase.PLAY else []
        self.teammates, self.opponents = [], []
        for seat, other in enumerate(match.players):
            if seat == self.seat or other.out:
                continue
            if other.team == me.team:
                self.teammates.append(Seen(seat, other, me))
            elif _is_seen(match, eye, ahead, other.controller.feet + EYE):
                self.opponents.append(Seen(seat, other, me))
            else:
                self._recall(seat, other, remembered, seat in match.exposed)
        if len(self.opponents) > 1:
            feet = me.controller.feet
            self.opponents.sort(key=lambda seen: (not seen.is_in, not seen.is_visible, length(seen.feet - feet)))

    def _recall(self, seat: int, other: Player, remembered: list[Seen], is_marked: bool) -> None:
        """The HUD's mark over someone who hides tells where they are, and nothing else."""
        seen: Seen | None = None
        for each in remembered:
            if each.seat == seat and each.is_in == other.is_in:
                seen = each
        if seen is None and is_marked:
            seen = Seen(seat, Player(other.controller), other)
        if seen is not None:
            seen.is_visible = seen.is_aiming_at_me = False
            if is_marked:
                seen.feet, seen.velocity = other.controller.feet, ZERO
            self.opponents.append(seen)


def _is_seen(match: Match, eye: Vec3, ahead: Vec3, point: Vec3) -> bool:
    offset = (point - eye).horizontal()
    return dot(ahead, offset) >= _COS_HALF_VIEW * length(offset) and in_sight(match.scene, eye, point)


def can_take(match: Match, me: Player, index: int) -> bool:
    ball = match.balls[index]
    if ball.held or ball.fuse or index in match.live or not me.may_pick_up(index):
        return False
    bounds = match.bounds(me)
    return bounds is None or length(bounds.nearest(ball.position) - ball.position) < PICK_UP - 0.1


def is_dangerous(match: Match, me: Player, index: int) -> bool:
    ball, live = match.balls[index], match.live.get(index)
    if live is not None:
        return live.team != me.team and live.receiver == NOBODY
    return ball.fuse > 0 and match.players[ball.lit_by].team != me.team


def seconds_until(match: Match, me: Player, index: int) -> float:
    """Until a ball is within reach, if it is flying at the player, and otherwise infinity."""
    if index not in match.live or not me.is_in or not is_dangerous(match, me, index):
        return inf
    ball = match.balls[index]
    offset, velocity = (ball.position - me.chest).horizontal(), ball.velocity.horizontal()
    seconds = -dot(offset, velocity) / (dot(velocity, velocity) + 1e-9)
    if not 0 < seconds < _WARNING or length(offset + velocity * seconds) > _NEAR_MISS + 2 * seconds:
        return inf
    return max(seconds - reach_for(ball.radius) / length(velocity), 0.0)
