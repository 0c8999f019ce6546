"""Tests controls, settings, sound, the HUD and the tutorial."""

import json

import numpy as np
import pygame
import pytest
from pytest import approx

from game.app.game import Game
from game.errors import UserError
from game.match_setup import Setup, setup_from_address
from game.physics.balls.state import place_ball
from game.render.camera import Camera
from game.render.tick_interpolation import RenderTime
from game.sim.arena import Arena
from game.sim.command import Command, Style
from game.sim.events import Event, EventKind
from game.sim.match.match import Phase
from game.sim.modes.classic import STALL
from game.sim.playground import Playground
from game.store.settings import KEYS, ModelChoice, Settings
from game.ui.activity_messages import Results, Sound
from game.ui.cameras.spectator import Spectator
from game.ui.controls import Controls, Input
from game.ui.feedback.event_cues import CUES
from game.ui.feedback.sound_synthesis import samples
from game.ui.feedback.soundscape import spatialize
from game.ui.hud import layout
from game.ui.hud.scoreboard import Scoreboard, stall_warning
from game.ui.hud.text import GOLD, SMALL, TEAM_COLORS, WHITE, draw_label
from game.ui.tutorial import Lesson, Tutorial
from game.vector import ZERO, Vec3
from tests.support.levels import GROUND, level, player
from tests.support.matches import PHYSICS, Drill
from tests.support.storage import parse_settings


def commands(frames, **settings):
    """Yield a Command for each frame, given as a string of held keys. A newly held key counts as pressed."""
    controls, before, chosen = Controls(0), set(), Settings(**settings)
    for held in map(str.split, frames):
        controls.read(Input(9, 9, held=frozenset(held), pressed=tuple(set(held) - before)), chosen)
        before = set(held)
        yield controls.command()


@pytest.mark.parametrize(
    ("key", "style"),
    [("Mouse0", Style.STRAIGHT), ("KeyQ", Style.CURVE_LEFT), ("Pad5", Style.CURVE_RIGHT), ("Touch:lob", Style.LOB)],
)
def test_each_throwing_button_winds_up_and_throws_when_let_go(key, style):
    assert list(commands([key, ""])) == [Command(charge=True), Command(throw=True, style=style)]


def test_toggle_takes_the_place_of_holding():
    seen = commands(["Mouse0", "", "", "Mouse0", ""], toggle=True)
    assert [(each.charge, each.throw) for each in seen] == [(True, False)] * 3 + [(False, True), (False, False)]


def test_after_a_fake_letting_go_throws_nothing():
    assert not any(each.throw for each in commands(["Mouse0", "Mouse0 KeyF", "Mouse0", ""]))


def test_a_key_can_be_bound_anew():
    assert [each.jump for each in commands(["Space", "KeyH"], keys=KEYS | {"jump": ("KeyH",)})] == [False, True]


@pytest.mark.parametrize("device", ["mouse", "pad", "touch"])
def test_every_action_has_a_name_on_every_device(device):
    (controls := Controls(0)).read(Input(9, 9, device=device), Settings())
    assert all(controls.label(action) for action in KEYS)


def test_sensitivity_invert_and_sticks():
    controls = Controls(0)
    controls.read(Input(9, 9, look=(100, 100), sticks=(0.1, 0.05, 0, 0)), Settings(sensitivity=2, invert=True))
    assert controls.command()[:3] == ((0, 0), approx(-24), approx(24))
    controls.read(Input(9, 9, 0.1, sticks=(0, -1, -1, 0)), Settings())
    assert controls.command()[:2] == (approx((0, -1)), approx(0))


@pytest.mark.parametrize("text", ["", "[]", "{}", '{"format": 2}', "[" * 9999])
def test_bad_settings_are_refused(text):
    with pytest.raises(UserError):
        parse_settings(text)


def test_settings_in_format_1_still_open():
    stored = """{"format": 1, "sensitivity": 2, "invert": true, "field_of_view": 80, "volume": 0.5, "render_scale": 1,
        "reduced_motion": true, "toggle": true, "keys": {"jump": ["KeyJ"]}, "name": "Zoë",
        "match": {"mode": "brawl", "arena": "park", "size": 2, "skill": "hard", "wear": true}}"""
    match, first = Setup("brawl", "park", 2, "hard", True), ModelChoice("dummy.model", "dummy.model", "dummy.model")
    given = json.loads(stored) | {"keys": KEYS | {"jump": ("KeyJ",), "look_left": ()}, "match": match}
    assert parse_settings(stored) == Settings(**given, models=first)


