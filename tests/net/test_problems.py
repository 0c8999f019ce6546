"""Errors cross the network as codes, and each player's game words them."""

import msgspec
import pytest
from msgspec.structs import replace

from game.content.arenas import shipped
from game.errors import UserError
from game.match_setup import Setup
from game.net.messages import REPLIES, Configure, Disconnect, RequestRefused, Start, UseLevel, decode, encode
from game.net.room.level_limits import pack_for_room
from game.net.version import VERSION_BYTES
from game.problems import Code, Problem
from tests.support.languages import latin_words, made_up_language
from tests.support.rooms import RoomSimulation


@pytest.mark.parametrize("code", Code)
def test_a_code_is_sent_without_its_words_and_is_read_in_the_players_language(code):
    data = encode(Disconnect(Problem(code)))
    assert len(data) <= VERSION_BYTES + 6
    with made_up_language():
        sentence = str(decode(data, REPLIES).problem)
    assert len(sentence) > 10 and not latin_words(sentence)


def test_the_causes_of_a_refusal_are_translated_too():
    sim, level = RoomSimulation(), shipped("court")
    ann, posted = sim.join("Ann"), []
    swapped = tuple(replace(each, team="blue" if each.team == "orange" else "orange") for each in level.spawn)
    sim.request(ann, UseLevel(pack_for_room(replace(level, spawn=swapped))))
    sim.request(ann, Configure(Setup("classic")))
    sim.sockets[0].post = posted.append
    sim.request(ann, Start())
    (data,) = [encode(each) for each in posted if isinstance(each, RequestRefused)]
    problem = decode(data, REPLIES).problem
    assert str(problem).startswith("Classic cannot be played in this level: spawn 1 (orange) is outside")
    with made_up_language():
        assert "1" in str(problem) and not latin_words(str(problem))


def test_a_field_stays_text_and_is_cut_to_what_can_be_sent():
    problem = Problem.of(Code.NO_SUCH_ROOM, room="{causes}\udc80" + "x" * 5000)
    assert str(decode(encode(Disconnect(problem)), REPLIES).problem).startswith("There is no room {causes} xxx")


@pytest.mark.parametrize("problem", [[9999], ["text"], [0, {"a": 1}], [0, {}, [[0, {}, [[0]]]]], [0, {}, [[0]] * 4]])
def test_a_malformed_problem_is_refused(problem):
    header, tag = encode(Start())[:VERSION_BYTES], Disconnect.__struct_config__.tag
    with pytest.raises(UserError, match="could not be read"):
        decode(header + msgspec.msgpack.encode([tag, problem]), REPLIES)
