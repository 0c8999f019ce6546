"""All that a room and its match hold survives a change of host."""

from array import array
from dataclasses import dataclass, is_dataclass
from enum import IntEnum
from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from game.content.arenas import ARENAS
from game.content.cast import NAMES, Look
from game.errors import UserError
from game.match_setup import Setup
from game.net import messages
from game.net.messages import ChooseTeam, Configure, PlayAgain, UseLevel, Vote
from game.net.room.checkpoint import decode_checkpoint
from game.net.room.level_limits import pack_for_room
from game.net.room.room import Room
from game.net.room.saved_play import RESUME_SHIELD
from game.physics.units import TICK, TICK_RATE
from game.replay.replay_file import unpack
from game.sim.events import EventKind
from game.sim.match.match import Phase
from game.sim.match.mode import Mode
from game.sim.modes import MODES
from game.state_schema import State, mutable, nested
from game.vector import ZERO, Vec3
from tests.net.test_game_night import MODEL, Screen
from tests.support.matches import court
from tests.support.rooms import RoomSimulation
from tests.support.storage import stored
from tools.scripted_client import Wanderer

# Every other attribute of a room's parts is compared, so one that is added must be saved, or else be named here.
NOT_HANDED_ON = {
    *("connection", "silent_ticks", "ping", "idle", "site", "token", "model"),  # A member brings these back.
    *("_publisher", "_calls", "called_at", "commands"),  # messages on their way
    *("serial", "_serials", "_seed", "_random"),  # Each host has its own.
    *("worker", "_open", "_open_worker", "_on_reply", "_can_carry", "key"),  # machinery
    *("outs", "phase", "clock"),  # The worker reports these on every tick, and `match_of` compares their source.
    *("_roster", "_matches", "_lobby"),  # `room_of` visits each part once.
}


def contents(value):
    if isinstance(value, list | tuple):
        return [contents(each) for each in value]
    if isinstance(value, msgspec.Struct):
        fields = msgspec.structs.asdict(value)
    elif is_dataclass(value) or type(value).__module__.startswith("game.net.room"):
        fields = vars(value)
    else:
        return value
    return {name: contents(each) for name, each in fields.items() if name not in NOT_HANDED_ON}


def room_of(room):
    return contents([room, room._roster, room._matches, room._lobby])


def match_of(sim):
    if not sim.room.match:
        return None
    match, fields = sim.match, ("tick", "phase", "clock", "score", "winner", "vacant", "stats", "live")
    players = [(each.team, each.hearts, min(each.out, 255), each.outfield, each.ball) for each in match.players]
    places = [*(each.controller.feet for each in match.players), *(each.position for each in match.balls)]
    rounded = array("f", [axis for place in places for axis in place])
    return [getattr(match, name) for name in fields], match.mode.hash(), players, rounded


def act_at_random(sim, random):
    host, peer, match = sim.peers[0], random.choice(sim.peers), sim.room.match and sim.match
    guest = random.choice(sim.peers[1:]) if len(sim.peers) > 2 else None
    action = random.randrange(12)
    if action < 2:
        sim.join("Guest", Wanderer(random.random()), device=str(random.randrange(6)), watch=random.random() < 0.3)
    elif action == 2 and guest:
        sim.leave(guest)
    elif action == 3 and guest:
        sim.request(host, messages.Remove(guest.client.view.you))
    elif action < 8 and match and match.phase == Phase.PLAY:
        seat, by = random.sample(range(len(match.players)), 2)
        if action == 4:
            match.end(match.team_of(seat))
            sim.run(random.choice((1, 3.1)))
        elif action == 5:
            match.players[seat].controller.feet = Vec3(0, -99, 0)
        elif match.score[match.team_of(by)] + 1 < match.goal:
            match.award(match.team_of(by))
    else:
        setup = replace(host.client.view.setup, arena=random.choice(list(ARENAS)), size=random.randint(1, 3))
        own = ChooseTeam(random.choice((0, 1, None))), messages.SetReady(True), messages.Rename(str(action))
        sim.request(peer, random.choice((*own, messages.Dress(Look(random.choice(NAMES))), Vote("park"))))
        level = UseLevel(random.choice((b"", pack_for_room(court(name=str(action))))))
        sim.request(host, random.choice((Configure(setup), level, messages.AllowModels(True), PlayAgain())))
    sim.peers[:] = [each for each in sim.peers if each.client.view and "removed" not in "".join(each.errors)]


