"""Random levels with floors above the ground, and a bot that walks to a ball in one."""

from math import atan2, degrees, hypot
from random import Random

from game.bots.navigation import Navigation
from game.bots.skill import BotRandom
from game.physics.balls.state import hold_ball
from game.physics.trig import facing
from game.physics.units import TICK_RATE
from game.sim.arena import Arena
from game.sim.command import Absent, Command
from game.sim.match.match import COUNTDOWN, Match
from game.sim.modes.brawl import Brawl
from game.vector import UP, Vec3
from tests.support.levels import ball, box, level

SPAWNS = [{"team": "blue", "position": (0, 0, 11)}, {"team": "orange", "position": (0, 0, -11)}]


def storeyed_level(seed):
    """Each of a few platforms has a ball, and a way up that may or may not work."""
    random, tables = Random(seed), {"box": [], "ball": [], "pad": []}
    for _ in range(random.randint(1, 3)):
        top = Vec3(random.uniform(-7, 7), random.uniform(0.6, 4), random.uniform(-5, 5))
        side, yaw = random.uniform(1.5, 4), random.choice([0, 90, random.uniform(0, 360)])
        thickness = random.choice([0.2, top.y])
        tables["box"].append(box(tuple(top - UP * thickness / 2), (side, thickness, side), rotation=(0, yaw, 0)))
        tables["ball"].append(ball(tuple(top + UP * 0.25)))
        random.choice(_WAYS_UP)(random, tables, top, top + facing(yaw) * side / 2, yaw)
    for _ in range(random.randint(0, 4)):
        size = random.uniform(0.3, 6), random.uniform(0.3, 3), random.uniform(0.3, 1.5)
        at = random.uniform(-10, 10), size[1] / 2, random.uniform(-8, 8)
        tables["box"].append(box(at, size, rotation=(0, random.uniform(0, 180), 0)))
    tables["ball"].append(ball((random.uniform(-9, 9), 5, random.uniform(-8, 8))))
    hills = [{"at": (random.uniform(-9, 9), random.uniform(-6, 6)), "radius": 3.5, "height": random.uniform(-2, 2)}]
    terrain = {
        "size": (26, 28),
        "hill": hills[: random.randint(0, 1)],
        "material": random.choice(["grass"] * 7 + ["ice"]),
    }
    physics = {"gravity": random.choice([5, 11, 14]), "drag": 0.01, "restitution": 0.4}
    return level(physics, terrain=terrain, spawn=SPAWNS, **tables)


def _ramp(random, tables, top, edge, yaw):
    run = top.y * random.uniform(0.7, 2.5)
    center = edge + facing(yaw) * run / 2 - UP * (top.y / 2 + 0.1)
    size, tilt = (random.uniform(0.8, 2), 0.2, hypot(run, top.y)), -degrees(atan2(top.y, run))
    tables["box"].append(box(tuple(center), size, rotation=(tilt, yaw, 0)))


def _steps(random, tables, top, edge, yaw):
    rise, tread, gap = random.uniform(0.3, 1.4), random.uniform(0.4, 1.2), random.choice([0, 0, random.uniform(0, 2)])
    for step in range(1, int(top.y / rise) + 1):
        center, height = edge + facing(yaw) * ((tread + gap) * step - tread / 2), max(top.y - step * rise, 0.05)
        tables["box"].append(box((center.x, height / 2, center.z), (1.5, height, tread), rotation=(0, yaw, 0)))


def _lift(random, tables, top, edge, yaw):
    center, travel = edge + facing(yaw) * random.uniform(1, 1.8), (0, top.y + random.uniform(-1.5, 0.5), 0)
    motion = {"rotation": (0, yaw, 0), "travel": travel, "period": random.uniform(3, 8)}
    tables["box"].append(box((center.x, 0.1, center.z), (2, 0.2, 2), **motion))


def _pad(random, tables, top, edge, yaw):
    at = edge + facing(yaw) * random.uniform(1, 5)
    tables["pad"].append({"position": (at.x, 0, at.z), "target": tuple(top)})


def _trampoline(random, tables, top, edge, yaw):
    at = edge + facing(yaw) * random.uniform(1, 3)
    tables["box"].append(box((at.x, 0.15, at.z), (2, 0.3, 2), rotation=(0, yaw, 0), material="trampoline"))


_WAYS_UP = _ramp, _steps, _lift, _pad, _trampoline


def seconds_to_fetch(arena_level, wanted, seat=0, limit=60, watch=None):
    """How long a bot takes to pick one ball up, with the others out of play. It is None if the bot never does."""
    match = Match(Arena(arena_level), mode=Brawl(), size=6)
    match.clock, me, grid = COUNTDOWN, match.players[6 * seat], match.layout.navigation_grid
    for player in match.players:
        player.out = int(player is not me)
    for other in set(range(len(match.balls))) - {wanted}:
        hold_ball(match.balls, other)
    navigation, commands = Navigation(grid, BotRandom(1)), [Absent.LATE] * 12
    while match.tick < limit * TICK_RATE:
        if me.armed:
            return match.tick / TICK_RATE
        if match.tick % 12 == 0 and (goal := grid.pick_up_spot(match.balls[wanted].position, match.scene)):
            navigation.set_goal(goal, me.controller, None)
        move, jump = navigation.steer(me.controller, match.scene)
        commands[6 * seat] = Command((move.x, move.z), jump=jump)
        match.step(commands)
        if watch:
            watch(match, navigation)
    return None
