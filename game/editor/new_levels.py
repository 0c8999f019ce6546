"""The levels that the editor starts from, each with a made-up name, so that a list of them can be told apart."""

from random import choice

from msgspec.structs import replace

from game.content.level import FORMAT, Level, Terrain
from game.translation import N_

DEFAULT_TERRAIN = Terrain((36.0, 44.0))
EMPTY = Level(FORMAT, "My arena", terrain=DEFAULT_TERRAIN)
# The starting layouts, by their files in assets/levels.
LAYOUTS = {"yard": N_("A yard with cover"), "hall": N_("An indoor hall"), "islands": N_("Islands with pads")}
_ADJECTIVES = "Amber Bouncy Breezy Crooked Dusty Echo Foggy Golden Hidden Lucky Mossy Rowdy Rusty Sunny Thunder Wobbly"
_PLACES = "Alley Bowl Canyon Corner Field Garden Grove Hollow Lane Meadow Pit Plaza Quarry Ridge Square Yard"


def freshly_named(level: Level) -> Level:
    return replace(level, name=f"{choice(_ADJECTIVES.split())} {choice(_PLACES.split())}")
