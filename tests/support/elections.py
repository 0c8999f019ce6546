"""Pages that run real elections over a simulated network, with connections that fail as WebRTC's do.

A room is only a story: for each host that it has had, the seconds that were played there. That is its checkpoint.
"""

import json
from collections import deque
from math import inf
from random import Random

from game.net.election import commands as do
from game.net.election import events as on
from game.net.election.election import Election
from game.net.election.messages import Handover

STEP = 0.25  # seconds between a page's ticks, and for a message to arrive
HANDSHAKE, GIVE_UP = 1.0, 15.0  # seconds from an introduction until it connects, or fails
RELAY_TIMEOUT = 3.0


class Room:
    def __init__(self, name, handover, opens_at):
        self.story = json.loads(handover.checkpoint or b"{}") | {name: 0}
        self.name, self.opens_at, self.is_open = name, opens_at, False
        self.guests, self.reported = {}, None


class End:
    """One page's end of a connection. `far` is the other."""

    def __init__(self, page, timeout):
        self.page, self.timeout, self.inbox, self.quiet, self.is_open = page, timeout, deque(), 0.0, True


class Page:
    def __init__(self, network, name, is_new=False, last_generation=None, version="1"):
        self.network, self.name, self.id = network, name, f"{network.random.getrandbits(32):08x}"
        self.election = Election(self.id, version, network.now, is_new, last_generation)
        self.last_generation, self.side, self.is_online = last_generation, 0, True
        self.is_stalled = self.is_suspended = self.is_hidden = self.is_prepared = self.has_relay = False
        self.ends, self.relays, self.situation = {}, do.UseRelays(False, False), None
        self.room = self.link = self.linked_room = None
        self.is_calling, self.relay_calls, self.relay_quiet = False, 0, 0.0
        self.story, self.losses, self.losses_seen, self.rooms_opened = {}, 0, 0, 0

    def __repr__(self):
        return self.name

    @property
    def reaches_relay(self):
        return self.relays.listening and self.is_online and not self.is_stalled and not self.is_suspended

    def reaches(self, other):
        cut_off = self.is_stalled or self.is_suspended or other.is_stalled or other.is_suspended
        return self is other or (self.side == other.side and not cut_off)

    def tell(self, event):
        for command in self.election.handle(event, self.network.now):
            self._carry_out(command)

    def step(self):
        for peer, end in list(self.ends.items()):
            self._read(peer, end)
        self.relay_quiet = 0.0 if self.reaches_relay else self.relay_quiet + STEP
        self.has_relay = self.reaches_relay or (self.has_relay and self.relays.listening)
        self.has_relay = self.has_relay and self.relay_quiet < RELAY_TIMEOUT
        if self.is_calling and self.reaches_relay:
            self.is_calling, self.relay_calls = False, self.relay_calls + 1
            for other in self.network.pages:
                if other.reaches_relay and (self.relays.hosting or other.relays.hosting):
                    self.network.introduce(self, other)
        if self.room:
            self._run_room(self.room)
        self.tick()

    def tick(self):
        host = self.network.by_id.get(self.link[0]) if self.linked_room else None
        is_admitted = host is self or (host and self.id in self.linked_room.guests)
        hears_link = bool(is_admitted and host.room is self.linked_room and self.reaches(host))
        if hears_link:
            self._see(self.linked_room.story)
        self.tell(on.Tick(self.has_relay, hears_link, self.is_hidden, self.network.is_playing))

    def close(self, peer):
        """The other end learns of it only if the network carries the news."""
        if end := self.ends.pop(peer, None):
            end.is_open = False
            if self.reaches(end.far.page):
                end.far.quiet = inf

    def _see(self, story):
        if any(story.get(reign, -inf) < seconds - 4 for reign, seconds in self.story.items() if seconds > 4):
            assert self.losses > self.losses_seen, f"{self} was not told that {story} replaced {self.story}"
        self.story, self.losses_seen = dict(story), self.losses

    def _post(self, peer, kind, value):
        if end := self.ends.get(peer):
            end.far.inbox.append((self.network.now, kind, value))

    def _read(self, peer, end):
        has_path = self.reaches(end.far.page)
        while has_path and end.is_open and end.inbox and end.inbox[0][0] < self.network.now:
            _, kind, value = end.inbox.popleft()
            if kind == "message":
                self.tell(on.Received(peer, value))
            elif kind == "call":
                for other in list(self.ends.values()):
                    if self.reaches(other.far.page):
                        self.network.introduce(end.far.page, other.far.page)
            elif kind == "link" and self.link == (peer, value[0]):
                self.linked_room = value[1]
                self.tell(on.LinkOpened())
        if end.quiet < inf:
            end.quiet = 0.0 if has_path and end.far.is_open else end.quiet + STEP
        if end.is_open and end.quiet >= end.timeout:
            self.close(peer)
            self.tell(on.Parted(peer))

    def _run_room(self, room):
        if not room.is_open and self.network.now >= room.opens_at:
            room.is_open = True
            self.tell(on.RoomOpened())
        if room.is_open:
            room.story[room.name] += STEP
            if (state := (tuple(room.guests), room.story[room.name] // 2)) != room.reported:
                room.reported = state
                self.tell(on.RoomChanged(Handover(tuple(room.guests), json.dumps(room.story).encode(), None)))

    def _carry_out(self, command):
        match command:
            case do.Send():
                for peer in command.peers:
                    self._post(peer, "message", command.message)
            case do.Call(through=None):
                self.is_calling = True
            case do.Call():
                self._post(command.through, "call", None)
            case do.HangUp():
                self.close(command.peer)
            case do.UseRelays():
                self.relays, self.is_calling = command, self.is_calling and command.listening
            case do.PrepareRoom():
                self.is_prepared = True
            case do.OpenRoom():
                assert not self.room
                self.rooms_opened += 1
                loading = 0 if self.is_prepared else self.network.random.uniform(1, 3)
                self.room = Room(f"{self.id} {self.rooms_opened}", command.handover, self.network.now + loading)
            case do.CloseRoom():
                self.room, self.is_prepared = None, False
            case do.OpenLink():
                self.link = command.host, command.stream
                self.linked_room = self.room if command.host == self.id else None
                if self.linked_room:
                    self.tell(on.LinkOpened())
            case do.CloseLink():
                self.link = self.linked_room = None
            case do.Admit():
                assert self.room.is_open
                self.room.guests[command.peer] = True
                self._post(command.peer, "link", (command.stream, self.room))
            case do.Dismiss():
                del self.room.guests[command.peer]
            case do.Remember():
                self.last_generation = command.generation
            case do.Show():
                self.situation = command.situation
            case do.ReportLoss():
                self.losses += 1


class Network:
    def __init__(self, seed=0):
        self.random, self.now, self.is_playing = Random(seed), 0.0, True
        self.pages, self.by_id, self._attempts = [], {}, {}

    @property
    def hosts(self):
        return [page for page in self.pages if page.room]

    @property
    def agrees(self):
        """Whether there is one host, and every page follows it."""
        return len(self.hosts) == 1 and all(page.election.host == self.hosts[0].id for page in self.pages)

    @property
    def is_whole(self):
        """Whether everyone is also playing in its room."""
        return self.agrees and all(page.linked_room is self.hosts[0].room for page in self.pages)

    def open(self, name, **options):
        self.pages.append(page := Page(self, name, **options))
        self.by_id[page.id] = page
        return page

    def gather(self, people):
        """Open a room, let its guests come one after another, and play for a while."""
        for number in range(people):
            self.open("ABCDEFGHIJKLMNOPQRST"[number], is_new=number == 0)
            self.until(lambda: self.is_whole)
        self.run(3)
        return list(self.pages)

    def leave(self, page):
        for peer in list(page.ends):
            page.close(peer)
        self.crash(page)

    def crash(self, page):
        page.is_suspended = True
        self.pages.remove(page)

    def reload(self, page):
        self.leave(page)
        again = self.open(page.name, last_generation=page.last_generation)
        again.side, again.is_stalled, again.is_online = page.side, page.is_stalled, page.is_online
        return again

    def suspend(self, page):
        """As when a phone's owner goes to another app."""
        if not page.is_suspended:
            page.is_hidden = True
            page.tick()
            self.run(STEP)
            page.is_suspended = True

    def split(self, pages):
        side = max(page.side for page in self.pages) + 1
        for page in pages:
            page.side = side

    def heal(self):
        for page in self.pages:
            page.side, page.is_online = 0, True
            page.is_stalled = page.is_suspended = page.is_hidden = False

    def introduce(self, one, other):
        pair = (one, other) if one.id < other.id else (other, one)
        if one is not other and other.id not in one.ends and one.id not in other.ends and pair not in self._attempts:
            self._attempts[pair] = self.now

    def run(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            for pair, began in list(self._attempts.items()):
                self._try_to_connect(*pair, self.now - began)
            for page in self.pages:
                if not page.is_suspended:
                    page.step()

    def until(self, condition, seconds=10):
        """Return the seconds that it took."""
        began = self.now
        while not condition():
            assert self.now - began < seconds, {page: (page.election.host, page.id) for page in self.pages}
            self.run(STEP)
        return self.now - began

    def _try_to_connect(self, one, other, waited):
        awake = [(page, peer) for page, peer in ((one, other), (other, one)) if not page.is_suspended]
        if waited == STEP:
            for page, _ in awake:
                page.tell(on.Introduced())
        elif waited >= HANDSHAKE and one.reaches(other):
            del self._attempts[one, other]
            near, far = (End(page, self.random.uniform(8, 11)) for page in (one, other))
            near.far, far.far, one.ends[other.id], other.ends[one.id] = far, near, near, far
            for page, peer in awake:
                page.tell(on.Joined(peer.id))
        elif waited >= GIVE_UP:
            del self._attempts[one, other]
            for page, peer in awake:
                page.tell(on.Unreachable(peer.id))
