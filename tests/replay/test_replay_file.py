"""Recording a match, and storing it in a file or a link."""

import json
import zlib
from base64 import urlsafe_b64decode
from functools import cache

import msgspec
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace
from pytest import approx

from game import cli
from game.app.sessions.local import LocalSession
from game.content.level_writer import MAX_LINK_LENGTH
from game.content.things.player import MAX_ENTRIES, Input, Player
from game.errors import UserError
from game.match_setup import Setup, new_match
from game.paths import ROOT
from game.physics.ragdoll.skeleton import HEAD
from game.replay import replay_file
from game.replay.column_coding import decode_column, encode_column
from game.replay.document import MAX_STRIDE
from game.replay.highlights import best_play
from game.replay.playback import Playback
from game.replay.recording import OUTS, Occupant, Recording
from game.sim.arena import Arena, shipped_arena
from game.sim.command import Style
from game.sim.events import Cause, Event, EventKind, TieBreak
from game.sim.match.mode import Mode
from game.sim.match.referee import SHIELD
from game.vector import Vec3, length
from tests.support.matches import Drill

STORED = ROOT / "tests" / "stored" / "format-1.replay"
STORED_2 = STORED.with_name("format-2.replay")


@cache
def recorded(mode="brawl", size=6, ticks=3000):
    """Returns the recording, and a copy of the match at every hundredth frame."""
    setup = Setup(mode, "park", size, "hard")
    session = LocalSession(new_match(shipped_arena("park"), setup), setup, 1, demo=True)
    recording, states = Recording.of(session.match), {}
    recording.assign_seats([Occupant(*each) for each in zip(session.names, session.looks, strict=True)])
    while recording.length < ticks:
        for tick in session.advance(1 / 60, None):
            if recording.length % 100 == 0:
                states[recording.length] = session.match.copy()
            recording.add(session.match, tick.events)
    return recording, states


def world_at(recording, frame):
    (playback := Playback(recording, Arena(recording.level))).seek(frame)
    return playback.world


def document_of(data):
    return msgspec.msgpack.decode(zlib.decompress(data[len(replay_file.MAGIC) + 1 :]))


def repacked(stored=STORED, **changes):
    data = stored.read_bytes()
    return data[: len(replay_file.MAGIC) + 1] + zlib.compress(msgspec.msgpack.encode(document_of(data) | changes))


@pytest.mark.parametrize(("mode", "size"), [("brawl", 6), ("classic", 3), ("free-for-all", 2)])
def test_a_file_shows_what_was_seen_to_the_centimetre(mode, size):
    recording, states = recorded(mode, size)
    opened = replay_file.unpack(replay_file.pack(recording))
    assert opened.rows == recording.rows and opened.level == recording.level and opened.stints == recording.stints
    for frame, match in states.items():
        world = world_at(opened, frame)
        assert (world.tick, world.live.keys(), opened.score_at(frame)) == (
            match.tick,
            match.live.keys(),
            list(match.score),
        )
        for seen, player in zip(world.players, match.players, strict=True):
            assert (bool(seen.out), seen.ball, seen.outfield) == (bool(player.out), player.ball, player.outfield)
            assert player.out or length(seen.controller.feet - player.controller.feet) < 0.01
        assert all(
            b.held or length(a.position - b.position) < 0.01 for a, b in zip(world.balls, match.balls, strict=True)
        )


def test_five_minutes_of_six_a_side_are_under_half_a_megabyte():
    recording, _ = recorded()
    assert len(replay_file.pack(recording)) * 300 * 60 / recording.length < 0.5e6


def test_a_clip_of_six_a_side_fits_a_link_and_stays_close_to_the_match():
    recording, states = recorded()
    code = replay_file.to_link(recording.excerpt(699, 1299, 4))
    clip = replay_file.from_link(code)
    assert len(code) <= MAX_LINK_LENGTH and (clip.length, clip.seat) == (600, 4)
    for frame in (800, 1000, 1200):
        pairs = zip(world_at(clip, frame - 699).players, states[frame].players, strict=True)
        for shown, real in pairs:
            has_just_come_back = shown.out and real.shield > SHIELD - MAX_STRIDE  # since the last stored frame
            assert real.out or has_just_come_back or length(shown.controller.feet - real.controller.feet) < 0.2
    with pytest.raises(UserError, match="cut short"):
        replay_file.from_link(code[:-200])


def test_seeking_to_just_after_an_out_finds_the_player_on_the_ground():
    recording, _ = recorded()
    frame, out = next(recording.all_events(*OUTS))
    fallen = world_at(recording, frame + 90).players[out.who]
    assert fallen.ragdoll and fallen.joints()[HEAD].y < fallen.controller.feet.y + 0.9


def test_the_best_play_is_an_out():
    recording, _ = recorded()
    assert (best_play(recording).frame, best_play(recording).event) in list(recording.all_events(*OUTS))


