"""One tick of a replay is a row of 32-bit integers: the match's columns, each team's, player's, ball's and zone's,
and the mode's.

A file stores each column under its name, so one can be added anywhere. What a column's numbers mean may not change.
Positions are centimetres, and angles are tenths of a degree.
"""

from math import floor
from typing import Final

from game.physics.balls.state import NOBODY, Ball
from game.physics.shapes.convex_solid import SurfaceKind
from game.physics.trig import wrapped
from game.physics.units import TICK_RATE
from game.sim.catches import LiveBall
from game.sim.characters.player import CATCH_WINDOW, Boost, Player
from game.sim.match.match import Match
from game.sim.zone import NO_ZONE, Zone
from game.vector import UP, ZERO, Vec3, cross, length

_MATCH_COLUMNS: Final = ["tick", "phase", "clock", "winner"]  # The clock is the HUD's, in seconds.
_PLAYER_COLUMNS: Final = ["x", "y", "z", "yaw", "pitch", "flags", "ball", "charge", "hearts"]
_BALL_COLUMNS: Final = ["x", "y", "z", "color", "status", "thrower", "fuse"]
_ZONE_COLUMNS: Final = ["x", "y", "z", "radius", "team"]  # With a radius of 0 there is no zone.
MODE_PREFIX: Final = "mode."
# The columns that can be interpolated, and the values other than 0 of those that a file lacks.
SMOOTH: Final = frozenset(
    ["match.tick", "player.x", "player.y", "player.z", "player.yaw", "player.pitch", "ball.x", "ball.y", "ball.z"]
    + ["zone.x", "zone.y", "zone.z"]
)
DEFAULTS: Final = {"match.winner": NOBODY, "player.ball": NOBODY, "ball.thrower": NOBODY}

HEADER: Final = len(_MATCH_COLUMNS)
PLAYER: Final = len(_PLAYER_COLUMNS)
BALL: Final = len(_BALL_COLUMNS)
ZONE: Final = len(_ZONE_COLUMNS)
PHASE: Final = _MATCH_COLUMNS.index("phase")
WINNER: Final = _MATCH_COLUMNS.index("winner")
FLAGS: Final = _PLAYER_COLUMNS.index("flags")
# A player's flags.
OUT: Final = 1
_OUTFIELD: Final = 2
_GROUNDED: Final = 4
_ON_SLOPE: Final = 8
_SHIELDED: Final = 16
_GUARDING: Final = 32
_FUMBLING: Final = 64
_BOOSTED: Final = 128
# A ball's status.
_LOOSE: Final = 0
HELD: Final = 1
_LIVE: Final = 2
_PASSED: Final = 3

_MAX_NUMBER: Final = 1e9  # As a position it is 10,000 km, and a level ends at 10 km.
_TELEPORT: Final = 1.5  # metres in a tick, for a player
_BALL_TELEPORT: Final = 3.0
_SLOPE_NORMAL: Final = Vec3(0, 0.9, 0)  # Animation asks only whether the ground is level.
_COLORS: Final = [SurfaceKind.GROUND, SurfaceKind.BALL, SurfaceKind.BOX, SurfaceKind.BODY]


def columns_by_name(teams: int, players: int, balls: int, zones: int, mode_state: list[str]) -> dict[str, range]:
    """Where in a row each column is. A player's column has an index for each player, and so on."""
    groups = [("match.", _MATCH_COLUMNS, 1), ("team.", ["score"], teams), ("player.", _PLAYER_COLUMNS, players)]
    groups += [("ball.", _BALL_COLUMNS, balls), ("zone.", _ZONE_COLUMNS, zones), (MODE_PREFIX, mode_state, 1)]
    columns: dict[str, range] = {}
    start = 0
    for prefix, names, count in groups:
        end = start + len(names) * count
        columns |= {prefix + name: range(start + index, end, len(names)) for index, name in enumerate(names)}
        start = end
    return columns


