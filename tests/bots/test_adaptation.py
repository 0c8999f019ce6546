"""A hard bot changes what keeps losing, and reads a throw that keeps coming."""

from game.bots.adaptation import AFTER_THEIRS, AT_ONCE, BACK_OFF, KEEP_GOING, NEAREST, SAFEST, THEIRS, WEAVE, Adaptation
from game.bots.anticipation import Anticipation
from game.bots.skill import EASY, HARD, MEDIUM, graded
from game.content.ball_kinds import kind_index
from game.sim.command import Style
from game.sim.events import Cause, Event, EventKind
from tests.support.matches import Drill


def beaten(times, skill=HARD, z=5, armed=False, kind=0):
    drill, adaptation = Drill("brawl"), Adaptation(1)
    drill.put(0, 0, z)
    if armed:
        drill.arm(1)
    adaptation.watch(drill.match, skill)
    drill.match.events = [Event(EventKind.HIT, 1, 0, cause=Cause(ball_kind=kind))]
    for _ in range(times):
        adaptation.watch(drill.match, skill)
    return adaptation


def habits(adaptation):
    return adaptation.extra_range, adaptation.footwork.way, adaptation.wind_up.way


def test_one_loss_changes_nothing_and_only_hard_bots_change_at_all():
    assert habits(beaten(1, armed=True)) == habits(beaten(9, MEDIUM, armed=True)) == (0, KEEP_GOING, AT_ONCE)


def test_the_first_change_suits_the_cause():
    assert habits(beaten(2, armed=True)) == (3, WEAVE, AFTER_THEIRS)
    assert habits(beaten(2, z=-2)) == (6, BACK_OFF, AT_ONCE)
    assert [beaten(2, **how).fetching.way for how in ({}, {"z": -2}, {"armed": True})] == [THEIRS, SAFEST, NEAREST]
    assert beaten(1, kind=kind_index("bomb")).denied_kind == kind_index("bomb")


def test_a_change_that_does_not_help_is_changed_again():
    tried = [habits(beaten(times, armed=True)) for times in range(12)]
    assert [len(set(ways)) for ways in zip(*tried)] == [4, 3, 3]


def test_it_notices_when_it_keeps_missing_until_it_hits():
    match, adaptation = Drill().match, Adaptation(1)

    def after(times, event):
        match.events = [event]
        for _ in range(times):
            adaptation.watch(match, HARD)
        return adaptation.keeps_missing

    throw, hit = Event(EventKind.THROW, 1), Event(EventKind.HIT, 0, 1)
    assert [after(11, throw), after(1, throw), after(1, hit)] == [False, True, False]


def test_a_repeated_throw_becomes_familiar_and_a_mixture_does_not():
    def familiarity(throws):
        drill, anticipation = Drill("brawl", rules={"balls": 7}), Anticipation()
        for throw in throws:
            drill[1].shield = 255
            drill.throw(0, 1, **throw)
            anticipation.watch(drill.match, drill[1])
        return anticipation.familiarity(0)

    low, curve = {"height": 0.3}, {"style": Style.CURVE_LEFT}
    assert familiarity([low] * 4) == 1
    assert familiarity([low, {}, curve, low]) == familiarity([low, low, low, curve]) == 0
    assert familiarity([low, low, low, {}, low, low]) == 1


def test_the_scale_of_grades_passes_through_the_named_skills():
    assert graded(3) == HARD and [graded(grade).aim for grade in (1, 2)] == [EASY.aim, MEDIUM.aim]
    reactions = [graded(tenth / 10).reaction for tenth in range(-5, 50)]
    assert reactions == sorted(reactions, reverse=True)
