"""Status text for an online room: the player's role or connection state, and recent changes."""

from game.net.client.connection import Client
from game.net.messages import RoomState
from game.translation import _

_REMARK_TIME = 8.0  # seconds that a remark stays, unless the room changes first


class RoomStatus:
    def __init__(self, client: Client) -> None:
        self._client, self._view = client, client.view
        self._remark, self._remarked_at = "", 0.0

    @property
    def seat_status(self) -> str:
        """The player's status line, which is empty while they control a seat."""
        client, view = self._client, self._client.view
        if not view:
            return ""
        if client.interrupted:
            return _("The connection is lost. Reconnecting…")
        if not view.own.plays:
            return _("You are watching. Choose a team in the room to play.")
        if view.own.team is not None:
            return _("A bot plays for you until you join in.") if client.idle and view.playing else ""
        sentences = [_("Every seat is taken."), _("You watch until a seat is free.")]
        if view.own.lost_seat:
            sentences[0] = _("You were away, so your seat went to someone else.")
        if view.playing and sum(each.plays for each in view.people) <= 2 * view.setup.size:
            sentences[1] = _("You watch until the next match, or a seat is free.")
        return " ".join(sentences)

    @property
    def remark(self) -> str:
        return self._remark if self._client.clock() < self._remarked_at + _REMARK_TIME else ""

    def say(self, text: str) -> None:
        self._remark, self._remarked_at = text, self._client.clock()

    def note(self, view: RoomState) -> None:
        """Announce who joined or left. Any change to the room replaces the last remark, which may be stale."""
        old, self._view = self._view, view
        if old and _arrangement(old) != _arrangement(view):
            before, after = ({each.number: each.name for each in one.people} for one in (old, view))
            text = [_("{name} has left.").format(name=name) for number, name in before.items() if number not in after]
            text += [
                _("{name} has joined.").format(name=name) for number, name in after.items() if number not in before
            ]
            if old.host != view.host:
                sentence = _("You are the host now.") if view.host == view.you else _("{name} is the host now.")
                text.append(sentence.format(name=after[view.host]))
            self.say(" ".join(text))


def _arrangement(view: RoomState) -> object:
    return view.host, view.setup, view.level, view.playing, [(each.number, each.team) for each in view.people]
