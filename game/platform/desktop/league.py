"""`dodgeball league`: every bot in a folder plays every other, on every core."""

import csv
import io
from collections import Counter
from collections.abc import Iterable, Sequence
from concurrent.futures import ProcessPoolExecutor, as_completed
from functools import cache
from itertools import combinations
from math import log10, prod
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from game.atomic_write import write_atomically
from game.coding.bot_program import BotFailed
from game.errors import UserError, naming_the_file, printable
from game.match_setup import Setup
from game.platform.desktop import bot_matches
from game.platform.desktop.bot_process import read_bot
from game.replay import replay_file
from game.replay.recording import Recording
from game.sim.arena import shipped_arena

MAX_BOTS = 200
_AVERAGE, _SCALE = 1500, 400  # as in Elo's ratings, where 400 points are odds of ten to one
_ITERATIONS = 500


class Fixture(NamedTuple):
    number: int
    blue: Path
    orange: Path
    seed: int


class Result(NamedTuple):
    number: int
    blue: str
    orange: str
    winner: str
    score: str
    forfeit: str  # the loser's reason
    replay: str

    @property
    def loser(self) -> str:
        return self.orange if self.winner == self.blue else self.blue


class Standing(NamedTuple):
    place: int
    bot: str
    rating: int
    won: int
    lost: int
    forfeited: int


def run_league(folder: Path, out: Path, setup: Setup, games: int, seed: int) -> str:
    """Each pair plays `games` matches, and changes sides after each. Return the table, as text."""
    with naming_the_file(folder):
        files = sorted(path for path in folder.iterdir() if path.suffix == ".py" and path.name[0] not in "._")
    if not 2 <= len(files) <= MAX_BOTS:
        raise UserError(f"{folder}: a league needs from 2 to {MAX_BOTS} bots' .py files, and this has {len(files)}")
    with naming_the_file(out):
        (out / "replays").mkdir(parents=True, exist_ok=True)
    sides = [
        (pair[game % 2], pair[1 - game % 2], seed + game) for pair in combinations(files, 2) for game in range(games)
    ]
    with ProcessPoolExecutor() as pool:
        futures = [
            pool.submit(play_fixture, Fixture(number, *each), setup, out) for number, each in enumerate(sides, 1)
        ]
        try:
            results = sorted(each.result() for each in tqdm(as_completed(futures), total=len(futures), unit="match"))
        finally:
            pool.shutdown(cancel_futures=True)
    table = standings([file.stem for file in files], results)
    _write_csv(out / "matches.csv", [Result._fields, *results])
    _write_csv(out / "standings.csv", [Standing._fields, *table])
    width = max(len(file.stem) for file in files) + 2
    lines = [
        f"{place:>5}  {bot:{width}}" + "".join(f"{n:>10}" for n in rest)
        for place, bot, *rest in [Standing._fields, *table]
    ]
    return "\n".join([*map(printable, lines), f"The tables and the replays are in {out}"])


def play_fixture(fixture: Fixture, setup: Setup, out: Path) -> Result:
    """A bot that cannot be read, crashes or overruns forfeits. The match's replay goes as far as the match did."""
    sides, recordings = (fixture.blue, fixture.orange), list[Recording]()
    loser, forfeit = next(((side, problem) for side in sides if (problem := _problem_with(side))), (fixture.orange, ""))
    if not forfeit:
        with bot_matches.line_up_of(sides, setup, shipped_arena(setup.arena), fixture.seed, is_quiet=True) as line_up:
            try:
                summary = bot_matches.play(line_up, fixture.seed, recordings.append, is_quiet=True)
                blue_teams = list(summary["score"])[: len(summary["score"]) // 2]
                loser = fixture.orange if summary["winner"] in blue_teams else fixture.blue
            except BotFailed as failure:
                loser, forfeit = Path(failure.program.filename), str(failure)
    score = replay = ""
    for recording in recordings:
        score = ":".join(map(str, recording.score_at(recording.length - 1)))
        replay = f"replays/{fixture.number:04}-{fixture.blue.stem[:40]}-{fixture.orange.stem[:40]}.replay"
        with naming_the_file(out / replay):
            write_atomically(out / replay, replay_file.pack(recording))
    winner = fixture.blue if loser == fixture.orange else fixture.orange
    return Result(fixture.number, fixture.blue.stem, fixture.orange.stem, winner.stem, score, forfeit, replay)


@cache
def _problem_with(file: Path) -> str:
    try:
        read_bot(file)
    except UserError as error:
        return str(error)
    return ""


def standings(names: Sequence[str], results: Sequence[Result]) -> list[Standing]:
    """The ratings are Bradley and Terry's, so the order of the matches does not matter.

    Each bot is also given a win and a loss against an average one, or one that never lost would be rated infinite.
    """
    wins, strengths = Counter(each.winner for each in results), dict.fromkeys(names, 1.0)
    meetings = Counter((each.blue, each.orange) for each in results)
    for _ in range(_ITERATIONS):
        expected = {name: 2 / (strength + 1) for name, strength in strengths.items()}
        for pair, count in meetings.items():
            for name in pair:
                expected[name] += count / (strengths[pair[0]] + strengths[pair[1]])
        strengths = {name: (wins[name] + 1) / expected[name] for name in names}
    mean = prod(strength ** (1 / len(names)) for strength in strengths.values())
    losses, forfeits = Counter(each.loser for each in results), Counter(each.loser for each in results if each.forfeit)
    ratings = {name: round(_AVERAGE + _SCALE * log10(strength / mean)) for name, strength in strengths.items()}
    ranked = enumerate(sorted(names, key=lambda name: -ratings[name]), 1)
    return [Standing(place, name, ratings[name], wins[name], losses[name], forfeits[name]) for place, name in ranked]


def _write_csv(path: Path, rows: Iterable[Sequence[object]]) -> None:
    """A name that a spreadsheet would take for a formula gets a quote before it."""
    text = io.StringIO()
    csv.writer(text).writerows(
        [f"'{cell}" if str(cell).startswith(("=", "+", "-", "@")) else cell for cell in row] for row in rows
    )
    with naming_the_file(path):
        write_atomically(path, text.getvalue().encode("utf-8-sig", "replace"))