def test_an_address_sets_a_match_up_or_says_what_is_wrong():
    assert setup_from_address({"bots": "6", "mode": "brawl", "seed": "7"}) == (Setup("brawl", size=6), 7)
    with pytest.raises(UserError, match="bots must be one of 1, 2"):
        setup_from_address({"bots": "7"})


@pytest.mark.parametrize("kind", [kind for kind in EventKind if kind != EventKind.MODE_CALL])
def test_every_event_is_heard_and_seen(kind):
    cue, drill, board = CUES[kind], Drill(), Scoreboard()
    assert 0.05 < np.abs(samples(cue.sound)).max() <= 1
    match = drill.match
    phases = {EventKind.COUNT: Phase.COUNTDOWN, EventKind.MATCH_WON: Phase.OVER}
    match.phase = Phase.BREAK if kind in (EventKind.ROUND_WON, EventKind.TIE_BREAK) else phases.get(kind, Phase.PLAY)
    match.clock = 0 if kind == EventKind.GO else 99
    match.mode.stall = STALL - 60 if kind == EventKind.STALL_WARNING else 0, 0
    board.on_event(Event(kind, 0, 1), match, "AB")
    assert cue.effect or board.banner(match, 0, "AB")[0] or stall_warning(match, 0)


def test_a_sound_comes_from_its_side_and_fades_with_distance():
    listener = Camera(ZERO, 90, 0, 16, 9)
    near, far = (spatialize("hit", Vec3(0, 0, z), listener, 1.0) for z in (-3, 20))
    assert near.pan > 0.8 and far.pan < -0.8 and far.gain < near.gain / 3


@pytest.mark.parametrize(("mode", "nearest"), [("classic", (6, 0)), ("brawl", (1, -2))])
def test_empty_hands_are_shown_the_nearest_ball_that_they_may_fetch(mode, nearest):
    drill = Drill(mode)
    drill.put(0, 1, 1)
    for ball, (x, z) in enumerate([(6, 0), (1, -2), (-8, 0)]):
        place_ball(drill.match.balls, ball, Vec3(x, 0.2, z), ZERO)
    assert drill.match.balls[drill.match.nearest_ball(drill[0])].position.as_tuple()[::2] == nearest


def test_a_brawl_counts_down_to_coming_back():
    drill, hints = Drill("brawl"), []
    drill[0].out = 1
    while drill[0].out:
        hints.append(drill.match.mode.respawn_hint(drill[0]))
        drill.run(1)
    assert list(dict.fromkeys(hints)) == ["Back in 3", "Back in 2", "Back in 1"]


@pytest.mark.parametrize("wall", [5.6, 6.5, 14])
def test_a_fall_is_in_view_even_against_a_wall(wall):
    drill, spectator = Drill(box=[{"center": [0, 4, wall], "size": [20, 8, 0.2]}]), Spectator()
    drill[0].out = 1
    for _ in range(120):
        eye, pitch = spectator.view(drill.match, RenderTime(drill.match, drill.match, 1), 0, -16, 1 / 60)
    camera, feet = Camera(eye, 0, pitch, 960, 540), drill[0].controller.feet
    assert eye.z < wall and all(0 < y / w < 540 for _, y, w in map(camera.clip, (feet, feet + Vec3(0, 1.8, 0))))


def tutorial_world(dummy_distance):
    dummy = {"position": [0, 0, -dummy_distance]}
    return Playground(Arena(level(PHYSICS, terrain=GROUND, player=[player((0, 0, 0))], dummy=[dummy])))


def test_the_tutorial_teaches_a_throw_a_catch_and_a_dodge():
    world = tutorial_world(7)
    tutorial = Tutorial(world, 0)

    def learn(command):
        return any(world.step([command()]) and tutorial.on_tick() for _ in range(900))

    def incoming(metres):
        return any(live.thrower == 1 and world.balls[ball].position.z > -metres for ball, live in world.live.items())

    assert learn(lambda: Command(pitch=-3, throw=world.tick == 5)) and tutorial.lesson == Lesson.CATCH
    assert learn(lambda: Command(catch=incoming(2.5))) and tutorial.lesson == Lesson.DODGE
    assert learn(lambda: Command(dodge=incoming(4))) and tutorial.lesson == Lesson.TRICKS


