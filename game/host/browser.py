"""The game in a page. The page reads the input, calls for each frame and shows the pixels, so SDL opens no window."""

import gc
import json

import msgspec
import numpy as np
import page  # web/page/main.mjs provides it
from pyodide.ffi import JsBuffer, create_proxy, to_js

from game.app import sounds
from game.app.controls import Input
from game.app.game import Game
from game.content.settings import parse_settings
from game.content.setup import Setup, setup_from_address
from game.errors import UserError
from game.models.stored import pack, unpack
from game.net import messages
from game.net.messages import Hello


class PageLink:
    """A Link over one of web/page/link.mjs."""

    def __init__(self, room: str) -> None:
        self._link = page.connect(room)

    @property
    def closed(self) -> bool:
        return bool(self._link.isClosed())

    def send(self, data: bytes) -> None:
        self._link.send(to_js(data))

    def receive(self) -> list[bytes]:
        return [message.to_bytes() for message in self._link.take()]

    def close(self) -> None:
        self._link.close()


class PageGame(Game):
    """What the page calls, in types that cross into JavaScript."""

    _decode = msgspec.json.Decoder(Input).decode

    def pixels(self, given: str) -> np.ndarray:
        return self.frame(self._decode(given)).pixels

    def news_json(self) -> str:
        return msgspec.json.encode(self.take_news()).decode()

    def state_json(self) -> str:
        return json.dumps(self.state())

    def about_json(self) -> str:
        return json.dumps(self.about_model())

    def sound(self, name: str) -> JsBuffer:
        return to_js([sounds.samples(name), sounds.RATE])

    def packed(self) -> JsBuffer | None:
        return self.model and to_js(pack(self.model))

    def attempt(self, method: str, *arguments: object) -> str:
        """Call a method that takes what a player gave. Returns what is wrong with that, if anything is."""
        try:
            getattr(self, method)(*arguments)
        except UserError as error:
            return str(error)
        return ""

    def wear_packed(self, data: JsBuffer | None = None) -> None:
        self.wear(None if data is None else unpack(data.to_bytes()))

    def use_settings(self, text: str) -> None:
        self.shared.settings = parse_settings(text)

    def play_json(self, setup: str) -> None:
        self.play(msgspec.json.decode(setup, type=Setup))

    def play_address(self, options: str, demo: bool) -> None:
        setup, seed = setup_from_address(json.loads(options))
        self.play(setup, seed=seed, demo=demo)

    def join_room(self, room: str, token: str, watch: bool) -> None:
        self.join(PageLink, room, Hello(self.shared.settings.name, token, watch))

    def tell_json(self, kind: str, fields: str) -> None:
        """`kind` names a request in game/net/messages.py, and `fields` is a list."""
        request = getattr(messages, kind)
        self.tell(msgspec.convert([request.__struct_config__.tag, *json.loads(fields)], request))


async def start() -> None:
    game = PageGame(page.scale or None)
    gc.freeze()  # or else every full collection would walk all of numpy, and drop a frame
    await page.run(create_proxy(game))
