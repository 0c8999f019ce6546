"""Help with aim."""

import pytest

from game.physics.trig import view_angles
from game.sim.characters.player import EYE
from game.sim.command import Command
from game.store.settings import Settings
from game.ui.aim_assist import AimAssist, drawn_in, target_of
from game.ui.controls import Controls, Input
from tests.sim.test_modes import Drill
from tools.bench.aim import hit_rate


def aimed_at_the_opponent(drill):
    return view_angles(drill[1].chest - drill[0].controller.feet - EYE)


@pytest.mark.parametrize(
    ("device", "is_on", "slows"),
    [("touch", True, True), ("pad", True, True), ("pad", False, False), ("mouse", True, False)],
)
def test_the_view_slows_over_an_opponent_for_all_but_a_mouse(device, is_on, slows):
    drill, controls, assist, settings = Drill(), Controls(0), AimAssist(), Settings(aim_assist=is_on)
    controls.read(Input(9, 9, device=device), settings)
    controls.yaw, controls.pitch = aimed_at_the_opponent(drill)
    assist.look(drill.match, drill[0], controls, settings)
    assert (assist.slowdown < 0.6) == slows and (assist.slowdown == 1) != slows


def test_only_a_near_miss_is_drawn_in_and_only_by_half():
    drill = Drill()
    yaw, pitch = aimed_at_the_opponent(drill)
    for off, left in ((6, 3), (-6, -3), (20, 20)):
        command = Command((0, 0), yaw + off, pitch, throw=True)
        helped = drawn_in(command, target_of(drill.match, drill[0], command.yaw, pitch))
        assert helped == command._replace(yaw=pytest.approx(yaw + left))


def test_six_degrees_of_error_with_it_hit_about_as_often_as_three_without():
    helped, steady, shaky = (hit_rate(error, is_helped, 6) for error, is_helped in ((6, True), (3, False), (6, False)))
    assert helped == pytest.approx(steady, abs=0.08) and shaky < helped - 0.08
