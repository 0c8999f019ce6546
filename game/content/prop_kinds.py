"""The kit of props. Each stands on the origin and faces -z. Levels store a prop's name, so keep those."""

from typing import NamedTuple

from game.content.materials import PAINT
from game.translation import N_

Triple = tuple[float, float, float]
OWN = ""  # in place of a part's colour: the prop's own, which a level can change


class Block(NamedTuple):
    center: Triple
    size: Triple
    color: str = OWN
    material: str = PAINT
    is_solid: bool = False
    rotation: Triple = (0.0, 0.0, 0.0)


class Turned(NamedTuple):
    """A round part. It stops nothing, so one that looks solid has a solid block inside it."""

    profile: tuple[tuple[float, float], ...]  # a height and a radius, from the bottom up
    color: str = OWN
    sides: int = 8
    base: Triple = (0.0, 0.0, 0.0)


class PropKind(NamedTuple):
    color: str
    size: Triple  # of the box round it
    parts: tuple[Block | Turned, ...]


_BARK, _IRON, _WHITE, _TIMBER, _LAMP = "#8a5f3c", "#39404f", "#f4f1e8", "#b98549", "#fff3c4"


def _solid(center: Triple, size: Triple, color: str = OWN, material: str = PAINT) -> Block:
    return Block(center, size, color, material, is_solid=True)


def _post(x: float, height: float, width: float, color: str) -> Block:
    return _solid((x, height / 2, 0), (width, height, width), color)


def _ball(height: float, radius: float) -> tuple[tuple[float, float], ...]:
    steps = (-1, 0), (-0.7, 0.72), (0, 1), (0.7, 0.72), (1, 0)
    return tuple((height + up * radius, out * radius) for up, out in steps)


def _tyre(height: float, color: str) -> Turned:
    return Turned(
        ((height, 0.36), (height + 0.08, 0.48), (height + 0.24, 0.48), (height + 0.32, 0.36), (height + 0.3, 0)), color
    )


_FRONDS = tuple(
    Block((x, 4.85, z), (0.62, 0.06, 2.1), rotation=(-18, yaw, 0))
    for x, z, yaw in ((0, -1, 0), (-0.95, -0.31, 72), (-0.59, 0.81, 144), (0.59, 0.81, 216), (0.95, -0.31, 288))
)
_BLOOMS = tuple(
    Turned(_ball(0.62, 0.15), color, 5, (x, 0, z))
    for x, z, color in ((-0.6, 0.08, OWN), (-0.2, -0.1, _WHITE), (0.2, 0.1, OWN), (0.6, -0.06, "#f0c040"))
)