def test_a_replay_in_format_1_still_plays_the_same():
    recording = replay_file.load_replay(STORED)
    world = world_at(recording, 200)
    assert (recording.title, recording.length) == ("Brawl, 2 a side, Centre Court", 420)
    assert [(frame, event.who, event.other) for frame, event in recording.all_events(EventKind.HIT)] == [(329, 1, 3)]
    assert world.players[1].controller.feet.as_tuple() == approx((6.28, 0.0, 1.04)) and [
        each.kind for each in world.balls
    ] == [0, 2, 3, 3, 3]
    assert [each.ball for each in world.players] == [-1, -1, 2, -1] and world.players[2].yaw == approx(-134.6)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: b"format = 1", "not a replay"),
        (lambda: STORED.read_bytes()[:-40], "damaged or cut short"),
        (lambda: STORED.read_bytes()[:900] + b"x" + STORED.read_bytes()[901:], "damaged"),
        (lambda: replay_file.MAGIC + b"\3", "in format 3.*update the game"),
        (lambda: replay_file.MAGIC + b"\1" + bytes(9 << 20), "at most 8 MB"),
        (lambda: replay_file.MAGIC + b"\1" + zlib.compress(bytes(50 << 20), 1), "unpack to at most 48 MB"),
        (lambda: repacked(length=10**6), "past a limit.*72000"),
        (lambda: repacked(length=999), "damaged"),
        (lambda: repacked(events=[[0, "hit", 9, 0, [0, 0, 0]]]), "damaged"),
        (lambda: repacked(level="format = 1\nbox = 3"), "its level: box"),
        (lambda: replay_file.MAGIC, "damaged"),
        (lambda: repacked(STORED_2, length=999), "damaged"),
        (lambda: repacked(STORED_2, events=[[0, "hit", "seat", 9, 0]]), "damaged"),
        (lambda: repacked(STORED_2, events=[[0, "round_won", "team", 5]]), "damaged"),
        (lambda: repacked(STORED_2, seats=[[0, [[5, None]]], [1, [[0, None]]]]), "damaged"),
        (lambda: repacked(STORED_2, columns=[["player.x", 3, 2, 0]], frames=b""), "damaged"),
        (lambda: repacked(STORED_2, rival="x" * (9 << 20)), "names may unpack to at most 8 MB"),
        (lambda: repacked(STORED_2, level=bytes(9 << 20)), "level may be at most 8 MB"),
        (lambda: repacked(STORED_2, level=b"at=0\n" * 100_001), "level may have at most 100,000 keys"),
        (lambda: repacked(STORED_2, length=72_000, balls=[["plain", 1]] * 32), "at most 16,000,000 numbers"),
        (lambda: repacked(length=72_000, balls=[["plain", 1]] * 32), "at most 16,000,000 numbers"),
    ],
    ids=range(21),
)
def test_a_damaged_or_oversized_replay_is_refused_with_its_cause(make, words):
    with pytest.raises(UserError, match=words):
        replay_file.unpack(make())


@pytest.mark.parametrize("style", Style)
def test_a_hit_keeps_the_style_of_its_throw(style):
    hit = Event(EventKind.HIT, 0, 1, cause=Cause(style))
    (recording := Recording.of(match := Drill().match)).add(match, [hit])
    assert replay_file.unpack(replay_file.pack(recording)).events == {0: [hit]}


def test_an_event_that_the_game_no_longer_has_is_left_out():
    assert replay_file.unpack(repacked(events=[[5, "somersault", 0, -1, [0, 0, 0]]])).events == {}


def test_a_link_in_format_1_still_plays_and_no_longer_lists_the_seat_that_nobody_played():
    clip = replay_file.from_link(STORED.with_suffix(".link").read_text().strip().removeprefix(replay_file.LINK_MARK))
    assert (clip.title, clip.length, clip.seat) == ("Free-for-all, 3 players, The Cage", 300, 1)
    assert [clip.occupant(seat, 0).name for seat in clip.seats_at(0)] == ["Ann", "Bo", "Cy"]
    world, ((frame, hit),) = world_at(clip, 101), clip.all_events(EventKind.HIT)
    assert world.tick == 502 and world.players[1].controller.feet.as_tuple() == approx((1.26, 0, 3.44))
    assert (frame, hit.who, hit.other, hit.cause.style, hit.cause.ball_kind) == (15, 2, 0, Style.CURVE_RIGHT, 2)


def test_format_1_positions_are_from_its_origin():
    recording = replay_file.unpack(repacked(origin=[900, 0, -5]))
    assert world_at(recording, 200).players[1].controller.feet.as_tuple() == approx((906.28, 0.0, -3.96))
    assert next(recording.all_events(EventKind.HIT))[1].position.x > 880


def test_a_replay_in_format_2_still_plays_the_same():
    recording = replay_file.load_replay(STORED_2)
    assert (recording.title, recording.length) == ("Against Mango: Brawl, 2 a side, Centre Court", 420)
    assert [recording.occupant(1, frame).name for frame in (0, 299, 300)] == ["Ann", "Ann", "Dash"]
    assert [(frame, event.who, event.other) for frame, event in recording.all_events(EventKind.HIT)] == [(329, 1, 3)]
    world = world_at(recording, 200)
    assert world.players[1].controller.feet.as_tuple() == approx((6.28, 0.0, 1.04))
    assert [each.ball for each in world.players] == [-1, -1, 2, -1] and world.players[2].yaw == approx(-134.6)


