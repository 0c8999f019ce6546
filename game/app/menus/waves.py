"""The way into Waves, alone or with friends."""

from functools import partial

from game.app import routes
from game.app.controller import Controller
from game.app.menus.daily import ChallengeMenu
from game.app.menus.play import start
from game.app.widgets import Widgets
from game.match_setup import Setup
from game.sim.modes.waves import Waves
from game.translation import _, ngettext

SETUP = Setup(Waves.name, "court", 3)


class WavesIntroduction(Controller):
    def menu(self, widgets: Widgets) -> ChallengeMenu:
        app, lines, buttons = self.app, [_(Waves.description)], [self.back_button(widgets)]
        if best := app.store.progress.value.records.get("best_waves"):
            lines.append(ngettext("Your best is {count} wave.", "Your best is {count} waves.", best).format(count=best))
        if app.environment.server_url or app.environment.allows_peers:
            buttons.append(
                widgets.button("go-friends", _("With friends"), partial(routes.join, app, "new", setup=SETUP))
            )
        alone = partial(start, app, partial(app.game.play, SETUP))
        buttons.append(widgets.button("challenge-start", _("Play"), alone, primary=True))
        return ChallengeMenu(_(Waves.title), app.pictures.mode(Waves.name), _(Waves.objective), lines, buttons)
