"""The game as an app: installing it, the full screen, and the news of a new release."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.notices import Offer
from game.app.widgets import Button, Widgets
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App


class Installing:
    def __init__(self, app: App) -> None:
        self._app = app
        self.can_install = self.has_update = False
        self._has_advised = self._has_offered_update = False

    def on_frame(self) -> None:
        """News waits for the main menu, where a reload ends nothing."""
        app = self._app
        if len(app.stack) != 1 or app.activity or app.notices.text:
            return
        if self.has_update and not self._has_offered_update:
            self._has_offered_update = True
            app.notices.show(_("A new version of the game is ready."), Offer(_("Update now"), app.platform.reload))
        elif app.environment.can_add_to_home_screen and not self._has_advised:
            self._has_advised = True
            app.attempt(self._advise_once)

    def install_buttons(self, widgets: Widgets) -> list[Button]:
        return [widgets.button("install", _("Install"), self._app.platform.install)] if self.can_install else []

    def full_screen_buttons(self, widgets: Widgets) -> list[Button]:
        if not self._app.environment.can_fill_screen:
            return []
        return [widgets.button("full-screen", _("Full screen"), self._app.platform.toggle_full_screen)]

    async def _advise_once(self) -> None:
        if await self._app.store.is_first_time("told-of-home-screen"):
            advice = _(
                "Tap Share, and then Add to Home Screen. The game then fills the screen, and Safari keeps its data."
            )
            self._app.notices.show(advice)
