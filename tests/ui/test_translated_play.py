"""In a made-up language, nothing that a match, a room or the lesson shows is left in English but people's names."""

import pytest

from game.app.activities.first_lesson import FirstLesson
from game.app.activities.match import MatchActivity
from game.app.arena_cache import prepared_arena
from game.app.occasions.ladder import LadderMatch
from game.app.sessions.local import LocalSession
from game.career.rivals import RIVALS
from game.content.cast import HATS, NAMES, hat_title
from game.match_setup import CHOICES, Setup, new_match, title_of
from game.net.messages import Call, ChooseTeam
from game.render.canvas import Canvas
from game.sim.match.match import Phase
from game.ui.activity import AppContext
from game.ui.activity_messages import Results
from game.ui.controls import Controls, Input
from game.ui.hud import text
from game.ui.tutorial import Lesson
from tests.net.test_game_night import Screen
from tests.support.languages import in_greek_letters, latin_words, made_up_language
from tests.support.rooms import RoomSimulation

PEOPLE = {*NAMES, "Ann", "Bo"}


@pytest.fixture
def drawn(monkeypatch):
    """Every piece of text that the HUD draws."""
    pieces, render_text = set(), text.render_text
    monkeypatch.setattr(text, "render_text", lambda words, *style: pieces.add(words) or render_text(words, *style))
    monkeypatch.setattr(Controls, "label", lambda controls, action, only_one=False: "#")
    text.label_image.cache_clear()
    with made_up_language():
        yield pieces


def english_in(pieces):
    return latin_words(" ".join(pieces)) - PEOPLE


@pytest.mark.parametrize(("setup", "rival"), [(RIVALS[3].setup, RIVALS[3]), (Setup("free-for-all", "cage", 2), None)])
def test_a_match_and_its_results(drawn, setup, rival):
    (arena, renderer), context, canvas = prepared_arena(setup.arena), AppContext(), Canvas(96, 54)
    session = LocalSession(new_match(arena, setup), setup, 1, demo=True, rival=rival)
    activity = MatchActivity(session, renderer, context, occasion=rival and LadderMatch(rival))
    while not (sent := [each for each in context.messages if isinstance(each, Results)]):
        for _ in range(6):
            activity.advance(Input(96, 54, 4 / 60, device="mouse"))
        activity.draw(canvas)
        if sum(session.match.score) >= 2 and session.match.phase == Phase.PLAY:
            session.match.clock = max(session.match.clock, session.match.mode.time_limit - 60)
    (results,) = sent
    words = [results.headline, *results.columns, *results.awards, *results.notes, *dict(results.stars)]
    assert in_greek_letters("Go!") in drawn and len(drawn) > 20
    assert not english_in([*drawn, *words, *(line.name for line in results.lines)])


def test_a_room_with_a_bot_that_has_a_persons_name(drawn):
    sim, canvas = RoomSimulation(), Canvas(96, 54)
    ann, bo = sim.join("Ann"), Screen(sim, "Bo")
    sim.start(Setup(size=2))
    bot = next(name for name in ann.client.view.names if name in NAMES)
    sim.join(bot, watch=True)
    for peer, request in [(ann, Call(1)), (bo, ChooseTeam(None)), (sim.peers[-1], ChooseTeam(1))]:
        sim.request(peer, request)
        bo.activity.draw(canvas)
    assert in_greek_letters("Nice!") in drawn and not english_in(drawn)
    assert sorted(name for name in bo.activity.session.names if bot in name) == [
        bot,
        in_greek_letters("{name} (bot)").format(name=bot),
    ]


def test_the_lesson(drawn):
    activity = FirstLesson(AppContext(), lambda: None)
    for lesson in list(Lesson)[:-1]:
        activity._tutorial.lesson = lesson
        activity.advance(Input(96, 54, 1 / 60, device="mouse"))
        activity.draw(Canvas(96, 54))
    assert any("4/4" in each for each in drawn) and not english_in(drawn)


def test_the_titles_in_the_tables(drawn):
    titles = [title_of(key, value) for key, values in CHOICES.items() for value in values]
    lines = [line for rival in RIVALS for line in (rival.introduction(), *rival.star_goals())]
    assert not english_in([*titles, *lines, *map(hat_title, HATS)])
