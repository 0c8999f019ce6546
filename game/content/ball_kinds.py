"""The kinds of ball. Shape and marking tell them apart, because colour says what a ball last met.

A new kind takes an entry here, and its effect in sim/ball_effects.py. Replays store a kind's name, so keep those.
"""

from itertools import permutations
from typing import NamedTuple

from game.translation import N_

PLAIN = N_("plain")


class Lobe(NamedTuple):
    """A sphere that is drawn as part of a ball. Its centre and radius are in the ball's radii."""

    center: tuple[float, ...]
    radius: float
    color: str = ""  # by default, the ball's own


class BallKind(NamedTuple):
    about: str  # shown to a player who picks one up
    rings: float  # the half-width of its two rings, in radii. At over 0.225 they join into one band.
    core: float = 1.0  # the radius that its main sphere is drawn with
    lobes: tuple[Lobe, ...] = ()


_FUSE = (
    Lobe((0, 0.9, 0), 0.36, "#6d7482"),
    Lobe((0.05, 1.3, 0), 0.15, "#b98a4e"),
    Lobe((0.2, 1.52, 0), 0.17, "#ff4a2a"),
)
_STUDS = tuple(
    Lobe(center, 0.3, "#2fbf71") for side in (-0.88, 0.88) for center in sorted(set(permutations((0, 0, side))))
)
_TRIO = tuple(Lobe((x, y, 0), 0.64) for x, y in ((0, 0.56), (-0.485, -0.28), (0.485, -0.28)))

BALL_KINDS = {
    PLAIN: BallKind("", 0.06),
    N_("bomb"): BallKind(N_("Bomb: throw it at their feet"), 0.26, lobes=_FUSE),
    N_("bouncer"): BallKind(N_("Bouncer: it stays live off walls"), 0.0, 0.92, _STUDS),
    N_("triple"): BallKind(N_("Triple: it flies as three"), 0.0, 0.4, _TRIO),
}


def kind_index(name: str) -> int:
    return list(BALL_KINDS).index(name)


def kind_name(index: int) -> str:
    return list(BALL_KINDS)[index]
