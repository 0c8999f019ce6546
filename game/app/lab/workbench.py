"""The bot that is open in the editor, and the player's other bots."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

from game.app.links import BOT_MARK, LinkBox, SharedLink, public_url
from game.app.widgets import Button, Choice, Option, TextField, Widgets
from game.coding import sources
from game.errors import UserError
from game.store.bots import MAX_BYTES, BotDraft, name_of
from game.store.storage import Item
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App

_AUTOSAVE_DELAY = 0.7  # seconds after the last key


class Workbench:
    def __init__(self, app: App) -> None:
        self._app, self._bots = app, app.store.bots
        self.source, self.revision = "", 0
        self.draft = BotDraft("", "")
        self._edited_at, self._link_box, self._link = 0.0, LinkBox(app, "bot-link"), ""

    @property
    def name(self) -> str:
        return name_of(self.source) or _("No name")

    @property
    def is_a_friends(self) -> bool:
        return bool(self.draft.known and self.draft.known.marked) and self.source == self.draft.source

    def own_bots(self) -> list[Item]:
        return [item for item in self._bots.newest_first() if not item.marked]

    def show(self, draft: BotDraft) -> None:
        self.save()
        self.draft, self.source, self.revision, self._link = draft, draft.source, self.revision + 1, ""
        self._app.platform.set_tab_value("bot", draft.key)

    def begin(self, source: str = "") -> None:
        """A new bot is stored only once it is changed."""
        self.show(BotDraft(self._bots.new_key(""), source or sources.starter()))

    async def open(self, key: str) -> None:
        if key != self.draft.key:
            self.save()
            self.show(await self._bots.open(key))

    async def open_latest(self) -> None:
        """That which this tab last had open, or else the player's newest."""
        keys = [self._app.platform.tab_value("bot"), *(item.key for item in self.own_bots())]
        if key := next((key for key in keys if key in self._bots), None):
            await self.open(key)
        else:
            self.begin()

    def save(self) -> None:
        if self.source != self.draft.source:
            self._bots.save(self.draft, self.source)
            self._app.platform.set_tab_value("bot", self.draft.key)

    def on_frame(self) -> None:
        if self._app.seconds > self._edited_at + _AUTOSAVE_DELAY:
            self.save()

    def options(self) -> list[Option]:
        """One for each stored bot but the open one."""
        items = [item for item in self._bots.newest_first() if item.key != self.draft.key]
        return [Option(item.key, _title(item.name or _("No name"), item.marked)) for item in items]

    def chooser(self) -> Choice:
        options = [Option(self.draft.key, _title(self.name, self.is_a_friends)), *self.options()]
        return Choice("bot", _("Bot"), options, self.draft.key)

    def field(self, widgets: Widgets) -> TextField:
        return widgets.text_field("code", _("The bot's code"), self.source, self._edit, max_length=MAX_BYTES + 1)

    def buttons(self, widgets: Widgets) -> list[Button]:
        return [
            widgets.button("bot-new", _("New"), self.begin),
            widgets.button("bot-share", _("Share"), self._share),
            widgets.button("save-bot", _("Save"), self._save_file, tip=_("As a file")),
            widgets.button("delete-bot", _("Delete"), self._delete, enabled=self.draft.key in self._bots),
        ]

    def link(self, widgets: Widgets) -> SharedLink | None:
        invitation = _("Can you beat my dodgeball bot?")
        return self._link_box.widget(widgets, _("Link"), self._link, invitation) if self._link else None

    def _edit(self, source: str) -> None:
        if len(source.encode()) > MAX_BYTES:
            self.revision += 1
            raise UserError(_("A bot may have at most {size} kB of code.").format(size=MAX_BYTES >> 10))
        self.source, self._edited_at, self._link = source, self._app.seconds, ""

    def _share(self) -> None:
        self._link = public_url(self._app.environment) + BOT_MARK + sources.to_link(self.source)

    def _save_file(self) -> None:
        stem = "_".join("".join(char if char.isalnum() else " " for char in name_of(self.source).lower()).split())
        self._app.save_file(f"{stem or 'bot'}.py", self.source.encode())

    async def _delete(self) -> None:
        self.save()
        key, name = self.draft.key, self.name
        await self._bots.delete(key)
        self.begin()
        self._app.notices.show_undoable(_("{name} is deleted.").format(name=name), partial(self._undelete, key))

    async def _undelete(self, key: str) -> None:
        self._bots.undelete(key)
        await self.open(key)


def _title(name: str, is_a_friends: bool) -> str:
    return _("{name}, from a friend").format(name=name) if is_a_friends else name
