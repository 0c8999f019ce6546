"""Checks a snapshot's state before it is simulated or drawn. A room's host may be another player's page."""

from game.net.state_bounds import MAX_ANGLE, MAX_DISTANCE, MAX_SPEED
from game.physics.balls.state import NOBODY, Ball
from game.sim.characters.player import Player
from game.sim.command import Style
from game.sim.match.match import Match
from game.sim.zone import Zone
from game.vector import ZERO, Vec3, length


def is_possible(match: Match) -> bool:
    """Whether every index names something that exists, and every number is within bounds, which NaN never is."""
    seats, balls, teams = len(match.players), len(match.balls), match.team_count
    for ball, live in match.live.items():
        has_seats = 0 <= live.thrower < seats and NOBODY <= live.receiver < seats
        if not (has_seats and ball < balls and live.team < teams and live.style < len(Style)):
            return False
    return (
        0 <= match.clock < 2**30
        and NOBODY <= match.winner < teams
        and NOBODY <= match.vacant < seats
        and len(match.score) == teams
        and len(match.stats) == seats
        and all(_is_possible_ball(each) and (not each.fuse or 0 <= each.lit_by < seats) for each in match.balls)
        and all(NOBODY <= each.ball < balls and _is_possible_player(each) for each in match.players)
        and all(_is_possible_zone(each, teams) for each in match.zones())
    )


def _is_possible_zone(zone: Zone, teams: int) -> bool:
    return length(zone.center) < MAX_DISTANCE and 0 <= zone.radius < MAX_DISTANCE and NOBODY <= zone.team < teams


def _is_possible_ball(ball: Ball) -> bool:
    return length(ball.position) < MAX_DISTANCE and _is_velocity(ball.velocity) and _is_velocity(ball.surface_velocity)


def _is_possible_player(player: Player) -> bool:
    controller = player.controller
    return (
        length(controller.feet) < MAX_DISTANCE
        and _is_velocity(controller.walk_velocity)
        and _is_velocity(controller.ground_velocity)
        and abs(controller.vertical_speed) < MAX_SPEED
        and length(controller.ground_normal or ZERO) < 2
        and length(player.dodge_direction) < 2
        and abs(player.yaw) < MAX_ANGLE
        and abs(player.pitch) < MAX_ANGLE
    )


def _is_velocity(velocity: Vec3) -> bool:
    return length(velocity) < MAX_SPEED
