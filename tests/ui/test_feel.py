"""What a hit, a catch and a bounce look and sound like, and that none of it touches the game."""

from itertools import pairwise

import numpy as np
import pytest
from msgspec.structs import replace

from game.app.game import Game
from game.app.match.slow_motion import SlowMotion
from game.match_setup import Setup
from game.physics.collision.scene import Impact
from game.physics.ragdoll.skeleton import ARMS, HEAD, PELVIS
from game.physics.shapes.convex_solid import SurfaceKind
from game.physics.units import TICK
from game.render.canvas import Canvas
from game.render.effects.shapes import SHAPES, shape
from game.render.level.level_meshes import level_meshes
from game.render.renderer import Renderer
from game.render.tick_interpolation import RenderTime
from game.sim.events import Event, EventKind
from game.sim.json_trace import describe
from game.ui.activity import AppContext
from game.ui.controls import Input
from game.ui.feedback import effects
from game.ui.feedback.music import TRACKS, match_mix, track
from game.ui.feedback.sound_synthesis import RATE
from game.ui.hud import layout
from game.ui.world_presenter import WorldPresenter
from game.vector import UP, Vec3, length
from tests.support.levels import box
from tests.support.matches import PHYSICS, Drill


class Watched(Drill):
    """A drill that is drawn after each tick, from the side."""

    presenter = None

    def __init__(self, *arguments, reduced_motion=False, **options):
        super().__init__(*arguments, **options)
        self.context, self.canvas, self.poses = AppContext(), Canvas(160, 90), []
        self.context.store.settings.change(lambda settings: replace(settings, reduced_motion=reduced_motion))
        self.presenter = WorldPresenter(Renderer(level_meshes(self.match.arena)), self.context)

    def run(self, ticks, wishes=None):
        for _ in range(ticks):
            before = self.match.copy()
            super().run(1, wishes)
            if self.presenter:
                self.presenter.on_tick(before, self.match, self.match.events, self.report.impacts, None)
                self.presenter.draw_from(self.canvas, RenderTime(before, self.match, 0.0), Vec3(12, 2, 0), 90, 0)
                self.poses.append(self.presenter.renderer.characters.joints)

    @property
    def sounds(self):
        return [sound.name for sound in self.context.messages]


@pytest.mark.parametrize("gravity", [4, 11, 20])
def test_a_hit_sends_a_player_3_to_5_metres_and_further_for_a_harder_throw(gravity, monkeypatch):
    monkeypatch.setitem(PHYSICS, "gravity", gravity)
    distances = []
    for charge in (5, 45):
        drill = Drill("brawl")
        drill[1].hearts = 1
        drill.put(1, 0, 0)
        drill.throw(0, 1, charge)
        drill.until(lambda drill=drill: drill[1].out)
        drill.run(120)
        distances.append(-drill[1].ragdoll.joints[PELVIS].z)
    assert 3 <= distances[0] < distances[1] - 0.5 and distances[1] <= 5


@pytest.mark.parametrize(("reduced_motion", "frames"), [(False, 5), (True, 1)])
def test_the_victim_is_held_for_70_ms_unless_motion_is_reduced(reduced_motion, frames):
    drill = Watched(size=2, reduced_motion=reduced_motion)
    drill.throw(0, 2)
    drill.until(lambda: drill[2].out)
    drill.run(12)
    heads = [pose[2][HEAD] for pose in drill.poses[-13:]]
    assert sum(length(head - heads[0]) < 1e-9 for head in heads) == frames
    assert length(heads[-1] - drill[2].ragdoll.joints[HEAD]) < 0.25


def test_the_picture_never_changes_the_game():
    hashes = set()
    for drill in (Drill(size=2), Watched(size=2), Watched(size=2, reduced_motion=True)):
        drill.throw(0, 2)
        drill.run(60)
        hashes.add(describe(drill.match)["hash"])
    assert len(hashes) == 1


@pytest.mark.parametrize(("reduced_motion", "speed", "most"), [(False, 1, 3), (False, 2, 2), (True, 1, 0)])
def test_nothing_flashes_more_than_three_times_a_second(reduced_motion, speed, most):
    drill, flashes = Watched(reduced_motion=reduced_motion), []
    shown = drill.presenter.effects
    shown.speed = speed
    shown._start = lambda bursts, cue, is_flash, *_: flashes.append(is_flash)
    for drill.match.tick in range(60):
        for kind in (EventKind.HIT, EventKind.BLAST, EventKind.PERFECT_CATCH):
            shown.on_event(Event(kind, 0, 1), drill.match, drill.match.tick % 2)
    assert sum(flashes) == most


def test_the_last_out_slows_down_and_the_picture_catches_up_before_the_next_round():
    drill, slow_motion, lags = Drill(), SlowMotion(), []
    drill.throw(0, 1)
    for _ in range(170):
        before = drill.match.copy()
        drill.run(1)
        slow_motion.on_tick(before, drill.match.events)
        time = RenderTime(before, drill.match, 0.5)
        lags.append(time.ticks - slow_motion.slowed(time).ticks)
    speeds = [1 - later + earlier for earlier, later in pairwise(lags)]
    assert lags[0] == lags[-1] == 0 and 0.8 < sum(speed < 0.35 for speed in speeds) * TICK < 1 and min(speeds) > 0


