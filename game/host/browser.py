"""The game in a page. The page reads the input, calls for each frame and shows the pixels, so SDL opens no window."""

import gc
import json

import msgspec
import numpy as np
import page  # web/page/main.mjs provides it
from pyodide.ffi import JsBuffer, create_proxy, to_js

from game.app.controls import Input
from game.app.game import Game
from game.content.level_file import load_level
from game.errors import UserError
from game.models.stored import pack, unpack
from game.paths import PLAYGROUND


class PageGame(Game):
    """What the page calls, in types that cross into JavaScript."""

    _decode = msgspec.json.Decoder(Input).decode

    def pixels(self, given: str) -> np.ndarray:
        return self.frame(self._decode(given)).pixels

    def state_json(self) -> str:
        return json.dumps(self.state())

    def about_json(self) -> str:
        return json.dumps(self.about_model())

    def wear_packed(self, data: JsBuffer | None = None) -> str:
        """Returns what is wrong with it, if anything is."""
        try:
            self.wear(None if data is None else unpack(data.to_bytes()))
        except UserError as error:
            return str(error)
        return ""

    def packed(self) -> JsBuffer | None:
        return self.model and to_js(pack(self.model))


async def start() -> None:
    game = PageGame(load_level(PLAYGROUND), page.scale or None)
    gc.freeze()  # or else every full collection would walk all of numpy, and drop a frame
    await page.run(create_proxy(game))
