"""Whether the ladder gets harder evenly, how long its matches take, and how long a first run of Waves lasts."""

from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from statistics import median

from game.app.menus import waves
from game.career.rivals import RIVALS
from tools.bench.duels import Duel, Row, play
from tools.bench.scripts import MEDIOCRE, MIXER, NEWCOMER

_MATCHES, _MEDIOCRE_MATCHES, _RUNS = 100, 30, 20


def ladder(*_: object) -> Iterator[Row]:
    with ProcessPoolExecutor() as pool:
        for rival in RIVALS:
            good, mediocre = (
                list(pool.map(play, [Duel(script, rival.setup, seed, rival) for seed in range(count)], chunksize=5))
                for script, count in ((MIXER, _MATCHES), (MEDIOCRE, _MEDIOCRE_MATCHES))
            )
            yield {
                "rival": rival.name,
                f"good_wins_in_{_MATCHES}": sum(each.won for each in good),
                f"mediocre_wins_in_{_MEDIOCRE_MATCHES}": sum(each.won for each in mediocre),
                "minutes": round(median(each.seconds for each in good) / 60, 1),
                "paused": round(
                    sum(each.paused * each.seconds for each in good) / sum(each.seconds for each in good), 3
                ),
            }
        for name, script in (("newcomer", NEWCOMER), ("mediocre", MEDIOCRE), ("good", MIXER)):
            runs = pool.map(play, [Duel(script, waves.SETUP, seed) for seed in range(_RUNS)])
            yield {"waves": name, "runs": _RUNS, "minutes": round(median(each.seconds for each in runs) / 60, 1)}