def test_a_caught_ball_is_held_in_both_hands():
    drill = Watched(size=2)
    drill.reach(2, drill.throw(0, 2), 8)
    drill.until(lambda: drill[2].armed)
    caught = next(index for index, event in enumerate(drill.events) if event.kind == EventKind.CATCH)
    drill.presenter.effects.on_event(drill.events[caught], drill.match, None)
    drill.run(6)
    left, right = (drill.poses[-1][2][arm.end] for arm in ARMS)
    ball = min((gleam.center for gleam in drill.presenter.renderer.balls.gleams), key=lambda at: length(at - left))
    assert length(ball - left) < 0.26 and length(ball - right) < 0.26


def test_a_player_never_stands_still_leans_into_a_run_and_lands_with_weight():
    drill = Watched()
    drill.run(40)
    resting = [pose[0][PELVIS] for pose in drill.poses]
    assert max(length(at - resting[0]) for at in resting) > 0.03
    drill.run(8, {0: {"move": (1.0, 0.0)}})
    assert (drill.poses[-1][0][HEAD] - drill.poses[-1][0][PELVIS]).x > 0.15
    drill.run(1, {0: {"jump": True}})
    drill.run(90)
    assert min(pose[0][PELVIS].y for pose in drill.poses[-50:]) < resting[0].y - 0.15


def test_a_player_watches_the_ball():
    drill = Watched(size=2)
    drill.throw(0, 2)
    drill.run(14)
    assert drill.presenter.renderer.characters._languages[3].head_turn * drill[3].controller.feet.x < -30


def test_someone_who_runs_beside_you_fades():
    drill, changes = Watched(size=2), []
    for gap in (3.0, 0.9, 0.62):
        pictures = []
        for x in (0, 15):
            drill.put(1, x, 5 - gap)
            drill.presenter.draw_from_seat(drill.canvas, RenderTime(drill.match, drill.match, 1), 0, 0, -20)
            pictures.append(drill.canvas.pixels[:, 60:100].astype(int))
        change = abs(pictures[0] - pictures[1]).sum(axis=2)
        changes.append(np.median(change[change > 0]))
    assert changes[0] > 1.3 * changes[1] > 2 * changes[2] > 0


def test_each_effect_has_a_shape_that_can_be_drawn_and_none_is_red():
    emitters = [
        emitter for name, effect in vars(effects).items() if name.isupper() and name[0] != "_" for emitter in effect
    ]
    assert all(shape(name).table[0].point_count <= 160 for name in SHAPES)
    assert all(each.shape in SHAPES and each.color[1] > 0.6 * each.color[0] for each in emitters)


@pytest.mark.parametrize(("material", "sound"), [("metal", "clang"), ("hedge", "rustle"), ("chain-link", "rattle")])
def test_a_bounce_suits_its_surface_in_a_match_and_in_a_replay(material, sound):
    drill = Watched(box=[box((0, 2, 0), (9, 4, 0.2), material=material)], court={"size": [20, 20], "material": "wood"})
    drill.throw(0, 1)
    drill.run(60, {0: {"move": (1, 0)}})
    assert [name for name in drill.sounds if name in (sound, "knock", "bounce")][:2] == [sound, "knock"]
    recorded = Impact(0, SurfaceKind.GROUND, 0, Vec3(0, 1, 0.4), Vec3(0, 0, 1), Vec3(0, 0, -9), UP)
    drill.presenter.sounds.on_bounces([recorded], drill.match)
    assert drill.sounds[-1] == sound


@pytest.mark.parametrize(("aside", "gasps"), [(0.75, 1), (3, 0)])
def test_the_crowd_gasps_at_a_near_miss(aside, gasps):
    drill = Watched()
    drill.throw(0, 1)
    drill.put(1, aside, -5)
    drill.run(40)
    assert drill.sounds.count("gasp") == gasps


@pytest.mark.parametrize(
    ("score", "team", "mix"),
    [((0, 0), 0, "beat"), ((2, 1), 0, "beat ahead"), ((2, 1), 1, "beat behind"), ((9, 1), None, "beat ahead climax")],
)
def test_the_music_follows_the_score(score, team, mix):
    assert match_mix(score, 10, team) == tuple(mix.split())


def test_each_track_is_short_and_loops_without_a_click_and_a_matchs_stay_in_step():
    tracks = {name: track(name) for name in TRACKS}
    for samples in tracks.values():
        assert 10 < len(samples) / RATE < 30 and abs(samples[0] - samples[-1]) <= abs(np.diff(samples)).max()
    del tracks["menu"]
    assert len(set(map(len, tracks.values()))) == 1 and abs(sum(tracks.values())).max() <= 1


@pytest.mark.parametrize(("size", "device"), [((640, 360), "mouse"), ((300, 640), "touch"), ((640, 300), "touch")])
@pytest.mark.parametrize("mode", ["classic", "brawl", "free-for-all"])
def test_no_two_pieces_of_the_hud_overlap_in_a_crowded_match(size, device, mode, monkeypatch):
    drawn, show = [], layout.blit_image
    monkeypatch.setattr(layout, "blit_image", lambda *args, **anchor: drawn.append(show(*args, **anchor)) or drawn[-1])
    (game := Game(1.0)).play(Setup(mode, "cage", 6, "hard"), seed=1, demo=True)
    most = 0
    for _ in range(300):
        drawn.clear()
        game.frame(Input(*size, 0.1, device=device))
        most = max(most, len(drawn))
        assert all(area.collidelistall(drawn) == [index] for index, area in enumerate(drawn))
    drawn.clear()
    game.frame(Input(*size, 0.1, waiting=True))
    assert most > 5 and len(drawn) <= 1
