"""A match has one id, by which a player's game knows it again."""

from game.match_setup import Setup
from tests.support.peer_rooms import PeerSimulation
from tests.support.rooms import RoomSimulation


def test_no_two_matches_share_an_id_even_in_rooms_with_one_code_and_seed():
    ids = set()
    for sim in (RoomSimulation(), RoomSimulation()):
        ann = sim.join("Ann")
        for _ in range(2):
            sim.start(Setup(size=1))
            ids.add(ann.match_id)
    assert len(ids) == 4


def test_a_reload_after_the_end_brings_the_same_id():
    sim = RoomSimulation(public=True)
    ann = sim.join("Ann")
    sim.match.end(0)
    sim.until(lambda: ann.result)
    again = sim.join("Ann", token=sim.peers.pop().client.view.token)
    assert ann.match_id == ann.result.match_id == again.match_id == again.result.match_id


def test_a_takeover_keeps_the_id():
    sim = PeerSimulation()
    _, bo = sim.join("Ann"), sim.join("Bo")
    sim.start(Setup(size=1))
    match_id, serial = bo.match_id, bo.session.serial
    sim.lose_the_host()
    sim.until(lambda: bo.session.serial != serial)
    sim.match.end(0)
    sim.until(lambda: bo.result)
    assert bo.match_id == bo.result.match_id == match_id
