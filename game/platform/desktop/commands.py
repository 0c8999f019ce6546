"""What the `dodgeball` commands that open a window put in it."""

from collections.abc import Sequence
from contextlib import ExitStack
from pathlib import Path
from typing import Any
from urllib.parse import parse_qs, urljoin, urlsplit

from msgspec.structs import replace

from game import tasks
from game.app import routes
from game.app.activities.playground import PlaygroundActivity
from game.app.arena_cache import prepared_arena
from game.app.lab.coded_session import CodedSession, show_match
from game.app.links import LEVEL_MARK, REPLAY_MARK
from game.app.menus import editing, room
from game.app.menus.play import OfflinePlay
from game.app.platform import Environment
from game.coding.bot_program import BotFailed, BotProgram
from game.content.arenas import shipped
from game.content.heightmap import is_image
from game.content.level import Level
from game.content.level_reader import load_level
from game.errors import UserError
from game.match_setup import Setup
from game.models.stored_model import Model
from game.net.messages import QUICK, Configure, UseLevel
from game.net.player_name import MAX_NAME
from game.net.room.level_limits import pack_for_room
from game.platform.desktop.bot_matches import Side, echo, line_up_of
from game.platform.desktop.files import DiskFile
from game.platform.desktop.main_loop import MainLoop
from game.replay import replay_file


def play(
    path: Path | None,
    setup: Setup | None,
    seed: int | None,
    rival: str | None,
    model: Model | None,
    scale: float | None,
) -> None:
    """With no set-up and no rival it is free play. A level starts again whenever its file is saved."""
    loop, file = MainLoop(Environment(), scale), DiskFile(path) if path else None
    app, game = loop.app, loop.app.game
    game.model_library.override(model)

    def begin() -> str:
        """Return the window's title."""
        level, before = load_level(file.path) if file else None, game.activity
        if rival:
            game.challenge(rival)
        elif setup:
            game.play(setup, level, seed)
        elif (playground := game.practise(level)) is not before and isinstance(before, PlaygroundActivity):
            playground.copy_view_from(before)
        app.begin(OfflinePlay(app))
        return "the ladder" if rival else (level or shipped(setup.arena if setup else "playground")).name

    def reload() -> None:
        if file and not game.editor and file.has_been_saved():
            begin()
            app.notices.clear()

    loop.run(begin(), reload)


def watch_bots(sides: Sequence[Side], setup: Setup, level: Level | None, seed: int) -> None:
    """The match is seen through the first bot's eyes, and starts again whenever a bot's file is saved."""
    app, processes = (loop := MainLoop(Environment())).app, ExitStack()
    files = [DiskFile(side) for side in sides if isinstance(side, Path)]
    running: list[tuple[CodedSession, list[BotProgram]]] = []

    def begin() -> None:
        processes.close()
        running.clear()
        line_up = processes.enter_context(line_up_of(sides, setup, prepared_arena(setup.arena, level)[0], seed))
        running.append((show_match(app.game, line_up, seed, level=level), list(line_up.programs.values())))
        app.game.restart = begin
        app.notices.clear()

    def on_frame() -> None:
        if [file for file in files if file.has_been_saved()]:
            begin()
            app.begin(OfflinePlay(app))
        for session, programs in running:
            echo(programs)
            if error := session.error:
                session.error = None
                raise UserError(f"{error.program.filename}: {error}") if isinstance(error, BotFailed) else error

    with processes:
        begin()
        app.begin(OfflinePlay(app))
        loop.run(" against ".join(Path(side).name for side in sides), on_frame)


def edit(source: str | None, site: str) -> None:
    """`source` is a file or a link, and `site` is where the editor's own links lead."""
    app = (loop := MainLoop(Environment(published_url=site))).app
    if not source:
        tasks.run(editing.open_latest(app, is_reload=False))
    elif LEVEL_MARK in source:
        tasks.run(routes.open_link(app, source))
    elif is_image(path := Path(source)):
        editing.edit(app)
        tasks.run(routes.open_files(app, [DiskFile(path)]))
    else:
        tasks.run(editing.open_level(app, load_level(path), source=DiskFile(path)))
    loop.run("editor")


def replay(source: str | None) -> None:
    """`source` is a file or a link. By default it is the last match that was played in a window."""
    app = (loop := MainLoop(Environment())).app
    if source and REPLAY_MARK in source:
        recording = replay_file.from_link(source.partition(REPLAY_MARK)[2])
    elif source:
        recording = replay_file.load_replay(Path(source))
    else:
        tasks.run(app.store.replays.refresh())
        if not (stored := app.store.replays.newest_first()):
            raise UserError("no match has been recorded here yet: name a replay's file or link")
        recording = replay_file.unpack(tasks.run(app.store.replays.read(stored[0].key)).data)
    routes.watch(app, recording)
    loop.run(recording.title)


def join(address: str, code: str | None, name: str, watch: bool, setup: dict[str, Any], level: Level | None) -> None:
    """The fields in `setup`, and the level, are sent to the room if the player becomes its host."""
    if len(name) > MAX_NAME:
        raise UserError(f"--name may have at most {MAX_NAME} letters")
    (server, invited_to), packed_level = _read_address(address), pack_for_room(level) if level else b""
    app = (loop := MainLoop(Environment(page_url=server, server_url=server))).app
    joined = tasks.run(room.join(app, code or invited_to, watch, name))
    has_announced = has_set_up = False

    def on_frame() -> None:
        nonlocal has_announced, has_set_up
        if (view := joined.room) and not has_announced:
            has_announced = True
            print(f"Invite others to {view.site or server}?room={view.code}", flush=True)
        if view and view.host == view.you and not has_set_up:
            has_set_up = True
            if setup:
                app.game.send_request(Configure(replace(view.setup, **setup)))
            if packed_level:
                app.game.send_request(UseLevel(packed_level))

    loop.run("online", on_frame)


def _read_address(address: str) -> tuple[str, str]:
    """Return the server's URL, and the room that the address invites to."""
    try:
        url = urlsplit(address if "://" in address else f"http://{address}")
        if url.scheme not in ("http", "https") or not url.hostname or url.port == 0:
            raise ValueError("it should begin with http:// or https://, and name a host")
    except ValueError as error:
        raise UserError(f"{address} is not a server's address: {error}") from None
    folder = url.path if url.path.endswith(("/", ".html")) else f"{url.path}/"
    return urljoin(f"{url.scheme}://{url.netloc}{folder}", "."), parse_qs(url.query).get("room", [QUICK])[0]
