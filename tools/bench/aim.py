"""How much help with aim is worth to a scripted player whose aim is poor."""

from collections.abc import Iterator

from game.bots.registry import BOT_KINDS
from game.match_setup import Setup, new_match
from game.sim.arena import shipped_arena
from game.sim.command import Command
from game.sim.match.match import Match, Phase
from game.sim.match_runner import Runner
from game.ui.aim_assist import drawn_in, target_of
from tools.bench.duels import Row
from tools.bench.scripted_players import ScriptedPlayer
from tools.bench.scripts import Script

_SETUP = Setup("brawl", "court", 1, "easy", specials=False)
_MATCHES = 60


def hit_rate(error: float, is_helped: bool, matches: int) -> float:
    """The share of its throws that reach their target. `error` is the standard deviation of its aim, in degrees."""
    throws = on_target = 0
    for seed in range(matches):
        match = new_match(shipped_arena(_SETUP.arena), _SETUP)
        script = ScriptedPlayer(match, 0, seed, Script(aim=error, defences=("dodge",)))

        def seat(match: Match, script: ScriptedPlayer = script) -> Command:
            command = script(match)
            is_due = is_helped and command.throw
            return (
                drawn_in(command, target_of(match, match.players[0], command.yaw, command.pitch)) if is_due else command
            )

        runner = Runner(match, [seat, BOT_KINDS[_SETUP.skill](match, 1, seed)])
        while match.phase != Phase.OVER:
            runner.step()
        throws, on_target = throws + match.stats[0].throws, on_target + match.stats[0].hits + match.stats[1].catches
    return on_target / throws


def aim(*_: object) -> Iterator[Row]:
    for error, is_helped in ((3, False), (6, False), (6, True)):
        yield {"degrees": error, "helped": is_helped, "on_target": round(hit_rate(error, is_helped, _MATCHES), 3)}
