"""The lobby and the results, against a simulated room."""

from game.platform.desktop.menu_text import lines_of
from tests.support.app import SITE
from tests.support.tour import STOPS, OnlineTab, lobby, online_match, online_results


def members(tab):
    return {side.id: [member.name for member in side.members] for side in tab.menu.sides}


def test_the_host_sets_up_the_room_and_a_guest_cannot():
    tab = lobby()
    for id, value in (("mode", "free-for-all"), ("size", "2"), ("room-name", "Ann")):
        tab.change(id, value)  # sooner than the room can answer
    tab.wait(1.5)
    assert members(tab) == {"playing": ["Ann", "Ω"], "watching": []} and tab.menu.sides[0].bots == "2 bots"
    tab.change("own", tab.menu.form.own_arena.options[1].value)
    tab.wait(0.5)
    assert tab.menu.level and tab.widgets["arena"].chosen is None
    tab.change("arena", "park")
    tab.wait(0.5)
    assert not tab.menu.level and tab.sim.peers[0].client.view.setup.arena == "park"

    guest = lobby(is_host=False)
    guest.change("mode", "brawl")
    guest.press("room-ready")
    guest.wait(0.2)
    assert guest.widgets["mode"].chosen == "classic" and guest.widgets["room-ready"].label == "Not ready"


def test_the_invite_is_copied_and_shared():
    (tab := lobby()).press("copy-invite", "share-invite")
    assert tab.platform.copied == tab.platform.shared == [f"{SITE}?room=TESTS"]
    assert tab.widgets["copy-invite"].label == "Copied"


def test_the_window_shows_every_widget_of_every_menu():
    for name in ("host's lobby", "guest's lobby", "settings", "models", "gallery", "paused online"):
        tab = STOPS[name]()
        shown = {span.widget.id for line in lines_of(tab.menu) for span in line if span.widget}
        assert shown == set(tab.widgets) - {"share-invite", "notice-offer", "notice-close"}, name


def test_a_reload_returns_to_the_seat_and_leaving_closes_the_link():
    (tab := online_match()).wait(1)
    seat, again = tab.game.state()["match"]["seat"], tab.reloaded()
    again.run_until(lambda: "match" in again.game.state() and again.game.state()["match"]["seat"] is not None)
    assert again.game.state()["match"]["seat"] == seat and again.game.state()["room"]["people"] == 1
    again.pause()
    again.press("go-lobby")
    again.back()
    assert again.name == "pause"
    again.press("leave")
    assert again.name == "home" and again.link.is_closed and again.screen.address == ""


def test_the_results_have_the_vote_and_stay_up_if_the_room_is_lost():
    tab = online_results()
    tab.press("vote-park")
    tab.wait(0.2)
    assert tab.widgets["vote-park"].label == "Park (1)" and "after 1 match" in tab.menu.vote.tally
    tab.link.failure = "It broke"
    tab.frame()
    assert tab.name == "results" and tab.notice == "It broke." and "play-again" not in tab.widgets


def test_a_guest_waits_for_a_host_who_has_gone_and_goes_in_again():
    tab = lobby(is_host=False)
    tab.link.is_open, tab.link.problem, tab.sim.offline = False, "Nobody is hosting", True
    tab.sim.sockets[-1].close()
    tab.run_until(lambda: tab.name == "connecting")
    assert tab.menu.problem == "Nobody is hosting"
    tab.link.is_open, tab.sim.offline = True, False
    tab.run_until(lambda: tab.name == "lobby")


def test_a_refusal_returns_to_the_screen_that_asked():
    (tab := OnlineTab()).press("go-online")
    tab.sim.offline = True
    tab.change("room-code", "ab cd.e")
    tab.press("room-code-open")
    tab.run_until(lambda: tab.name == "online")
    assert "cannot be reached" in tab.notice and tab.widgets["room-code"].value == "ab cd.e"
