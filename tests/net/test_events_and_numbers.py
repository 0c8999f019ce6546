"""No event or number that a mode can make throws a client out, or stops its room."""

from dataclasses import dataclass

import pytest

from game.match_setup import Setup
from game.net.wire_format import pack_command, pack_events, unpack_commands, unpack_events
from game.physics.balls.state import NOBODY
from game.sim.command import Command
from game.sim.events import SUBJECTS, Event, EventKind, Subject, is_about
from game.state_schema import BYTE, FLAG, FLOAT, PAIR, SMALL_INT, Encoding, State, synced
from game.ui.feedback.event_cues import CUES
from tests.support.rooms import RoomSimulation


@pytest.mark.parametrize("kind", EventKind)
def test_an_event_is_checked_by_its_subject_and_has_a_cue(kind):
    allowed = {Subject.SEAT: {0, 1, 2, 3}, Subject.TEAM: {0, 1}, Subject.MATCH: set()}[SUBJECTS[kind]]
    sent = [Event(kind, who, 0) for who in range(6)]
    assert {event.who for event in unpack_events(pack_events(sent), seats=4, teams=2)} == allowed
    assert is_about(sent[0], 0) == (SUBJECTS[kind] == Subject.SEAT) and kind in CUES


def test_an_event_that_names_nobody_is_left_out_and_the_client_stays():
    sim = RoomSimulation()
    ann = sim.join("Ann")
    sim.start(Setup("brawl", size=1))
    call = Event(EventKind.MODE_CALL, 1, 100)
    sim.room.match.level.worker.authoritative._event_log.add(sim.match.tick, [Event(EventKind.HIT, NOBODY), call])
    sim.run(0.5)
    received = [event for _, event in ann.events]
    assert call in received and EventKind.HIT not in [event.kind for event in received] and not ann.errors


def test_a_large_score_reaches_the_clients_a_new_host_and_the_result():
    sim = RoomSimulation()
    ann = sim.join("Ann")
    sim.start(Setup("free-for-all", size=1))
    sim.match.score = (0, -3)
    sim.run(0.5)
    sim.take_over()
    sim.until(lambda: sim.room.members[0].connection)
    sim.match.award(0, 70_000)
    sim.until(lambda: ann.result)
    assert ann.session.match.score == ann.result.score == (70_000, -3) and not ann.errors
    assert sorted(each.score for each in ann.result.records) == [-3, 70_000]


@dataclass(eq=False)
class Numbers(State):
    byte: int = synced(0, others=BYTE)
    flag: bool = synced(False, others=FLAG)
    small: int = synced(0, others=SMALL_INT)
    pair: tuple[int, int] = synced((0, 0), others=PAIR)
    half: float = synced(0.0, others=Encoding("e"))
    single: float = synced(0.0, others=FLOAT)


def test_a_number_past_its_encoding_is_sent_as_the_nearest_that_fits():
    received = Numbers()
    received.unpack(Numbers(256, True, -200, (-1, 70_000), 1e9, 0.5).pack("others"), "others")
    assert list(vars(received).values()) == [255, True, -128, (0, 65535), 65504, 0.5]


def test_a_move_that_is_too_long_keeps_its_direction_on_the_wire():
    (command,) = unpack_commands(pack_command(Command((-3.0, 1.5))))
    assert command.move == pytest.approx((-1, 0.5), abs=0.01)
