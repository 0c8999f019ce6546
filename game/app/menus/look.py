"""The choice of character, hat and gear."""

from functools import partial

from msgspec.structs import replace

from game.app.controller import Controller
from game.app.screen import Menu
from game.app.widgets import Button, Choice, Option, Widgets
from game.career.experience import THRESHOLDS
from game.career.rivals import RIVALS, STARS_FOR_HAT
from game.content.cast import NAMES, Look, hat_title
from game.content.gear import GEAR, SLOTS, Gear, Slot
from game.translation import _

_BLUE = 0


class LookMenu(Menu, frozen=True):
    title: str
    pages: Choice
    choices: list[Choice]
    about: str
    buttons: list[Button]


class LookChooser(Controller):
    _slot: Slot | None = None  # With none, the character and the hat are chosen.

    def menu(self, widgets: Widgets) -> LookMenu:
        pages = [Option("", _("Character")), *(Option(slot, _(title)) for slot, title in SLOTS.items())]
        choices, about = self._gear(widgets, self._slot) if self._slot else self._character(widgets)
        return LookMenu(
            _("Your player"),
            widgets.choice(Choice("page", _("Your player"), pages, self._slot or ""), self._turn_to),
            choices,
            about,
            [self.done_button(widgets)],
        )

    def _character(self, widgets: Widgets) -> tuple[list[Choice], str]:
        portrait, own = self.app.pictures.portrait, self.app.game.context.look
        won = "", *self.app.store.progress.value.hats()
        characters = [Option(name, name, picture=portrait(Look(name), _BLUE)) for name in NAMES]
        hats = [
            Option(hat, hat_title(hat) if hat else _("No hat"), hat in won, portrait(Look(own.character, hat), _BLUE))
            for hat in ("", *(rival.look.hat for rival in RIVALS))
        ]
        about = _("{stars} stars against a rival of the ladder win their hat. Friends see it online.")
        return [
            widgets.choice(Choice("character", _("Characters"), characters, own.character), self._choose_character),
            widgets.choice(Choice("hat", _("Hats"), hats, own.hat), self._choose_hat),
        ], about.format(stars=STARS_FOR_HAT)

    def _gear(self, widgets: Widgets, slot: Slot) -> tuple[list[Choice], str]:
        progress, picture = self.app.store.progress.value, self.app.pictures.gear
        options = [Option("", _("None"), picture=picture(Gear(slot, "", "")))]
        for gear, points in zip(GEAR, THRESHOLDS, strict=True):
            if gear.slot == slot:
                caption = "" if gear in progress.unlocked() else _("{points:,} XP").format(points=points)
                options.append(Option(gear.name, _(gear.title), not caption, picture(gear), caption))
        choice = Choice("gear", _(SLOTS[slot]), options, progress.worn_gear().get(slot, ""))
        about = _("You have {points:,} XP. Every match earns more, and none of this changes how you play.")
        return [widgets.choice(choice, partial(self._wear, slot))], about.format(points=progress.experience)

    def _turn_to(self, page: str) -> None:
        self._slot = next((slot for slot in SLOTS if slot == page), None)

    def _wear(self, slot: Slot, name: str) -> None:
        self.app.store.progress.change(lambda progress: replace(progress, gear=progress.gear | {slot: name}))

    def _choose_character(self, name: str) -> None:
        self.app.store.settings.change(lambda settings: replace(settings, character=name))

    def _choose_hat(self, hat: str) -> None:
        self.app.store.progress.change(lambda progress: replace(progress, hat=hat))
