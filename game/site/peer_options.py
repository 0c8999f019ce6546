"""The build's options for rooms that have no server: which relays, STUN and TURN servers the page may contact."""

import re
from urllib.parse import unquote

from msgspec import Struct

from game.errors import UserError
from game.net.messages import VERSION

IceServer = dict[str, str]  # as RTCPeerConnection takes it

_HOST = r"([\w.-]+|\[[0-9a-fA-F:]+\])(:\d{1,5})?"
_RELAY = re.compile(rf"wss?://{_HOST}(/\S*)?")
_STUN = re.compile(rf"stuns?:{_HOST}")
_TURN = re.compile(rf"(?P<scheme>turns?):(?P<user>[^:@]+):(?P<password>.+)@(?P<server>{_HOST}(\?transport=(udp|tcp))?)")


class PeerOptions(Struct, frozen=True):
    """web/page/peers/mesh.mjs reads these. None stands for Trystero's list."""

    enabled: bool = True
    relays: list[str] | None = None
    stun: list[IceServer] | None = None
    turn: list[IceServer] = []
    version: int = VERSION


def parse_peer_options(peers: str = "", relays: str = "", stun: str = "", turn: str = "") -> PeerOptions:
    """Each is as it was typed: a list is separated by commas or spaces, and an empty option has its default."""
    if peers.lower() not in ("", "on", "off"):
        raise UserError(f"--peers is {peers}, but it must be on or off")
    no_stun = stun.lower() == "none"
    relay_urls = [found[0] for found in _parse("--relays", relays, _RELAY, "wss://relay.example.org")]
    stun_urls = _parse("--stun", "" if no_stun else stun, _STUN, "stun:stun.example.org:3478, or none")
    turn_servers = [
        {
            "urls": f"{found['scheme']}:{found['server']}",
            "username": unquote(found["user"]),
            "credential": unquote(found["password"]),
        }
        for found in _parse("--turn", turn, _TURN, "turn:USER:PASSWORD@turn.example.org:3478")
    ]
    stun_servers = [{"urls": found[0]} for found in stun_urls] if stun_urls or no_stun else None
    return PeerOptions(peers.lower() != "off", relay_urls or None, stun_servers, turn_servers)


def _parse(option: str, text: str, pattern: re.Pattern[str], example: str) -> list[re.Match[str]]:
    matches = []
    for place, address in enumerate(text.replace(",", " ").split(), 1):
        if not (found := pattern.fullmatch(address)):
            raise UserError(f"address {place} of {option} must have the form {example}")  # It may hold a password.
        matches.append(found)
    return matches
