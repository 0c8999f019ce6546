"""A headless online player for tests and benchmarks. It uses the real client, and acts on the predicted state."""

from collections.abc import Callable
from random import Random

from game.app.sessions.remote import RemoteSession
from game.net.client.connection import Client
from game.net.messages import Disconnect, MatchResult, MatchStart, RequestRefused, RoomState, Snapshot
from game.net.room.level_limits import unpack_for_room
from game.physics.trig import facing, view_angles
from game.physics.units import TICK
from game.sim.arena import Arena, shipped_arena
from game.sim.catches import REACH
from game.sim.characters.player import Player
from game.sim.command import Command
from game.sim.events import Event, EventKind
from game.sim.match.match import Match, Phase
from game.ui.hud.room_status import RoomStatus
from game.vector import UP, dot, length

Plan = Callable[[Match, Player], Command]

_CATCH_WINDOW = 2, 10  # A catch is well timed between these numbers of ticks before the ball is in reach.
_CONFIRM_TICKS = 60  # ticks within which the server confirms a catch


def standing(match: Match, player: Player) -> Command:
    return Command(yaw=player.yaw)


class ScriptedClient:
    def __init__(self, client: Client, plan: Plan = standing) -> None:
        self.client, self.plan, self.status = client, plan, RoomStatus(client)
        self.session: RemoteSession | None = None
        self.match_id = ""  # of the session's match
        self.result: MatchResult | None = None  # the last that has arrived
        self.events: list[tuple[int, Event]] = []  # the server's events, each with its snapshot's tick
        self.snapshot_tick = 0
        self.errors: list[str] = []  # the reasons for refusals and disconnections

    def frame(self, seconds: float) -> None:
        for message in self.client.poll():
            if isinstance(message, MatchStart) and not (self.session and self.session.serial == message.serial):
                level, setup = message.level, message.setup
                arena = Arena(unpack_for_room(level)) if level else shipped_arena(setup.arena)
                self.session, self.match_id = RemoteSession(arena, message, self.client), message.match_id
            elif isinstance(message, Snapshot) and self.session and message.serial == self.session.serial:
                self.snapshot_tick = message.tick
                self.events += [(message.tick, event) for event in self.session.on_snapshot(message)]
            elif isinstance(message, RoomState):
                self.status.note(message)
                if self.session:
                    self.session.on_room_state(message)
            elif isinstance(message, MatchResult) and self.session and self.client.view:
                if message.match_id == self.match_id:
                    self.result = message
                    self.session.on_result(message, self.client.view.you)
            elif isinstance(message, RequestRefused | Disconnect):
                self.errors.append(str(message.problem))
        if self.session:
            list(self.session.advance(seconds, self._command))

    def _command(self) -> Command:
        assert self.session
        match, seat = self.session.match, self.session.seat
        return Command() if seat is None else self.plan(match, match.players[seat])


class Wanderer:
    """Runs, turns, jumps and dodges at random."""

    def __init__(self, seed: int) -> None:
        self._random, self._yaw = Random(seed), 0.0

    def __call__(self, match: Match, player: Player) -> Command:
        random = self._random
        self._yaw += random.uniform(-180, 180) if random.random() < 0.04 else 1.0
        direction = facing(self._yaw)
        jump, dodge = random.random() < 0.01, random.random() < 0.005
        return Command((direction.x, direction.z), self._yaw, jump=jump, dodge=dodge)


class Catcher:
    """Stands with empty hands, and presses catch in good time for each ball that is coming at it above the hips."""

    def __init__(self, seed: int) -> None:
        self._random, self._lead_ticks = Random(seed), _CATCH_WINDOW[1]
        self.presses: list[int] = []  # ticks

    def __call__(self, match: Match, player: Player) -> Command:
        opponent = next(each for each in match.players if each.team != player.team)
        yaw = view_angles(opponent.chest - player.chest)[0]
        if player.armed:
            return Command(yaw=yaw + 25, pitch=-10, throw=True)
        for flying in match.balls_in_flight().values():
            offset, speed = player.chest - flying.position, length(flying.velocity)
            if flying.live.team == player.team or dot(offset, flying.velocity) <= 0:
                continue
            yaw, seconds = view_angles(-flying.velocity)[0], length(offset) / speed
            miss = flying.velocity * seconds - UP * (match.arena.physics.gravity * seconds**2 / 2) - offset
            ready = not (player.guard or player.shield or player.out) and match.phase == Phase.PLAY
            due = _CATCH_WINDOW[0] <= (length(offset) - REACH) / speed / TICK <= self._lead_ticks
            if ready and due and length(miss.horizontal()) < 0.45 and -0.35 < miss.y < 0.65:
                self._lead_ticks = self._random.randint(_CATCH_WINDOW[0] + 2, _CATCH_WINDOW[1])
                self.presses.append(match.tick)
                return Command(yaw=yaw, catch=True)
        return Command(yaw=yaw)

    def verdicts(self, client: ScriptedClient) -> list[bool]:
        """Return whether each press caught the ball, for the presses that the server has had time to confirm."""
        assert client.session
        seat, now = client.session.seat, client.session.match.tick
        catches = EventKind.CATCH, EventKind.PERFECT_CATCH
        caught = [tick for tick, event in client.events if event.who == seat and event.kind in catches]
        settled = (press for press in self.presses if press < now - 2 * _CONFIRM_TICKS)
        return [any(0 <= tick - press < _CONFIRM_TICKS for tick in caught) for press in settled]
