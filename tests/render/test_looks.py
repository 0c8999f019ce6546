"""The cast and the settings."""

import pytest
from msgspec.structs import replace

from game.app.game import Game
from game.content.arenas import ARENAS, shipped
from game.content.cast import HATS, NAMES, Look
from game.content.level_reader import parse_level
from game.errors import UserError
from game.render.characters.default_skin import default_skin
from game.render.characters.portrait import portrait
from game.render.characters.skin import Mood
from game.render.scenery.surroundings import SETTINGS
from game.ui.controls import Input
from tools.bench.contrast import contrast_in


def picture(level, cheering=False):
    playground = (game := Game(1.0)).practise(level)
    playground._presenter.sounds.cheered_at = 0.0 if cheering else -99.0
    return game.frame(Input(320, 180, paused=True)).pixels.astype(int)


def test_each_character_and_each_hat_looks_different():
    looks = [*map(Look, NAMES), *(Look(hat=hat) for hat in HATS)]
    assert len({portrait(look, 0, 48).tobytes() for look in looks}) == len(looks)


def test_a_face_has_a_mesh_for_each_mood():
    assert len({default_skin(Look(), 0).face(mood).vertices.tobytes() for mood in Mood}) == len(Mood)


@pytest.mark.parametrize("arena", ARENAS)
def test_the_teams_stand_out_in_greyscale_and_to_the_colour_blind(arena):
    found = contrast_in(shipped(arena), NAMES[:3])
    assert (
        found["greyscale"] >= 2
        and found["delta_e"] > 20
        and found["teams_greyscale"] >= 1.7
        and found["teams_delta_e"] > 45
    )


def test_each_setting_has_its_own_sky_and_a_level_with_none_has_the_lake():
    assert shipped("playground").setting == parse_level(b"format = 1").setting == "lake"
    skies = [picture(replace(shipped("playground"), setting=name))[:20].mean(axis=(0, 1)) for name in SETTINGS]
    assert all(abs(a - b).sum() > 10 for index, a in enumerate(skies) for b in skies[:index])
    with pytest.raises(
        UserError, match='setting: expected one of "alley", "beach", "lake", "park", "skyline", "stadium", "works", got'
    ):
        parse_level(b'format = 1\nsetting = "moon"')


def test_the_crowd_reacts():
    assert (abs(picture(shipped("court")) - picture(shipped("court"), cheering=True)).sum(axis=2) > 30).mean() > 0.02


def test_no_two_arenas_share_a_setting():
    assert len({shipped(name).setting for name in ARENAS}) == len(ARENAS)
