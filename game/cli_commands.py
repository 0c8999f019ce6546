"""Implements the `dodgeball` commands. Each function's docstring is its help text."""

import argparse
import json
import sys
from pathlib import Path
from typing import Any

from msgspec import to_builtins
from msgspec.structs import replace

from game.atomic_write import write_atomically
from game.bots.headless_match import play_headless_match
from game.content.arenas import shipped
from game.content.level_reader import load_level
from game.content.level_writer import LINK_MARK, from_link
from game.errors import UserError
from game.match_setup import Setup, new_match
from game.models.importer import import_model, is_model
from game.models.rigging.fitting import fit
from game.models.stored_model import Model
from game.physics.units import TICK_RATE
from game.replay import replay_file
from game.replay.recording import Recording
from game.server.options import Options
from game.sim import json_trace
from game.sim.arena import Arena

LOCAL_SITE = "http://localhost:8000/"


def _import(path: Path) -> Model:
    model = import_model(path)
    for warning in model.warnings:
        print(f"dodgeball: {path}: warning: {warning}", file=sys.stderr)
    return model


def _setup_args(options: argparse.Namespace) -> dict[str, Any]:
    """Return the match set-up fields that were given on the command line."""
    return {key: value for key in Setup.__struct_fields__ if (value := getattr(options, key, None)) is not None}


def play(options: argparse.Namespace) -> None:
    """Open a level, or a match, in a window."""
    from game.host.desktop.file_watcher import FileWatcher
    from game.host.desktop.main_loop import MainLoop

    if options.level and options.level.is_file() and is_model(options.level):
        raise UserError(f"{options.level} is a model, not a level: write --model before it")
    loop = MainLoop(options.model and _import(options.model), options.scale, LOCAL_SITE)
    setup = Setup(**_setup_args(options))
    if options.level:
        loop.watcher, loop.level = FileWatcher(options.level), load_level(options.level)
    if options.rival:
        loop.run("the ladder", lambda: loop.game.challenge(options.rival))
    elif options.match or options.seed is not None or _setup_args(options):
        loop.run((loop.level or shipped(setup.arena)).name, lambda: loop.game.play(setup, loop.level, options.seed))
    else:
        loop.run((loop.level or shipped("playground")).name, lambda: loop.game.practise(loop.level))


def edit(options: argparse.Namespace) -> None:
    """Build a level, in a window."""
    from game.host.desktop.main_loop import MainLoop

    loop = MainLoop(site=options.site)
    if not options.level:
        loop.edit_latest()
    elif LINK_MARK in options.level:
        loop.game.edit(from_link(options.level.partition(LINK_MARK)[2]), from_link=True)
    else:
        loop.game.edit()
        loop.editor_files.edit(Path(options.level))
    loop.run("editor")


def join(options: argparse.Namespace) -> None:
    """Play online, in a window."""
    from game.host.desktop.lobby import DesktopLobby
    from game.host.desktop.main_loop import MainLoop

    level = options.level and load_level(options.level)
    loop = MainLoop()
    lobby = DesktopLobby(options.address, options.room, options.name, options.watch, _setup_args(options), level)
    loop.lobby = lobby
    loop.run("online", lambda: lobby.begin(loop.game))


def match(options: argparse.Namespace) -> None:
    """Play a whole match between bots, with no display, and print how it went."""
    setup = replace(Setup(skill="medium"), **_setup_args(options))
    played = new_match(Arena(load_level(options.level) if options.level else shipped(setup.arena)), setup)
    recording, skills = Recording.of(played), (setup.skill, options.orange or setup.skill)

    def record_tick() -> None:
        if options.record:
            recording.add(played, played.events)

    summary = play_headless_match(played, skills, options.seed or 0, record_tick)
    if options.record:
        try:
            write_atomically(options.record, replay_file.pack(recording))
        except OSError as error:
            raise UserError(f"{options.record}: {error.strerror}") from None
    print(json.dumps(summary))


def replay(options: argparse.Namespace) -> None:
    """Watch a replay, in a window."""
    from game.host.desktop.main_loop import MainLoop
    from game.host.desktop.replay_folder import latest_replay

    if replay_file.LINK_MARK in (options.file or ""):
        recording = replay_file.from_link(options.file.partition(replay_file.LINK_MARK)[2])
    else:
        recording = replay_file.load_replay(Path(options.file or latest_replay()))
    loop = MainLoop()
    loop.run(recording.title, lambda: loop.game.watch(recording, draws_timeline=True))


def settings(options: argparse.Namespace) -> None:
    """Print the window's settings, or change some."""
    from game.host.desktop.user_data import change_settings, load_settings

    stored, problem = load_settings()
    if problem:
        print(f"dodgeball: {problem}", file=sys.stderr)
    print(json.dumps(to_builtins(change_settings(options.changes) if options.changes else stored), indent=1))


def progress(options: argparse.Namespace) -> None:
    """Print the window's stars and records, as a file that the page can load."""
    from game.host.desktop.user_data import load_progress, read_progress, store_progress

    stored, problem = load_progress()
    if problem:
        print(f"dodgeball: {problem}", file=sys.stderr)
    changed = stored.merged_with(read_progress(options.load)) if options.load else stored
    if options.hat:
        changed = changed.wearing("" if options.hat == "none" else options.hat)
    if changed != stored:
        store_progress(changed)
    print(changed.to_json(), end="")


def sim(options: argparse.Namespace) -> None:
    """Print a level's json_trace: one JSON line for each tick."""
    for world in json_trace.run(Arena(load_level(options.level)), round(options.seconds * TICK_RATE)):
        print(json.dumps(json_trace.describe(world)))


def check(options: argparse.Namespace) -> None:
    """Validate a level, a model or a replay."""
    if replay_file.is_replay(options.file):
        recording = replay_file.load_replay(options.file)
        about = {"kind": "replay", "name": recording.title, "format": recording.file_format, "mode": recording.mode}
        ending = {"seconds": round(recording.length / TICK_RATE, 1), "score": recording.score_at(recording.length - 1)}
        print(json.dumps(about | ending | {"players": len(recording.played_seats)}))
        return
    if is_model(options.file):
        model = _import(options.file)
        summary = {"kind": "model", "name": model.name, "triangles": model.triangles, "joints": model.joints}
        print(json.dumps(summary | {"build": fit(model).build, "warnings": model.warnings}))
        return
    level = load_level(options.file)
    lists = {"boxes": level.box, "balls": level.ball, "dummies": level.dummy, "players": level.player}
    print(json.dumps({"kind": "level", "name": level.name, **{key: len(items) for key, items in lists.items()}}))


def shot(options: argparse.Namespace) -> None:
    """Save one frame of a level, with no display."""
    from game.app.screenshot import save_shot

    save_shot(load_level(options.level), options.model and _import(options.model), options.seconds, options.out)


def serve(options: argparse.Namespace) -> None:
    """Build the page, and serve it and the online game."""
    from game.server import main
    from game.site.build import build_site

    if options.site and not options.site.is_dir():
        raise UserError(f"--site: {options.site} is not a folder")
    main.serve(options.site or build_site(), Options(*(getattr(options, name) for name in Options._fields)))
