"""Rooms with no server, between real pages that meet through a relay and coturn on this machine."""

import os
import shutil
import signal
from contextlib import ExitStack, suppress

import pytest
from msgspec.structs import replace
from playwright.sync_api import Error

from game.net.messages import VERSION
from game.paths import ROOT
from game.site.build import build_site
from tests.conftest import need
from tests.support.firefox import open_firefox, wait_in_firefox
from tests.support.processes import free_port
from tests.support.pygbag_server import pygbag_server
from tools.chromium import LOAD_MS, open_game
from tools.page_objects import Player
from tools.rendezvous import is_available, only_through_turn, rendezvous
from tools.static_host import serving

SMALL = "scale=0.15"
# As in a hidden tab, the page gets no animation frames. Its timers are as slow as Chromium makes them at first.
HIDE = """() => {
  window.requestAnimationFrame = () => {};
  const busy = () => { for (const end = performance.now() + 950; performance.now() < end; ); setTimeout(busy, 50); };
  setTimeout(busy);
}"""
LOG_CONTACTS = """window.contacts = [];
for (const name of ["WebSocket", "RTCPeerConnection"]) {
  window[name] = new Proxy(window[name], { construct: (...all) => (contacts.push(name), Reflect.construct(...all)) });
}"""
PHONE = """window.phone = { shared: [], locks: 0 };
Object.assign(navigator, { canShare: () => true, share: async ({ url }) => phone.shared.push(url) });
navigator.wakeLock.request = async () => (phone.locks++, { release: () => phone.locks-- });"""


@pytest.fixture(scope="module")
def servers():
    need(is_available(), "needs coturn and nostr-relay, on Linux")
    with rendezvous() as started:
        yield started


@pytest.fixture(scope="module")
def friends_site(servers, tmp_path_factory):
    return build_site(tmp_path_factory.mktemp("friends") / "site", peers=servers.options())


@pytest.fixture(scope="module")
def link(friends_site):
    with serving(friends_site) as address:
        yield address


@pytest.fixture
def visit(browser, link):
    """Opens a page with a profile of its own, and does not wait for it."""
    errors = []
    with ExitStack() as stack:

        def open_page(room, script="", address=link):
            page = stack.enter_context(browser.new_page(viewport={"width": 800, "height": 720}))
            page.set_default_timeout(LOAD_MS)
            page.on("pageerror", lambda error: errors.append(error))
            page.add_init_script(script)
            stack.callback(describe, page)
            page.goto(f"{address}?{SMALL}&room={room}")
            return page

        yield open_page
    assert errors == []


def describe(page):
    """pytest shows this if the test fails."""
    with suppress(Error):
        print(page.evaluate("JSON.stringify([window.dodgeball?.state().room, document.body.innerText.slice(0, 400)])"))


def code_of(page):
    page.wait_for_selector("#lobby")
    return Player(page).state()["room"]["code"]


def edited_copy(site, folder, old, new):
    """The site as other build options would make it."""
    shutil.copytree(site, folder)
    scripts = [path for path in folder.glob("*.mjs") if old in path.read_text("utf-8")]
    assert scripts
    for path in scripts:
        path.write_text(path.read_text("utf-8").replace(old, new), "utf-8")
    return serving(folder)


def test_an_evening_that_outlasts_a_reload_a_hidden_host_and_the_host(page, link, visit):
    requested = []
    page.on("request", lambda request: requested.append(request.url))
    page.add_init_script(LOG_CONTACTS)
    page.set_default_timeout(LOAD_MS)
    open_game(page, link, SMALL)
    assert page.evaluate("contacts") == [] and not [url for url in requested if not url.startswith((link, "blob:"))]
    page.click("#go-friends")
    code = code_of(page)
    assert len(code) == 16 and page.input_value("#invite") == f"{link}?room={code}" and page.is_visible("#invite-qr")

    bo = visit(code)
    bo.click("#room-ready")
    cy = visit(code.lower())
    cy.wait_for_selector("#teams .ready")
    page.wait_for_selector("#room-status >> text=1 of 2 ready")
    page.check("#room-form [name=size][value='2']")
    page.check("#room-form [name=skill][value=hard]")
    page.click("#room-start")
    for guest in (bo, cy):
        Player(guest).wait("s.match")
        Player(guest).lock()
        Player(guest).wait("s.match.seat !== null")
    seats = [Player(guest).state()["match"]["seat"] for guest in (bo, cy)]

    cy.reload()
    cy.wait_for_function("window.dodgeball?.state().match")
    Player(cy).lock()
    Player(cy).wait(f"s.match.seat === {seats[1]} && s.room.people === 3")

    page.evaluate(HIDE)
    Player(bo).pass_time(2)
    Player(bo).wait("s.match.score.some(Boolean)", 120)
    Player(bo).pass_time(0.5)  # for the checkpoint
    page.close()
    Player(bo).wait("s.room?.is_host", 120)
    for guest, seat in zip((bo, cy), seats, strict=True):
        Player(guest).wait("s.match.phase === 'play' && s.match.seat !== null", 60)
        Player(guest).pass_time(1)
        state = Player(guest).state()
        assert (
            state["match"]["seat"] // 2 == seat // 2 and any(state["match"]["score"]) and state["room"]["code"] == code
        )
    visit(code).wait_for_function("window.dodgeball?.state().match")


