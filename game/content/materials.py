"""The materials that a box, the court or the ground can be made of. Levels store a material's name, so keep those."""

from typing import Literal, NamedTuple

from game.physics.surfaces import PLAIN, Surface
from game.translation import N_, _

Pattern = Literal[
    "none",
    "pads",
    "planks",
    "bricks",
    "leaves",
    "crate",
    "ribs",
    "slabs",
    "grass",
    "sand",
    "pane",
    "mesh",
    "netting",
    "rings",
]
BounceSound = Literal["bounce", "thud", "knock", "clack", "rustle", "clang", "ping", "rattle", "boing"]


class Material(NamedTuple):
    color: str  # of a box that names none
    pattern: Pattern  # render/geometry/textures.py draws each
    repeat: float  # the metres that one repeat of the pattern covers
    bounce: BounceSound
    is_fitted: bool = False  # whether each face of a box has a whole number of repeats
    is_see_through: bool = False  # It then casts no shadow, though it stops balls and players as any other does.
    glows: bool = False
    is_polished: bool = False  # whether lamps gleam in a court of it
    surface: Surface = PLAIN
    is_for_ground: bool = True  # or else only a box can be made of it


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
    N_("ice"): Material("#cdeefb", "slabs", 6.0, "ping", is_polished=True, surface=Surface(grip=0.12)),
    N_("trampoline"): Material(
        "#f06aa8",
        "rings",
        2.5,
        "boing",
        is_fitted=True,
        surface=Surface(bounce_height=3.4, restitution=0.9),
        is_for_ground=False,
    ),
    N_("net"): Material(
        "#f4f1e8", "netting", 0.8, "rustle", is_see_through=True, surface=Surface(stops_balls=True), is_for_ground=False
    ),
}


def check_material(name: str, for_ground: bool = False) -> None:
    if name not in MATERIALS or (for_ground and not MATERIALS[name].is_for_ground):
        message = _("`material` is {found}, and must be one of {materials}")
        raise ValueError(message.format(found=f"{name!r:.40}", materials=", ".join(material_titles(for_ground))))


def material_titles(for_ground: bool = False) -> dict[str, str]:
    return {name: _(name).capitalize() for name, each in MATERIALS.items() if each.is_for_ground or not for_ground}
