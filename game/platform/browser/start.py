"""Loads the game in the page. Python holds up the page while it runs, so this goes a short step at a time.

The page takes a snapshot of the memory after the last step. A later visit starts from that, and finds every step done.
A snapshot cannot refer to the page's objects, so the module `page` exists only from then on.
"""

import gc
import json
import sys
from collections.abc import Generator, Iterator
from importlib import import_module
from types import coroutine

from pyodide.ffi import create_proxy

from game import tasks
from game.compiled_core import library

_IMPORTS = (
    *("numpy", "msgspec", "pygame", "pyglm.glm", "game.sim.world", "game.match_setup"),
    *("game.render.renderer", "game.app.game", "game.app.app", "game.app.menus.home"),
)
_STEPS = len(_IMPORTS) + 12  # about, for the progress bar


def _steps() -> Iterator[str]:
    """Yield the name of each step, once it is done."""
    for name in _IMPORTS:
        import_module(name)
        yield f"imported {name}"
    yield f"simulation is {'compiled' if library() else 'interpreted'}"

    from game.app.arena_cache import prepare_first_frame
    from game.app.links import options_in

    for _ in prepare_first_frame(options_in(sys.argv[1])):  # the page's query
        yield "built a mesh"


@coroutine
def _report(step: str, fraction: float) -> Generator[str, None, None]:
    """Tell the page how far loading has come, and let it paint and take input."""
    yield json.dumps([step, fraction])


async def start() -> None:
    gc.disable()  # Loading makes almost no garbage, and many objects that each collection would traverse.
    for done, name in enumerate(_steps(), 1):
        await _report(name, min(done / _STEPS, 0.98))
    await _report("loaded", 0.98)

    import page

    from game.platform.browser.page_game import PageGame

    game = PageGame()
    gc.freeze()  # Otherwise every full collection would traverse all of numpy's objects and drop a frame.
    gc.enable()
    tasks.start(game.open()).when_done(lambda: page.run(create_proxy(game)))
