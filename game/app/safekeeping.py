"""Tells the player when their work is not saved, or may not stay saved, and offers them a backup."""

from __future__ import annotations

from typing import TYPE_CHECKING

from game.app.notices import Offer
from game.app.screen import Message
from game.app.widgets import Button, Widgets
from game.store.storage import Kind
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App

_WORK: set[Kind] = {"arena", "bot", "model"}


class Safekeeping:
    def __init__(self, app: App) -> None:
        self._app, self._store = app, app.store
        self._has_asked = self._has_warned = self._may_be_evicted = self._is_writing_backup = False

    @property
    def risk(self) -> str:
        """A line for the menus, if the platform may delete what is stored."""
        if self._app.environment.forgets_after_a_week:
            return _("Safari deletes all that the game has stored if you stay away for a week. A backup keeps it safe.")
        if self._may_be_evicted:
            return _("The browser may delete what the game has stored when space runs low. A backup keeps it safe.")
        return ""

    def advance(self, seconds: float) -> None:
        app, written = self._app, self._store.queue.written_kinds
        self._store.advance(seconds)
        if written and not self._has_asked:
            self._has_asked = True
            app.attempt(self._ask_to_persist)
        if not self._has_warned and not app.notices.text and app.mode != "playing" and self._has_much_to_lose():
            self._has_warned = True
            app.attempt(self._warn_once)

    def banner(self, widgets: Widgets) -> Message | None:
        text = self._store.unsaved()
        return Message(text, [self.backup_button(widgets, "unsaved-backup")]) if text else None

    def backup_button(self, widgets: Widgets, id: str = "save-backup") -> Button:
        label = _("Saving…") if self._is_writing_backup else _("Save a backup")
        tip = _("One file with your arenas, bots, models, progress, settings and starred replays")
        return widgets.button(id, label, self.save_backup, tip=tip)

    async def save_backup(self) -> None:
        from game.store import backup  # It needs zipfile and the replay package.

        if self._is_writing_backup:
            return
        self._is_writing_backup = True
        try:
            self._app.save_work()
            writer = self._app.platform.new_file(backup.FILE_NAME)
            problems = await backup.write_backup(self._store, writer.write)
            report = writer.finish().report
        finally:
            self._is_writing_backup = False
        if problems:
            report = _("The backup lacks what could not be read. {cause}").format(cause=problems[0])
        if report:
            self._app.notices.show(report)

    def _has_much_to_lose(self) -> bool:
        """Space seldom runs low, so only work is worth that warning. A week away is common, so stars are worth it."""
        has_stars = self._app.environment.forgets_after_a_week and bool(self._store.progress.value.stars)
        return (has_stars or not _WORK.isdisjoint(self._store.queue.written_kinds)) and bool(self.risk)

    async def _ask_to_persist(self) -> None:
        self._may_be_evicted = not await self._app.platform.ask_to_persist()

    async def _warn_once(self) -> None:
        if await self._store.is_first_time("warned-week" if self._app.environment.forgets_after_a_week else "warned"):
            self._app.notices.show(self.risk, Offer(_("Save a backup"), self.save_backup))