PROP_KINDS = {
    N_("tree"): PropKind(
        "#4fa843",
        (3.6, 5.8, 3.6),
        (
            _post(0, 2.8, 0.42, _BARK),
            _solid((0, 3.9, 0), (2, 2, 2), material="hedge"),
            Turned(_ball(3.9, 1.85), sides=7),
            Turned(_ball(3.2, 1.0), sides=6, base=(1.2, 0, 0.5)),
        ),
    ),
    N_("palm"): PropKind(
        "#3fae5a", (4, 5.3, 4), (_post(0, 5.1, 0.3, "#a9794a"), Turned(_ball(4.85, 0.36), _BARK, 5), *_FRONDS)
    ),
    N_("planter"): PropKind(
        "#ef6f8e",
        (1.8, 0.8, 0.7),
        (
            _solid((0, 0.2, 0), (1.8, 0.4, 0.7), _TIMBER, "wood"),
            Block((0, 0.46, 0), (1.65, 0.14, 0.55), "#3d8f4a", "hedge"),
            *_BLOOMS,
        ),
    ),
    N_("bench"): PropKind(
        "#2f8f7c",
        (2, 1, 0.6),
        (
            _solid((0, 0.45, 0), (2, 0.1, 0.55), material="wood"),
            _solid((0, 0.8, 0.26), (2, 0.4, 0.08), material="wood"),
            *(Block((x, 0.3, 0.05), (0.1, 0.6, 0.45), _IRON) for x in (-0.8, 0.8)),
        ),
    ),
    N_("lamp"): PropKind(
        _LAMP,
        (0.7, 4.7, 0.7),
        (
            _post(0, 4, 0.14, _IRON),
            Block((0, 4.2, 0), (0.4, 0.45, 0.4), material="glow"),
            Turned(((4.4, 0), (4.42, 0.42), (4.7, 0)), _IRON, 4),
        ),
    ),
    N_("barrel"): PropKind(
        "#d6543f",
        (0.9, 1.15, 0.9),
        (
            _solid((0, 0.56, 0), (0.6, 1.12, 0.6), material="metal"),
            Turned(((0, 0.45), (1.15, 0.45), (1.15, 0)), sides=9),
            Turned(((0.45, 0.46), (0.7, 0.46)), _WHITE, 9),
        ),
    ),
    N_("cone"): PropKind(
        "#e8563c",
        (0.55, 0.75, 0.55),
        (
            _solid((0, 0.03, 0), (0.55, 0.06, 0.55)),
            _solid((0, 0.28, 0), (0.14, 0.5, 0.14)),
            Turned(((0.05, 0.22), (0.75, 0.04), (0.75, 0)), sides=6),
            Turned(((0.34, 0.155), (0.5, 0.114)), _WHITE, 6),
        ),
    ),
    N_("tyres"): PropKind(
        "#e8e4da",
        (1, 1, 1),
        (_solid((0, 0.45, 0), (0.6, 0.9, 0.6), _IRON), _tyre(0, _IRON), _tyre(0.32, OWN), _tyre(0.64, _IRON)),
    ),
    N_("parasol"): PropKind(
        "#ef5f5a",
        (3, 3.2, 3),
        (
            _post(0, 2.9, 0.08, _WHITE),
            Turned(((2.6, 0), (2.35, 1.5), (2.75, 0.9))),
            Turned(((2.75, 0.9), (3.15, 0)), _WHITE),
        ),
    ),
    N_("flag"): PropKind(
        "#f0c040",
        (2.4, 5, 0.3),
        (_post(0, 5, 0.1, _WHITE), Block((0.65, 4.5, 0), (1.2, 0.8, 0.03)), Turned(_ball(5.05, 0.1), "#f0c040", 5)),
    ),
    N_("hoop"): PropKind(
        "#e8563c",
        (1.9, 4.3, 1.4),
        (
            _post(0, 3.6, 0.18, _IRON),
            _solid((0, 3.7, -0.14), (1.9, 1.15, 0.08), _WHITE),
            Block((0, 3.6, -0.19), (0.7, 0.5, 0.02)),
            Block((0, 3.6, -0.2), (0.56, 0.36, 0.02), _WHITE),
            Turned(((3.3, 0.26), (3.36, 0.26)), base=(0, 0, -0.46)),
            Turned(((2.92, 0.14), (3.3, 0.24)), _WHITE, 6, (0, 0, -0.46)),
        ),
    ),
    N_("hut"): PropKind(
        "#58c4c9",
        (2.7, 3.3, 2.7),
        (
            _solid((0, 1.15, 0), (2.2, 2.3, 2.2), material="wood"),
            Turned(((2.3, 0), (2.3, 1.9), (3.3, 0)), _WHITE, 4),
            Block((0, 0.9, -1.11), (0.85, 1.8, 0.04), _WHITE),
        ),
    ),
    N_("pallet"): PropKind(
        "#cf9550",
        (1.5, 1.35, 1.5),
        (
            _solid((0, 0.08, 0), (1.5, 0.16, 1.5), "#a9794a", "wood"),
            _solid((0, 0.76, 0), (1.2, 1.2, 1.2), material="crate"),
        ),
    ),
}
