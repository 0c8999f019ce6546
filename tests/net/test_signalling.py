"""How pages meet through relays that are dead or strict, in simulated time, with a model of Trystero's handshake."""

import json
from collections import Counter
from math import inf
from random import Random

import pytest

from game.net.signalling.relay_pool import WIDTH
from game.platform.browser.election import PageElection

STEP = 0.25  # seconds between a page's ticks, and for anything to arrive
URLS = [f"wss://relay{number}.example" for number in range(29)]
FAULTS = DOWN, MUTE, BLOCKING, LOSSY = "refuses connections", "never answers", "refuses events", "passes no event on"
BURST = 5  # events that the strictest public relays take from one address


class Page:
    def __init__(self, world, name):
        self.world, self.name, self.inbox, self.sockets, self.peers, self.problems = world, name, [], set(), set(), []
        self.failing = {}  # when each relay that is down will be known to be
        arrival = {"code": "CODE", "relays": URLS, "own_id": name, "version": "1"}
        self.python = PageElection(json.dumps(arrival | {"is_new": not world.pages}), clock=lambda: world.now)
        self.tell("Announced", room_topic=world.topic, own_topic=name, text=f"call {name}")

    def tell(self, kind, **fields):
        self.inbox.append((self.python.handle, json.dumps({"type": kind, **fields})))

    def step(self):
        for url in [url for url, time in self.failing.items() if self.world.now >= time]:
            self.tell("RelayClosed", url=url)
        self.tell("Tick")
        inbox, self.inbox = self.inbox, []
        for method, *arguments in inbox:
            for command in json.loads(method(*arguments)):
                self._carry_out(command)

    def _carry_out(self, command):
        world = self.world
        match command:
            case {"type": "OpenRelay", "url": url} if world.faults.get(url) == DOWN:
                self.failing[url] = world.now + world.failure_time
            case {"type": "OpenRelay", "url": url} if world.faults.get(url) != MUTE:
                self.sockets.add(url)
                self.tell("RelayOpened", url=url)
            case {"type": "CloseRelay", "url": url}:
                self.sockets.discard(url)
                self.failing.pop(url, None)
            case {"type": "Publish", "url": url, "content": content}:
                world.publish(self, url, content)
            case {"type": "Send", "peers": peers, "message": message}:
                for peer in peers:
                    world.pages[peer].receive(self.name, message)
            case {"type": "SendNotes", "peer": peer, "bundle": bundle}:
                world.pages[peer].receive(self.name, bundle)
            case {"type": "Deliver", "text": text}:
                self._shake_hands(*text.split())
            case {"type": "OpenRoom"}:
                self.tell("RoomOpened")
            case {"type": "Admit"}:
                self.tell("RoomChanged", handover={"heirs": sorted(self.peers)})
            case {"type": "ShowProblem", "text": text}:
                self.problems.append(text)

    def receive(self, peer, message):
        self.inbox.append((self.python.receive, peer, json.dumps(message)))

    def _shake_hands(self, kind, other):
        """The page with the lower id makes the offer. An offer and an answer are each followed by ICE candidates."""
        if other in self.peers or kind.startswith("candidate"):
            return
        if kind != "call":
            self.tell("Introduced")
        if kind == "answer":
            for page, peer in (self, other), (self.world.pages[other], self.name):
                page.peers.add(peer)
                page.tell("Joined", peer=peer)
            return
        reply = "answer" if kind == "offer" else "offer" if self.name < other else "call"
        for text in [reply] if reply == "call" else [reply, "candidate1", "candidate2", "candidate3"]:
            self.tell("Signalled", topic=other, text=f"{text} {self.name}")