@pytest.mark.parametrize("seed", range(4))
@pytest.mark.parametrize("mode", MODES)
def test_a_room_and_its_match_are_the_same_before_and_after(mode, seed):
    sim, random = RoomSimulation(), Random(f"{mode} {seed}")
    for name in ("Ann", "Bo", "Cy"):
        sim.join(name, Wanderer(name), device=name)
    sim.start(Setup(mode, size=2, skill="hard"), court() if seed % 2 else None)
    for _ in range(8):
        for _ in range(3):
            act_at_random(sim, random)
            sim.run(random.uniform(TICK, 0.4))
        # The next save, or else the lobby, where a match that has had its result would be within a second.
        sim.until(lambda: not sim.room.match or (not sim.room._matches.result and sim.match.tick % TICK_RATE == 0))
        room, match = room_of(sim.room), match_of(sim)
        sim.take_over()
        assert room_of(sim.room) == room
        assert match_of(sim) == match
        sim.until(lambda: all(each.client.view.own.number in present(sim) for each in sim.peers))
        assert not any("cannot have" in error for each in sim.peers for error in each.errors)


def present(sim):
    return {each.number for each in sim.room.members if not each.away}


def trio(mode):
    sim = RoomSimulation()
    for name in ("Ann", "Bo", "Cy"):
        sim.join(name, device=name)
    sim.start(Setup(mode, size=2, skill="gentle"), court())
    return sim


def take_over_without(sim, host):
    sim.peers.remove(host)
    serial = sim.peers[0].session.serial
    sim.take_over(lambda saved: replace(saved, members=saved.members[1:] + saved.members[:1]))
    sim.until(lambda: all(each.session.serial != serial and each.session.seat is not None for each in sim.peers))


def test_a_free_for_all_keeps_each_persons_score():
    sim = trio("free-for-all")
    ann, bo, cy = sim.peers
    for peer in (ann, ann, ann, bo, bo, cy):
        sim.match.award(peer.session.seat)
    sim.run(TICK)
    take_over_without(sim, ann)
    sim.run(0.2)
    assert {name: bo.session.match.score[seat] for seat, name in enumerate(bo.client.view.names) if seat != 3} == {
        "Ann": 3,
        "Bo": 2,
        "Cy": 1,
    }


def test_brawls_clock_goes_on_within_a_second_and_everyone_has_a_shield():
    sim = trio("brawl")
    sim.match.clock = 100 * TICK_RATE
    sim.run(5.5)
    clock = sim.match.clock
    sim.take_over()
    assert 0 <= clock - sim.match.clock < TICK_RATE and sim.match.phase == Phase.PLAY
    assert {each.shield for each in sim.match.players} == {RESUME_SHIELD}


def test_in_classic_whoever_was_out_is_still_out_and_first_to_come_back():
    sim = trio("classic")
    sim.match.players[1].controller.feet = Vec3(0, -99, 5)
    sim.until(lambda: any(event.kind == EventKind.OUT for _, event in sim.peers[0].events))
    take_over_without(sim, sim.peers[0])
    assert sim.match.mode.queue == (1,) and not sim.match.players[1].is_in


def test_the_votes_the_rematch_and_the_wins_of_someone_who_has_left_last():
    sim = trio("brawl")
    ann, bo, cy = sim.peers
    sim.match.end(1)
    sim.until(lambda: not sim.room.match)
    sim.leave(bo)
    sim.request(cy, Vote("works"))
    sim.request(ann, PlayAgain())
    sim.take_over()
    sim.until(lambda: len(present(sim)) == 2)
    assert cy.client.view.own.vote == "works" and 0 < cy.client.view.next_match <= 6
    assert sim.join("Bo", device="Bo").client.view.own.wins == 1
    sim.until(lambda: sim.room.match)
    assert sim.room.match.start.setup.arena == "works"


