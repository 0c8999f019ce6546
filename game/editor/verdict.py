"""Says whether a level is ready to play: which modes it allows, and what spoils it."""

from collections.abc import Sequence
from typing import NamedTuple

from game.content.level import Level
from game.editor.flaws import find_flaws
from game.sim.arena import Arena
from game.sim.modes import MODES
from game.translation import _, ngettext
from game.vector import Vec3


class Verdict(NamedTuple):
    is_ready: bool = False
    text: str = ""
    flaws: Sequence[str] = ()  # all that keeps it from being ready
    places: tuple[Vec3, ...] = ()  # of its flaws, beginning with the one that the text names


def verdict(level: Level) -> Verdict:
    problems = _problems_by_mode(arena := Arena(level))
    ready = [_(MODES[name].title) for name, found in problems.items() if not found]
    first = min(filter(None, problems.values()), key=len, default=[])
    if not ready:
        return Verdict(False, _("No match can be played: {problems}").format(problems="; ".join(first[:2])), first)
    if flaws := find_flaws(arena):
        sentences = [_("{flaw} at x {x}, z {z}").format(flaw=text, x=round(at.x), z=round(at.z)) for text, at in flaws]
        others, message = len(flaws) - 1, _("Not ready: {flaw}")
        if others:
            message = ngettext("Not ready: {flaw}, and {count} more", "Not ready: {flaw}, and {count} more", others)
        places = tuple(each.position for each in flaws)
        return Verdict(False, message.format(flaw=sentences[0], count=others), sentences, places)
    if not first:
        return Verdict(True, _("Ready for every mode"))
    modes = ready[-1]
    if len(ready) > 1:
        modes = _("{others} and {last}").format(others=", ".join(ready[:-1]), last=ready[-1])
    return Verdict(True, _("Ready for {modes}, but {problem}").format(modes=modes, problem=first[0]))


def playable_modes(level: Level) -> list[str]:
    return [name for name, found in _problems_by_mode(Arena(level)).items() if not found]


def _problems_by_mode(arena: Arena) -> dict[str, list[str]]:
    return {name: list(map(str, arena.layout.problems(mode.halved))) for name, mode in MODES.items()}
