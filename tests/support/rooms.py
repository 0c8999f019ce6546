"""Runs a room and its clients in simulated time, with every message encoded and optionally delayed."""

from collections import deque

import msgspec

from game.net.client.connection import Client
from game.net.messages import REQUESTS, Configure, Disconnect, Hello, Start, UseLevel, decode, encode
from game.net.room.checkpoint import decode_checkpoint
from game.net.room.level_limits import pack_for_room
from game.net.room.room import Room
from game.physics.units import TICK
from game.problems import ProblemError
from game.sim.match.match import Phase
from tools.lag_proxy import Lag
from tools.scripted_client import ScriptedClient, standing


class FakeSocket:
    """An in-memory socket. It is the client's Transport and the room's Connection."""

    def __init__(self, sim):
        self._sim, self._up, self._down = sim, deque(), deque()
        self._lags = (Lag(len(sim.sockets)), Lag(-len(sim.sockets) - 1)) if sim.laggy else None
        self.member, self.closed = None, sim.offline
        sim.sockets.append(self)

    def send(self, data, reliable=True):
        self._enqueue(self._up, 0, data)

    def post(self, message):
        self._enqueue(self._down, 1, encode(message))

    def receive(self):
        return list(self._arrived(self._down))

    def close(self):
        self.deliver()
        self.closed = True
        if self.member:
            self._sim.room.drop(self.member, self)

    def deliver(self):
        room = self._sim.room
        for data in self._arrived(self._up):
            try:
                request = decode(data, REQUESTS)
                if not self.member and isinstance(request, Hello):
                    self.member = room.join(request, self)
                elif self.member and self.member.connection is self:
                    room.handle_request(self.member, request)
            except ProblemError as error:
                self.post(Disconnect(error.problem))

    def _enqueue(self, queue, direction, data):
        if not self.closed:
            queue.append((self._lags[direction].arrival(self._sim.now) if self._lags else self._sim.now, data))

    def _arrived(self, queue):
        while queue and queue[0][0] <= self._sim.now:
            yield queue.popleft()[1]


class RoomSimulation:
    def __init__(self, laggy=False, public=False):
        self.room, self.laggy, self.offline = Room("TESTS", public), laggy, False
        self.now, self.ticks_per_frame, self.sockets, self.peers = 1.0, 1, [], []

    @property
    def match(self):
        return self.room.match.level.worker.authoritative.match

    def connect(self, name):
        return FakeSocket(self)

    def join(self, name, plan=standing, **hello):
        client = Client(lambda _: self.connect(name), "TESTS", Hello(name, **hello), lambda: self.now)
        peer = ScriptedClient(client, plan)
        self.peers.append(peer)
        self.until(lambda: peer.client.view or peer.errors)
        self.run(0.05)
        return peer

    def start(self, setup, level=None):
        if level:
            self.request(self.peers[0], UseLevel(pack_for_room(level)))
        self.request(self.peers[0], Configure(setup))
        self.request(self.peers[0], Start())
        self.until(lambda: self.room.match and self.match.phase == Phase.PLAY)

    def take_over(self, edit=lambda checkpoint: checkpoint):
        """Open the room again from its checkpoint, as its next host would. Every client has to reconnect."""
        checkpoint, level = decode_checkpoint(msgspec.msgpack.encode(self.room.checkpoint())), self.room.level
        for socket in self.sockets:
            socket.closed = True
        self.sockets, self.room = [], Room("TESTS", False, first_serial=round(1000 * self.now))
        self.room.restore(edit(checkpoint), level)

    def suspend(self, peer, seconds):
        """Stop running a client for a while, as a browser does with a hidden tab."""
        self.peers.remove(peer)
        self.run(seconds)
        self.peers.append(peer)

    def leave(self, peer):
        peer.client.leave()
        self.peers.remove(peer)

    def request(self, peer, request):
        peer.client.send(request)
        self.run(0.6 if self.laggy else 0.05)

    def run(self, seconds):
        for _ in range(round(seconds / TICK)):
            self.now += TICK
            for socket in self.sockets:
                socket.deliver()
            self.room.tick()
            for peer in self.peers if round(self.now / TICK) % self.ticks_per_frame == 0 else ():
                peer.frame(TICK * self.ticks_per_frame)

    def until(self, condition, seconds=10):
        deadline = self.now + seconds
        while not condition():
            assert self.now < deadline, f"not within {seconds} s"
            self.run(TICK)
