"""A room in a player's page: lost and reordered messages, guests and hosts that misbehave, and a change of host."""

import subprocess
import sys
from random import Random
from types import SimpleNamespace

import msgspec
import pytest

from game.app.activities.room import RoomActivity
from game.errors import UserError
from game.match_setup import Setup
from game.net import messages
from game.net.client.connection import Client
from game.net.messages import MAX_BYTES, MAX_MEMBERS, REPLIES, ChooseTeam, Hello, Ping, Rename, Start, decode, encode
from game.net.room.checkpoint import decode_checkpoint
from game.net.version import VERSION_BYTES
from game.paths import ROOT
from game.render.canvas import Canvas
from game.sim.events import EventKind
from game.sim.match.match import Phase
from game.ui.activity import AppContext
from game.ui.activity_messages import Left
from game.ui.controls import Input
from game.vector import Vec3
from tests.net.test_netcode import give_ball, thrower
from tests.support.matches import court
from tests.support.peer_rooms import PeerSimulation
from tools.scripted_client import Catcher, Wanderer, standing


def test_a_room_needs_no_pygame_which_its_worker_does_not_load():
    script = "import sys, game.net.room.peer_host; sys.exit('pygame' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script], cwd=ROOT).returncode == 0


def test_catches_count_and_events_arrive_once_through_loss_and_reordering():
    sim = PeerSimulation(laggy=True)
    ann, _ = sim.join("Ann", Catcher(1)), sim.join("Bo", thrower)
    sim.start(Setup("brawl", size=1), court())
    for _ in range(36):
        give_ball(sim, 1)
        sim.run(1.27)
    sim.peers[1].plan = standing
    sim.run(4)
    verdicts = ann.plan.verdicts(ann)
    assert len(verdicts) >= 15 and sum(verdicts) >= 0.95 * len(verdicts)
    throws = [event for _, event in ann.events if event.kind == EventKind.THROW and event.who == 1]
    assert len(throws) == sim.match.stats[1].throws


def test_twelve_play_on_snapshots_that_fit_a_packet():
    sim = PeerSimulation()
    peers = [sim.join(name, Wanderer(seed)) for seed, name in enumerate(["Ann", *"BCDEFGHIJKL"])]
    sim.start(Setup("brawl", size=6))
    (sent := sim.link("L").down.sent).clear()
    sim.run(2)
    assert sorted(peer.session.seat for peer in peers) == list(range(12))
    kinds = {(type(decode(data, REPLIES)), reliable) for data, reliable in sent}
    assert kinds == {(messages.Snapshot, False), (messages.Pong, False), (messages.RoomState, True)}
    assert max(len(data) for data, reliable in sent if not reliable) < 1100
    assert sum(len(data) for data, _ in sent) / 2 < 13_000


@pytest.mark.parametrize(
    ("sent", "reason"),
    [
        ([b""], "different versions"),
        ([b"\x01" + encode(Start())[1:]], "different versions"),
        ([encode(Start())[:VERSION_BYTES] + b"\xc1"], "could not be read"),
        ([encode(Rename("x" * 500))], "could not be read"),
        ([encode(ChooseTeam(7))], "could not be read"),
        ([encode(messages.Call(99))], "could not be read"),
        ([encode(messages.UseLevel(bytes(MAX_BYTES)))], "at most 160 kB"),
        ([encode(Ping(0, 0))] * 2000, "too many messages"),
    ],
)
def test_a_bad_message_costs_only_its_sender_the_seat(sent, reason):
    sim = PeerSimulation()
    ann, bo = sim.join("Ann"), sim.join("Bo")
    sim.start(Setup("brawl", size=1))
    for data in sent:
        sim.link("Bo").send(data, True)
    sim.until(lambda: bo.errors)
    sim.peers.remove(bo)
    tick = ann.snapshot_tick
    sim.run(0.5)
    assert reason in bo.errors[0] and not ann.errors and ann.snapshot_tick > tick + 20
    assert [each.away for each in ann.client.view.people] == [False, True]


