"""Experience, the gear that it unlocks, and the rivals as characters."""

import msgspec
import pytest
from msgspec.structs import replace

from game.app.gear_previews import gear_picture
from game.career.experience import THRESHOLDS
from game.career.progress import Progress
from game.career.rivals import RIVALS
from game.content.arenas import ARENAS
from game.content.cast import Look
from game.content.gear import GEAR, SLOTS, Gear
from game.match_setup import Setup
from game.sim.modes import MODES
from tests.support.app import Tab
from tests.support.rooms import RoomSimulation
from tests.support.tour import online_results


def ladder_result(tab, winner):
    tab.match.end(winner)
    tab.run_until(lambda: tab.name == "results")
    tab.wait(1)
    return tab.menu


def test_every_piece_of_gear_looks_unlike_every_other():
    gear = [*GEAR, *(Gear(slot, "", "") for slot in SLOTS)]
    assert len(GEAR) == 30 and len({gear_picture(each).tobytes() for each in gear}) == len(gear)


def test_the_first_match_unlocks_gloves_which_are_put_on_and_the_results_say_what_is_next():
    (tab := Tab("?play=match")).press("play")
    tab.finish_match()
    assert [prize.is_won for prize in tab.menu.experience.prizes] == [True, False]
    assert "Cartoon gloves" in tab.menu.experience.prizes[0].text and "Sparkle" in tab.menu.experience.prizes[1].text
    assert tab.reloaded().app.game.context.look.gloves == "white"


def test_an_online_match_earns_experience_once():
    tab = online_results()
    earned = tab.app.store.progress.value.experience
    (again := tab.reloaded()).wait(3)
    assert earned > 0 and again.app.store.progress.value.experience == earned


def test_only_unlocked_gear_is_worn_and_a_choice_of_none_stands():
    assert Progress(experience=THRESHOLDS[1], gear={"gloves": "gold", "trail": "sparkles"}).worn_gear() == {
        "trail": "sparkles"
    }
    assert Progress(gear={"gloves": ""}).with_experience(THRESHOLDS[4]).worn_gear().keys() == {
        "trail",
        "knockout",
        "pose",
    }


def test_friends_see_gear_and_gear_from_a_later_release_is_passed_over():
    sim, look = RoomSimulation(), Look("Fizz", "", "gold", "comet", "crowns", "hero")
    _ann, bo = sim.join("Ann", look=look), sim.join("Bo")
    sim.start(Setup(size=1))
    assert bo.session.looks[0] == look
    assert msgspec.convert(["Fizz", "", "mittens", "comet"], Look) == Look("Fizz", trail="comet")


def test_the_ladder_has_every_arena_and_every_mode():
    assert {rival.setup.arena for rival in RIVALS} == set(ARENAS)
    assert {rival.setup.mode for rival in RIVALS} == set(MODES)


def test_a_rival_makes_an_entrance_and_has_a_face_and_a_word_for_each_ending():
    (tab := Tab()).press("go-ladder", "challenge")
    assert tab.app.game.activity.director.is_in_entrance and not tab.menu.buttons
    tab.run_until(lambda: not tab.app.game.activity.director.is_in_entrance)
    assert len(tab.menu.buttons) == 3  # for touch
    assert tab.match.tick < tab.match.countdown
    loss = ladder_result(tab, 1)
    tab.press("rematch")
    win = ladder_result(tab, 0)
    assert (loss.headline, win.headline) == ("Sprout beats you", "You beat Sprout!")
    assert (loss.speech.text, win.speech.text) == RIVALS[0].lines[-2:]


@pytest.mark.parametrize(("cleared", "winner"), [(0, 1), (3, 1), (4, 0)])
def test_against_a_rival_only_the_last_wave_wins(cleared, winner):
    (tab := Tab()).app.store.progress.change(lambda old: replace(old, stars={rival.name: 3 for rival in RIVALS[:7]}))
    tab.press("go-ladder", "challenge")
    tab.match.score = (cleared, 0)
    assert tab.game.activity._status() == f"Waves cleared: {cleared} of 4"
    results = ladder_result(tab, winner)
    assert tab.match.mode.name == "waves" and "tie" not in str(results)
    assert results.headline == ("Waffle beats you" if winner else "You beat Waffle!")
    assert (tab.app.store.progress.value.stars["Waffle"] > 0) == (winner == 0)


def test_two_losses_offer_a_drill_of_half_a_minute_which_is_no_loss():
    (tab := Tab()).press("go-ladder", "challenge")
    ladder_result(tab, 1)
    assert "drill" not in tab.widgets
    tab.press("rematch")
    ladder_result(tab, 1)
    before = tab.app.store.progress.value
    tab.press("drill")
    match = tab.match
    tab.run_until(lambda: tab.name == "results")
    assert 33 * 60 <= match.tick - match.clock < 34 * 60 and match.stats[1].throws >= 5
    assert tab.menu.headline == "Keep practising" and "Sprout" in tab.widgets["next-rival"].label
    after = tab.app.store.progress.value
    assert after.experience > before.experience and (after.records, after.losses) == (before.records, before.losses)


@pytest.mark.parametrize("rival", RIVALS, ids=lambda rival: rival.name)
def test_every_rival_and_drill_starts(rival):
    game = Tab().app.game
    game.context.store.progress.change(lambda progress: replace(progress, stars={"Zigzag": 1}))
    for begin in (game.challenge, game.drill):
        begin(rival.name)
        assert game.activity.session.looks[game.activity.session.match.size] == rival.look
