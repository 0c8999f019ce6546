"""Who hosts a room that has no server, through stalls, partitions, reloads and departures in simulated time."""

import pytest

from game.net.election import commands as do
from game.net.election import events as on
from game.net.election.commands import Situation
from game.net.election.election import AWAY_PATIENCE
from game.net.election.messages import Handover, Reign, Status
from tests.support.elections import STEP, Network

HEALING = 10  # seconds


def disturb(network):
    """Do one thing at random. At least two pages remain."""
    random = network.random
    page = random.choice(network.pages + network.hosts)
    kind = random.choice(["stall", "stall", "split", "split", "suspend", "reload", "leave", "crash", "join", "heal"])
    if kind == "stall":
        page.is_stalled = True
    elif kind == "split":
        network.split(side := random.sample(network.pages, random.randrange(1, len(network.pages))))
        is_online = random.random() < 0.5
        for each in side:
            each.is_online = is_online
    elif kind == "suspend":
        network.suspend(page)
    elif kind == "reload":
        network.reload(page)
    elif kind in ("leave", "crash") and len(network.pages) > 2:
        getattr(network, kind)(page)
    elif kind == "heal":
        network.heal()
    else:
        network.open("new")


def someone_can_host(network):
    return any(page.story or page.last_generation is not None for page in network.pages)


@pytest.mark.parametrize("first_seed", range(0, 500, 100))
def test_there_is_one_host_soon_after_any_trouble(first_seed):
    """Each seed has six troubles. A page also checks, whenever it sees the room, that it was told of any loss."""
    for seed in range(first_seed, first_seed + 100):
        network = Network(seed)
        network.gather(network.random.choice([2, 2, 3, 3, 4, 5]))
        for _ in range(2):
            for _ in range(3):
                disturb(network)
                network.run(network.random.choice([0, STEP, 1, 2, 4, 5, 6, 9, 14]))
            network.heal()
            if not someone_can_host(network):
                break
            network.run(HEALING)
            assert network.agrees, f"seed {seed}"
            network.until(lambda network=network: network.is_whole, 5)


@pytest.mark.parametrize("seed", range(60))
def test_the_larger_side_keeps_its_match_and_on_a_tie_the_host_who_never_left(seed):
    network = Network(seed)
    host, *guests = network.gather(network.random.randint(2, 6))
    network.split(away := network.random.sample(guests, network.random.randint(1, len(guests))))
    stayed = [page for page in network.pages if page not in away]
    network.run(network.random.uniform(12, 40))
    rival = min(away, key=guests.index)
    assert network.hosts == [host, rival]
    winners, losers, room = (away, stayed, rival.room) if len(away) > len(stayed) else (stayed, away, host.room)

    network.heal()
    network.run(HEALING)
    assert network.is_whole and network.hosts[0].room is room
    assert all(page.losses for page in losers) and not any(page.losses for page in winners)


@pytest.mark.parametrize("seed", range(20))
def test_of_three_sides_the_largest_wins_whichever_two_meet_first(seed):
    network = Network(seed)
    pages = network.gather(7)
    network.split(pages[2:4])
    network.split(pages[4:])
    network.run(20)
    for page in pages[2:4]:
        page.side = 0
    network.until(lambda: len(network.hosts) == 2)
    network.heal()
    network.run(HEALING)
    assert network.is_whole and network.hosts == [pages[4]]


@pytest.mark.parametrize("seconds", [3, 4, 5, 6, 8, 10, 12, 20, 70])
@pytest.mark.parametrize("keeps_relays", [False, True])
def test_a_guests_stall_never_replaces_the_real_score(seconds, keeps_relays):
    for seed in range(6):
        network = Network(seed)
        host, guest = network.gather(2)
        room = host.room
        network.split([guest])
        guest.is_online = keeps_relays
        network.run(seconds)
        network.heal()
        network.run(HEALING)
        assert network.is_whole and host.room is room and not host.losses
        assert guest.losses == guest.rooms_opened and (keeps_relays or not guest.rooms_opened)


@pytest.mark.parametrize("seconds", [5, 7, 30])
def test_when_everyones_network_stalls_the_host_stays(seconds):
    network = Network()
    host, *guests = network.gather(12)
    for page in network.pages:
        page.is_stalled = True
    network.run(seconds)
    network.heal()
    network.run(HEALING)
    assert network.is_whole and network.hosts == [host] and not any(page.rooms_opened for page in guests)


