"""Implements the `dodgeball` commands. Each function's docstring is its help text."""

import argparse
import json
import shlex
import sys
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from game.atomic_write import write_atomically
from game.coding.bot_program import BotFailed
from game.coding.sources import starter
from game.content.arenas import shipped
from game.content.level_reader import load_level
from game.content.rules import PRESETS
from game.editor.verdict import verdict
from game.errors import UserError, naming_the_file
from game.match_setup import Setup
from game.models.importer import import_model, is_model
from game.models.rigging.fitting import fit
from game.models.stored_model import Model
from game.physics.units import TICK_RATE
from game.platform.desktop import bot_matches
from game.platform.desktop.stored_documents import change_progress, change_settings
from game.replay import replay_file
from game.replay.recording import Recording
from game.server.options import Options
from game.sim import json_trace
from game.sim.arena import Arena
from game.sim.modes import MODES
from game.store.file_kinds import HEAD_BYTES, FileKind, kind_of

LOCAL_SITE = "http://localhost:8000/"


def _import(path: Path) -> Model:
    model = import_model(path)
    for warning in model.warnings:
        print(f"dodgeball: {path}: warning: {warning}", file=sys.stderr)
    return model


def _kind_of(path: Path) -> FileKind:
    """Text of no known kind is taken for a level, so that its first mistake is reported."""
    if path.is_dir():
        return "model"
    with naming_the_file(path), path.open("rb") as file:
        kind = kind_of(path.name, head := file.read(HEAD_BYTES))
    return "level" if kind == "unknown" and b"\0" not in head and b"=" in head else kind


def _setup_args(options: argparse.Namespace) -> dict[str, Any]:
    """Return the match set-up fields that were given on the command line."""
    given = {key: value for key in Setup.__struct_fields__ if (value := getattr(options, key, None)) is not None}
    return given | {"rules": PRESETS[given["rules"]][1]} if "rules" in given else given


def play(options: argparse.Namespace) -> None:
    """Open a level, or a match, in a window."""
    from game.platform.desktop import commands

    if options.level and options.level.is_file() and is_model(options.level):
        raise UserError(f"{options.level} is a model, not a level: write --model before it")
    is_match = options.match or options.seed is not None or _setup_args(options)
    setup, model = Setup(**_setup_args(options)) if is_match else None, options.model and _import(options.model)
    commands.play(options.level, setup, options.seed, options.rival, model, options.scale)


def edit(options: argparse.Namespace) -> None:
    """Build a level, in a window."""
    from game.platform.desktop import commands

    commands.edit(options.level, options.site)


def join(options: argparse.Namespace) -> None:
    """Play online, in a window."""
    from game.platform.desktop import commands

    level = options.level and load_level(options.level)
    commands.join(options.address, options.room, options.name or "", options.watch, _setup_args(options), level)


def match(options: argparse.Namespace) -> None:
    """Play a whole match between bots, and print how it went. A bot's file is run as any Python script is."""
    setup, seed = replace(Setup(skill="medium"), **_setup_args(options)), options.seed or 0
    level, sides = (
        options.level and load_level(options.level),
        (options.blue or setup.skill, options.orange or setup.skill),
    )
    if options.window:
        from game.platform.desktop import commands

        return commands.watch_bots(sides, setup, level, seed)
    recordings: list[Recording] = []
    with bot_matches.line_up_of(sides, setup, Arena(level or shipped(setup.arena)), seed) as line_up:
        try:
            summary = bot_matches.play(line_up, seed, recordings.append if options.record else None)
        except BotFailed as failure:
            raise UserError(f"{failure.program.filename}: {failure}") from None
    for recording in recordings:
        with naming_the_file(options.record):
            write_atomically(options.record, replay_file.pack(recording))
    return print(json.dumps(summary))


def bot(options: argparse.Namespace) -> None:
    """Write a starter bot to a new file."""
    if options.file.suffix != ".py":
        raise UserError(f"{options.file}: a bot's file must end in .py")
    with naming_the_file(options.file), options.file.open("x", encoding="utf-8") as file:
        file.write(starter())
    print(f"Try it: dodgeball match --blue {shlex.quote(str(options.file))} --orange easy --window")


def league(options: argparse.Namespace) -> None:
    """Play every bot in a folder against every other. Each file is run as any Python script is."""
    from game.platform.desktop.league import run_league

    setup = replace(Setup(size=1), **_setup_args(options))
    if MODES[setup.mode].cooperative:
        raise UserError(f"--mode: a league needs two sides, and {setup.mode} has one")
    print(
        run_league(options.folder, options.out or options.folder / "results", setup, options.games, options.seed or 0)
    )


def replay(options: argparse.Namespace) -> None:
    """Watch a replay, in a window."""
    from game.platform.desktop import commands

    commands.replay(options.file)


def settings(options: argparse.Namespace) -> None:
    """Print the window's settings, or change some."""
    print(change_settings(options.changes))


def progress(options: argparse.Namespace) -> None:
    """Print the window's stars and records, as a file that the page can load."""
    print(change_progress(options.load, options.hat))


def sim(options: argparse.Namespace) -> None:
    """Print a level's json_trace: one JSON line for each tick."""
    for world in json_trace.run(Arena(load_level(options.level)), round(options.seconds * TICK_RATE)):
        print(json.dumps(json_trace.describe(world)))


def check(options: argparse.Namespace) -> None:
    """Validate a level, a model or a replay."""
    kind = _kind_of(options.file)
    if kind == "replay":
        recording = replay_file.load_replay(options.file)
        version = replay_file.format_of(recording.file)
        about = {"kind": "replay", "name": recording.title, "format": version, "mode": recording.mode}
        ending = {"seconds": round(recording.length / TICK_RATE, 1), "score": recording.score_at(recording.length - 1)}
        print(json.dumps(about | ending | {"players": len(recording.played_seats)}))
        return
    if kind not in ("level", "model", "zip"):
        raise UserError(f"{options.file}: it is not a level (.toml), a replay or a model (.glb, .fbx, .obj, .stl)")
    if kind != "level":
        model = _import(options.file)
        summary = {"kind": "model", "name": model.name, "triangles": model.triangles, "joints": model.joints}
        print(json.dumps(summary | {"build": fit(model).build, "warnings": model.warnings}))
        return
    level = load_level(options.file)
    lists = {"boxes": level.box, "balls": level.ball, "dummies": level.dummy, "players": level.player}
    counts = {key: len(items) for key, items in lists.items()}
    print(json.dumps({"kind": "level", "name": level.name, **counts, "flaws": verdict(level).flaws}))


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
