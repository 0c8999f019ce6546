"""What the HUD tells a player before a ball arrives, and after."""

import numpy as np
import pygame
import pytest

from game.render.camera import Camera
from game.render.tick_interpolation import RenderTime
from game.sim.characters.player import EYE
from game.sim.command import Style
from game.sim.events import EventKind
from game.ui.feedback.event_cues import CUES, OWN_CUES, THROWER_CUES
from game.ui.feedback.out_explanation import OutExplanation
from game.ui.feedback.sound_synthesis import samples
from game.ui.hud.crosshair import Crosshair
from game.ui.hud.layout import UP, Layout
from game.ui.hud.text import DANGER, GOLD, GREEN, WHITE
from game.ui.hud.threats import draw_incoming_balls, draw_wind_ups, incoming_balls, opponent_in_crosshair
from tests.support.levels import box
from tests.support.matches import Drill


def view_of(drill, seat):
    return Camera(drill[seat].controller.feet + EYE, drill[seat].yaw, 0, 960, 540)


def colors_drawn(draw):
    draw(surface := pygame.Surface((960, 540)))
    pixels = pygame.surfarray.array3d(surface)
    return {color for color in (DANGER, GOLD, GREEN, WHITE) if (pixels == color).all(axis=2).any()}


def explain(drill, press_after=None):
    explanation = OutExplanation()
    for event in drill.events:
        explanation.on_event(event, 1, ["Pickle", "You"], 100)
    if press_after:
        explanation.on_catch_pressed(100 + press_after)
    return explanation.text(110), explanation.timing(110)


@pytest.mark.parametrize("height", [1.15, 0.3])
@pytest.mark.parametrize("charge", [10, 45])
@pytest.mark.parametrize(("ticks_before_ring", "caught"), [(3, False), (0, True)])
def test_a_catch_works_from_when_the_ring_has_closed(height, charge, ticks_before_ring, caught):
    drill = Drill()
    drill.throw(0, 1, charge, height)
    drill.until(lambda: (incoming_balls(drill.match, drill[1])[0].ticks_to_window or 0) <= ticks_before_ring - 1 + 0.01)
    drill.run(1, {1: {"catch": True}})
    drill.run(40)
    assert drill[1].armed == caught


@pytest.mark.parametrize(("ring", "colors"), [(True, [{DANGER, WHITE}, {GREEN}]), (False, [{DANGER}, {DANGER}])])
def test_the_ring_can_be_turned_off_and_the_halo_stays(ring, colors):
    drill, seen = Drill(), []
    drill.throw(0, 1, 20)
    for _ in range(2):
        time = RenderTime(drill.match, drill.match, 1)
        seen.append(
            colors_drawn(
                lambda surface, time=time: draw_incoming_balls(Layout(surface), view_of(drill, 1), time, 1, ring)
            )
        )
        drill.run(22)
    assert seen == colors


@pytest.mark.parametrize(("yaw", "wall", "marked"), [(0, False, True), (40, False, False), (0, True, False)])
def test_a_wind_up_is_marked_if_it_is_at_you_and_in_sight(yaw, wall, marked):
    drill = Drill(box=[box((0, 2, 0), (9, 4, 0.2))] * wall)
    drill.arm(0)
    drill.run(20, {0: {"charge": True, "yaw": yaw}})
    assert bool(colors_drawn(lambda surface: draw_wind_ups(surface, view_of(drill, 1), drill.match, 1))) == marked
    assert opponent_in_crosshair(view_of(drill, 1), drill.match, 1) == (None if wall else 0)


def test_the_crosshair_says_when_a_smash_is_ready_and_the_victim_is_told_of_it():
    drill, is_shown = Drill("brawl", box=[box((0, 1, 7), (1, 2, 1))]), []
    drill.put(0, 0, 6.8, 2)
    drill.arm(0)
    for ticks in (40, 5):
        drill.run(ticks, {0: {"charge": True}})
        layout = Layout(pygame.Surface((960, 540)))
        Crosshair().draw(layout, view_of(drill, 0), RenderTime(drill.match, drill.match, 1), 0, True)
        is_shown.append((pygame.surfarray.array3d(layout.surface)[:, 310:] == GOLD).all(axis=2).any())
    assert is_shown == [False, True]
    drill.throw(0, 1, charge=0)
    drill.run(40)
    assert explain(drill)[0] == "Pickle, smash: no catch"


def test_an_out_says_how_early_the_catch_was():
    drill = Drill()
    drill.reach(1, drill.throw(0, 1, style=Style.CURVE_LEFT), 24)
    text, (press, window) = explain(drill)
    assert text == "Pickle, curve" and window == 17 and 7 <= -press - window <= 10


@pytest.mark.parametrize(
    ("yaw", "height", "press_after", "text"),
    [
        (0, 1.15, 5, "Pickle, throw: not facing"),
        (180, 1.15, 6, "Pickle, throw"),
        (180, 0.3, None, "Pickle, low throw: no catch"),
        (180, 1.15, 60, "Pickle, throw: no catch"),
    ],
)
def test_an_out_says_who_with_what_and_why(yaw, height, press_after, text):
    drill = Drill()
    drill[1].yaw = yaw
    drill.throw(0, 1, height=height)
    drill.run(40)
    assert explain(drill, press_after) == (text, (6, 17) if press_after == 6 else None)


def test_a_thrower_is_told_who_caught_them_out():
    drill = Drill()
    drill.reach(0, drill.throw(1, 0, style=Style.CURVE_RIGHT), 8)
    assert explain(drill) == ("Pickle caught your curve", None)


def test_a_hit_a_catch_and_a_perfect_catch_differ_for_both_players():
    kinds = EventKind.HIT, EventKind.CATCH, EventKind.PERFECT_CATCH
    cues = [table[kind] for table in (CUES, THROWER_CUES) for kind in kinds]
    assert len({np.asarray(samples(cue.sound)).tobytes() for cue in cues}) == 6
    assert len({table[kind].effect for table in (CUES, OWN_CUES, THROWER_CUES) for kind in kinds}) == 9


@pytest.mark.parametrize(("yaw", "edge"), [(0, "bottom"), (90, "left"), (-90, "right")])
def test_a_ball_that_cannot_be_seen_is_marked_at_the_edge_that_it_comes_from(yaw, edge):
    drill, surface = Drill(), pygame.Surface((960, 540))
    drill[1].yaw = yaw
    drill.throw(0, 1)
    draw_incoming_balls(Layout(surface), view_of(drill, 1), RenderTime(drill.match, drill.match, 1), 1, True)
    x, y = np.argwhere((pygame.surfarray.array3d(surface) == DANGER).all(axis=2)).mean(axis=0)
    assert {"bottom": y > 460, "left": x < 80, "right": x > 880}[edge]


def test_that_mark_makes_way_for_text():
    drill, layout = Drill(), Layout(surface := pygame.Surface((960, 540)))
    drill[1].yaw = 0
    drill.throw(0, 1)
    text = layout.reserve(pygame.Rect(300, 470, 360, 60), UP)
    draw_incoming_balls(layout, view_of(drill, 1), RenderTime(drill.match, drill.match, 1), 1, True)
    rows = np.argwhere(pygame.surfarray.array3d(surface).any(axis=2))[:, 1]
    assert 270 < rows.min() < rows.max() < text.top