@pytest.mark.slow
def test_a_stall_leaves_the_room_with_its_host(servers, visit):
    code = code_of(host := visit("new", only_through_turn(servers.turn_port)))
    code_of(guest := visit(code, only_through_turn(servers.turn_port)))
    host.click("#room-start")
    Player(guest).wait("s.match?.phase === 'play'", 60)
    os.kill(servers.turn_pid, signal.SIGSTOP)
    try:
        Player(guest).wait("s.room?.is_host", 120)  # Its relay still works, so to that page the host has gone.
    finally:
        os.kill(servers.turn_pid, signal.SIGCONT)
    guest.wait_for_selector("#notice >> text=The room was split in two", state="attached")
    Player(guest).wait("s.room?.is_host === false && s.match", 60)
    Player(guest).pass_time(1)
    assert Player(host).state()["room"]["is_host"] and "split" not in host.text_content("#messages")


def test_a_phone_shares_the_invite_and_stays_awake_while_it_is_in_the_room(visit):
    code_of(host := visit("new", PHONE))
    host.click("#share-invite")
    assert host.evaluate("phone") == {"shared": [host.input_value("#invite")], "locks": 1}
    host.click("#room-leave")
    host.wait_for_function("phone.locks === 0")


@pytest.mark.slow
def test_friends_play_on_a_site_that_pygbag_serves(friends_site, visit, tmp_path):
    checkout = shutil.copytree(
        ROOT, tmp_path / "dodgeball", ignore=shutil.ignore_patterns(".*", "build", "node_modules")
    )
    shutil.copytree(friends_site, checkout / "build" / "web")
    with pygbag_server(checkout) as address:
        host = visit("new", address=address)
        guest = visit(code_of(host), address=address)
        Player(host).wait("s.room.people === 2", 120)
        host.click("#room-start")
        Player(guest).wait("s.match?.phase === 'play'", 60)


@pytest.mark.slow
def test_only_turn_gives_a_path_and_without_it_the_page_says_so(servers, visit):
    code = code_of(host := visit("new", only_through_turn(servers.turn_port)))
    cut_off, guest = visit(code, only_through_turn(None)), visit(code, only_through_turn(servers.turn_port))
    assert code_of(guest) == code
    Player(host).wait("s.room.people === 2")
    cut_off.wait_for_selector("#connecting-problem >> text=/no direct path.*TURN server.*dodgeball serve/")


@pytest.mark.slow
def test_each_other_way_to_fail_has_its_own_message(servers, friends_site, link, visit, tmp_path):
    relay = f"127.0.0.1:{servers.relay_port}"
    with (
        edited_copy(friends_site, tmp_path / "deaf", relay, f"127.0.0.1:{free_port()}") as deaf,
        edited_copy(friends_site, tmp_path / "newer", f"version:{VERSION}", "version:999") as newer,
    ):
        for text, room, address in [
            ("No relay answers", "new", deaf),
            ("Nobody is hosting the room ABCD2345ABCD2345", "abcd 2345.abcd-2345.", link),
            ("different version", code_of(visit("new")), newer),
        ]:
            (page := visit(room, address=address)).wait_for_selector(f"#connecting-problem >> text={text}")
        page.click("#connecting-cancel")
        assert page.is_visible("#home") and "room" not in page.url


@pytest.mark.slow
def test_a_build_can_turn_it_all_off(page, servers, tmp_path):
    with serving(build_site(tmp_path, peers=replace(servers.options(), enabled=False))) as address:
        page.add_init_script(LOG_CONTACTS)
        page.goto(f"{address}?room=new")
        page.wait_for_selector("#notice >> text=without online play")
        assert page.is_hidden("#go-friends") and page.is_hidden("#go-online") and page.evaluate("contacts") == []


def test_firefox_joins_chromium_and_takes_the_room_over(link, visit, display):
    code = code_of(host := visit("new"))
    with open_firefox(display) as firefox:
        firefox.get(f"{link}?{SMALL}&room={code}")
        wait_in_firefox(firefox, "s.room?.people === 2", 120)
        host.click("#room-start")
        wait_in_firefox(firefox, "s.match?.phase === 'play'", 60)
        host.reload()  # Firefox's page now hosts, and Chromium's returns as a guest.
        host.wait_for_function("window.dodgeball?.state().match?.phase === 'play'")
        assert Player(host).state()["room"]["people"] == 2
        wait_in_firefox(firefox, "s.room?.is_host")
