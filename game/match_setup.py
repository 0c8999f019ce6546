"""The options that set up a match. Their allowed values come from the tables of modes, arenas and bots."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import force_setattr, replace

from game.bots.registry import BOT_KINDS
from game.content.arenas import ARENAS
from game.content.rules import PRESETS, USUAL, Rules
from game.errors import UserError
from game.problems import ProblemError
from game.sim.arena import Arena
from game.sim.match.match import MAX_TEAM_SIZE
from game.sim.match.referee import RefereedMatch
from game.sim.modes import MODES
from game.translation import _

CHOICES: dict[str, Collection[Any]] = {
    "mode": MODES,
    "arena": ARENAS,
    "size": range(1, MAX_TEAM_SIZE + 1),
    "skill": BOT_KINDS,
}


class Setup(Struct, frozen=True, forbid_unknown_fields=True):
    mode: str = "classic"
    arena: str = "court"
    size: int = 3  # players a side
    skill: str = "easy"  # the kind of bot
    wear: bool = False  # whether bots wear the imported model
    specials: bool = True  # whether the arena's special balls are in play
    rules: Rules = USUAL  # They go over the level's own.

    def __post_init__(self) -> None:
        for key, allowed in CHOICES.items():
            if isinstance(value := getattr(self, key), str):
                force_setattr(self, key, value := value.lower())
            if value not in allowed:
                raise ValueError(f"{key} must be one of {', '.join(map(str, allowed))}")


FIRST_MATCH = Setup(skill="gentle", specials=False)


def new_match(arena: Arena, setup: Setup) -> RefereedMatch:
    if reason := MODES[setup.mode].why_unplayable(arena):
        raise ProblemError(reason)
    return RefereedMatch(
        arena.with_rules(setup.rules), mode=MODES[setup.mode](), size=setup.size, specials=setup.specials
    )


def title_of(key: str, value: object) -> str:
    """What a menu calls one of the CHOICES."""
    return _(MODES[str(value)].title) if key == "mode" else _(str(value)).capitalize()


def setup_from_address(options: Mapping[str, str]) -> tuple[Setup, int | None]:
    """The set-up and the seed that the page's URL parameters ask for."""
    chosen = {key: _choice_in(options, "bots" if key == "size" else key, allowed) for key, allowed in CHOICES.items()}
    chosen["specials"] = "false" if _choice_in(options, "specials", ("on", "off")) == "off" else "true"
    if not re.fullmatch("[0-9]{1,9}", options.get("seed", "0")):
        sentence = _("The address has seed={value}, but seed must be a whole number of 1 to 9 digits")
        raise UserError(sentence.format(value=options["seed"][:40]))
    setup = convert({key: value for key, value in chosen.items() if value}, Setup, strict=False)
    setup = replace(setup, rules=PRESETS[_choice_in(options, "rules", PRESETS) or "usual"][1])
    return setup, int(options["seed"]) if "seed" in options else None


def _choice_in(options: Mapping[str, str], name: str, allowed: Collection[object]) -> str:
    """It is empty if the address has none."""
    value, values = options.get(name, "").lower(), list(map(str, allowed))
    if name in options and value not in values:
        sentence = _("The address has {name}={value}, but {name} must be one of {values}")
        raise UserError(sentence.format(name=name, value=options[name][:40], values=", ".join(values)))
    return value
