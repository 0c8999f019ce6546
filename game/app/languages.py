"""Chooses the player's language, and has it fetched when it is first used."""

from __future__ import annotations

from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from typing import TYPE_CHECKING

import msgspec
from msgspec.structs import replace

from game.app.widgets import Choice, Option, Widgets
from game.content.languages import LANGUAGES
from game.errors import UserError
from game.translation import Language, _, use_catalogue
from game.ui.hud.text import use_typeface

if TYPE_CHECKING:
    from game.app.app import App


class Facts(msgspec.Struct):
    language: Language
    letters: str = ""  # that its own font has


class Languages:
    def __init__(self, app: App) -> None:
        self._app, self._from_address = app, app.environment.address_language
        self._codes = ["en", *app.environment.languages]
        self._asked_for = "en"

    @property
    def _wanted(self) -> str:
        choices = self._from_address, self._app.store.settings.value.language, self._app.environment.browser_language
        return next((code for code in choices if code in self._codes), "en")

    async def open(self) -> list[str]:
        """Return why the language could not be had, if it could not."""
        try:
            await self._follow()
        except UserError as error:
            return [str(error)]
        return []

    def on_frame(self) -> None:
        """Another tab or a backup may change the setting too."""
        if self._wanted != self._asked_for:
            self._app.attempt(self._follow)

    def choice(self, widgets: Widgets) -> Choice | None:
        options = [Option(code, name) for code, name in LANGUAGES.items() if code in self._codes]
        return (
            widgets.choice(Choice("language", _("Language"), options, self._wanted), self._choose)
            if options[1:]
            else None
        )

    async def _choose(self, code: str) -> None:
        self._from_address = ""
        self._app.store.settings.change(lambda settings: replace(settings, language=code))
        await self._follow()

    async def _follow(self) -> None:
        if (code := self._wanted) == self._asked_for:
            return
        self._asked_for = code
        catalogue, plain_facts, font = await self._app.platform.load_language(code)
        if code == self._asked_for:
            facts = msgspec.json.decode(plain_facts, type=Facts) if catalogue else Facts(Language())
            use_catalogue(GNUTranslations(BytesIO(catalogue)) if catalogue else NullTranslations(), facts.language)
            use_typeface(font, facts.letters)
