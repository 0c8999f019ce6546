"""Turns a recording back into a world that can be drawn. Only the animation runs again."""

from dataclasses import dataclass
from typing import Final

from game.physics.balls.state import NOBODY, Ball
from game.physics.character.controller import CharacterController
from game.physics.collision.scene import Impact
from game.physics.shapes.convex_solid import FIRST_BODY_KEY, SurfaceKind
from game.replay import frames
from game.replay.recording import Recording
from game.sim.arena import Arena
from game.sim.characters.player import OUT_VISIBLE_TICKS, Player
from game.sim.characters.player_animation import animate_players
from game.sim.characters.poses import AnimationState
from game.sim.events import Event, EventKind
from game.sim.world import World
from game.sim.zone import Zone
from game.state_schema import mutable
from game.vector import ZERO, Vec3, length

_WARM_UP: Final = 16  # ticks of animation before a frame that is sought, so that gestures are under way
_BOUNCE: Final = 3.0  # a change of velocity in one tick, in metres per second, that is taken for a bounce
_HIT_MEMORY: Final = 8  # ticks. A clip may have fewer frames than ticks, and so show a fall after its hit.
_BETWEEN_ROUNDS: Final = 2  # the first of the phases in which winners celebrate


@dataclass(eq=False, kw_only=True)
class PuppetWorld(World):
    """A world that is never stepped: whoever makes it places its players and balls."""

    cheering: int = NOBODY  # a team
    recorded_zones: list[Zone] = mutable(list)

    def zones(self) -> list[Zone]:
        return self.recorded_zones

    def is_celebrating(self, player: Player) -> bool:
        return player.team == self.cheering

    def _populate(self) -> None:
        """It has none of the level's own."""


def new_puppet(seat: int, team: int, feet: Vec3, yaw: float) -> Player:
    controller = CharacterController(FIRST_BODY_KEY + seat, feet)
    return Player(controller, yaw, AnimationState(clock=1.3 * seat), team=team)


class Playback:
    def __init__(self, recording: Recording, arena: Arena) -> None:
        self._recording, self._arena = recording, arena
        self._first_player: int = frames.HEADER + recording.team_count
        self.world = self.before = PuppetWorld(arena)
        self.frame = 0
        self.bounces: list[Impact] = []  # on the latest frame
        self._hits: dict[int, tuple[int, Event]] = {}  # each player's last, with its frame

    def seek(self, frame: int, with_falls: bool = True) -> None:
        """Without `with_falls` it is quicker, and those who are down already are not shown."""
        start = max(frame - _WARM_UP, 0)
        if with_falls:
            start = min(
                [start, *[fall - 2 for fall in self._recording.falls_between(frame - OUT_VISIBLE_TICKS, frame)]]
            )
        self.world, self._hits, self.frame = PuppetWorld(self._arena), {}, max(start, 0)
        self.world.players = [new_puppet(seat, team, ZERO, 0.0) for seat, team in enumerate(self._recording.teams)]
        self.world.balls = [Ball(radius=radius, kind=kind, held=True) for kind, radius in self._recording.balls]
        self._load()
        for player in self.world.players:
            player.out = OUT_VISIBLE_TICKS if player.out else 0
        self.before = self.world
        while self.frame < frame:
            self.step(keep_before=self.frame == frame - 1)

    def step(self, keep_before: bool = True) -> None:
        """Go on to the next frame, which must exist."""
        if keep_before:
            self.before = self.world.copy()
        self.frame += 1
        self._load()
        world = self.world
        hits = [(event.who, (self.frame, event)) for event in world.events if event.kind == EventKind.HIT]
        self._hits.update(hits)
        late = [hit for at, hit in self._hits.values() if 0 < self.frame - at < _HIT_MEMORY]
        animate_players(world.players, world.events + [hit for hit in late if world.players[hit.who].out == 1], world)

    def _load(self) -> None:
        world, row, at = self.world, list[int](self._recording.row(self.frame)), self._first_player
        world.tick, world.events = frames.tick_of(row), self._recording.events.get(self.frame, [])
        world.cheering = row[frames.WINNER] if row[frames.PHASE] >= _BETWEEN_ROUNDS else NOBODY
        for seat, player in enumerate(world.players):
            if player.out and not row[at + frames.FLAGS] & frames.OUT:
                player = world.players[seat] = new_puppet(seat, player.team, ZERO, 0.0)
            frames.unpack_player(row, at, player, len(world.balls))
            at += frames.PLAYER
        self.bounces, was_live, world.live = [], world.live, {}
        for index, ball in enumerate(world.balls):
            velocity = ball.velocity
            if (live := frames.unpack_ball(row, at, ball, world.players)) is not None:
                world.live[index] = was_live.get(index, live)
            change = ball.velocity - velocity
            if length(change) > _BOUNCE and velocity != ZERO and ball.velocity != ZERO:
                normal = change / length(change)
                self.bounces.append(Impact(index, SurfaceKind.GROUND, 0, ball.position, normal, velocity, change))
            at += frames.BALL
        teams, end = self._recording.team_count, at + frames.ZONE * self._recording.zone_count
        zones = [frames.unpack_zone(row, start, teams) for start in range(at, end, frames.ZONE)]
        world.recorded_zones = [zone for zone in zones if zone.radius > 0]