@pytest.mark.parametrize("goes", [Network.leave, Network.crash])
@pytest.mark.parametrize("delay", [0, 0.25, 0.5, 0.75, 1, 1.5, 3])
def test_the_room_outlives_each_new_host_that_goes_at_once(goes, delay):
    network = Network()
    *hosts, last = network.gather(5)
    first_reign = hosts[0].room.name
    for host in hosts:
        network.until(lambda host=host: host.room)
        network.run(delay)
        goes(network, host)
    network.until(lambda: network.is_whole, 12)
    assert last.room.story[first_reign] > 4 and not last.losses


@pytest.mark.parametrize(("goes", "seconds"), [(Network.leave, 1), (Network.crash, 4.5)])
def test_the_longest_guest_takes_over_and_nobody_loses_anything(goes, seconds):
    network = Network()
    host, *guests = network.gather(4)
    goes(network, host)
    network.run(seconds)
    assert network.hosts == guests[:1]
    network.until(lambda: network.is_whole, 2)
    assert not any(page.losses for page in guests)


@pytest.mark.parametrize("people", [2, 3])
def test_a_host_who_reloads_comes_back_as_a_guest(people):
    network = Network()
    host, heir, *_ = network.gather(people)
    again = network.reload(host)
    network.run(HEALING)
    assert network.is_whole and network.hosts == [heir] and not again.rooms_opened


def test_people_who_wait_at_a_closed_room_are_told_so_and_its_host_reopens_it():
    network = Network()
    (host,) = network.gather(1)
    network.leave(host)
    waiting = [network.open("B"), network.open("C")]
    network.run(100)
    assert [page.situation for page in waiting] == [Situation.NO_HOST] * 2
    again = network.open("A", last_generation=host.last_generation)
    network.until(lambda: network.is_whole)
    assert network.hosts == [again]


def test_each_way_to_find_no_room_is_told_apart():
    network = Network()
    network.gather(1)
    offline, walled, newer = network.open("B"), network.open("C"), network.open("D", version="2")
    offline.is_stalled = True
    network.split([walled])
    network.run(12)
    for _ in range(20):
        assert (offline.situation, walled.situation) == (Situation.NO_RELAY, Situation.NO_PATH)
        assert newer.situation == Situation.OTHER_VERSION
        network.run(10)


def lobby_whose_host_sends_the_invite():
    network = Network()
    network.is_playing = False
    host, *guests = network.gather(3)
    network.suspend(host)
    return network, host, guests


@pytest.mark.parametrize("seconds", [5, 9, 20, 100])
def test_a_lobby_waits_for_a_phone_that_is_sending_the_invite(seconds):
    network, host, guests = lobby_whose_host_sends_the_invite()
    network.open("Invited")
    network.run(seconds)
    assert [page.situation for page in guests] == [Situation.HOST_AWAY] * 2
    network.heal()
    network.until(lambda: network.is_whole)
    assert network.hosts == [host] and not any(page.losses or page.rooms_opened for page in guests)


def test_a_lobby_waits_no_longer_than_its_patience_and_a_match_does_not_wait():
    network, _, guests = lobby_whose_host_sends_the_invite()
    network.run(AWAY_PATIENCE + 6)
    assert guests[0].room
    network.is_playing = True
    network.suspend(guests[0])
    network.until(lambda: guests[1].room)


def test_a_phone_that_lost_its_page_while_away_gets_the_guests_room_back():
    network, host, guests = lobby_whose_host_sends_the_invite()
    reign = host.room.name
    network.run(30)
    network.reload(host)
    network.run(15)
    assert network.is_whole and network.hosts == guests[:1] and reign in guests[0].room.story


def test_a_guest_cannot_seize_the_room_or_plant_a_checkpoint_by_saying_so():
    network = Network()
    host, honest, liar = network.gather(3)
    claim = Status("1", liar.id, history=(Reign(0, liar.id, 9999),), is_open=True, counts=True)
    for page in (host, honest):
        page.tell(on.Received(liar.id, claim))
        page.tell(on.Received(liar.id, Handover((honest.id,), b"not a story")))
    assert network.is_whole
    network.leave(liar)
    network.leave(host)
    network.until(lambda: network.is_whole)
    assert len(honest.room.story) == 2


def test_a_guests_requests_for_links_are_limited():
    network = Network()
    host, guest = network.gather(2)
    requests = [on.Received(guest.id, Status("1", host.id, stream=stream)) for stream in (1, 9, 9999, 20, 24, 28)]
    commands = [command for request in requests for command in host.election.handle(request, network.now)]
    assert [each.stream for each in commands if isinstance(each, do.Admit)] == [20]


def test_only_the_host_goes_on_using_the_relays_and_that_once_a_minute():
    network = Network()
    host, *guests = network.gather(12)
    network.run(60)
    assert all(page.relay_calls == 1 and not page.relays.listening and len(page.ends) == 11 for page in guests)
    calls = host.relay_calls
    network.run(120)
    assert host.relay_calls == calls + 2
