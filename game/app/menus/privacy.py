"""What the game stores, and what it sends to whom. docs/privacy.md has the details."""

from game.app.controller import Controller
from game.app.screen import Menu
from game.app.widgets import Button, Widgets
from game.translation import _


class PrivacyMenu(Menu, frozen=True):
    title: str
    paragraphs: list[str]
    buttons: list[Button]


class Privacy(Controller):
    def menu(self, widgets: Widgets) -> PrivacyMenu:
        paragraphs = [
            _("There are no accounts, cookies, adverts or tracking. When you play alone, nothing about you is sent."),
            _(
                "Your settings, progress, arenas, bots, models and replays stay in this browser, with a random number "
                "that gives you your seat back in a room. Clearing the site's data removes them all."
            ),
            _(
                "In a room, the others see your name, your look, your moves and your calls. If the host allows models, "
                "they also get yours, unless you turn that off. Their replays keep your name."
            ),
        ]
        if self.app.environment.server_url:
            paragraphs.append(_("All of that goes through this site's server, which sees your IP address."))
        elif self.app.environment.allows_peers:
            peers = _(
                "Rooms go straight from page to page, so their players learn each other's IP addresses. "
                "So do the public servers that introduce them."
            )
            paragraphs.append(peers)
        paragraphs.append(_("A link to an arena, a clip or a bot holds the whole of it. Nothing is uploaded."))
        return PrivacyMenu(_("Privacy"), paragraphs, [self.done_button(widgets)])
