"""A mode with a zone is one new file, tests/support/hill_mode.py, and one line that lists it."""

import numpy as np
import pytest

from game.app.activities.replay import ReplayActivity
from game.app.arena_cache import prepared_arena
from game.bots.headless_match import play_headless_match
from game.match_setup import Setup, new_match
from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.tick_interpolation import RenderTime
from game.replay.playback import Playback
from game.replay.replay_file import pack, unpack
from game.sim.arena import shipped_arena
from game.sim.match.match import Phase
from game.sim.modes import MODES
from game.sim.zone import Zone, is_in_zone
from game.ui.activity import AppContext
from game.ui.hud import text
from game.ui.hud.layout import Layout
from game.ui.hud.polar import to_screen
from game.ui.hud.zone_markers import draw_zone_markers
from game.vector import UP, Vec3, length
from tests.net.test_game_night import Screen
from tests.support.hill_mode import STAY, Hill
from tests.support.rooms import RoomSimulation


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(MODES, "hill", Hill)


def share_of_time_on_the_hill(arena):
    match, samples = new_match(shipped_arena(arena), Setup("hill", arena, 1)), []

    def sample():
        if match.phase == Phase.PLAY:
            samples.extend(is_in_zone(match.zones()[0], each.controller.feet) for each in match.players if each.is_in)
            if match.clock == 2 * STAY:
                match.end(0)

    play_headless_match(match, ["medium", "medium"], 1, sample)
    return sum(samples) / len(samples)


@pytest.mark.parametrize("arena", ["court", "park"])
def test_bots_go_to_it_because_the_mode_tells_them_to(arena, monkeypatch):
    with_a_goal = share_of_time_on_the_hill(arena)
    monkeypatch.setattr(Hill, "bot_goal", lambda *_: None)
    assert with_a_goal > max(0.3, 2 * share_of_time_on_the_hill(arena))


def is_blue_at(canvas, camera, point):
    x, y = to_screen(camera, point)
    red, _, blue, _ = map(int, canvas.pixels[int(y), int(x)])
    return blue > 2 * red + 40


def test_it_is_drawn_in_the_colour_of_its_holder():
    arena, renderer = prepared_arena("park")
    match, canvas = new_match(arena, Setup("hill", "park", 1)), Canvas(480, 360)
    (hill,) = match.zones()
    camera = Camera(hill.center + UP * 6, 0, -89, canvas.width, canvas.height)
    rim = hill.center + Vec3(hill.radius, 0, 0)
    bead = Vec3(rim.x, arena.colliders.terrain.height_under(rim) + 0.13, rim.z)
    for match.mode.holder in (0, NOBODY, 1):
        renderer.draw(canvas, camera, RenderTime(match, match, 1.0))
        assert is_blue_at(canvas, camera, bead) == (match.mode.holder == 0)


def test_the_hud_labels_it_or_points_to_it_unless_the_player_is_on_it():
    match = new_match(shipped_arena("court"), Setup("hill", size=1))

    def marked_pixels(offset, yaw):
        canvas = Canvas(760, 400)
        camera = Camera(match.zones()[0].center + offset + UP * 1.6, yaw, 0, canvas.width, canvas.height)
        draw_zone_markers(Layout(canvas.surface), camera, RenderTime(match, match, 1.0))
        return np.argwhere(canvas.pixels[..., :3].any(axis=2))

    row, column = marked_pixels(Vec3(0, 0, 8), 0).mean(axis=0)
    assert row < 200 and abs(column - 380) < 5
    row, column = marked_pixels(Vec3(0, 0, 8), 90).mean(axis=0)  # Looking left, it is to the right.
    assert abs(row - 200) < 5 and column > 500
    assert not len(marked_pixels(Vec3(0, 0, -1), 0))


def test_it_is_played_online_through_a_takeover_and_its_replay_outlives_the_mode(monkeypatch):
    drawn, render_text = set(), text.render_text
    monkeypatch.setattr(text, "render_text", lambda words, *style: drawn.add(words) or render_text(words, *style))
    text.label_image.cache_clear()
    monkeypatch.setattr(Hill, "bot_goal", lambda mode, match, seat: mode.zones(match)[0] if seat < 2 else None)
    sim = RoomSimulation()
    sim.join("Ann")
    bo = Screen(sim, "Bo")
    sim.start(Setup("hill", size=2))
    (first,) = sim.match.zones()
    sim.until(lambda: bo.activity.session.match.mode.place == 1, 11)
    sim.run(0.2)
    bo.activity.draw(Canvas(320, 180))
    assert "The hill has moved" in drawn
    sim.take_over()
    sim.run(2)
    sim.until(lambda: sim.match.mode.holder != NOBODY)
    sim.until(lambda: bo.activity.session.match.zones() == sim.match.zones(), 1)
    (last,) = sim.match.zones()
    assert length(last.center - first.center) > 5
    saved = pack(bo.shown.recorder.recording)

    del MODES["hill"]
    recording = unpack(saved)
    playback = Playback(recording, shipped_arena("court"))
    for frame, zone, place in [(TICK_RATE, first, 0), (recording.length - 1, last, 1)]:
        playback.seek(frame)
        assert playback.world.zones() == [zone._replace(label="")] and recording.values("mode.place", frame) == [place]
    ReplayActivity(recording, AppContext()).draw(Canvas(96, 54))


@pytest.mark.parametrize("zone", [Zone(Vec3(float("nan"), 0, 0), 1.0), Zone(UP, float("inf")), Zone(UP, 1.0, 99)])
def test_a_client_leaves_a_room_whose_zone_is_impossible(zone, monkeypatch):
    sim = RoomSimulation()
    bo = Screen(sim, "Bo")
    sim.start(Setup("hill", size=1))
    monkeypatch.setattr(Hill, "zones", lambda mode, match: [zone])
    monkeypatch.setattr(Hill, "bot_goal", lambda *_: None)
    monkeypatch.setattr(bo.shown.recorder, "on_tick", lambda *_: None)
    sim.run(0.2)
    assert "cannot have" in bo.context.messages[-1].text
