"""Bots, alone and in whole matches. `./build.sh bench balance` plays the large sample."""

import json
import subprocess

import pytest

from game.bots.anticipation import Anticipation
from game.bots.perception import Sighting
from game.bots.registry import BOT_KINDS
from game.match_setup import Setup
from game.physics.balls.state import place_ball
from game.sim.events import EventKind
from game.sim.match.match import Stats
from game.vector import ZERO, Vec3
from tests.support.levels import ball, box
from tests.support.matches import Drill
from tests.support.processes import SCRIPTS
from tools.bench import duels
from tools.bench.balance import Bout, play, summary
from tools.bench.scripts import NEWCOMER, TRICKS


def let_play(drill, seat, skill="hard", seed=1, others=None):
    """Returns a function that runs one tick, and gives the bot's command."""
    bot = BOT_KINDS[skill](drill.match, seat, seed)

    def tick():
        command = bot(drill.match)
        drill.run(1, {seat: command._asdict(), **(others or {})})
        return command

    return tick


def test_a_bot_finds_its_way_round_a_wall_and_over_a_hill_to_a_ball():
    walls = [box((0, 1.5, 3), (8, 3, 0.3)), box((4, 1.5, 5), (0.3, 3, 4)), box((-4, 1.5, 5), (0.3, 3, 4))]
    terrain = {"size": [30, 30], "hill": [{"at": [x, 4], "radius": 3, "height": 1.2} for x in (-7.5, 7.5)]}
    drill = Drill("brawl", box=walls, terrain=terrain, ball=[ball((0, 0.2, 0))])
    tick = let_play(drill, 0)
    assert any(tick() and drill[0].armed for _ in range(420))


def test_a_bot_does_the_same_wherever_an_unseen_opponent_is():
    def commands(x):
        drill = Drill(box=[box((0, 3, -1.5), (29, 6, 0.3))])
        drill.put(1, x, -6)
        tick = let_play(drill, 0)
        return [tick() for _ in range(400)]

    assert commands(-6) == commands(4)


def test_a_bot_leads_a_runner():
    hits = 0
    for seed in range(8):
        drill = Drill("brawl", terrain={"size": [90, 30]})
        drill.put(1, -2, -2)
        drill.arm(0)
        tick = let_play(drill, 0, seed=seed, others={1: {"move": (0.45, 0)}})
        assert any(tick() and drill.seen(EventKind.THROW) and not drill.match.live for _ in range(900))
        hits += bool(drill.seen(EventKind.HIT))
    assert hits >= 4


def test_a_hard_bot_escapes_more_throws_than_an_easy_one():
    def outs(skill):
        count = 0
        for seed in range(10):
            drill = Drill()
            drill.throw(0, 1)
            for other in (1, 2):
                place_ball(drill.match.balls, other, Vec3(9, 0.2, 9 - other), ZERO)
            tick = let_play(drill, 1, skill, seed)
            count += any(tick() and drill[1].out for _ in range(45))
        return count

    assert outs("hard") < outs("easy")


def test_a_sample_of_matches_between_middling_bots():
    setups = [Setup("classic", "court", 2), Setup("classic", "park", 2), Setup("brawl", "works", 4)]
    bouts = [Bout(setup, ("medium", "medium"), 1) for setup in setups]
    results = [play(bout) for bout in bouts]
    found = summary(bouts, results)
    assert found["finished"] == 3 and found["stillest_s"] < 5
    # Three matches have only a handful of catches, so the lower bound is wider than the benchmark's 5%.
    assert 0.1 <= found["hit"] <= 0.35 and 0.025 <= found["caught"] <= 0.25 and 15 <= found["classic_round_s"] <= 90
    assert sum(result["passes"] for result in results) and sum(result["blocks"] for result in results)


@pytest.mark.parametrize(("skills", "winner"), [(("hard", "easy"), "blue"), (("easy", "hard"), "orange")])
def test_the_match_command_repeats_itself_and_hard_beats_easy(skills, winner):
    command = [
        SCRIPTS / "dodgeball",
        "match",
        "--bots",
        "2",
        "--seed",
        "4",
        "--skill",
        skills[0],
        "--orange",
        skills[1],
    ]
    printed = json.loads(subprocess.run(command, capture_output=True, check=True).stdout.splitlines()[-1])
    assert printed == play(Bout(Setup(size=2), skills, 4))
    assert printed["winner"] == winner and {"seconds", "throws", "hits", "catches"} < printed.keys()


def test_a_hard_bot_backs_away_from_an_armed_opponent():
    drill = Drill(ball=[ball((8, 0.2, 3))])
    drill.put(0, 0, 0.5)
    drill.put(1, 0, -2)
    drill.arm(0)
    tick = let_play(drill, 1)
    assert all(tick() for _ in range(90)) and drill[1].controller.feet.z < -5


def test_a_hard_bot_throws_at_once_when_it_is_rushed():
    drill = Drill("brawl")
    drill.put(0, 0, -2)
    drill.arm(0), drill.arm(1)
    tick = let_play(drill, 1)
    assert any(tick() and drill.seen(EventKind.THROW) for _ in range(35))


@pytest.mark.parametrize(("gap", "expected"), [(3.0, True), (5.0, False)])
def test_a_bot_learns_a_rushers_range_from_a_throw_at_its_teammate(gap, expected):
    drill, anticipation = Drill("brawl", size=2), Anticipation()
    drill.put(0, 0, 0), drill.put(2, 0, -3), drill.put(3, 6, 0)
    drill.throw(0, at=2, charge=0)
    anticipation.watch(drill.match, drill[3])
    rusher = Sighting(Vec3(6 - gap, 0, 0), ZERO, drill.match.tick, armed=True)
    assert anticipation.expects_throw(0, rusher, drill[3], drill.match.tick) == expected


def test_a_hard_bot_aims_low_at_a_player_who_has_caught():
    lows = []
    for seed in range(8):
        drill = Drill("brawl")
        drill.match.stats[0] = Stats(catches=1)
        drill.arm(1)
        tick = let_play(drill, 1, seed=seed)
        assert any(tick() and drill.seen(EventKind.THROW) and not drill.match.live for _ in range(400))
        lows += [event.cause.low for event in drill.events if event.kind == EventKind.HIT]
    assert len(lows) >= 5 and sum(lows) >= 0.75 * len(lows)


def test_hard_bots_throw_together():
    together = 0
    for seed in range(8):
        drill = Drill(size=2)
        drill[1].out = 1
        drill.arm(2), drill.arm(3)
        bots = {seat: BOT_KINDS["hard"](drill.match, seat, seed) for seat in (2, 3)}
        ticks = []
        while len(ticks) < 2 and drill[0].is_in and drill.match.clock < 400:
            drill.run(1, {seat: bot(drill.match)._asdict() for seat, bot in bots.items()})
            ticks += [drill.match.tick for event in drill.match.events if event.kind == EventKind.THROW]
        together += len(ticks) == 2 and ticks[1] - ticks[0] <= 10
    assert together >= 4


@pytest.mark.parametrize(("trick", "mode"), [("catcher", "classic"), ("rusher", "classic"), ("rusher", "brawl")])
def test_one_trick_loses_to_a_hard_bot(trick, mode):
    wins = [duels.play(duels.Duel(TRICKS[trick], Setup(mode, size=1, skill="hard"), seed)).won for seed in range(3)]
    assert sum(wins) <= 1


def test_a_newcomer_gets_to_play():
    outcome = duels.play(duels.Duel(NEWCOMER, Setup(), 1))
    assert outcome.watching < 0.15 and outcome.armed > 0.25
