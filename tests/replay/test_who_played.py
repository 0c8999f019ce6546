"""A replay says who had each seat at each moment."""

import pytest

from game.app.game import Game
from game.match_setup import Setup
from game.replay.replay_file import from_link, to_link, unpack
from game.sim.command import Command
from game.sim.events import EventKind
from game.ui.controls import Input
from tests.support.rooms import RoomSimulation
from tests.support.seated_players import SeatedPlayer
from tests.support.storage import stored


def replay_of(player):
    player.activity.save_work()
    return unpack(stored(player.context, "replay")[0].data)


def test_what_a_friend_did_stays_theirs_after_they_leave():
    sim = RoomSimulation()
    ann, bo = SeatedPlayer(sim, "Ann", Command()), SeatedPlayer(sim, "Bo")
    sim.start(Setup("brawl", "cage", 1, "hard"))
    sim.until(lambda: sim.match.stats[0].outs == 2, 200)
    sim.run(0.3)
    sim.leave(bo)
    sim.until(lambda: sim.match.stats[0].outs == 3, 200)
    sim.run(0.3)
    replay, bot = replay_of(ann), ann.session.names[1]
    assert [mark.text for mark in Game(0.1).watch(replay).marks] == [
        "Ann: out, by Bo",
        "Ann: out, by Bo",
        f"Ann: out, by {bot}",
    ]

    left_at = replay.stints[1][-1].first_frame
    clip = from_link(to_link(replay.excerpt(left_at - 100, left_at + 100, 1)))
    assert [clip.occupant(1, frame).name for frame in (0, 99, 100)] == ["Bo", "Bo", bot] and bot != "Bo"


def test_online_another_players_pitch_is_recorded():
    sim = RoomSimulation()
    ann, _ = SeatedPlayer(sim, "Ann", Command(pitch=-20)), SeatedPlayer(sim, "Bo", Command(pitch=35))
    sim.start(Setup("brawl", size=1))
    sim.run(8)
    assert replay_of(ann).values("player.pitch", 500) == pytest.approx([-200, 350], abs=4)


def test_a_seat_that_nobody_played_is_not_listed_or_followed():
    sim = RoomSimulation()
    ann, *_ = (SeatedPlayer(sim, name, Command()) for name in ("Ann", "Bo", "Cy"))
    sim.start(Setup("free-for-all", size=2))
    sim.run(8)
    (game := Game(0.1)).watch(replay := replay_of(ann))
    followed = set()
    for _ in range(4):
        game.frame(Input(320, 180, pressed=("KeyV",)))
        followed.add(game.activity.player_name)
    assert followed == {text.split()[0] for text, _ in game.activity._score()[1:]} == {"Ann", "Bo", "Cy"}
    assert replay.title.startswith("Free-for-all, 3 players")


def test_what_a_bot_does_for_someone_who_has_not_taken_control_is_credited_to_nobody():
    sim = RoomSimulation()
    ann, bo = SeatedPlayer(sim, "Ann", Command()), SeatedPlayer(sim, "Bo", idle=True)
    sim.start(Setup("brawl", "cage", 1, "hard"))
    sim.until(lambda: sim.match.score[1], 200)
    sim.run(0.3)
    assert list(ann.activity.recorder.recording.all_events(EventKind.HIT))
    assert not any(each.counts for player in (ann, bo) for each in player.activity._tally._plays.values())


def test_a_ladder_matchs_replay_names_its_rival_and_the_player():
    (game := Game(0.1)).challenge("Sprout")
    for _ in range(11 * 15):
        game.activity.advance(Input(320, 180, 4 / 60))
    game.activity.save_work()
    (saved,) = stored(game.context, "replay")
    replay = unpack(saved.data)
    assert saved.name.startswith("Against Sprout: ") and saved.name.startswith(replay.title)
    assert [replay.occupant(seat, 0).name for seat in (0, 1)] == ["Bolt", "Sprout"]
