"""A hard bot gets out of the way of a throw that is no surprise, even from so near that any other hits it."""

import pytest

from game.bots.bot import Bot
from game.bots.skill import HARD, MEDIUM
from game.match_setup import Setup
from game.sim.characters.player import DODGE_COOLDOWN
from game.sim.events import EventKind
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


def test_hard_bots_vary_their_throws_enough_to_hit_each_other():
    bouts = [play(Bout(Setup("brawl", "cage", 2), ("hard", "hard"), seed)) for seed in range(2)]
    assert sum(bout["hits"] for bout in bouts) > 0.07 * sum(bout["throws"] for bout in bouts)
