"""Where a bot runs in the page. web/page/lab/sandbox.mjs builds the walls."""

from typing import Any

from game.coding.bot_program import SandboxStopped
from game.coding.plain_words import DIED, TOO_SLOW
from game.errors import UserError
from game.platform.browser.promises import Rejection, settled
from game.translation import _


class PageSandbox:
    def __init__(self, lab: Any) -> None:  # noqa: ANN401  (a JavaScript object)
        self._sandbox = lab.createSandbox()

    async def ask(self, request: str, seconds: float) -> str:
        try:
            return str(await settled(self._sandbox.ask, request, seconds))
        except Rejection as error:
            if error.name in ("TooSlow", "Died"):
                raise SandboxStopped(TOO_SLOW if error.name == "TooSlow" else DIED) from None
            if error.name == "NotIsolated":
                message = _("This browser cannot wall a bot off from the page, so no bot will run in it ({cause}).")
                raise UserError(message.format(cause=error)) from None
            raise UserError(str(error)) from None

    def close(self) -> None:
        self._sandbox.close()