def test_a_match_that_has_just_ended_is_counted_once_and_someone_who_was_away_gets_its_result():
    sim = trio("brawl")
    _, bo, cy = sim.peers
    sim.peers.remove(cy)
    sim.match.end(1)
    sim.run(1)
    sim.take_over()
    sim.until(lambda: bo.result)
    sim.take_over()
    sim.peers.append(cy)
    sim.until(lambda: cy.result)
    assert cy.result == bo.result and cy.client.view.matches == 1
    assert [each.wins for each in cy.client.view.people] == [0, 1, 0]


def test_a_match_has_one_replay_across_a_takeover_and_the_next_match_has_its_own():
    sim = RoomSimulation()
    ann, bo = sim.join("Ann"), Screen(sim, "Bo")
    sim.start(Setup("free-for-all", size=1))
    sim.run(8)
    first_session = bo.activity.session
    sim.take_over()
    sim.until(lambda: bo.activity.session is not first_session)
    sim.run(2)
    ticks = sim.match.tick
    sim.request(ann, messages.Start())
    (saved,) = stored(bo.context, "replay")
    replay = unpack(saved.data)
    assert replay.values("match.tick", 0)[0] < TICK_RATE and abs(replay.length - ticks) < 2 * TICK_RATE
    assert {replay.occupant(seat, replay.length - 1).name for seat in (0, 1)} == {"Ann", "Bo"}
    assert bo.shown.recorder.recording.length < TICK_RATE


def test_people_send_their_models_again():
    sim = RoomSimulation()
    ann, _ = sim.join("Ann"), Screen(sim, "Bo", MODEL)
    sim.request(ann, messages.AllowModels(True))
    sim.until(lambda: sim.room.members[1].model.digest)
    digest = sim.room.members[1].model.digest
    sim.take_over()
    sim.until(lambda: sim.room.members[1].model.digest == digest)


class Weather(IntEnum):
    FAIR = 0
    FOUL = 1


@dataclass(eq=False)
class Zone(State):
    center: Vec3 = ZERO


@dataclass(eq=False)
class HillState(Mode):
    weather: Weather = Weather.FAIR
    king: int | None = None
    held: dict[int, tuple[float, Vec3]] = mutable(dict)
    visits: list[tuple[int, bool]] = mutable(list)
    hills: list[Zone] = nested(lambda: [Zone(), Zone()])


class Hill(HillState):
    name, goals, time_limit = "hill", (3,), 60 * TICK_RATE


def test_a_new_mode_needs_no_code_to_keep_its_state(monkeypatch):
    monkeypatch.setitem(MODES, "hill", Hill)
    sim = trio("hill")
    mode = sim.match.mode
    mode.weather, mode.king, mode.held, mode.visits = Weather.FOUL, 2, {3: (0.5, Vec3(1, 2, 3))}, [(1, True)]
    mode.hills[1].center = Vec3(4, 5, 6)
    sim.run(1)
    sim.take_over()
    assert sim.match.mode is not mode and repr(sim.match.mode) == repr(mode)


def test_a_damaged_checkpoint_is_refused_or_else_makes_a_room_that_runs():
    sim, random, refused = trio("free-for-all"), Random(1), 0
    sim.run(1)
    sound = msgspec.msgpack.encode(sim.room.checkpoint())
    for _ in range(300):
        data, room = bytearray(sound), Room("TESTS", False)
        data[random.randrange(len(data))] = random.choice((0, 1, 2, 3, 0x7F, 0xC0, random.randrange(256)))
        try:
            room.restore(decode_checkpoint(bytes(data)), sim.room.level)
        except UserError:
            refused += 1
            continue
        for _ in range(3):
            room.tick()
    assert 50 < refused < 300


def test_a_checkpoint_whose_level_has_not_arrived_is_refused():
    with pytest.raises(UserError, match="level did not arrive"):
        Room("TESTS", False).restore(trio("brawl").room.checkpoint(), b"")


def test_the_checkpoint_of_a_full_match_is_small_and_changes_about_once_a_second():
    sim = RoomSimulation()
    for number in range(12):
        sim.join(f"Somebody {number}", device=str(number), look=Look())
    sim.start(Setup("brawl", size=6))
    seen = set()
    for _ in range(2 * TICK_RATE):
        sim.run(TICK)
        seen.add(msgspec.msgpack.encode(sim.room.checkpoint()))
    assert len(seen) <= 3 and max(map(len, seen)) < 2000
