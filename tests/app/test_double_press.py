"""A double press does what a single one does, on every button of every screen."""

import pytest

from game.app.actions import Change, Gesture, Press, PressPicture
from game.app.double_press import WINDOW
from game.app.menus.play import RESULTS_GUARD
from game.app.screen import Menu
from game.app.widgets import Button, Checkbox, Choice, Slider
from tests.support.tour import STOPS


def all_that_has_happened(tab):
    platform = tab.platform
    asked = len(platform.saved), len(platform.copied), len(platform.shared), platform.pickings, platform.films
    return tab.screen, dict(tab.disk.items), asked, tab.game.activity, tuple(tab.app.stack)


def press_on(widget, gesture):
    if isinstance(widget, Checkbox):
        return Change(widget.id, not widget.checked, gesture)
    if isinstance(widget, Choice):
        return Change(widget.id, widget.options[-1].value, gesture)
    if isinstance(widget, Slider):
        return Change(widget.id, widget.high, gesture)
    return Press(widget.id, gesture)


@pytest.mark.parametrize("stop", STOPS)
def test_the_second_press_does_nothing_wherever_it_lands(stop):
    tab = STOPS[stop]()
    buttons = [each for each in tab.widgets.values() if isinstance(each, Button) and each.enabled]
    for index in range(len(buttons[:12])):  # Past those, a screen has only more of the same, such as keys.
        tab = STOPS[stop]() if index else tab
        first = [each for each in tab.widgets.values() if isinstance(each, Button) and each.enabled][-1 - index]
        tab.send(Press(first.id, Gesture(tab.time)))
        second = Gesture(tab.time + 150, is_again=True)
        tab.frame()
        after_one = all_that_has_happened(tab)
        for widget in tab.widgets.values():
            if isinstance(widget, Button | Checkbox | Choice | Slider) and not (
                first.repeats and widget.id == first.id
            ):
                tab.send(press_on(widget, second))
        tab.send(PressPicture(second))
        assert all_that_has_happened(tab) == after_one, first.id


def test_the_tour_has_every_menu():
    seen = {type(stop().menu) for stop in STOPS.values()}
    assert seen == set(Menu.__subclasses__())


def test_both_halves_of_a_double_press_on_a_step_count():
    tab = STOPS["clip"]()
    start = tab.menu.playhead.value
    tab.press("step-on")
    tab.press("step-on", is_again=True)
    assert tab.menu.playhead.value == start + 2


def test_steady_clicks_on_rematch_get_through():
    tab = STOPS["setup"]()
    tab.press("setup-start")
    tab.end_match()
    shown_at = tab.time
    while tab.name == "results":
        assert tab.time - shown_at < 1000 * RESULTS_GUARD + WINDOW
        tab.send(Press("rematch", Gesture(tab.time, is_again=True)))
        tab.wait(0.2)
    assert tab.time - shown_at >= 1000 * RESULTS_GUARD
    assert tab.game.state()["match"]["phase"] == "countdown"


def test_a_double_click_in_the_editor_works_a_button_once():
    tab = STOPS["editor"]()
    tab.click_in_editor("snap")
    tab.click_in_editor("snap", is_again=True)
    assert not tab.game.editor.editing.snapping
