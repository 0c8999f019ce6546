"""A mode or a kind of bot is one definition and one entry in a table. CONTRIBUTING.md shows these two."""

import json
from dataclasses import dataclass
from typing import ClassVar

import pytest

from game import cli
from game.bots.registry import BOT_KINDS
from game.match_setup import Setup, setup_from_address
from game.physics.units import TICK_RATE
from game.sim.command import Command
from game.sim.match.match import Phase
from game.sim.match.mode import Mode
from game.sim.modes import MODES
from game.state_schema import BYTE, synced
from game.translation import N_
from tests.support.app import Tab
from tests.support.rooms import RoomSimulation


@dataclass(eq=False)
class TagState(Mode):
    hits: int = synced(0, others=BYTE)


class Tag(TagState):
    name: ClassVar[str] = "tag"
    title: ClassVar[str] = N_("Tag")
    goals: ClassVar[tuple[int, ...]] = (3,)
    time_limit: ClassVar[int] = 120 * TICK_RATE
    description: ClassVar[str] = N_("Every hit scores. First team to three")
    objective: ClassVar[str] = N_("First team to three hits")

    def on_hit(self, match, seat, ball, impact):
        self.hits += 1
        match.award(ball.team)

    def on_tick(self, match):
        if match.phase == Phase.PLAY and match.clock >= self.time_limit:
            match.end(match.break_tie(match.score))


def jumper(match, seat, seed):
    return lambda match: Command(jump=match.tick % TICK_RATE == 0)


@pytest.fixture(autouse=True)
def listed(monkeypatch):
    monkeypatch.setitem(MODES, "tag", Tag)
    monkeypatch.setitem(BOT_KINDS, "jumper", jumper)


def test_the_menu_and_the_address_offer_them():
    (tab := Tab()).press("go-setup")
    tab.change("mode", "tag")
    tab.change("skill", "jumper")
    assert tab.store.settings.value.match == Setup("tag", skill="jumper") and Tag.description in tab.menu.form.about
    assert setup_from_address({"mode": "tag", "skill": "jumper"})[0] == Setup("tag", skill="jumper")


def test_the_command_line_plays_them(capsys):
    cli.main(["match", "--mode", "tag", "--bots", "2", "--skill", "hard", "--orange", "jumper"])
    result = json.loads(capsys.readouterr().out)
    assert result["score"] == {"blue": 3, "orange": 0} and result["hits"] == 3


def test_a_room_plays_the_mode_and_sends_its_state():
    room = RoomSimulation()
    client = room.join("Ann")
    room.start(Setup("tag", size=2, skill="hard"))
    room.until(lambda: client.session and client.session.match.mode.hits, seconds=60)
    assert client.session.match.mode.hits == room.match.mode.hits == sum(room.match.score)
