"""The characters that people and bots play as, and the hats that they can wear.

Settings, progress and replays store these names, so none may be renamed or removed.
"""

from typing import Literal, NamedTuple

from msgspec import Struct
from msgspec.structs import force_setattr

from game.content.gear import SLOTS, names_for
from game.translation import N_, _

Build = Literal["slim", "sturdy", "broad", "curvy"]
Hair = Literal["bald", "short", "spikes", "afro", "bob", "long", "ponytail", "bunches", "bun"]
Feature = Literal["lashes", "freckles", "glasses", "beard", "moustache"]


class Character(NamedTuple):
    build: Build
    skin: str
    hair: Hair
    hair_color: str
    features: tuple[Feature, ...] = ()


_FAIR, _PEACH, _TAN, _OLIVE, _BROWN, _DEEP = "#f6cdb0", "#e9b089", "#d49a66", "#bd8a58", "#9a6238", "#6e4428"
_BLACK, _CHESTNUT, _GINGER, _BLOND, _SILVER = "#241c1e", "#5a3620", "#c9531e", "#e8c35a", "#d5d8de"

CAST = {
    "Bolt": Character("sturdy", _PEACH, "short", _CHESTNUT),
    "Mango": Character("curvy", _BROWN, "bunches", _BLACK, ("lashes",)),
    "Zigzag": Character("slim", _TAN, "spikes", _BLACK),
    "Comet": Character("slim", _FAIR, "ponytail", _BLOND, ("lashes",)),
    "Waffle": Character("broad", _PEACH, "bald", _GINGER, ("beard",)),
    "Fizz": Character("slim", _DEEP, "afro", _BLACK, ("lashes",)),
    "Pickle": Character("sturdy", _FAIR, "short", _GINGER, ("freckles",)),
    "Jinx": Character("slim", _OLIVE, "bob", "#7a3fc0", ("lashes",)),
    "Rocket": Character("broad", _DEEP, "short", _BLACK),
    "Biscuit": Character("curvy", _FAIR, "bun", _SILVER, ("lashes", "glasses")),
    "Gecko": Character("slim", _BROWN, "short", _BLACK, ("glasses",)),
    "Wasabi": Character("sturdy", _PEACH, "bob", _BLACK, ("lashes",)),
    "Pebble": Character("broad", _TAN, "short", _SILVER, ("moustache",)),
    "Sprout": Character("slim", _FAIR, "bunches", _GINGER, ("lashes", "freckles")),
    "Dash": Character("sturdy", _OLIVE, "spikes", _BLOND),
    "Noodle": Character("curvy", _TAN, "long", _CHESTNUT, ("lashes",)),
}
NAMES = tuple(CAST)
HATS = (
    N_("beanie"),
    N_("sombrero"),
    N_("cap"),
    N_("bucket"),
    N_("beret"),
    N_("chef"),
    N_("wizard"),
    N_("viking"),
    N_("antennae"),
    N_("crown"),
)


class Look(Struct, frozen=True, array_like=True, omit_defaults=True):
    character: str = NAMES[0]
    hat: str = ""
    gloves: str = ""  # This and the next three are names of gear.
    trail: str = ""
    knockout: str = ""
    pose: str = ""

    def __post_init__(self) -> None:
        if self.character not in CAST or self.hat not in ("", *HATS):
            raise ValueError(_("there is no such character or hat"))
        for slot in SLOTS:  # A later release's replay may have gear that this one lacks.
            if (name := getattr(self, slot)) and name not in names_for(slot):
                force_setattr(self, slot, "")


def hat_title(hat: str) -> str:
    return _(hat).capitalize()
