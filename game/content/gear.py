"""What experience unlocks. None of it changes play. Progress, rooms and replays store these names, so they stay."""

from typing import Literal, NamedTuple

from game.translation import N_

Slot = Literal["gloves", "trail", "knockout", "pose"]
SLOTS: dict[Slot, str] = {
    "gloves": N_("Gloves"),
    "trail": N_("Trail"),
    "knockout": N_("Knockout"),
    "pose": N_("Victory pose"),
}


class Gear(NamedTuple):
    slot: Slot
    name: str
    title: str


# In the order in which they are unlocked.
GEAR = (
    Gear("gloves", "white", N_("Cartoon gloves")),
    Gear("trail", "sparkles", N_("Sparkle trail")),
    Gear("knockout", "confetti", N_("Confetti knockout")),
    Gear("pose", "flex", N_("Flex")),
    Gear("gloves", "mint", N_("Mint gloves")),
    Gear("trail", "bubbles", N_("Bubble trail")),
    Gear("knockout", "splash", N_("Splash knockout")),
    Gear("gloves", "bee", N_("Bumblebee gloves")),
    Gear("pose", "wave", N_("Wave")),
    Gear("trail", "smoke", N_("Smoke trail")),
    Gear("gloves", "leather", N_("Leather gloves")),
    Gear("knockout", "bubbles", N_("Bubble knockout")),
    Gear("trail", "leaves", N_("Leaf trail")),
    Gear("pose", "bow", N_("Bow")),
    Gear("gloves", "candy", N_("Candy gloves")),
    Gear("knockout", "snow", N_("Snow knockout")),
    Gear("trail", "stars", N_("Star trail")),
    Gear("gloves", "robot", N_("Robot gloves")),
    Gear("pose", "disco", N_("Disco")),
    Gear("knockout", "gems", N_("Gem knockout")),
    Gear("trail", "hoops", N_("Hoop trail")),
    Gear("gloves", "monster", N_("Monster claws")),
    Gear("pose", "flap", N_("Chicken dance")),
    Gear("knockout", "fireworks", N_("Firework knockout")),
    Gear("gloves", "rainbow", N_("Rainbow gloves")),
    Gear("trail", "rainbow", N_("Rainbow trail")),
    Gear("pose", "hero", N_("Hero")),
    Gear("trail", "comet", N_("Comet trail")),
    Gear("knockout", "crowns", N_("Royal knockout")),
    Gear("gloves", "gold", N_("Golden gloves")),
)


def names_for(slot: Slot) -> list[str]:
    return [gear.name for gear in GEAR if gear.slot == slot]
