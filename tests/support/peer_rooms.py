"""Runs a room as a player's page hosts it, in simulated time, over links that may lose and reorder messages."""

from heapq import heappop, heappush
from itertools import count
from types import SimpleNamespace

from msgspec.structs import astuple

from game.net.room.peer_host import PeerHost
from tests.support.rooms import RoomSimulation
from tools.lag_proxy import LossyLag

RETRANSMISSION = 0.3  # seconds that each loss costs a reliable message


class OneWay:
    def __init__(self, sim, seed):
        self._sim, self._lag = sim, LossyLag(seed) if sim.laggy else None
        self._queue, self._order, self._last_reliable = [], count(), 0.0
        self.sent = []

    def send(self, data, reliable):
        self.sent.append((data, reliable))
        sent = arrival = self._sim.now
        while self._lag and (arrival := self._lag.arrival(sent)) is None:
            if not reliable:
                return
            sent += RETRANSMISSION
        if reliable:
            arrival = self._last_reliable = max(arrival, self._last_reliable)
        heappush(self._queue, (arrival, next(self._order), data))

    def arrived(self):
        while self._queue and self._queue[0][0] <= self._sim.now:
            yield heappop(self._queue)[2]


class FakeLink:
    """A client's Transport, whose other end is a link of the PeerHost."""

    def __init__(self, sim, name):
        self._host, self.name, self.closed = sim.host, name, False
        self.up, self.down = OneWay(sim, len(sim.sockets)), OneWay(sim, -len(sim.sockets) - 1)
        self.send = self.up.send
        sim.host.connect(name, SimpleNamespace(send=self.down.send, close=lambda: None))
        sim.sockets.append(self)

    def receive(self):
        return list(self.down.arrived())

    def close(self):
        self.closed = True

    def deliver(self):
        for data in self.up.arrived():
            self._host.receive(self.name, data)


class PeerSimulation(RoomSimulation):
    """A player's name is also their peer id. Ann's page is the first host."""

    def __init__(self, laggy=False):
        super().__init__(laggy)
        self._open("Ann")

    def connect(self, name):
        return FakeLink(self, name)

    def link(self, name):
        return next(each for each in reversed(self.sockets) if each.name == name)

    def lose_the_host(self):
        """The host's page goes, and its first heir opens the room again."""
        heirs, checkpoint, level = astuple(self.host.handover())
        self.peers.pop(0)
        for link in self.sockets:
            link.close()
        self._open(heirs[0])
        self.host.restore(checkpoint, level)

    def _open(self, name):
        self.host = PeerHost("TESTS", name, lambda: self.now)
        self.room = self.host.room
