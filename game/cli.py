"""The `dodgeball` command."""

import argparse
import json
import os
import sys
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, get_args

from msgspec import to_builtins
from msgspec.structs import replace

from game.content.level_file import load_level
from game.content.setup import MOST_A_SIDE, ArenaName, Mode, Setup, SkillName, shipped
from game.errors import UserError
from game.models.fitting import fit
from game.models.importer import import_model, is_model
from game.models.stored import Model
from game.paths import PLAYGROUND
from game.physics.units import TICK_RATE
from game.server.options import Options
from game.sim import trace
from game.sim.arena import Arena
from game.sim.bots.bout import play_out
from game.sim.field import Field
from game.sim.modes import new_match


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
    play.add_argument("level", type=Path, nargs="?", help="a level file (default: the playground, or --arena)")
    play.add_argument("--match", action="store_true", help="play against bots, as any of the options for one also does")
    play.add_argument("--wear", action="store_true", help="bots wear the imported model")
    play.add_argument("--scale", type=_between(0.1, 2), help="fix the render scale, in pixels per window pixel")

    match = command("match", _match)
    match.add_argument("level", type=Path, nargs="?", help="a level file, in place of --arena")
    match.add_argument("--orange", choices=get_args(SkillName), help="orange's skill, if it is not the same as blue's")

    join = command("join", _join)
    join.add_argument("address", help="an invite link, or a server's address")
    join.add_argument("--room", help="a room's code, or `new` for a private room (default: the link's, or quick play)")
    join.add_argument("--name", help="default: the one in the settings")
    join.add_argument("--watch", action="store_true", help="take no seat")
    join.add_argument("--level", type=Path, help="as the host of a private room, play this level")

    for each in (play, match, join):
        sizes = range(1, MOST_A_SIDE + 1)
        each.add_argument(
            "--bots", dest="size", type=int, choices=sizes, metavar="N", help="players a side (default: 3)"
        )
        each.add_argument("--mode", choices=get_args(Mode), help="default: classic")
        each.add_argument("--arena", choices=get_args(ArenaName), help="default: court")
        each.add_argument(
            "--skill", choices=get_args(SkillName), help=f"default: {'medium' if each is match else 'easy'}"
        )
    for each in (play, match):
        each.add_argument("--seed", type=int, help="the same seed gives the same bots")

    settings = command("settings", _settings)
    settings.add_argument("changes", nargs="*", metavar="NAME=VALUE", help="as in volume=0.5, or catch=KeyF,Mouse2")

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

    _add_server_options(command("serve", _serve))
    return parser, list(commands.choices)


def _add_server_options(serve: argparse.ArgumentParser) -> None:
    add = serve.add_argument
    add("--port", type=_port, help="default: 8000; 0 picks a free one")
    add("--host", help="0.0.0.0 lets other machines in (default: this one only)")
    add("--redis", metavar="URL", help="share the list of rooms with other processes")
    add("--advertise", metavar="URL", help="where those reach this one (default: its host and port)")
    add("--origin", dest="origins", action="append", metavar="URL", help="a site elsewhere whose page may connect")
    add("--proxies", type=int, choices=range(5), metavar="N", help="reverse proxies in front (default: %(default)s)")
    add("--max-rooms", type=_count, metavar="N", help="default: %(default)s")
    add("--max-per-address", type=_count, metavar="N", help="connections (default: %(default)s)")
    add("--drain", type=_between(0, 3600), metavar="S", help="time for matches to end after SIGTERM (default: 300)")
    serve.set_defaults(**Options(origins=[])._asdict())


def _count(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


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


def _chosen(options: argparse.Namespace) -> dict[str, Any]:
    """The parts of a match's set-up that were given."""
    return {key: value for key in Setup.__struct_fields__ if (value := getattr(options, key, None))}


def _play(options: argparse.Namespace) -> None:
    """Open a level, or a match, in a window."""
    from game.host.desktop.shell import Shell

    if options.level and options.level.is_file() and is_model(options.level):
        raise UserError(f"{options.level} is a model, not a level: write --model before it")
    level, setup = options.level and load_level(options.level), Setup(**_chosen(options))
    model = options.model and _import(options.model)
    if options.match or options.seed is not None or _chosen(options):
        title = (level or shipped(setup.arena)).name
        Shell(lambda game: game.play(setup, level, options.seed), title, model, options.scale).run()
    else:
        Shell(lambda game: game.practise(level), (level or shipped("playground")).name, model, options.scale).run()


def _join(options: argparse.Namespace) -> None:
    """Play online, in a window."""
    from game.host.desktop.lobby import Visit
    from game.host.desktop.shell import Shell

    level = options.level and load_level(options.level)
    visit = Visit(options.address, options.room, options.name, options.watch, _chosen(options), level)
    Shell(visit.begin, "online", None, None, visit).run()


def _match(options: argparse.Namespace) -> None:
    """Play a whole match between bots, with no display, and print how it went."""
    setup = replace(Setup(skill="medium"), **_chosen(options))
    match = new_match(Field(Arena(load_level(options.level) if options.level else shipped(setup.arena))), setup)
    print(json.dumps(play_out(match, (setup.skill, options.orange or setup.skill), options.seed or 0)))


def _settings(options: argparse.Namespace) -> None:
    """Print the window's settings, or change some."""
    from game.host.desktop.store import change_settings, load_settings

    settings, damage = load_settings()
    if damage:
        print(f"dodgeball: {damage}", file=sys.stderr)
    print(json.dumps(to_builtins(change_settings(options.changes) if options.changes else settings), indent=1))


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
    """Build the page, and serve it and the online game."""
    from game.server.process import serve
    from web.site import build_site

    serve(build_site(), Options(*(getattr(options, name) for name in Options._fields)))