def test_a_match_plays_through_to_the_results_and_is_added_to_the_records():
    game, messages = Game(0.1), []
    game.play(Setup(size=3, skill="hard"), seed=1)
    game.activity.session.match.score = (0, 2)
    while not any(isinstance(each, Results) for each in messages):
        game.frame(Input(320, 180, 4 / 60))
        messages += game.take_messages()
    results = next(each for each in messages if isinstance(each, Results))
    assert max(results.score) == 3 and [line.name for line in results.lines if line.own] == ["You"]
    assert results.next_rival == "Sprout" and game.context.progress.records["matches"] == 1
    assert {"whistle", "throw", "out", "match"} <= {each.name for each in messages if isinstance(each, Sound)}


def test_toggled_throwing_does_not_latch_with_empty_hands():
    controls, toggled = Controls(0), Settings(toggle=True)
    controls.read(Input(9, 9, pressed=("Mouse0",)), toggled)
    controls.command(armed=False)
    assert controls.command(armed=True) == Command()


@pytest.mark.parametrize("size", [(960, 540), (390, 844), (800, 600), (2400, 600)])
def test_every_field_of_view_is_wider_than_the_last(size):
    focals = [Camera(ZERO, 0, 0, *size, field).focal for field in range(60, 121, 5)]
    assert (np.diff(focals) < 0).all()


def test_a_match_holds_still_until_the_player_is_there_and_a_demo_does_not():
    for demo in (False, True):
        (game := Game(0.1)).play(Setup(size=1), seed=1, demo=demo)
        game.frame(Input(320, 180, 0.05, waiting=True))
        assert (game.state()["t"] > 0) == demo


def test_the_playground_forgets_its_debug_keys():
    (game := Game(0.1)).practise()
    game.frame(Input(320, 180, 0.05, pressed=("KeyP", "KeyG")))
    game.show_menu_background()
    playground = game.practise()
    game.frame(Input(320, 180, 0.05))
    assert game.state()["t"] > 0 and not playground._physics_overlay.shown


@pytest.mark.parametrize(("metres", "words"), [(7, "Catch its throw"), (20, "Stand a few steps from a dummy")])
def test_the_second_lesson_says_what_to_do(metres, words):
    (tutorial := Tutorial(tutorial_world(metres), 0)).lesson = Lesson.CATCH
    assert words in tutorial.prompt(Controls(0))


@pytest.mark.parametrize("ink", [WHITE, GOLD, *TEAM_COLORS])
def test_text_has_contrast_over_any_background(ink):
    def luminance(color):
        return ((np.array(color[:3]) / 255 + 0.055) / 1.055) ** 2.4 @ (0.2126, 0.7152, 0.0722) + 0.05

    (surface := pygame.Surface((200, 60))).fill("white")
    area = draw_label(surface, "Words", 20, ink, topleft=(0, 0))
    assert luminance(ink) / luminance(surface.get_at((3, area.centery))) >= 4.5


@pytest.mark.parametrize("size", [(390, 844), (844, 390), (750, 342)])
def test_on_a_phone_words_are_large_and_cover_nothing(size, monkeypatch):
    drawn, show = [], layout.blit_image
    monkeypatch.setattr(layout, "blit_image", lambda *args, **anchor: drawn.append(show(*args, **anchor)) or drawn[-1])
    hud = layout.Layout(surface := pygame.Surface(size), touch=True)
    for name in ("Pickle", "Waffle", "A very long name too"):
        hud.tag(name, WHITE, (size[0] / 2, size[1] / 2))
    hud.footnote("Watching A very long name too.  Throw: next player")
    hud.footnote("Hit someone from the back line to get back in", 16)
    buttons = pygame.Rect(size[0] - 200, size[1] - 190, 200, 190)
    assert round(SMALL * hud.unit) >= 12 and all(surface.get_rect().contains(area) for area in drawn)
    assert all(area.collidelistall(drawn) == [index] for index, area in enumerate(drawn))
    assert buttons.collidelist(drawn) == -1
