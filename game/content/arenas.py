"""The levels that ship with the game."""

from functools import cache

from game.content.level import Level
from game.content.level_reader import load_level
from game.paths import ASSETS
from game.translation import N_

# Those that a match can be set up in, each with a line for the menu. Each name is a file in assets/levels.
ARENAS = {
    N_("court"): N_("The court is flat and open."),
    N_("park"): N_("The park has hills and cover."),
    N_("works"): N_("The works has turning walls and lifts."),
    N_("decks"): N_("The decks have high ground, and pads that throw the balls up to it."),
    N_("cage"): N_("The cage is small, and every miss comes back."),
    N_("gym"): N_("The gym has balconies, a bridge and trampolines."),
    N_("rooftops"): N_("The rooftops are joined by launch pads, and a fall is out."),
}


@cache
def shipped(name: str) -> Level:
    return load_level(ASSETS / "levels" / f"{name}.toml", trusted=True)
