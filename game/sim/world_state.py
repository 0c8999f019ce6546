"""All the state of a game, which is as much of the world as a special ball's effect may touch."""

from dataclasses import dataclass

from game.physics.balls.state import Ball
from game.physics.collision.scene import CollisionScene, Impact
from game.sim.arena import Arena
from game.sim.catches import LIVE_BALLS, LiveBall
from game.sim.characters.dummy import Dummy
from game.sim.characters.player import REBOUND_BAN, Player
from game.sim.events import Cause, Event, EventKind
from game.state_schema import INT, State, mutable, nested, shared, synced


@dataclass(eq=False)
class WorldState(State):
    arena: Arena = shared()
    tick: int = synced(0, others=INT)
    players: list[Player] = nested(list)
    dummies: list[Dummy] = nested(list)
    balls: list[Ball] = nested(list)
    live: dict[int, LiveBall] = mutable(dict, others=LIVE_BALLS)  # by ball
    thrown: list[int] = mutable(list)  # for each ball, the tick of its last throw
    events: list[Event] = mutable(list)  # of the latest tick
    _acting: list[int] = mutable(list)  # the players who had a command for the latest tick
    _scene: CollisionScene | None = shared(None)

    @property
    def scene(self) -> CollisionScene:
        """The level's colliders at the coming tick, shared by the bots, the step and the camera."""
        if self._scene is None or self._scene.tick != self.tick:
            self._scene = CollisionScene(self.arena.colliders, self.tick)
        return self._scene

    def strike(self, index: int, live: LiveBall, impact: Impact, cause: Cause) -> None:
        """Hit a player, if they are an opponent who can be hit."""
        player = self.players[index]
        if player.team != live.team and player.is_in and not player.shield:
            self.events.append(Event(EventKind.HIT, index, live.thrower, impact.point, impact.velocity, cause))
            if live.thrower < len(self.players):
                self.players[live.thrower].rebound, self.players[live.thrower].rebound_ban = impact.ball, REBOUND_BAN
            self._on_hit(index, live, impact)

    def _on_hit(self, index: int, live: LiveBall, impact: Impact) -> None:
        """Called when a live ball hits an opponent."""
