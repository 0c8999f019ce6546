"""The build's options for rooms that have no server."""

import pytest

from game.errors import UserError
from game.site.peer_options import PeerOptions, parse_peer_options


def test_empty_options_as_a_workflow_passes_them_are_the_defaults():
    assert parse_peer_options("", "", "", "") == PeerOptions()
    assert not parse_peer_options("Off").enabled


def test_lists_of_relays_and_servers():
    options = parse_peer_options("on", "wss://a.example, wss://b.example/x", "none", "turns:me:p%40ss@t.example:443")
    assert options.relays == ["wss://a.example", "wss://b.example/x"] and options.stun == []
    assert options.turn == [{"urls": "turns:t.example:443", "username": "me", "credential": "p@ss"}]


@pytest.mark.parametrize(
    "given", [{"peers": "yes"}, {"relays": "a.example"}, {"stun": "a.example"}, {"turn": "me:secret@t.example"}]
)
def test_a_mistake_names_its_option_and_no_password(given):
    with pytest.raises(UserError, match=f"--{next(iter(given))}") as refusal:
        parse_peer_options(**given)
    assert "secret" not in str(refusal.value)
