"""Takes an address, a link or a file to the screen that opens it.

The editor, the network and the replay packages are imported here when they are first needed, and the screens that use
them with them, so that the game starts without them.
"""

from __future__ import annotations

import gc
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from game.app.links import ACTIVITY_OPTIONS, BOT_MARK, LEVEL_MARK, REPLAY_MARK, is_shared_link, options_in
from game.app.menus.daily import DailyChallenge
from game.app.menus.play import OfflinePlay
from game.career.daily import read_dare
from game.errors import UserError
from game.match_setup import Setup, setup_from_address
from game.store.storage import PlayerFile
from game.translation import _

if TYPE_CHECKING:
    from game.app.app import App
    from game.replay.recording import Recording


async def open_first_address(app: App, url: str) -> None:
    """The menu's background is built only if the address starts nothing else."""
    try:
        app.game.resolution.fixed = _fixed_scale(url)
        await _open_address(app, url)
    except UserError as error:
        app.notices.show_error(error)
    if not app.activity:
        app.game.show_menu_background()


def _fixed_scale(url: str) -> float | None:
    if (text := options_in(url).get("scale")) is None:
        return None
    with suppress(ValueError):
        if 0.1 <= float(text) <= 2:
            return float(text)
    message = _("The address has scale={value}, but scale must be a number from 0.1 to 2.")
    raise UserError(message.format(value=text[:40]))


async def _open_address(app: App, url: str) -> None:
    app.url, options = url, options_in(url)
    if is_shared_link(url):
        await open_link(app, url)
    elif options.get("room"):
        await join(app, options["room"])
    elif "edit" in options:
        await edit_latest(app, is_reload=True)
    elif "code" in options:
        await code_a_bot(app)
    elif "play" in options:
        _play_address(app, options)


def _play_address(app: App, options: dict[str, str]) -> None:
    what = options["play"].lower()
    address = urlencode({name: value for name, value in options.items() if name in ACTIVITY_OPTIONS})
    if what == "playground":
        app.game.practise()
    elif what in ("match", "demo"):
        setup, seed = setup_from_address(options)
        app.game.play(setup, seed=seed, demo=what == "demo")
    else:
        message = _("The address has play={value}, but play must be playground, match or demo.")
        raise UserError(message.format(value=what[:40]))
    app.begin(OfflinePlay(app, address))


async def open_link(app: App, text: str, default_mark: str = "") -> None:
    """Open any of the game's links. Text that is no link is taken as what follows `default_mark` in one."""
    text = text.strip()
    if not is_shared_link(text):
        if "room=" in text or not default_mark:
            return await join(app, text)
        text = default_mark + text
    if REPLAY_MARK in text:
        from game.replay.replay_file import from_link

        close_viewer(app)
        code = text.rpartition(REPLAY_MARK)[2]
        return watch(app, from_link(code), REPLAY_MARK + code)
    if BOT_MARK in text:
        return await code_a_bot(app, link=text.rpartition(BOT_MARK)[2])
    if LEVEL_MARK not in text:
        options = options_in(text[text.rindex("?") :] if "?" in text else text)
        return app.push(DailyChallenge(app, *read_dare(options.get("daily", ""), options.get("beat", ""))))
    from game.app.menus import editing

    return await editing.open_level_link(app, text.rpartition(LEVEL_MARK)[2])


async def open_files(app: App, files: Sequence[PlayerFile]) -> None:
    from game.app import file_opening

    await file_opening.open_files(app, files)


async def join(app: App, typed: str, watch: bool = False, setup: Setup | None = None) -> None:
    """`setup` is for a new room."""
    from game.app.menus import room

    await room.join(app, typed, watch, setup=setup)


async def edit_latest(app: App, is_reload: bool = False) -> None:
    from game.app.menus import editing

    await editing.open_latest(app, is_reload)


async def code_a_bot(app: App, link: str = "", file: PlayerFile | None = None) -> None:
    """Open the bot in a link or a file, or else the latest."""
    new_sandbox = await app.wait_here(app.platform.load_lab())
    from game.app.lab.opening import open_lab

    await open_lab(app, new_sandbox, link, file)


def open_gallery(app: App) -> None:
    from game.app.menus.gallery import Gallery

    app.push(Gallery(app))


def close_viewer(app: App) -> None:
    """Call this before a replay is read. Two of the largest do not fit in a phone's memory."""
    if app.activity and app.activity.mode == "watching" and app.activity is not app.stack[0]:
        app.activity.close()
        gc.collect()


def watch(app: App, recording: Recording, address: str = "", is_starred: bool = False) -> None:
    from game.app.menus import viewer

    viewer.watch(app, recording, address, is_starred)


async def watch_stored(app: App, key: str) -> None:
    from game.replay.replay_file import unpack

    item = await app.wait_here(app.store.replays.read(key))
    try:
        recording = unpack(item.data)
    except UserError as error:
        raise UserError(_("This replay cannot be played: {cause}").format(cause=error)) from None
    watch(app, recording, is_starred=item.marked)
