"""The ladder of rivals."""

from functools import partial

from game.app.controller import Controller
from game.app.menus.play import start
from game.app.menus.records import Records
from game.app.screen import Menu
from game.app.widgets import Button, Choice, Option, Widgets
from game.career.rival import LOSSES_FOR_DRILL, Rival
from game.career.rivals import MAX_STARS, RIVALS, STARS_FOR_HAT, find_rival
from game.content.cast import hat_title
from game.match_setup import title_of
from game.translation import _

_ORANGE = 1


class LadderMenu(Menu, frozen=True):
    title: str
    rivals: Choice
    name: str  # This and the next four describe the chosen rival.
    counter: str
    match: str
    goals: list[str]
    prize: str
    buttons: list[Button]


class Ladder(Controller):
    _chosen: Rival | None = None

    def menu(self, widgets: Widgets) -> LadderMenu:
        app, progress = self.app, self.app.store.progress.value
        rival = self._chosen or progress.next_rival() or RIVALS[-1]

        def tile(each: Rival) -> Option:
            stars = ("★" * progress.stars.get(each.name, 0)).ljust(MAX_STARS, "☆")
            return Option(
                each.name, each.name, progress.is_open(each), app.pictures.portrait(each.look, _ORANGE), stars
            )

        mode, arena = title_of("mode", rival.setup.mode), title_of("arena", rival.setup.arena)
        challenge = partial(start, app, partial(app.game.challenge, rival.name))
        drills = []
        if progress.losses.get(rival.name, 0) >= LOSSES_FOR_DRILL:
            drill = partial(start, app, partial(app.game.drill, rival.name))
            drills.append(widgets.button("drill", _("Practise for 30 seconds"), drill))
        return LadderMenu(
            title=_("The ladder"),
            rivals=widgets.choice(Choice("rival", _("Rivals"), list(map(tile, RIVALS)), rival.name), self._choose),
            name=rival.introduction(),
            counter=_(rival.counter),
            match=_("{mode}, {arena}, first to {goal}.").format(mode=mode, arena=arena, goal=rival.setup.rules.score),
            goals=list(rival.star_goals()),
            prize=_("{stars} stars win a hat: {hat}.").format(stars=STARS_FOR_HAT, hat=hat_title(rival.look.hat)),
            buttons=[
                self.back_button(widgets),
                widgets.button("go-records", _("Records"), lambda: app.push(Records(app))),
                *drills,
                widgets.button("challenge", _("Play"), challenge, primary=True),
            ],
        )

    def _choose(self, name: str) -> None:
        self._chosen = find_rival(name)
