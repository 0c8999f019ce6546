"""Runs the election and the signalling for web/page/peers/peer-room.mjs, in JSON, and words what they report."""

from collections.abc import Callable
from math import inf
from time import monotonic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.net.election import commands, events
from game.net.election.commands import Situation
from game.net.election.election import Election
from game.net.election.messages import Message
from game.net.signalling import events as signalling
from game.net.signalling.commands import Command as RouterCommand
from game.net.signalling.notes import Bundle
from game.net.signalling.router import Router
from game.translation import N_, _

LOST = N_("The room was split in two for a while. It is whole again, and keeps the other half's match and score.")
_SITUATIONS = {
    Situation.SEARCHING: "",
    Situation.IN_ROOM: "",
    Situation.HOST_AWAY: N_("The host has stepped away, perhaps to send the invite. The room is waiting for them."),
    Situation.NO_HOST: N_(
        "Nobody is hosting the room {code} just now. If its host has only stepped away, you will join when they are "
        "back in the game. Otherwise check the code, or make a new room."
    ),
    Situation.NO_RELAY: N_(
        "No relay answers, so this page cannot meet the others. Check your connection, or try another network: some "
        "block the relays. The site's owner can name others, or run dodgeball serve."
    ),
    Situation.NO_PATH: N_(
        "The room is there, but there is no direct path to it from this network. Try another, such as a phone's "
        "hotspot. The site's owner can add a TURN server, or one of you can run dodgeball serve."
    ),
    Situation.OTHER_VERSION: N_(
        "The room's host has a different version of the game. Both of you should open the same site, and reload the "
        "page."
    ),
}
_REPEAT_TIME = 4.0  # seconds for which a remark is said again, because each change to the room replaces it


class _Arrival(Struct):
    """Who this page is, and why it has come. The fields after `relays` are those of Election."""

    code: str
    relays: list[str]
    own_id: str
    version: str
    is_new: bool
    last_generation: int | None = None


class _RoomFailed(Struct, tag="RoomFailed"):
    error: str  # the worker's, which is empty if its script did not load


class _ShowRole(Struct, tag="ShowRole"):
    is_host: bool
    has_relay: bool


class _ShowProblem(Struct, tag="ShowProblem"):
    text: str  # empty if there is none


class _Notify(Struct, tag="Notify"):
    text: str


class _Fail(Struct, tag="Fail"):
    text: str


# All that the page may be given. It is not given the election's commands that `_elect` carries out itself.
PeerCommand = commands.Command | RouterCommand | _ShowRole | _ShowProblem | _Notify | _Fail
_EVENTS = msgspec.json.Decoder(events.Event | signalling.Event | _RoomFailed)
_MESSAGES = msgspec.json.Decoder(Message | Bundle)


class PageElection:
    def __init__(
        self,
        arrival: str,
        is_playing: Callable[[], bool] = lambda: False,
        remark: Callable[[str], None] = lambda text: None,
        clock: Callable[[], float] = monotonic,
    ) -> None:
        """`is_playing` says whether the room is in a match, and `remark` shows a line on the match's HUD."""
        given = msgspec.json.decode(arrival, type=_Arrival)
        self._election = Election(given.own_id, given.version, clock(), given.is_new, given.last_generation)
        self._router = Router(given.relays, clock())
        self._code, self._is_playing, self._remark, self._clock = given.code, is_playing, remark, clock
        self._remark_until = -inf
        self._role = _ShowRole(is_host=False, has_relay=False)

    def handle(self, text: str) -> str:
        """Take an event from the page itself, and return a list of commands."""
        event = _EVENTS.decode(text)
        if isinstance(event, _RoomFailed):
            return self._answer([_Fail(_describe_failure(event.error))])
        if isinstance(event, signalling.Event):
            self._router.handle(event)
            return self._answer([])
        if isinstance(event, events.Tick):
            event = replace(event, has_relay=self._router.has_relay, playing=self._is_playing())
            if self._clock() < self._remark_until:
                self._remark(_(LOST))
        return self._answer(self._elect(event))

    def receive(self, peer: str, text: str) -> str:
        """Take whatever another page has sent, and return a list of commands."""
        try:
            message = _MESSAGES.decode(text)
        except (ValueError, RecursionError):
            message = None
        if isinstance(message, Bundle):
            self._router.receive(message, peer, self._election.peers)
            return self._answer([])
        return self._answer(self._elect(events.Received(peer, message)))

    def _elect(self, event: events.Event) -> list[Struct]:
        for_the_page: list[Struct] = []
        for command in self._election.handle(event, self._clock()):
            match command:
                case commands.UseRelays():
                    self._router.is_listening, self._router.is_hosting = command.listening, command.hosting
                case commands.Call():
                    self._router.call(command.through)
                case commands.Show():
                    for_the_page.append(_ShowProblem(_(_SITUATIONS[command.situation]).format(code=self._code)))
                case commands.ReportLoss():
                    self._remark_until = self._clock() + _REPEAT_TIME
                    for_the_page.append(_Notify(_(LOST)))
                case _:
                    for_the_page.append(command)
        return for_the_page

    def _answer(self, for_the_page: list[Struct]) -> str:
        for_the_page += self._router.step(self._clock())
        if (role := _ShowRole(self._router.is_hosting, self._router.has_relay)) != self._role:
            self._role = role
            for_the_page.append(role)
        return msgspec.json.encode(for_the_page).decode()


def _describe_failure(error: str) -> str:
    if lines := error.strip().splitlines():
        return _("This page could not run the room: {error}").format(error=lines[-1])
    return _("This page could not download the part of the game that runs a room. Check your connection.")
