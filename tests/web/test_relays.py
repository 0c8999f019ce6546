"""How pages meet through relays that are dead or strict. They are light pages: the site's transport, with no game."""

from itertools import cycle
from math import inf

import pytest

from game.net.messages import Hello, encode
from game.site.build import build_site
from game.site.peer_options import parse_peer_options
from tests.support.mock_relays import BLOCKING, DOWN, LOSSY, MUTE, mock_relays
from tools.chromium import LOAD_MS
from tools.light_pages import JOIN
from tools.static_host import serving

CODE = "ABCD2345ABCD2345"
BURST = 5  # events that the strictest public relays take from one address
LIST_CONNECTIONS = """window.connections = [];
window.RTCPeerConnection = class extends RTCPeerConnection {
  constructor(...all) { super(...all); connections.push(this); }
};
window.connected = () => connections.filter((each) => each.connectionState === "connected").length;"""


@pytest.fixture(scope="module")
def servers(tmp_path_factory):
    with mock_relays(29) as (relays, election):
        options = parse_peer_options(relays=" ".join(relay.url for relay in relays), stun="none")
        with serving(build_site(tmp_path_factory.mktemp("relays") / "site", peers=options)) as address:
            yield relays, election, address


@pytest.fixture
def relays(servers):
    for relay in servers[0]:
        relay.fault, relay.allowance = "", inf
        relay.accepted = 0
    return servers[0]


@pytest.fixture
def arrive(browser, servers):
    _, election, address = servers
    errors = []
    with browser.new_context() as context:
        context.set_default_timeout(LOAD_MS)
        context.on("weberror", lambda error: errors.append(error.error))
        context.add_init_script(LIST_CONNECTIONS)

        def open_page(code=CODE, script="", **options):
            (page := context.new_page()).goto(f"{address}NOTICES.txt")
            page.evaluate(script)
            page.evaluate(
                JOIN, {"code": code, "election": election, "greeting": list(encode(Hello("Guest"))), **options}
            )
            return page

        yield open_page
    assert errors == []


def wait(pages, condition):
    for page in pages:
        page.wait_for_function(condition, polling=200)


def test_twelve_people_from_one_address_all_meet_through_strict_relays(relays, arrive):
    for relay in relays:
        relay.allowance = BURST
    wait([host := arrive(isNew=True)], "room.isOpen")
    guests = [arrive() for _ in range(11)]
    wait([host, *guests], "room.isOpen && connected() === 11")
    wait(guests, "!room.hasRelay")


def test_a_room_goes_down_the_list_to_the_few_relays_that_work(relays, arrive):
    for relay, fault in zip(relays[6:], cycle([DOWN, DOWN, MUTE, BLOCKING, DOWN, LOSSY])):
        relay.fault = fault
    wait([arrive(isNew=True), arrive()], "room.isOpen")
    assert any(relay.accepted for relay in relays[:6])


@pytest.mark.slow
def test_a_page_says_when_no_relay_answers_and_meets_the_others_once_one_does(relays, arrive):
    for relay in relays:
        relay.fault = DOWN
    pages = [arrive(isNew=True), arrive()]
    wait(pages, "seen.problem.startsWith('No relay answers')")
    relays[17].fault = ""
    wait(pages, "room.isOpen && !seen.problem")


def test_a_fast_clock_does_not_hide_the_room(relays, arrive):
    wrong_clock = "{ const now = Date.now; Date.now = () => now() + 600_000; }"
    wait([arrive(isNew=True), arrive(script=wrong_clock)], "room.isOpen")


def test_people_at_a_closed_room_are_told_so_and_its_host_reopens_it(relays, arrive):
    waiting = [arrive(), arrive()]
    wait(waiting, "seen.problem")
    for page in waiting:
        assert page.evaluate("seen.problem").startswith(f"Nobody is hosting the room {CODE}")
    host = arrive(lastGeneration=0)
    wait([host, *waiting], "room.isOpen && !seen.problem")
    assert host.evaluate("room.isHost")


def test_the_room_outlives_new_hosts_that_go_at_once(relays, arrive):
    pages = [arrive(isNew=True)]
    for _ in range(3):
        wait(pages, "room.isOpen")
        pages.append(arrive())
    wait(pages, "room.isOpen && connected() === 3")
    while len(pages) > 1:
        pages[0].wait_for_function("room.isHost", polling=20)
        pages.pop(0).close()
    wait(pages, "room.isHost && room.isOpen")