def test_a_column_is_found_by_its_name_and_one_that_is_unknown_or_missing_does_no_harm():
    document, frames, columns = document_of(STORED_2.read_bytes()), b"", []
    for name, count, order, size in document["columns"]:
        data, document["frames"] = document["frames"][: 420 * count * size], document["frames"][420 * count * size :]
        frames, columns = (
            data + frames,
            [["player.hat" if name == "player.ball" else name, count, order, size], *columns],
        )
    changed = replay_file.unpack(repacked(STORED_2, columns=columns, frames=frames, weather="rain"))
    original = replay_file.load_replay(STORED_2)
    for name in original.columns:
        assert changed.values(name, 200) == ([-1] * 4 if name == "player.ball" else original.values(name, 200))


def test_events_name_their_kind_and_subject_and_any_number_of_them_can_come_at_once():
    events = [Event(EventKind.TIE_BREAK, 1, TieBreak.COIN), Event(EventKind.GO), *[Event(EventKind.JUMP, 1)] * 500]
    (recording := Recording.of(match := Drill().match)).add(match, events)
    data = replay_file.pack(recording)
    tie, go, jump, *_ = document_of(data)["events"]
    assert (tie[1:4], tie[-1], go[1:3], jump[1:4]) == (
        ["tie_break", "team", 1],
        "coin",
        ["go", "match"],
        ["jump", "seat", 1],
    )
    assert replay_file.unpack(data).events == {0: events}


@pytest.mark.parametrize("stride", [1, 3])
def test_far_positions_large_scores_and_a_modes_own_state_are_kept(stride):
    class Zone(Mode):
        name, time_limit = "zone", 600

        def replay_state(self):
            return {"zone_owner": 1, "held_for": 70_000}

    drill = Drill("brawl")
    drill.match.mode, drill.match.score = Zone(), (256, 100_000)
    drill.put(1, 9000.25, -700.5, y=-400)
    recording = Recording.of(drill.match)
    for _ in range(5):
        recording.add(drill.match, [Event(EventKind.JUMP, 1, position=Vec3(9000.2, -400, 0))])
    opened = replay_file.unpack(replay_file.pack(recording, stride))
    assert world_at(opened, 4).players[1].controller.feet == Vec3(9000.25, -400, -700.5)
    assert opened.score_at(4) == [256, 100_000] and opened.events == recording.events
    assert (opened.values("mode.zone_owner", 4), opened.values("mode.held_for", 4)) == ([1], [70_000])


@given(st.lists(st.integers(-(2**31), 2**31 - 1), min_size=2, max_size=40), st.booleans())
def test_a_column_keeps_any_32_bit_numbers(values, is_smooth):
    numbers = np.array(values[: len(values) // 2 * 2], np.int32).reshape(-1, 2)
    column, data = encode_column("any", numbers, is_smooth)
    assert (decode_column(column, memoryview(data), len(numbers)) == numbers).all()


def test_the_command_line_records_and_checks(tmp_path, capsys):
    path = tmp_path / "any name"
    assert cli.main(["match", "--bots", "1", "--seed", "2", "--record", str(path)]) == 0
    assert cli.main(["check", str(path)]) == 0
    played, checked = map(json.loads, capsys.readouterr().out.splitlines())
    assert (checked["kind"], checked["seconds"]) == ("replay", played["seconds"])
    assert checked["score"] == list(played["score"].values())
    path.write_bytes(path.read_bytes()[:500])
    assert cli.main(["replay", str(path)]) == 1 and f"{path}: it is damaged" in capsys.readouterr().err


def test_check_gives_a_files_own_format_and_counts_only_the_seats_that_were_played(tmp_path, capsys):
    code = STORED.with_suffix(".link").read_text().strip().removeprefix(replay_file.LINK_MARK)
    (path := tmp_path / "three.replay").write_bytes(replay_file.MAGIC + urlsafe_b64decode(code + "=="))
    assert cli.main(["check", str(path)]) == 0
    printed = json.loads(capsys.readouterr().out)
    assert (printed["format"], printed["players"]) == (1, 3)


def test_a_replay_that_was_opened_is_saved_as_it_came_and_a_clip_of_it_is_not():
    opened = replay_file.load_replay(STORED)
    assert replay_file.pack(opened) == STORED.read_bytes()
    assert replay_file.unpack(replay_file.pack(opened.excerpt(10, 60, 1))).length == 50


def test_a_match_in_a_level_with_the_longest_script_has_a_replay_that_opens():
    (recording := Recording.of(match := Drill().match)).add(match, [])
    recording.level = replace(recording.level, player=(Player((1, 0, 2), input=(Input(0),) * MAX_ENTRIES),))
    assert replay_file.unpack(replay_file.pack(recording)).level.player == (Player((1, 0, 2)),)
