"""The HUD's own layer, which keeps it sharp over a coarse picture."""

import numpy as np

from game.ui.hud.layer import layer_size
from tests.support.app import SIZE, Tab


def test_a_coarse_picture_gets_a_layer_of_the_screens_pixels_and_a_fine_one_needs_none():
    assert layer_size(1366, 768, 1, 646) == (1366, 768) and layer_size(844, 390, 3, 844) == (1688, 780)
    assert layer_size(1366, 768, 1, 1366) is None


def test_a_page_that_copies_only_what_has_changed_has_the_whole_hud_and_nothing_stale():
    tab, shown = Tab("?play=demo&mode=brawl&arena=cage&bots=2"), np.zeros((SIZE[1], SIZE[0], 4), np.uint8)
    tab.game.painter.may_use_layer = True
    for _ in range(250):
        tab.frame(seconds=0.07)
        layer = tab.game.painter.layer
        for area in layer.changed:
            part = np.s_[area.top : area.bottom, area.left : area.right]
            shown[part] = layer.pixels[part]
        assert np.array_equal(shown[..., 3], layer.pixels[..., 3])
    assert shown.any() and any(stats.hits for stats in tab.match.stats)
    layer.erase()
    assert not layer.pixels[..., 3].any()
