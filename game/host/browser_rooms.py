"""What web/page/online/joining.mjs asks of Python on the way into a room."""

import json

from game.app.activities.room import RoomActivity
from game.app.game import Game
from game.errors import UserError
from game.host.browser_election import PageElection
from game.net.messages import NEW, QUICK
from game.net.room_code import PEER_CODE_LENGTH, SERVER_CODE_LENGTH, new_code, read_code
from game.translation import _


class PageRooms:
    def __init__(self, game: Game) -> None:
        self._game = game

    def read_request(self, typed: str, has_server: bool) -> str:
        """`typed` is a code, a link, "new" or "quick". Return, in JSON, the `code` and `isNew`, or else a `problem`."""
        try:
            code = read_code(typed, SERVER_CODE_LENGTH if has_server else PEER_CODE_LENGTH)
        except UserError as error:
            return json.dumps({"problem": str(error)})
        is_new = code == NEW
        if not has_server and code == QUICK:
            problem = _("Quick play needs a server, and this site has none. Try Play with friends.")
            return json.dumps({"problem": problem})
        if not has_server and is_new:
            code = new_code(PEER_CODE_LENGTH)
        return json.dumps({"code": code, "isNew": is_new})

    def election(self, arrival: str) -> PageElection:
        return PageElection(arrival, self._is_playing, self._remark)

    def _is_playing(self) -> bool:
        activity = self._game.activity
        return isinstance(activity, RoomActivity) and bool(activity.client.view and activity.client.view.playing)

    def _remark(self, text: str) -> None:
        if isinstance(activity := self._game.activity, RoomActivity):
            activity.status.say(text)
