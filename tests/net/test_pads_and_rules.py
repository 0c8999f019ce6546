"""Pads, trampolines and house rules in a room."""

from game.content.rules import PRESETS
from game.match_setup import Setup
from game.sim.command import Command
from tests.support.levels import box
from tests.support.matches import court
from tests.support.rooms import RoomSimulation
from tests.support.tour import lobby


def test_a_flight_and_a_bounce_are_predicted_under_house_rules():
    sim, heights = RoomSimulation(laggy=True), []
    ann = sim.join("Ann", lambda match, seat: Command((0, 1)))
    sim.join("Bo")
    pads, bed = (
        [{"position": (0, 0, 7.5), "target": (-8, 0.3, 6)}],
        box((-8, 0.15, 9), (6, 0.3, 12), material="trampoline"),
    )
    sim.start(Setup("brawl", size=1, rules=PRESETS["moon"][1]), court(pad=pads, box=[bed]))
    for _ in range(45):
        sim.run(0.1)
        heights.append(sim.match.players[0].controller.feet.y)
    assert ann.session.match.arena.physics.gravity == sim.match.arena.physics.gravity == 4.4
    assert max(heights) > 3.5 and sim.match.players[0].controller.feet.x < -5
    assert len(ann.session.corrections) > 50 and max(ann.session.corrections) < 0.02


def test_the_host_sets_the_rules_and_a_guest_reads_them():
    host = lobby()
    host.change("rules", "turbo")
    host.wait(1.5)
    assert host.sim.room.setup.rules == PRESETS["turbo"][1] and "Turbo: 150% speed" in host.menu.form.about
    guest = lobby(is_host=False)
    assert not guest.widgets["rules"].enabled and "rule-gravity" not in guest.widgets
