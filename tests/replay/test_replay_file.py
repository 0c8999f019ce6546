"""Recording a match, and storing it in a file or a link."""

import json
import zlib
from functools import cache

import msgspec
import pytest
from pytest import approx

from game import cli
from game.app.sessions.local import LocalSession
from game.content.level_writer import MAX_LINK_LENGTH
from game.errors import UserError
from game.match_setup import Setup, new_match
from game.paths import ROOT
from game.physics.ragdoll.skeleton import HEAD
from game.replay import replay_file
from game.replay.highlights import best_play
from game.replay.playback import Playback
from game.replay.recording import OUTS, Recording
from game.sim.arena import Arena, shipped_arena
from game.sim.events import EventKind
from game.vector import length

STORED = ROOT / "tests" / "stored" / "format-1.replay"


@cache
def recorded(mode="brawl", size=6, ticks=3000):
    """Returns the recording, and a copy of the match at every hundredth frame."""
    setup = Setup(mode, "park", size, "hard")
    session = LocalSession(new_match(shipped_arena("park"), setup), setup, 1, demo=True)
    recording, states = Recording.of(session.match), {}
    recording.names, recording.looks = session.names, session.looks
    while recording.length < ticks:
        for tick in session.advance(1 / 60, None):
            if recording.length % 100 == 0:
                states[recording.length] = session.match.copy()
            recording.add(session.match, tick.events)
    return recording, states


def world_at(recording, frame):
    (playback := Playback(recording, Arena(recording.level))).seek(frame)
    return playback.world


def repacked(**changes):
    start, data = len(replay_file.MAGIC) + 1, STORED.read_bytes()
    document = msgspec.msgpack.decode(zlib.decompress(data[start:])) | changes
    return data[:start] + zlib.compress(msgspec.msgpack.encode(document))


@pytest.mark.parametrize(("mode", "size"), [("brawl", 6), ("classic", 3), ("free-for-all", 2)])
def test_a_file_shows_what_was_seen_to_the_centimetre(mode, size):
    recording, states = recorded(mode, size)
    opened = replay_file.unpack(replay_file.pack(recording))
    assert opened.rows == recording.rows and opened.level == recording.level and list(opened.looks) == recording.looks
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


def test_five_minutes_of_six_a_side_are_under_a_megabyte():
    recording, _ = recorded()
    assert len(replay_file.pack(recording)) * 300 * 60 / recording.length < 1e6


def test_a_clip_of_six_a_side_fits_a_link_and_stays_close_to_the_match():
    recording, states = recorded()
    code = replay_file.to_link(recording.excerpt(699, 1299, 4))
    clip = replay_file.from_link(code)
    assert len(code) <= MAX_LINK_LENGTH and (clip.length, clip.seat) == (600, 4)
    for frame in (800, 1000, 1200):
        pairs = zip(world_at(clip, frame - 699).players, states[frame].players, strict=True)
        assert all(b.out or length(a.controller.feet - b.controller.feet) < 0.2 for a, b in pairs)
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
        (lambda: replay_file.MAGIC + b"\2", "in format 2.*update the game"),
        (lambda: replay_file.MAGIC + b"\1" + bytes(9 << 20), "at most 8 MB"),
        (lambda: replay_file.MAGIC + b"\1" + zlib.compress(bytes(50 << 20), 1), "unpack to at most 48 MB"),
        (lambda: repacked(length=10**6), "past a limit.*72000"),
        (lambda: repacked(length=999), "damaged"),
        (lambda: repacked(events=[[0, "hit", 9, 0, [0, 0, 0]]]), "damaged"),
        (lambda: repacked(level="format = 1\nbox = 3"), "its level: box"),
    ],
    ids=range(10),
)
def test_a_damaged_or_oversized_replay_is_refused_with_its_cause(make, words):
    with pytest.raises(UserError, match=words):
        replay_file.unpack(make())


def test_an_event_that_the_game_no_longer_has_is_left_out():
    assert replay_file.unpack(repacked(events=[[5, "somersault", 0, -1, [0, 0, 0]]])).events == {}


def test_the_command_line_records_and_checks(tmp_path, capsys):
    path = tmp_path / "any name"
    assert cli.main(["match", "--bots", "1", "--seed", "2", "--record", str(path)]) == 0
    assert cli.main(["check", str(path)]) == 0
    played, checked = map(json.loads, capsys.readouterr().out.splitlines())
    assert (checked["kind"], checked["seconds"]) == ("replay", played["seconds"])
    assert checked["score"] == list(played["score"].values())
    path.write_bytes(path.read_bytes()[:500])
    assert cli.main(["replay", str(path)]) == 1 and f"{path}: it is damaged" in capsys.readouterr().err
