"""Tests the render scale on a model of a browser, whose own work for a frame the game cannot time."""

import pytest

from game.ui.controls import Input
from game.ui.dynamic_resolution import DynamicResolution


def play(resolution, frames, browser_ms=0.0, refresh=60):
    """Return each frame's width and its seconds."""
    cost, seconds, seen = 0.0, 0.0, []
    for _ in range(frames):
        width, height = resolution.size(Input(1920, 1080, seconds, cost=cost))
        cost = 5 + 10 * width * height / 1e6
        seconds = max((cost + browser_ms) / 1000, 1 / refresh)
        seen.append((width, seconds))
    return seen


@pytest.mark.parametrize("browser_ms", [2, 5, 7])
def test_the_scale_leaves_the_browser_the_time_that_it_needs(browser_ms):
    settled = play(DynamicResolution(None), 3600, browser_ms)[120:]
    assert len(settled) / sum(seconds for _, seconds in settled) > 57
    assert min(width for width, _ in settled) > 700 and len({width for width, _ in settled}) < 6


def test_a_screen_that_is_limited_to_30_frames_a_second_keeps_a_fair_resolution():
    assert play(DynamicResolution(None), 600, refresh=30)[-1][0] > 750


def test_the_scale_recovers_after_a_busy_spell():
    resolution = DynamicResolution(None)
    busy = play(resolution, 300, browser_ms=9)[-1][0]
    assert play(resolution, 7200)[-1][0] > 1.15 * busy


@pytest.mark.parametrize(("fixed_ms", "density", "width"), [(1, 1, 1920), (9, 1, 960), (1, 2, 1920)])
def test_edges_are_supersampled_only_with_time_to_spare(fixed_ms, density, width):
    resolution, cost = DynamicResolution(None), 0.0
    for _ in range(600):
        size = resolution.size(Input(960, 540, 1 / 60, cost, density))
        cost = fixed_ms + 2 * size[0] * size[1] / 1e6
    assert size[0] == width


def test_effects_go_before_the_resolution_and_come_back_after_it():
    resolution, seen = DynamicResolution(None), []
    for cost in [20.0] * 100 + [4.0] * 400:
        width, _ = resolution.size(Input(960, 540, 1 / 60, cost=cost))
        state = min(width, 960) == 960, resolution.has_all_effects
        seen += [state] if state not in seen[-1:] else []
    assert seen == [(True, True), (True, False), (False, False), (True, False), (True, True)]
