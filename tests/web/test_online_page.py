"""Playing online in real Chromium, and from the desktop window."""

import pytest

from game.physics.trig import view_angles
from game.site.build import build_site
from game.vector import Vec3
from tests.support.processes import SCRIPTS, running
from tools.chromium import open_game
from tools.page_objects import Player
from tools.server_fixture import game_server
from tools.static_host import serving

SMALL = {"width": 800, "height": 600}
MARKUP = "<img src=x>"


@pytest.fixture(scope="module")
def server(site):
    with game_server(site) as started:
        yield started


def feet(state, seat):
    return Vec3(*state["players"][seat]["position"])


def fetch_and_throw(player):
    state = player.state()
    own = feet(state, 0)
    if state["match"]["players"][0]["armed"]:
        player.face(*view_angles(feet(state, 1) - own - Vec3(0, 0.4, 0)))
        player.throw(0.8)
        player.pass_time(1)
    else:
        nearest = min((Vec3(*ball["position"]) - own for ball in state["balls"]), key=lambda to: to.x**2 + to.z**2)
        player.face(view_angles(nearest)[0], 0)
        player.hold("KeyW", 0.3)


def test_two_pages_meet_through_an_invite_link_and_one_puts_the_other_out(page, browser, server):
    open_game(page, server.address, "scale=0.25")
    page.click("#go-online")
    page.fill("#own-name", MARKUP)
    page.fill("#room-code", "zzzzz")
    page.press("#room-code", "Enter")
    page.wait_for_selector("#notice >> text=There is no room ZZZZZ")
    page.click("#new-room")
    page.check("#room-form [name=size][value='1']")
    link = page.input_value("#invite")

    with browser.new_page(viewport=SMALL) as other:
        open_game(other, server.address, "scale=0.25")
        other.click("#go-online")
        other.fill("#own-name", "李明 Оля")
        other.fill("#room-code", link)
        other.press("#room-code", "Enter")
        other.wait_for_selector("#teams .blue bdi")
        assert other.inner_text("#teams .blue bdi") == MARKUP
        assert other.is_hidden("#room-start") and other.is_disabled("#room-form [name=mode][value=brawl]")
        page.click("#room-start")
        ann, bo = Player(page), Player(other)
        for player in (ann, bo):
            player.wait("s.match?.phase === 'play'")
        ann.lock()  # The click on Start has done that, unless the match took seconds to begin.
        assert abs(bo.state()["view"]["yaw"]) == 180
        for _ in range(80):
            if bo.state()["match"]["players"][1]["outs"]:
                break
            fetch_and_throw(ann)
        bo.wait("s.match.players[0].hits && s.match.players[1].outs && s.match.score[0] === 1")

        other.reload()
        other.wait_for_function("window.dodgeball?.state().match?.seat === null", timeout=120_000)
        bo.lock()
        bo.wait("s.match.seat === 1")
        assert bo.state()["room"]["people"] == 2


def test_a_static_host_can_be_pointed_at_a_server(page, tmp_path, display):
    (tmp_path / "site").mkdir()
    with serving(tmp_path) as static, game_server(tmp_path, "--origin", static) as server:
        build_site(tmp_path / "site", server.address)
        with running([SCRIPTS / "dodgeball", "join", server.address, "--name", "Desk"], env=display) as window:
            assert "?room=" in next(line for line in window.stdout if "Invite" in line)
            open_game(page, f"{static}site/", "scale=0.25")
            page.click("#go-online")
            page.click("#open-rooms button >> text=Join")
            Player(page).wait("s.match?.seat >= 3 && s.match.players[0].name.startsWith('Desk')")
