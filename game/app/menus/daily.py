"""The daily challenge: today's, or the one that a friend's link sets."""

from __future__ import annotations

from datetime import date
from functools import partial
from typing import TYPE_CHECKING

from game.app.controller import Controller
from game.app.menus.play import start
from game.app.screen import Menu
from game.app.widgets import Button, Widgets
from game.career.daily import daily_for, day_at
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App


class ChallengeMenu(Menu, frozen=True):
    title: str
    picture: str
    goal: str
    lines: list[str]
    buttons: list[Button]


class DailyChallenge(Controller):
    def __init__(self, app: App, day: date | None = None, to_beat: int | None = None) -> None:
        """With no day, it is today's, even if midnight passes."""
        super().__init__(app)
        self._day, self._to_beat = day, to_beat

    def menu(self, widgets: Widgets) -> ChallengeMenu:
        app, daily = self.app, daily_for(self._day or day_at(self.app.store.clock()))
        lines = [daily.summary(), _("Hits, catches and blocks score, and so do the goal and a win.")]
        if self._to_beat is not None:
            lines.insert(0, _("A friend dares you to beat {score:,} points.").format(score=self._to_beat))
        if best := app.store.progress.value.daily.get(daily.day.isoformat()):
            lines.append(_("Your best is {score:,} points.").format(score=best))
        play = partial(start, app, partial(app.game.play_daily, daily, self._to_beat))
        return ChallengeMenu(
            _("Daily challenge, {date}").format(date=daily.day),
            app.pictures.arena(daily.setup.arena),
            _(daily.goal.text),
            lines,
            [self.back_button(widgets), widgets.button("challenge-start", _("Play"), play, primary=True)],
        )
