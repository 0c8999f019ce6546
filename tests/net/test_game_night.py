"""What a room offers over an evening: readiness, shuffled teams, the tally, the vote, calls and people's models."""

import zlib

import pytest

from game.app.activities.room import RoomActivity
from game.app.model_library import ModelLibrary
from game.errors import UserError
from game.match_setup import Setup
from game.models.shared_model import pack_for_sharing, unpack_shared
from game.models.stored_model import unpack
from game.net import messages
from game.net.client.connection import Client
from game.net.messages import MAX_MODEL, AllowModels, Call, Hello, PlayAgain, SetReady, Shuffle, Start, Vote
from game.paths import ROOT
from game.store.settings import Settings
from game.ui.activity import AppContext
from game.ui.controls import Input
from game.ui.hud.call_wheel import CallWheel
from tests.support.peer_rooms import PeerSimulation
from tests.support.rooms import RoomSimulation

MODEL = unpack((ROOT / "tests/stored/format-1.model").read_bytes())


@pytest.fixture(params=[RoomSimulation, PeerSimulation])
def sim(request):
    return request.param()


def let_orange_win(sim):
    sim.match.end(1)
    sim.until(lambda: not sim.room.match)
    sim.run(0.1)


def test_everyone_sees_who_is_ready_and_only_the_host_shuffles(sim):
    ann, bo, *_ = (sim.join(name) for name in ("Ann", "Bo", "Cy", "Di"))
    sim.request(bo, SetReady(True))
    assert [each.ready for each in ann.client.view.people] == [False, True, False, False]
    teams = [each.team for each in ann.client.view.people]
    sim.request(bo, Shuffle())
    assert bo.errors == ["Only the host can do that"] and [each.team for each in bo.client.view.people] == teams
    sim.request(ann, Shuffle())
    dealt = [each.team for each in bo.client.view.people]
    assert sorted(dealt) == [0, 0, 1, 1] and dealt not in (teams, [1 - team for team in teams])


def test_wins_add_up_and_the_vote_chooses_the_next_arena(sim):
    ann, bo, cy = sim.join("Ann"), sim.join("Bo"), sim.join("Cy")
    sim.start(Setup(size=2))
    let_orange_win(sim)
    for peer, arena in ((ann, "works"), (bo, "park"), (cy, "park"), (bo, "nowhere")):
        sim.request(peer, Vote(arena))
    sim.request(bo, PlayAgain())
    assert ann.client.view.next_match is None
    sim.request(ann, PlayAgain())
    assert cy.client.view.next_match == 6 and not sim.room.match
    sim.request(cy, PlayAgain())
    assert sim.room.match.start.setup.arena == "park"

    sim.until(lambda: sim.match.phase.name == "PLAY")
    let_orange_win(sim)
    assert [each.wins for each in cy.client.view.people] == [0, 2, 0] and cy.client.view.matches == 2
    sim.request(ann, PlayAgain())  # The host's click alone is enough.
    sim.until(lambda: sim.room.match, 7)


class Screen:
    """A player with the real activity, where a ScriptedClient has none."""

    def __init__(self, sim, name, model=None):
        self.context = AppContext()
        ModelLibrary(self.context).override(model)
        self.client = Client(lambda _: sim.connect(name), "TESTS", Hello(name), lambda: sim.now)
        self.activity = RoomActivity(self.client, self.context)
        sim.peers.append(self)
        sim.until(lambda: self.client.view)

    def frame(self, seconds):
        self.activity.advance(Input(9, 9, seconds))

    @property
    def shown(self):
        return self.activity._shown


def test_a_call_shows_over_its_player_and_at_most_one_a_second(sim):
    ann, bo = sim.join("Ann"), Screen(sim, "Bo")
    sim.start(Setup(size=1))
    for call in (1, 2):
        sim.request(ann, Call(call))
    assert bo.shown._calls[0][0] == "Nice!"
    sim.run(1)
    sim.request(ann, Call(2))
    assert bo.shown._calls[0][0] == "Sorry!"


def test_the_wheel_takes_the_look_while_it_is_held_and_calls_when_it_is_let_go():
    wheel, settings = CallWheel(), Settings()
    left, call = wheel.read(Input(9, 9, held=frozenset({"KeyX", "KeyW"}), look=(3.0, 60.0)), settings)
    assert (left.look, call) == ((0, 0), None) and "KeyW" in left.held
    assert wheel.read(Input(9, 9), settings)[1] == 2
    wheel.read(Input(9, 9, held=frozenset({"KeyX"})), settings)
    assert wheel.read(Input(9, 9), settings)[1] is None
    assert wheel.read(Input(9, 9, pressed=("Digit2",)), settings)[1] == 1


def test_a_model_is_sent_only_if_the_host_allows_it_and_never_delays_the_start(sim):
    ann, bo = Screen(sim, "Ann"), Screen(sim, "Bo", MODEL)
    sim.run(1)
    assert not any(each.model for each in ann.client.view.people)
    ann.client.send(AllowModels(True))
    sim.request(ann, Start())
    assert ann.activity.session and not ann.shown.shared_skins
    for _ in range(25):
        sim.match.clock = 0  # A model is put on only outside play.
        sim.run(1)
    assert list(ann.shown.shared_skins) == [bo.client.view.own.seat]
    sim.request(ann, AllowModels(False))
    assert not ann.shown.shared_skins


def test_a_damaged_model_is_left_off_with_a_remark(sim):
    ann, bo = Screen(sim, "Ann"), sim.join("Bo")
    sim.request(ann, AllowModels(True))
    sim.request(bo, messages.UploadModel(4, 0, b"junk"))
    sim.until(lambda: "Bo's model cannot be shown" in ann.activity.status.remark)


def test_a_shared_model_has_limits():
    assert unpack_shared(pack_for_sharing(MODEL, MAX_MODEL)).name == ""
    with pytest.raises(UserError, match="too large to show"):
        pack_for_sharing(MODEL, 100)
    with pytest.raises(UserError):
        unpack_shared(zlib.compress(bytes(50_000_000), 1))


def test_three_friends_play_a_free_for_all_with_no_bot_and_a_fourth_can_join():
    sim = RoomSimulation()
    ann, _, cy = (sim.join(name) for name in ("Ann", "Bo", "Cy"))
    sim.start(Setup("free-for-all", size=2))
    sim.run(4)
    assert [each.is_in for each in ann.session.match.players].count(True) == 3
    di = sim.join("Di")
    sim.until(lambda: all(each.is_in for each in di.session.match.players))
    sim.match.score = tuple(sim.match.goal - 1 if seat == cy.session.seat else 0 for seat in range(4))
    sim.match.award(cy.session.seat)
    sim.until(lambda: ann.session.results and cy.session.results)
    assert (ann.session.results.headline, cy.session.results.headline) == ("Cy wins", "You win!")
    assert [each.wins for each in sim.room.members] == [0, 0, 1, 0]
