"""Parses the `dodgeball` command line. The commands themselves are in cli_commands.py."""

import argparse
import os
import sys
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from game import cli_commands
from game.bots.registry import BOT_KINDS
from game.content.arenas import ARENAS
from game.content.rules import PRESETS, preset_name
from game.errors import UserError
from game.paths import PLAYGROUND
from game.server.options import Options
from game.sim.match.match import MAX_TEAM_SIZE
from game.sim.modes import MODES


def main(arguments: Sequence[str] | None = None) -> int:
    args = list(sys.argv[1:] if arguments is None else arguments)
    parser, names = _parser()
    if not args or args[0] not in (*names, "-h", "--help"):
        args.insert(0, "play")
    options = parser.parse_args(args)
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
    subparsers = parser.add_subparsers(required=True, metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        subparser = subparsers.add_parser(run.__name__, help=run.__doc__, description=run.__doc__, allow_abbrev=False)
        subparser.set_defaults(run=run)
        return subparser

    play = command(cli_commands.play)
    play.add_argument("level", type=Path, nargs="?", help="a level file (default: the playground, or --arena)")
    play.add_argument("--match", action="store_true", help="play against bots, as any of the options for one also does")
    play.add_argument("--rival", metavar="NAME", help="play a rival of the ladder, or with `next`, your next one")
    play.add_argument("--wear", action="store_true", default=None, help="bots wear the imported model")
    play.add_argument("--scale", type=_between(0.1, 2), help="fix the render scale, in pixels per window pixel")

    edit = command(cli_commands.edit)
    edit.add_argument("level", nargs="?", help="a level file, or a shared link (default: the latest autosave)")
    site = cli_commands.LOCAL_SITE
    edit.add_argument("--site", default=site, metavar="URL", help="where links lead (default: %(default)s)")

    match = command(cli_commands.match)
    match.add_argument("level", type=Path, nargs="?", help="a level file, in place of --arena")
    for side in ("blue", "orange"):
        match.add_argument(
            f"--{side}", type=_bot, metavar="BOT", help="a skill, or a bot's .py file (default: --skill)"
        )
    match.add_argument("--window", action="store_true", help="watch it, and start again whenever a bot's file is saved")
    match.add_argument("--record", type=Path, metavar="FILE", help="write the match as a replay")

    bot = command(cli_commands.bot)
    bot.add_argument("action", choices=["new"])
    bot.add_argument("file", type=Path)

    league = command(cli_commands.league)
    league.add_argument("folder", type=Path)
    league.add_argument("--games", type=_positive_int, default=2, metavar="N", help="for each pair (default: 2)")
    league.add_argument(
        "--out", type=Path, metavar="FOLDER", help="for the results (default: `results`, in the folder)"
    )

    replay = command(cli_commands.replay)
    replay.add_argument("file", nargs="?", help="a replay's file or link (default: the last match in this window)")

    join = command(cli_commands.join)
    join.add_argument("address", help="an invite link, or a server's address")
    join.add_argument("--room", help="a room's code, or `new` for a private room (default: the link's, or quick play)")
    join.add_argument("--name", help="default: the one in the settings")
    join.add_argument("--watch", action="store_true", help="take no seat")
    join.add_argument("--level", type=Path, help="as the host of a private room, play this level")

    sizes = range(1, MAX_TEAM_SIZE + 1)
    for sub in (play, match, join, league):
        add = sub.add_argument
        add(
            "--bots",
            dest="size",
            type=int,
            choices=sizes,
            metavar="N",
            help=f"players a side (default: {1 if sub is league else 3})",
        )
        _add_choice(sub, "--mode", MODES, "default: classic")
        _add_choice(sub, "--arena", ARENAS, "default: court")
        if sub is not league:
            _add_choice(sub, "--skill", BOT_KINDS, f"default: {'medium' if sub is match else 'easy'}")
        add("--rules", type=preset_name, choices=list(PRESETS), help="house rules (default: the level's own)")
        add(
            "--specials", action=argparse.BooleanOptionalAction, help="whether special balls are in play (default: yes)"
        )
    for sub in (play, match, league):
        sub.add_argument("--seed", type=int, help="the same seed gives the same bots")

    settings = command(cli_commands.settings)
    settings.add_argument("changes", nargs="*", metavar="NAME=VALUE", help="as in volume=0.5, or catch=KeyF,Mouse2")

    progress = command(cli_commands.progress)
    progress.add_argument("--load", type=Path, metavar="FILE", help="add what a saved file has")
    progress.add_argument("--hat", type=str.lower, metavar="NAME", help="wear a hat that you have won, or `none`")

    sim = command(cli_commands.sim)
    sim.add_argument("level", type=Path)
    sim.add_argument("--seconds", type=_between(0, 86_400), required=True)

    command(cli_commands.check).add_argument("file", type=Path)

    shot = command(cli_commands.shot)
    shot.add_argument("level", type=Path, nargs="?", default=PLAYGROUND)
    shot.add_argument("--out", type=Path, required=True, metavar="PNG")
    shot.add_argument("--seconds", type=_between(0, 3600), default=0.0, help="let the level run first")

    for add in (play.add_argument, shot.add_argument):
        add(
            "--model", type=Path, metavar="FILE", help="a .glb, .gltf, .fbx, .obj, .stl or .zip for the dummies to wear"
        )

    _add_server_options(command(cli_commands.serve))
    return parser, list(subparsers.choices)


def _add_choice(parser: argparse.ArgumentParser, flag: str, choices: Iterable[str], help_text: str) -> None:
    parser.add_argument(flag, type=str.lower, choices=list(choices), help=help_text)


def _add_server_options(serve: argparse.ArgumentParser) -> None:
    add = serve.add_argument
    add("--port", type=_port, help="default: 8000; 0 picks a free one")
    add("--host", help="0.0.0.0 lets other machines in (default: this one only)")
    add("--site", type=Path, metavar="FOLDER", help="serve this site, which is already built")
    add("--redis", metavar="URL", help="share the list of rooms with other processes")
    add("--advertise", metavar="URL", help="where those reach this one (default: its host and port)")
    add("--origin", dest="origins", action="append", metavar="URL", help="a site elsewhere whose page may connect")
    add("--proxies", type=int, choices=range(5), metavar="N", help="reverse proxies in front (default: %(default)s)")
    add("--max-rooms", type=_positive_int, metavar="N", help="default: as many as --max-load allows")
    add("--max-load", type=_load_limit, metavar="SHARE", help="of a core, for matches, or `off` (default: %(default)s)")
    add("--max-per-address", type=_positive_int, metavar="N", help="connections (default: %(default)s)")
    add("--drain", type=_between(0, 3600), metavar="S", help="time for matches to end after SIGTERM (default: 300)")
    add("--name-filter", action=argparse.BooleanOptionalAction, help="refuse rude names in open rooms (default: yes)")
    add("--seed", type=int, help="the same seed gives every room the same bots")
    serve.set_defaults(**Options(origins=[])._asdict())


def _bot(text: str) -> str | Path:
    if text.lower() in BOT_KINDS:
        return text.lower()
    if text.lower().endswith(".py"):
        return Path(text)
    raise argparse.ArgumentTypeError(f"{text:.80} is neither a .py file nor one of {', '.join(BOT_KINDS)}")


def _positive_int(text: str) -> int:
    if not (text.isdecimal() and int(text) > 0):
        raise argparse.ArgumentTypeError(f"{text} is not a whole number above 0")
    return int(text)


def _load_limit(text: str) -> float | None:
    if text == "off":
        return None
    with suppress(ValueError):
        if 0 < float(text) <= 1:
            return float(text)
    raise argparse.ArgumentTypeError(f"{text} is neither `off` nor a share of a core above 0 and up to 1")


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
