"""The `dodgeball` command."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path

from game.content.level_file import load_level
from game.errors import UserError
from game.models.fitting import fit
from game.models.importer import import_model, is_model
from game.models.stored import Model
from game.paths import PLAYGROUND
from game.physics.units import TICK_RATE
from game.sim import trace
from game.sim.arena import Arena


def main(arguments: Sequence[str] | None = None) -> int:
    words = list(sys.argv[1:] if arguments is None else arguments)
    parser, commands = _parser()
    if not words or words[0] not in (*commands, "-h", "--help"):
        words.insert(0, "play")
    options = parser.parse_args(words)
    try:
        options.run(options)
        sys.stdout.flush()
    except UserError as error:
        print(f"dodgeball: {error}", file=sys.stderr)
        return 1
    except BrokenPipeError:  # as in `dodgeball sim ... | head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
    except KeyboardInterrupt:
        return 130
    return 0


def _parser() -> tuple[argparse.ArgumentParser, list[str]]:
    parser = argparse.ArgumentParser(prog="dodgeball", description="First-person dodgeball. With no command: play.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(name: str, run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        subparser = commands.add_parser(name, help=run.__doc__, description=run.__doc__, allow_abbrev=False)
        subparser.set_defaults(run=run)
        return subparser

    play = command("play", _play)
    play.add_argument("level", type=Path, nargs="?", default=PLAYGROUND, help="a level file (default: the playground)")
    play.add_argument("--scale", type=_between(0.1, 2), help="fix the render scale, in pixels per window pixel")

    sim = command("sim", _sim)
    sim.add_argument("level", type=Path)
    sim.add_argument("--seconds", type=_between(0, 86_400), required=True)

    command("check", _check).add_argument("file", type=Path)

    shot = command("shot", _shot)
    shot.add_argument("level", type=Path, nargs="?", default=PLAYGROUND)
    shot.add_argument("--out", type=Path, required=True, metavar="PNG")
    shot.add_argument("--seconds", type=_between(0, 3600), default=0.0, help="let the level run first")

    for each in (play, shot):
        each.add_argument(
            "--model", type=Path, metavar="FILE", help="a .glb, .gltf, .obj or .zip for the dummies to wear"
        )

    serve = command("serve", _serve)
    serve.add_argument("--port", type=_port, default=8000, help="default: 8000; 0 picks a free one")
    serve.add_argument("--host", default="127.0.0.1", help="0.0.0.0 lets other machines in (default: this one only)")
    return parser, list(commands.choices)


def _between(low: float, high: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not low <= float(text) <= high:
            raise argparse.ArgumentTypeError(f"{text} is not between {low} and {high}")
        return float(text)

    return number


def _port(text: str) -> int:
    if not (text.isdecimal() and int(text) < 65_536):
        raise argparse.ArgumentTypeError(f"{text} is not a port number from 0 to 65535")
    return int(text)


def _import(path: Path) -> Model:
    model = import_model(path)
    for warning in model.warnings:
        print(f"dodgeball: {path}: warning: {warning}", file=sys.stderr)
    return model


def _play(options: argparse.Namespace) -> None:
    """Open a level in a window."""
    from game.host.desktop import play

    if options.level.is_file() and is_model(options.level):
        raise UserError(f"{options.level} is a model, not a level: write --model before it")
    play(load_level(options.level), options.model and _import(options.model), options.scale)


def _sim(options: argparse.Namespace) -> None:
    """Print a level's trace: one JSON line for each tick."""
    for world in trace.run(Arena(load_level(options.level)), round(options.seconds * TICK_RATE)):
        print(json.dumps(trace.describe(world)))


def _check(options: argparse.Namespace) -> None:
    """Validate a level or a model."""
    if is_model(options.file):
        model = _import(options.file)
        counts = {"triangles": model.triangles, "joints": model.joints}
        print(
            json.dumps(
                {"kind": "model", "name": model.name, **counts, "build": fit(model).build, "warnings": model.warnings}
            )
        )
        return
    level = load_level(options.file)
    lists = {"boxes": level.box, "balls": level.ball, "dummies": level.dummy, "players": level.player}
    print(json.dumps({"kind": "level", "name": level.name, **{key: len(things) for key, things in lists.items()}}))


def _shot(options: argparse.Namespace) -> None:
    """Save one frame of a level, with no display."""
    from game.app.shot import save_shot

    save_shot(load_level(options.level), options.model and _import(options.model), options.seconds, options.out)


def _serve(options: argparse.Namespace) -> None:
    """Build the page and serve it."""
    from game.server.http import serve
    from web.site import build_site

    serve(build_site(), options.host, options.port)
