"""A hard bot walks up to an opponent whom it cannot hit from afar."""

import pytest

from game.bots.adaptation import BACK_OFF, Adaptation
from game.bots.bot import Bot
from game.bots.perception import Perception, Sighting
from game.bots.skill import HARD, MEDIUM, BotRandom, graded, regraded
from game.bots.throw_planning import ThrowPlan, ThrowPlanner
from game.match_setup import Setup, new_match
from game.physics.trig import view_angles
from game.sim.arena import shipped_arena
from game.sim.command import Command, Style
from game.sim.events import EventKind
from game.sim.match.attacks import EXPOSED_AFTER
from game.sim.match.match import COUNTDOWN, Stats
from game.sim.match_runner import Runner
from game.vector import ZERO, Vec3, length
from tests.support.matches import Drill


def range_of_first_throw(skill, footwork=0):
    """The opponent stays wound up, and aims at the bot, which is handed a ball once it has seen that."""
    drill = Drill("brawl")
    drill.put(0, 0, 7)
    drill.put(1, 0, -5)
    drill.arm(0)
    bot = Bot(drill.match, 1, 0, skill._replace(hesitation=(200, 200)))
    bot._adaptation.footwork.way = footwork
    drill.arm(1)
    sitter = lambda _: Command((0, 0), *view_angles(drill[1].chest - drill[0].chest), charge=True)  # noqa: E731
    runner = Runner(drill.match, [sitter, bot])
    for _ in range(600):
        runner.step()
        if any(event.kind == EventKind.THROW for event in drill.match.events):
            return length(drill[1].chest - drill[0].chest)
    raise AssertionError("it never threw")


@pytest.mark.parametrize("footwork", [0, BACK_OFF])
def test_one_who_holds_their_fire_is_hit_from_close_up_whatever_footwork_the_bot_has_learnt(footwork):
    assert range_of_first_throw(HARD, footwork) < 6


def test_one_who_waits_behind_a_rail_to_catch_is_hit_from_the_same_floor():
    match = new_match(shipped_arena("decks"), Setup("brawl", "decks", 1))
    match.players[0].controller.feet, match.stats[0] = Vec3(-5, 2, 6.3), Stats(catches=3)
    runner = Runner(match, [lambda _: Command(), Bot(match, 1, 0, HARD)])
    while match.players[0].hearts == match.hearts:
        runner.step()
        assert match.tick < COUNTDOWN + 2 * EXPOSED_AFTER


def test_a_catcher_who_sits_out_a_round_behind_cover_is_lobbed_at():
    drill = Drill(box=[{"center": [0, 1, 3], "size": [4, 2, 0.4]}])
    drill.arm(1)
    drill.match.stats[0], perception = Stats(catches=3), Perception(1, True)
    perception.opponents[0] = Sighting(drill[0].controller.feet, ZERO, drill.match.tick)
    planner = ThrowPlanner(perception, Adaptation(1), HARD, BotRandom(0))
    assert planner.plan_throw(drill.match, drill[1], 0, hurried=False) is None
    drill.match.exposed = (0,)
    plan = planner.plan_throw(drill.match, drill[1], 0, hurried=False)
    assert plan.style == Style.LOB and plan.misses


def test_a_stalker_does_not_throw_at_its_teammates_back():
    drill = Drill("brawl", size=2)
    drill.put(0, 0, 0), drill.put(2, 0, -5)
    planner = ThrowPlanner(Perception(2, True), Adaptation(2), HARD, BotRandom(0))
    seen, sure = Sighting(drill[0].controller.feet, ZERO, drill.match.tick), []
    for x in (0, 2):
        drill.put(3, x, -2.5)
        sure.append(planner.has_sure_hit(drill.match, drill[2], seen, ThrowPlan(Style.STRAIGHT, stalks=1)))
    assert sure == [False, True]


def test_a_medium_bot_keeps_its_distance():
    assert range_of_first_throw(MEDIUM) > 6


def test_a_bot_that_grows_sharper_keeps_its_trademark():
    assert regraded(MEDIUM, 1) == HARD
    assert regraded(MEDIUM._replace(lob_chance=1.0), 1).lob_chance == 1 > graded(3).lob_chance
