"""The player's records."""

from msgspec import Struct

from game.app.controller import Controller
from game.app.screen import Menu
from game.app.widgets import Button, Widgets
from game.career.progress import RECORDS
from game.career.rivals import MAX_STARS, RIVALS
from game.translation import _, localised


class Figure(Struct, frozen=True):
    name: str
    value: str


class RecordsMenu(Menu, frozen=True):
    title: str
    figures: list[Figure]
    about: str
    buttons: list[Button]


class Records(Controller):
    def menu(self, widgets: Widgets) -> RecordsMenu:
        app, progress = self.app, self.app.store.progress.value
        won = sum(progress.stars.get(rival.name, 0) for rival in RIVALS)
        figures = [Figure(_("Stars"), _("{won} of {all}").format(won=won, all=MAX_STARS * len(RIVALS)))]
        figures.append(Figure(_("Experience"), localised("{:,}", progress.experience)))
        figures += [Figure(_(title), localised("{:,}", progress.records.get(key, 0))) for key, title in RECORDS.items()]
        about = _("Your stars and records stay on this device. A backup takes them to another, and adds them there.")
        buttons = [
            app.safekeeping.backup_button(widgets),
            widgets.button("pick-files", _("Open a file…"), app.platform.pick_files),
            self.done_button(widgets),
        ]
        return RecordsMenu(_("Your records"), figures, about, buttons)