class World:
    """Every page comes to the relays from one address."""

    def __init__(self, seed, allowance=inf, failure_time=0):
        self.failure_time = failure_time
        self.random, self.topic, self.allowance, self.now = Random(seed), f"room{seed}", allowance, 0.0
        self.pages, self.faults, self.sent, self.refusals = {}, {}, Counter(), Counter()

    def open(self):
        name = f"{self.random.getrandbits(32):08x}"
        self.pages[name] = Page(self, name)
        return self.pages[name]

    def publish(self, sender, url, content):
        self.sent[url] += 1
        if self.faults.get(url) == BLOCKING or self.sent[url] > self.allowance:
            self.refusals[sender, url] += 1
            sender.tell("RelayRefused", url=url)
        elif url not in self.faults:
            for page in self.pages.values():
                if url in page.sockets:
                    page.tell("RelayCarried", url=url, content=content)

    def run(self, seconds):
        for _ in range(round(seconds / STEP)):
            self.now += STEP
            for page in self.pages.values():
                page.step()

    def meet_within(self, seconds):
        deadline = self.now + seconds
        while any(len(page.peers) < len(self.pages) - 1 for page in self.pages.values()):
            assert self.now < deadline
            self.run(STEP)


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("gap", [0, 3])
def test_twelve_people_from_one_address_all_meet_through_strict_relays(seed, gap):
    world = World(seed, allowance=BURST)
    world.open()
    world.run(5)
    for _ in range(11):
        world.open()
        world.run(gap)
    world.meet_within(45)
    assert world.sent.total() - world.refusals.total() < 66 * 2, "pairs of guests have met through the relays"
    assert max(world.refusals.values()) == 1, "a page has gone on sending to a relay that refused it"
    assert sum(bool(page.sockets) for page in world.pages.values()) == 1


@pytest.mark.parametrize("seed", range(20))
def test_a_room_goes_down_the_list_to_the_few_relays_that_work(seed):
    world = World(seed)
    world.faults = {url: world.random.choice(FAULTS) for url in world.random.sample(URLS, 24)}
    world.open()
    world.run(world.random.uniform(0, 60))
    world.open()
    world.meet_within(45)


@pytest.mark.parametrize("fault", FAULTS)
def test_a_newcomer_gets_in_after_all_the_relays_in_use_have_failed(fault):
    world = World(0)
    host = world.open()
    world.run(100)
    world.faults = dict.fromkeys(host.sockets, fault)
    if fault == DOWN:
        for url in host.sockets:
            host.tell("RelayClosed", url=url)
    world.open()
    world.meet_within(90)


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("failure_time", [0, 3])  # Chromium delays each connection once many have failed.
def test_a_page_says_when_no_relay_answers_and_meets_the_others_once_one_does(seed, failure_time):
    world = World(seed, failure_time=failure_time)
    world.faults = dict.fromkeys(URLS, DOWN)
    pages = world.open(), world.open()
    world.run(12)
    assert all(page.problems[-1].startswith("No relay answers") for page in pages)
    del world.faults[URLS[17]]
    world.meet_within(25)
    assert not any("no direct path" in text for page in pages for text in page.problems)


def test_each_room_has_its_own_few_relays():
    used = []
    for seed in range(20):
        host = (world := World(seed)).open()
        world.run(0.75)
        used.append(host.sockets)
    assert all(WIDTH <= len(each) <= WIDTH + 1 for each in used) and len(set().union(*used)) > 20


@pytest.mark.parametrize("content", ["", "null", "[" * 5000, '{"type": "notes", "hosting": true, "notes": [1]}'])
def test_nonsense_on_a_relay_is_ignored(content):
    world = World(0)
    host = world.open()
    world.run(2)
    host.tell("RelayCarried", url=min(host.sockets), content=content)
    world.open()
    world.meet_within(10)


def test_a_room_that_cannot_run_gives_the_last_line_of_its_error():
    event = json.dumps({"type": "RoomFailed", "error": "Traceback:\nMemoryError\n"})
    (command,) = json.loads(World(0).open().python.handle(event))
    assert command == {"type": "Fail", "text": "This page could not run the room: MemoryError"}
