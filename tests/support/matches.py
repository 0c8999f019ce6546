"""Matches in which a test gives every command."""

from game.match_setup import Setup, new_match
from game.physics.balls.state import NOBODY, hold_ball
from game.physics.character.controller import CharacterController
from game.physics.trig import view_angles
from game.sim.arena import Arena
from game.sim.characters.player import EYE
from game.sim.characters.player_animation import animate_players
from game.sim.command import Command
from game.sim.match.match import COUNTDOWN
from game.vector import UP, Vec3, length
from tests.support.levels import ball, level

PHYSICS = {"gravity": 11, "restitution": 0.6, "friction": 0.4, "drag": 0.01, "walk_speed": 5.6}
SPAWNS = [
    {"team": team, "position": [x, 0, z]} for team, z in (("blue", 5), ("orange", -5)) for x in (0, 3, -3, 5, -5, 1.5)
]


def court(**tables):
    """The balls start on the line, well to one side of the first players."""
    balls = [ball((x, 0.2, 0)) for x in (8, -8, 7, -7, 6, -6, 9)]
    usual = {"terrain": {"size": [30, 30]}, "court": {"size": [20, 20]}, "spawn": SPAWNS, "ball": balls}
    return level(PHYSICS, **usual | tables)


class Drill:
    def __init__(self, mode="classic", size=1, started=True, specials=True, **tables):
        self.match = new_match(Arena(court(**tables)), Setup(mode, size=size, specials=specials))
        self.events = []
        if started:
            self.match.clock = COUNTDOWN
            self.run(1)
            for each in self.match.players:
                each.shield = 0

    def __getitem__(self, seat):
        return self.match.players[seat]

    def run(self, ticks, wishes=None):
        """`wishes` has the fields of a Command for some seats. Everyone goes on looking where they did."""
        for _ in range(ticks):
            looks = [{"yaw": each.yaw, "pitch": each.pitch} for each in self.match.players]
            commands = [Command(**look | (wishes or {}).get(seat, {})) for seat, look in enumerate(looks)]
            self.report = self.match.step(commands)
            animate_players(self.match.players, self.match.events, self.match)
            self.events += self.match.events

    def until(self, condition, ticks=300, wishes=None):
        for _ in range(ticks):
            if condition():
                return
            self.run(1, wishes)
        raise AssertionError(f"not within {ticks} ticks")

    def seen(self, act):
        return [(event.who, event.other) for event in self.events if event.kind == act]

    def put(self, seat, x, z, y=0.0):
        self[seat].controller = CharacterController(self[seat].controller.key, Vec3(x, y, z))

    def arm(self, seat):
        if self[seat].ball == NOBODY:
            hold_ball(self.match.balls, loose := self.match.loose_balls()[0])
            self[seat].take(loose)
        return self[seat].ball

    def throw(self, seat, at, charge=45, height=1.15, **wish):
        """At another seat, by default at the chest. Returns the ball."""
        thrown = self.arm(seat)
        self[seat].yaw, self[seat].pitch = view_angles(
            self[at].controller.feet + UP * height - self[seat].controller.feet - EYE
        )
        self.run(charge, {seat: {"charge": True}})
        self.run(1, {seat: {"throw": True, **wish}})
        return thrown

    def reach(self, seat, thrown, early):
        """Press catch so many ticks before the ball comes within reach."""
        balls = self.match.balls
        self.until(
            lambda: (
                abs(balls[thrown].position.z - self[seat].chest.z) - 0.85 < abs(balls[thrown].velocity.z) * early / 60
            )
        )
        self.run(1, {seat: {"catch": True}})
        self.run(early + 10)

    def speed(self, thrown):
        return length(self.match.balls[thrown].velocity)
