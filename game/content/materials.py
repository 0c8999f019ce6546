"""The materials that a box, the court or the ground can be made of. Levels store a material's name, so keep those."""

from typing import Literal, NamedTuple

from game.translation import N_, _

Pattern = Literal[
    "none", "pads", "planks", "bricks", "leaves", "crate", "ribs", "slabs", "grass", "sand", "pane", "mesh"
]
BounceSound = Literal["bounce", "thud", "knock", "clack", "rustle", "clang", "ping", "rattle"]


class Material(NamedTuple):
    color: str  # of a box that names none
    pattern: Pattern  # render/geometry/textures.py draws each
    repeat: float  # the metres that one repeat of the pattern covers
    bounce: BounceSound
    is_fitted: bool = False  # whether each face of a box has a whole number of repeats
    is_see_through: bool = False  # It then casts no shadow, though it stops balls and players as any other does.
    glows: bool = False
    is_polished: bool = False  # whether lamps gleam in a court of it


PADDING, PAINT, GRASS = N_("padding"), N_("paint"), N_("grass")

MATERIALS = {
    PADDING: Material("#3fb0a4", "pads", 1.25, "thud", is_fitted=True),
    PAINT: Material("#e9e2cf", "none", 1.0, "bounce"),
    N_("wood"): Material("#d9a35b", "planks", 2.4, "knock", is_polished=True),
    N_("brick"): Material("#c0674c", "bricks", 1.6, "clack"),
    N_("concrete"): Material("#a9a9a2", "slabs", 4.0, "clack"),
    N_("hedge"): Material("#3d8f4a", "leaves", 1.5, "rustle"),
    N_("crate"): Material("#cf9550", "crate", 1.4, "knock", is_fitted=True),
    N_("metal"): Material("#8c9aab", "ribs", 1.5, "clang"),
    GRASS: Material("#69b33e", "grass", 4.0, "thud"),
    N_("sand"): Material("#ecd9a0", "sand", 3.0, "rustle"),
    N_("glass"): Material("#bfe8f5", "pane", 2.2, "ping", is_fitted=True, is_see_through=True),
    N_("chain-link"): Material("#c9d2dc", "mesh", 0.9, "rattle", is_see_through=True),
    N_("glow"): Material("#7fe3ff", "none", 1.0, "ping", glows=True),
}


def check_material(name: str) -> None:
    if name not in MATERIALS:
        message = _("`material` is {found}, and must be one of {materials}")
        raise ValueError(message.format(found=f"{name!r:.40}", materials=", ".join(MATERIALS)))


def material_titles() -> dict[str, str]:
    return {name: _(name).capitalize() for name in MATERIALS}
