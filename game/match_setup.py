"""The options that set up a match. Their allowed values come from the tables of modes, arenas and bots."""

import re
from collections.abc import Collection, Mapping
from typing import Any

from msgspec import Struct, convert
from msgspec.structs import force_setattr

from game.bots.registry import BOT_KINDS
from game.content.arenas import ARENAS
from game.errors import UserError
from game.problems import ProblemError
from game.sim.arena import Arena
from game.sim.match.match import MAX_TEAM_SIZE
from game.sim.match.referee import RefereedMatch
from game.sim.modes import MODES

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
    return RefereedMatch(arena, mode=MODES[setup.mode](), size=setup.size, specials=setup.specials)


def catalog() -> dict[str, Any]:
    """The options that the page's set-up form shows."""
    titles = {"mode": "Mode", "arena": "Arena", "size": "A side", "skill": "Bots"}
    about: dict[str, Mapping[Any, str]] = {
        "mode": {name: mode.description for name, mode in MODES.items()},
        "arena": ARENAS,
    }

    def option(key: str, value: object) -> dict[str, object]:
        return {"value": value, "title": str(value).capitalize(), "about": about.get(key, {}).get(value, "")}

    rows = {key: {"title": titles[key], "options": [option(key, each) for each in CHOICES[key]]} for key in CHOICES}
    return rows | {"mode": rows["mode"] | {"without_teams": [name for name in MODES if MODES[name].free_for_all]}}


def setup_from_address(options: Mapping[str, str]) -> tuple[Setup, int | None]:
    """The set-up and the seed that the page's URL parameters ask for."""
    chosen = {}
    for key, allowed in CHOICES.items():
        name, values = "bots" if key == "size" else key, list(map(str, allowed))
        if name in options:
            chosen[key] = options[name].lower()
            if chosen[key] not in values:
                expected = ", ".join(values)
                raise UserError(f"The address has {name}={options[name]:.40}, but {name} must be one of {expected}")
    if (specials := options.get("specials", "on").lower()) not in ("on", "off"):
        raise UserError(f"The address has specials={specials:.40}, but specials must be on or off")
    if not re.fullmatch("[0-9]{1,9}", options.get("seed", "0")):
        raise UserError(f"The address has seed={options['seed']:.40}, but seed must be a whole number of 1 to 9 digits")
    setup = convert(chosen | {"specials": specials == "on"}, Setup, strict=False)
    return setup, int(options["seed"]) if "seed" in options else None