def pack_frame(match: Match, mode_state: list[str]) -> list[int]:
    seconds = max((match.mode.ticks_left(match) + TICK_RATE - 1) // TICK_RATE, 0)
    row = [match.tick, int(match.phase), seconds, match.winner, *match.score]
    for player in match.players:
        _add_position(row, player.controller.feet)
        angles = [int(wrapped(player.yaw) * 10), int(player.pitch * 10)]
        row += angles
        row += [_flags_of(player), player.ball, player.charge, player.hearts]
    for index, ball in enumerate(match.balls):
        _add_position(row, ZERO if ball.held else ball.position)
        if (live := match.live.get(index)) is None:
            status, thrower = HELD if ball.held else _LOOSE, ball.lit_by if ball.fuse else NOBODY
        else:
            status, thrower = _LIVE if live.receiver == NOBODY else _PASSED, live.thrower
        row += [_COLORS.index(ball.last_surface), status, thrower, ball.fuse]
    for zone in (match.zones() + [NO_ZONE] * match.mode.max_zones)[: match.mode.max_zones]:
        _add_position(row, zone.center)
        row += [_centimetres(zone.radius), zone.team]
    if mode_state:
        state = match.mode.replay_state()
        row += [state[name] for name in mode_state]
    return row


def _add_position(row: list[int], position: Vec3) -> None:
    row.append(_centimetres(position.x))
    row.append(_centimetres(position.y))
    row.append(_centimetres(position.z))


def _centimetres(metres: float) -> int:
    return floor(min(max(metres * 100, -_MAX_NUMBER), _MAX_NUMBER) + 0.5)


def _flags_of(player: Player) -> int:
    normal = player.controller.ground_normal
    footing = 0 if normal is None else _GROUNDED if normal.y > 0.995 else _GROUNDED | _ON_SLOPE
    hands = _GUARDING if player.guarding else _FUMBLING if player.fumbling else 0
    status = (OUT if player.out else 0) | (_OUTFIELD if player.outfield else 0) | (_SHIELDED if player.shield else 0)
    return footing | hands | status | (0 if player.boost == Boost.NONE else _BOOSTED)


def tick_of(row: list[int]) -> int:
    return max(row[0], 0)


def _position_at(row: list[int], at: int) -> Vec3:
    return Vec3(row[at] / 100, row[at + 1] / 100, row[at + 2] / 100)


def unpack_player(row: list[int], at: int, player: Player, balls: int) -> None:
    """Bring a player up to date. Any row is safe: what names no ball counts as none."""
    controller, feet, flags = player.controller, _position_at(row, at), row[at + FLAGS]
    player.out = player.out + 1 if flags & OUT else 0
    if player.out <= 1:  # A ragdoll goes on with the velocity that it fell with.
        controller.needs_depenetration = length(feet - controller.feet) > _TELEPORT
        velocity = ZERO if controller.needs_depenetration else (feet - controller.feet) * float(TICK_RATE)
        controller.feet, controller.walk_velocity, controller.vertical_speed = feet, velocity.horizontal(), velocity.y
    controller.ground = 0 if flags & _GROUNDED else None
    controller.ground_normal = _SLOPE_NORMAL if flags & _ON_SLOPE else UP if flags & _GROUNDED else None
    player.yaw, player.pitch = row[at + 3] / 10, min(max(row[at + 4] / 10, -89.0), 89.0)
    player.outfield, player.shield = bool(flags & _OUTFIELD), 1 if flags & _SHIELDED else 0
    player.guard = 1 if flags & _GUARDING else CATCH_WINDOW + 1 if flags & _FUMBLING else 0
    player.boost = Boost.CAUGHT if flags & _BOOSTED else Boost.NONE
    player.ball = row[at + 6] if 0 <= row[at + 6] < balls else NOBODY
    player.charge, player.hearts = min(max(row[at + 7], 0), 45), row[at + 8]


def unpack_zone(row: list[int], at: int, teams: int) -> Zone:
    return Zone(_position_at(row, at), row[at + 3] / 100, row[at + 4] if 0 <= row[at + 4] < teams else NOBODY)


def unpack_ball(row: list[int], at: int, ball: Ball, players: list[Player]) -> LiveBall | None:
    """Bring a ball up to date, and say whose it is if it is live. Its velocity comes from where it was."""
    position, status, thrower = _position_at(row, at), row[at + 4], row[at + 5]
    jumped = ball.held or status == HELD or length(position - ball.position) > _BALL_TELEPORT
    ball.velocity = ZERO if jumped else (position - ball.position) * float(TICK_RATE)
    ball.position, ball.surface_velocity = position, cross(UP, ball.velocity) / 2
    ball.last_surface, ball.held = _COLORS[row[at + 3] & 3], status == HELD
    if not 0 <= thrower < len(players):
        ball.fuse = 0
        return None
    ball.fuse, ball.lit_by = min(max(row[at + 6], 0), 99), thrower
    if status not in (_LIVE, _PASSED):
        return None
    return LiveBall(thrower, players[thrower].team, tick_of(row), NOBODY if status == _LIVE else thrower)
