"""Turns a ball into the spheres that are drawn for it."""

from typing import NamedTuple

from game.physics.balls.state import NOBODY
from game.render.balls import COLOR_ROWS, spheres_of
from game.render.team_colors import TEAM_COLORS
from game.vector import ZERO, Vec3, cross, length, normalize


class BallShape(NamedTuple):
    kind: int
    color: int  # the SurfaceKind that it last touched
    team: int = NOBODY  # whose colour its rings have, while it is dangerous
    ring_width: float = 0.0  # in radii, if it has a team


def sphere_rows(shape: BallShape, center: Vec3, radius: float, pole: Vec3, squash: Vec3 = ZERO) -> list[float]:
    """The numbers that `Canvas.draw_spheres` takes for one ball. It is flatter along `squash`, by that one's length."""
    axis = normalize(squash)
    rows, colors = list[float](), COLOR_ROWS[shape.color]
    stripe = colors[4:] if shape.team == NOBODY else [*[float(part) for part in TEAM_COLORS[shape.team]], 0.0]
    across = normalize(cross(pole, Vec3(0.01, 0.02, 1)))
    for sphere in spheres_of(shape.kind):
        at = center + (across * sphere[0] + pole * sphere[1] + cross(across, pole) * sphere[2]) * radius
        has_own_color = len(sphere) > 5
        width = sphere[4] if shape.team == NOBODY or has_own_color else max(shape.ring_width, sphere[4])
        rows += [at.x, at.y, at.z, radius * sphere[3], pole.x, pole.y, pole.z, width]
        rows += [*sphere[5:], 0.0] if has_own_color else colors[:4]
        rows += stripe
        rows += [axis.x, axis.y, axis.z, length(squash)]
    return rows
