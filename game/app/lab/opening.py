"""The ways into Code a bot."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from game.app.lab.lab import Lab
from game.coding import sources
from game.coding.bot_program import Sandbox
from game.store.bots import MAX_BYTES
from game.store.storage import PlayerFile
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App


async def open_lab(app: App, new_sandbox: Callable[[], Sandbox], link: str, file: PlayerFile | None) -> None:
    bots, draft = app.store.bots, None
    if link:
        draft = await bots.keep(sources.from_link(link), from_friend=True)
    elif file:
        draft = await bots.keep(sources.read_source(await file.read(0, MAX_BYTES + 1)), from_friend=False)
    await app.wait_here(bots.refresh())
    if draft and app.activity and app.activity.is_online:  # It is kept for later.
        return app.notices.show(_("The bot is kept. You will find it under Code a bot."))
    lab = app.activity if isinstance(app.activity, Lab) else Lab(app, new_sandbox)
    if draft:
        lab.show_bot(draft)
    else:
        await app.wait_here(lab.workbench.open_latest())
    if lab is not app.activity:
        app.begin(lab)
    if not (draft or lab.workbench.is_a_friends):
        await lab.run()
    return None
