"""The object that the page's frame loop drives. SDL opens no window: the page gives the input, and shows the pixels."""

import json

import msgspec
import numpy as np
import page
import pygame
from numpy.typing import NDArray

from game.app import routes
from game.app.actions import Action
from game.app.app import App
from game.app.menus.home import Home
from game.app.screen import Screen
from game.platform.browser.platform import BrowserPlatform
from game.ui.controls import Input
from game.ui.hud import text as hud_text

_decode_action = msgspec.json.Decoder(Action).decode
_decode_input = msgspec.json.Decoder(Input).decode


class PageGame:
    def __init__(self) -> None:
        self._platform = BrowserPlatform()
        self._app = App(self._platform)
        self._sent: Screen | None = None
        self._painter = self._app.game.painter
        self._painter.may_use_layer = True
        self.picture_size = self.hud_size = 0  # web/page/frame-loop.mjs explains these and the next
        self.hud_changes = "[]"

    async def open(self) -> None:
        await self._app.open()
        self._app.push(Home(self._app))
        await routes.open_first_address(self._app, page.url())

    def dispatch(self, action: str) -> str | None:
        """This and `frame` take JSON. They return the screen in JSON, if it has changed."""
        self._app.dispatch(_decode_action(_well_formed(action)))
        return self._changed_screen()

    def frame(self, inputs: str) -> str | None:
        canvas, layer = self._app.frame(_decode_input(inputs)), self._painter.layer
        self.picture_size = canvas.width << 16 | canvas.height if self._painter.has_painted else 0
        self.hud_size = layer.surface.width << 16 | layer.surface.height if layer else 0
        self.hud_changes = str(list(map(list, layer.changed))) if layer else "[]"
        self._platform.audio.prepare_next(self._sent.music if self._sent and self._sent.music_volume else ())
        return self._changed_screen()

    def pixels(self) -> NDArray[np.uint8]:
        return self._painter.canvas.pixels

    def hud_pixels(self) -> NDArray[np.uint8] | None:
        return self._painter.layer.pixels if self._painter.layer else None

    def state(self) -> str:
        return json.dumps(self._app.game.state())

    def _changed_screen(self) -> str | None:
        if (screen := self._app.screen()) == self._sent:
            return None
        self._sent = screen
        return msgspec.json.encode(screen).decode()


def _well_formed(text: str) -> bytes:
    """A text field that has cut an emoji in two holds half of a pair of surrogates, which msgspec refuses."""
    return json.dumps(json.loads(text), ensure_ascii=False).encode(errors="ignore")


def _render_page_text(text: str, size: int, color: hud_text.Color) -> pygame.Surface:
    """Render text in the browser's fonts, so that the HUD can show any name that the menus can."""
    bitmap = page.rasteriseText(text, size, f"#{bytes(color[:3]).hex()}")
    return pygame.image.frombytes(bitmap.data.to_bytes(), (bitmap.width, bitmap.height), "RGBA")


hud_text.fallback_text_renderer = _render_page_text