def test_one_link_gets_one_seat_and_a_full_room_says_so():
    sim = PeerSimulation()
    ann = sim.join("Ann")
    for _ in range(3):
        sim.request(ann, Hello("Again"))
    assert [each.name for each in sim.room.members] == ["Ann"]
    last = [sim.join(f"Guest {number}") for number in range(MAX_MEMBERS)][-1]
    assert "The room is full" in last.errors[0]


def test_the_next_host_keeps_the_teams_the_score_and_the_level():
    sim = PeerSimulation()
    _, bo, cy = sim.join("Ann"), sim.join("Bo"), sim.join("Cy")
    sim.request(cy, ChooseTeam(1))
    sim.start(Setup("classic", size=2), court())
    for player in sim.match.players[:2]:
        player.controller.feet = Vec3(0, -99, 5)
    sim.until(lambda: sim.match.score == (0, 1))
    sim.run(0.2)
    before, serial = [(each.name, each.team) for each in sim.room.members], bo.session.serial

    sim.lose_the_host()
    sim.until(lambda: all(each.session.serial != serial and each.session.seat is not None for each in (bo, cy)), 3)
    assert {(each.name, each.team) for each in cy.client.view.people} == set(before)
    assert cy.client.view.host == bo.client.view.you and cy.client.view.level is not None
    sim.until(lambda: cy.session.match.phase == Phase.PLAY)
    assert cy.session.match.score == (0, 1) and not bo.errors and not cy.errors


def test_a_checkpoint_holds_no_secret_and_a_damaged_one_is_refused():
    sim = PeerSimulation()
    ann = sim.join("Ann", device="Ann's browser")
    sim.join("Bo")
    sim.start(Setup())
    checkpoint = sim.host.handover().checkpoint
    assert ann.client.view.token.encode() not in checkpoint and b"browser" not in checkpoint
    saved = decode_checkpoint(checkpoint)
    fields = list(msgspec.structs.astuple(saved))
    for damaged in (checkpoint[:-1], msgspec.msgpack.encode([fields[0], saved.members * 2, *fields[2:]])):
        with pytest.raises(UserError, match="last state could not be read"):
            decode_checkpoint(damaged)


def test_whatever_a_host_sends_a_guest_plays_on_or_leaves_with_a_reason():
    sim = PeerSimulation()
    sim.join("Ann", Wanderer(1))
    sim.start(Setup("brawl", size=2))
    sim.run(3)
    sim.link("Ann").down.sent.clear()
    sim.join("Bo")
    sim.run(0.5)
    recorded = [data for data, _ in sim.link("Bo").down.sent]
    random, canvas, left = Random(1), Canvas(32, 18), 0
    for _ in range(60):
        inbox = list(recorded)
        for _ in range(3):
            data = bytearray(inbox[place := random.randrange(len(inbox))])
            data[random.randrange(1, len(data))] = random.choice((0, 0x7F, 0xFF, random.randrange(256)))
            inbox[place] = bytes(data)
        left += follow(inbox, canvas)
    assert left > 5 and not follow(list(recorded), canvas)


def test_a_guest_leaves_a_host_that_floods_it():
    state = encode(messages.Pong(0))
    assert follow([state] * 5000, None, at_once=True) and not follow([state] * 50, None, at_once=True)
    assert follow([bytes(MAX_BYTES + 1)], None)


def follow(inbox, canvas, at_once=False):
    """Show a room's messages on a screen, two a frame. Return whether the player has left the room."""
    now, context, count = [0.0], AppContext(), len(inbox) if at_once else 2

    def receive():
        taken, inbox[:count] = inbox[:count], []
        return taken

    transport = SimpleNamespace(closed=False, send=lambda *_: None, close=lambda: None, receive=receive)
    activity = RoomActivity(Client(lambda _: transport, "TESTS", Hello("Bo"), lambda: now[0]), context)
    for _ in range(len(inbox) // count + 3):
        now[0] += 0.05
        activity.advance(Input(32, 18, 0.05))
        if canvas:
            activity.draw(canvas)
    return any(isinstance(each, Left) and each.text for each in context.messages)
