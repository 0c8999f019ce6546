"""The game in a page. The page reads the input, calls for each frame and shows the pixels, so SDL opens no window."""

import gc
import json

import msgspec
import page  # web/page/main.mjs provides it
from pyodide.ffi import create_proxy

from game.app.controls import Input
from game.app.playground import Playground
from game.content.level_file import load_level
from game.paths import PLAYGROUND


def start() -> None:
    playground = Playground(load_level(PLAYGROUND), page.scale or None)
    decode = msgspec.json.Decoder(Input).decode
    gc.freeze()  # or else every full collection would walk all of numpy, and drop a frame
    page.run(
        create_proxy(lambda given: playground.frame(decode(given)).pixels),
        create_proxy(lambda: json.dumps(playground.state())),
    )
