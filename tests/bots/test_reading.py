"""A hard bot gets out of the way of a throw that is no surprise, even from so near that any other hits it."""

import pytest

from game.bots.adaptation import Adaptation
from game.bots.bot import Bot
from game.bots.perception import Perception, Sighting
from game.bots.skill import HARD, MEDIUM, BotRandom
from game.bots.throw_planning import ThrowPlanner
from game.match_setup import Setup
from game.sim.characters.player import DODGE_COOLDOWN
from game.sim.command import Style
from game.sim.events import Event, EventKind
from game.vector import ZERO
from tests.support.matches import Drill
from tools.bench.balance import Bout, play

SEEDS = range(6)
LOW, HIGH = 0.3, 1.15


def is_hit(seed, earlier, height, skill=HARD, kind="plain", can_dodge=True, gap=5, charge=45):
    """The bot watches the `earlier` throws from behind a shield, and then has to answer one."""
    drill = Drill("brawl", rules={"balls": 7, "ball_kind": kind})
    bot = Bot(drill.match, 1, seed, skill)
    drill.run(60)
    for each in earlier:
        drill[1].shield = 255
        drill.throw(0, 1, height=each)
        bot(drill.match)
        drill.run(40)
    drill.put(0, 0, gap - 5), drill.put(1, 0, -5)
    drill.throw(0, 1, charge, height)
    drill[1].shield, drill[1].dodge_cooldown = 0, 0 if can_dodge else DODGE_COOLDOWN // 2
    drill.events.clear()
    while drill.match.live:
        command = bot(drill.match)  # It may not walk, which could take it out of the way by chance.
        drill.run(1, {1: command._replace(move=command.move if command.dodge else (0, 0))._asdict()})
    return bool(drill.seen(EventKind.HIT))


def hits(*arguments, **how):
    return sum(is_hit(seed, *arguments, **how) for seed in SEEDS)


@pytest.mark.parametrize("can_dodge", [True, False])
@pytest.mark.parametrize("kind", ["plain", "triple"])
@pytest.mark.parametrize("height", [LOW, HIGH])
def test_a_throw_that_keeps_coming_stops_hitting(height, kind, can_dodge):
    assert hits([height] * 4, height, kind=kind, can_dodge=can_dodge) <= 1


@pytest.mark.parametrize("height", [LOW, HIGH])
def test_a_varied_throw_hits_and_so_does_a_repeated_one_against_a_medium_bot(height):
    assert hits([LOW, HIGH, HIGH, LOW, LOW + HIGH - height], height) == hits([height] * 4, height, MEDIUM) == len(SEEDS)


def test_a_soft_throw_is_never_a_surprise():
    assert hits([], HIGH, gap=3.5, charge=0) <= 1 < len(SEEDS) == hits([], HIGH, gap=3.5)


def test_a_low_triple_from_too_near_to_jump_is_mostly_caught():
    assert hits([LOW] * 4, LOW, kind="triple", gap=3.2) <= 2


THROW, HIT = Event(EventKind.THROW, 1), Event(EventKind.HIT, 0, 1)


@pytest.mark.parametrize("people", [(), (0,)])
@pytest.mark.parametrize(
    ("habits", "events", "curves"),
    [
        ({}, [THROW] * 2, 0),
        ({}, [THROW] * 3, 50),
        ({}, [THROW] * 3 + [HIT], 0),
        ({"low_chance": 1.0}, [THROW] * 3, 0),
    ],
)
def test_a_hard_bot_with_no_trademark_curves_half_its_throws_while_it_keeps_missing(habits, events, curves, people):
    drill, skill = Drill("brawl"), HARD._replace(curve_chance=0.0, **habits)
    drill.arm(1)
    perception, adaptation = Perception(1, True), Adaptation(1)
    perception.opponents[0] = Sighting(drill[0].controller.feet, ZERO, drill.match.tick)
    drill.match.people, drill.match.events = people, events
    adaptation.watch(drill.match, skill)
    planner = ThrowPlanner(perception, adaptation, skill, BotRandom(0))
    styles = [planner.plan_throw(drill.match, drill[1], 0, hurried=False).style for _ in range(100)]
    assert 100 - styles.count(Style.STRAIGHT) == pytest.approx(curves, rel=0.25)


def test_hard_bots_vary_their_throws_enough_to_hit_each_other():
    bouts = [play(Bout(Setup("brawl", "cage", 2), ("hard", "hard"), seed)) for seed in range(2)]
    assert sum(bout["hits"] for bout in bouts) > 0.07 * sum(bout["throws"] for bout in bouts)
