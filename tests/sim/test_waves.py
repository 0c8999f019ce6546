"""Waves: ever harder bots, a boost between waves, a boss every fifth, and everyone on one side."""

import pytest

from game.bots.bot import Bot
from game.bots.skill import MEDIUM, regraded
from game.match_setup import Setup
from game.sim.characters.player import FULL_CHARGE
from game.sim.events import EventKind
from game.sim.match.attacks import EXPOSED_AFTER
from game.sim.match.match import Phase
from game.sim.modes import boosts, waves
from tests.support.matches import Drill
from tests.support.rooms import RoomSimulation


def alone(taken=None):
    drill = Drill("waves", size=3, started=False)
    drill.match.people = (0,)
    drill.match.mode.boosts = tuple(int(index == taken) for index in range(len(boosts.BOOSTS)))
    drill.until(lambda: drill.match.phase == Phase.PLAY)
    for player in drill.match.players:
        player.shield = 0
    return drill


def clear_wave(drill):
    match, count = drill.match, 0
    while not match.mode.is_resting:
        for seat in [seat for seat in range(3, 6) if drill[seat].is_in]:
            match.put_out(seat, EventKind.OUT, 0)
            count += 1
        drill.run(1)
    return count


def take_boost(drill, ring):
    center = drill.match.zones()[ring].center
    drill.put(0, center.x, center.z)
    drill.until(lambda: not drill.match.mode.is_resting, waves.CHOOSING + 5)
    drill.put(0, 0, 5)


def test_each_wave_is_harder_and_every_fifth_has_a_boss():
    drill, counts, grades, hearts = alone(), [], [], []
    assert [player.is_in for player in drill.match.players] == [True, False, False, True, False, False]
    for _ in range(10):
        grades.append(drill.match.mode.extra_grade(drill.match, 4))
        hearts.append(drill[3].hearts)
        counts.append(clear_wave(drill))
        take_boost(drill, 1)
    assert grades == sorted(set(grades)) and counts[0] < counts[3] < counts[8] and drill.match.score == (10, 0)
    assert [wave for wave, count in enumerate(hearts, 1) if count > 1] == [5, 10] and hearts[9] > hearts[4]


@pytest.mark.parametrize("ring", range(3))
def test_one_boost_is_taken_by_standing_in_its_ring(ring):
    clear_wave(drill := alone())
    label = drill.match.zones()[ring].label
    take_boost(drill, ring)
    assert [boost.title for boost, count in zip(boosts.BOOSTS, drill.match.mode.boosts) for _ in range(count)] == [
        label
    ]


def test_the_next_wave_comes_with_a_boost_even_if_none_is_chosen():
    clear_wave(drill := alone())
    drill.run(waves.REST + 1)
    assert not drill.match.mode.is_resting and sum(drill.match.mode.boosts) == 1


def test_every_offer_has_three_different_boosts():
    for taken in ((0,) * 6, (9,) * 6):
        assert all(len(set(boosts.offer(wave, taken))) == 3 for wave in range(1, 26))


def test_boosts_do_what_they_say():
    def wind_up(drill):
        drill.arm(0)
        drill.until(lambda: drill[0].charge == FULL_CHARGE, wishes={0: {"charge": True}})
        return drill.match.clock

    def between_dodges(drill):
        drill.until(lambda: len(drill.seen(EventKind.DODGE)) == 2, wishes={0: {"dodge": True}})
        return drill.match.clock

    def after_a_hit(drill):
        drill.throw(3, 0)
        drill.until(lambda: drill.seen(EventKind.HIT))
        return drill[0].shield

    def after_a_catch(drill):
        drill[0].hearts = 1
        drill.reach(0, drill.throw(3, 0), 8)
        return drill[0].hearts

    def left_to_a_boss(drill):
        drill[3].hearts = 5
        drill.throw(0, 3)
        drill.until(lambda: drill.seen(EventKind.HIT))
        return drill[3].hearts

    assert alone(boosts.HEART)[0].hearts == alone()[0].hearts + 1
    assert wind_up(alone(boosts.QUICK_ARM)) < 0.8 * wind_up(alone())
    assert between_dodges(alone(boosts.NIMBLE)) < 0.6 * between_dodges(alone())
    assert after_a_hit(alone(boosts.SHIELD)) > 2 * after_a_hit(alone())
    assert (after_a_catch(alone(boosts.HEALING)), after_a_catch(alone())) == (2, 1)
    assert (left_to_a_boss(alone(boosts.HEAVY)), left_to_a_boss(alone())) == (3, 4)


def test_a_fall_costs_a_person_a_heart_and_puts_a_bot_out():
    drill, hearts = alone(), []
    ball = drill.arm(0)
    drill[3].hearts = 3
    drill.put(3, 40, 0, drill.match.arena.kill_y - 1)
    for _ in range(4):
        assert drill[0].is_in and drill[0].ball == ball and drill[0].controller.feet.y >= 0
        drill.put(0, 40, 0, drill.match.arena.kill_y - 1)
        drill.run(1)
        hearts.append(drill[0].hearts)
    assert hearts == [3, 2, 1, 0] and drill[3].out and drill.match.phase == Phase.OVER


def test_stalling_sharpens_the_bots_until_the_wave_is_cleared():
    drill = alone()
    mode, bot = drill.match.mode, Bot(drill.match, 3, 0, MEDIUM)
    first = mode.extra_grade(drill.match, 3)
    drill.run(EXPOSED_AFTER)
    assert mode.extra_grade(drill.match, 3) == first
    for _ in range(2 * waves.STALL_STEP + 30):
        bot(drill.match)
        drill.run(1)
    assert bot._skill == regraded(MEDIUM, first + 1)
    clear_wave(drill)
    drill.run(waves.REST + waves.STALL_STEP + 30)  # A rest is no stalling.
    assert mode.extra_grade(drill.match, 3) == pytest.approx(first + 0.33)


def test_a_run_ends_when_everyone_is_out_or_a_wave_takes_too_long():
    beaten, hiding = alone(), alone()
    beaten.match.put_out(0, EventKind.OUT, 3)
    beaten.run(1)
    hiding.run(hiding.match.time_limit + 1)
    assert beaten.match.phase == hiding.match.phase == Phase.OVER


def test_friends_are_all_on_one_side_and_are_dealt_again_for_another_mode():
    sim = RoomSimulation()
    friends = [sim.join(name) for name in ("Ann", "Bo", "Cy", "Di")]
    sim.start(Setup("waves", size=3))
    sim.run(4)
    assert sorted(each.session.seat for each in friends) == [0, 1, 2, 3] and sim.match.size == 4
    assert [each.session.match.standing(0) for each in friends] == [4] * 4
    sim.start(Setup("brawl", size=2))
    assert sorted(sim.match.team_of(each.session.seat) for each in friends) == [0, 0, 1, 1]
