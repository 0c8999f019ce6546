"""The choice of character and hat."""

from msgspec.structs import replace

from game.app.controller import Controller
from game.app.screen import Menu
from game.app.widgets import Button, Choice, Option, Widgets
from game.career.rivals import RIVALS, STARS_FOR_HAT
from game.content.cast import NAMES, Look, hat_title
from game.translation import _

_BLUE = 0


class LookMenu(Menu, frozen=True):
    title: str
    characters: Choice
    hats: Choice
    about: str
    buttons: list[Button]


class LookChooser(Controller):
    def menu(self, widgets: Widgets) -> LookMenu:
        portrait, own = self.app.pictures.portrait, self.app.game.context.look
        won = "", *self.app.store.progress.value.hats()
        characters = [Option(name, name, picture=portrait(Look(name), _BLUE)) for name in NAMES]
        hats = [
            Option(hat, hat_title(hat) if hat else _("No hat"), hat in won, portrait(Look(own.character, hat), _BLUE))
            for hat in ("", *(rival.look.hat for rival in RIVALS))
        ]
        about = _("{stars} stars against a rival of the ladder win their hat. Friends see it online.")
        return LookMenu(
            _("Your player"),
            widgets.choice(Choice("character", _("Characters"), characters, own.character), self._choose_character),
            widgets.choice(Choice("hat", _("Hats"), hats, own.hat), self._choose_hat),
            about.format(stars=STARS_FOR_HAT),
            [self.done_button(widgets)],
        )

    def _choose_character(self, name: str) -> None:
        self.app.store.settings.change(lambda settings: replace(settings, character=name))

    def _choose_hat(self, hat: str) -> None:
        self.app.store.progress.change(lambda progress: replace(progress, hat=hat))
