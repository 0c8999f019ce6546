"""Any level that a room accepts makes only states that its clients accept."""

from random import Random

import msgspec
import pytest

from game.content.ball_kinds import BALL_KINDS
from game.content.level import Level
from game.match_setup import Setup
from game.net.messages import Configure, Start, UseLevel
from game.net.room.level_limits import pack_for_room
from game.physics.trig import facing
from game.sim.command import Command, Style
from game.sim.match.match import Phase
from game.sim.modes import MODES
from tests.support.rooms import RoomSimulation

EXTREMES = {
    "gravity": (0, 1e-320, 1e-9, 0.1, 14, 1000, 1000),
    "restitution": (0, 0.7, 1, 1),
    "friction": (0, 0.4, 10),
    "drag": (0, 0, 1e-320, 0.01, 10),
    "walk_speed": (0.01, 6, 15, 15),
    "jump_speed": (0, 6, 15),
}


def level_of(physics, facing=0, **tables):
    spawns = [{"team": team, "position": [0, 0, z], "facing": facing} for team, z in (("blue", 2.5), ("orange", -2.5))]
    usual = {"format": 1, "physics": physics, "terrain": {"size": [8, 8]}, "spawn": spawns}
    return msgspec.convert(usual | tables, Level)


def wild_level(random):
    def point(reach):
        return [random.uniform(-reach, reach) for _ in range(3)]

    def mover():
        spin = [0, 0, 0]
        spin[random.randrange(3)] = random.choice((0, 30, 360, -360))
        size = [random.choice((0.001, 1, 10, 130)) for _ in range(3)]
        travel = {"travel": point(5), "period": 1} if random.random() < 0.3 else {}
        return {"center": point(random.choice((8, 60))), "size": size, "spin": spin} | travel

    def ball():
        position = random.choice(([0, 0.5, 2.5], [0, 0.5, -2.5], point(3), point(200)))  # at hand, or anywhere
        return {"position": position, "radius": random.choice((0.05, 0.5)), "kind": random.choice(list(BALL_KINDS))}

    physics = {key: random.choice(values) for key, values in EXTREMES.items()}
    boxes, balls = [mover() for _ in range(random.randrange(3))], [ball() for _ in range(5)]
    return level_of(physics, random.choice((0, 180, 36_000)), box=boxes, ball=balls)


class Reckless:
    """Runs, jumps and throws in any way, at any angle."""

    def __init__(self, random):
        self._random, self._yaw = random, 0.0

    def __call__(self, match, player):
        random = self._random
        self._yaw += random.uniform(-180, 180) if random.random() < 0.05 else 0
        direction, (jump, throw, dodge) = facing(self._yaw), (random.random() < 0.1 for _ in range(3))
        pitch, style = random.choice((-89, 0, 45, 89)), random.choice(list(Style))
        return Command((direction.x, direction.z), self._yaw, pitch, jump, True, throw, style, dodge=dodge)


def play(level, mode, random, seconds):
    """Return whether the room took the level. A client that is sent a state that it refuses raises UserError."""
    sim = RoomSimulation()
    ann, _ = sim.join("Ann", Reckless(random)), sim.join("Bo", Reckless(random))
    for request in (UseLevel(pack_for_room(level)), Configure(Setup(mode, size=2, skill="hard")), Start()):
        sim.request(ann, request)
    if ann.errors:
        return False
    sim.run(seconds)
    if sim.room.match and sim.match.phase != Phase.OVER:
        sim.take_over()  # whose checkpoint must be accepted too
        sim.run(1)
        sim.match.end(0)  # after which nothing that falls is brought back
    sim.until(lambda: ann.result)
    assert not ann.errors
    return True


@pytest.mark.parametrize("mode", MODES)
def test_balls_that_fall_off_at_gravity_1000_with_no_drag_throw_nobody_out(mode):
    level = level_of({"gravity": 1000, "drag": 0}, ball=[{"position": [20, 1, 0]}])
    assert play(level, mode, Random(1), 5)


@pytest.mark.parametrize("seed", range(24))
def test_a_level_at_the_limits_throws_nobody_out(seed):
    random = Random(seed)
    assert any(play(wild_level(random), random.choice(list(MODES)), random, 8) for _ in range(20))


def test_a_player_who_is_flung_away_with_no_gravity_stays_within_what_clients_accept():
    sim = RoomSimulation()
    ann = sim.join("Ann")
    sim.start(Setup("brawl", size=1), level_of({"gravity": 0}))
    controller = sim.match.players[0].controller
    controller.ground = controller.ground_normal = None
    controller.feet, controller.ground_velocity = controller.feet.with_component(1, 50), facing(90) * 3000
    sim.run(12)
    assert not ann.errors and abs(ann.session.match.players[0].controller.feet.x) > 1000
