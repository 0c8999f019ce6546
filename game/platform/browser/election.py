"""Runs an election for web/page/peers/peer-room.mjs, in JSON, and puts what it reports into the player's words."""

from collections.abc import Callable
from math import inf
from time import monotonic

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from game.net.election import commands, events
from game.net.election.commands import Command, Situation
from game.net.election.election import Election
from game.net.election.messages import Message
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
    """Who this page is, and why it has come. The fields after the first are those of Election."""

    code: str
    own_id: str
    version: str
    is_new: bool
    last_generation: int | None


class _ShowProblem(Struct, tag="ShowProblem"):
    text: str  # empty if there is none


class _Notify(Struct, tag="Notify"):
    text: str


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
        self._code, self._is_playing, self._remark, self._clock = given.code, is_playing, remark, clock
        self._remark_until = -inf

    def handle(self, event: str) -> str:
        """Take an event from the page itself, and return a list of commands."""
        decoded: events.Event = msgspec.json.decode(event, type=events.Event)
        if isinstance(decoded, events.Tick):
            decoded = replace(decoded, playing=self._is_playing())
            if self._clock() < self._remark_until:
                self._remark(_(LOST))
        return self._run(decoded)

    def receive(self, peer: str, text: str) -> str:
        """Take whatever another page has sent, and return a list of commands."""
        try:
            message = msgspec.json.decode(text, type=Message)
        except (ValueError, RecursionError):
            message = None
        return self._run(events.Received(peer, message))

    def _run(self, event: events.Event) -> str:
        return msgspec.json.encode(list(map(self._for_the_page, self._election.handle(event, self._clock())))).decode()

    def _for_the_page(self, command: Command) -> Command | _ShowProblem | _Notify:
        if isinstance(command, commands.Show):
            return _ShowProblem(_(_SITUATIONS[command.situation]).format(code=self._code))
        if isinstance(command, commands.ReportLoss):
            self._remark_until = self._clock() + _REPEAT_TIME
            return _Notify(_(LOST))
        return command
