"""Draws each of a mode's zones as a ring of beads on the floor."""

from math import cos, sin, tau
from typing import Final

from game.physics.balls.state import NOBODY
from game.render.particles import Color, Particle
from game.render.team_colors import NO_TEAM_COLOR, TEAM_COLORS
from game.render.tick_interpolation import RenderTime
from game.sim.zone import Zone
from game.vector import Vec3

_SPACING: Final = 0.4  # metres between beads
_BEAD_RADIUS: Final = 0.13
_MIN_BEADS: Final = 12
_MAX_BEADS: Final = 96
_ON_TERRAIN: Final = 0.5  # metres above the terrain within which a ring follows it downhill


def zone_rings(time: RenderTime) -> list[Particle]:
    return [bead for zone in time.zones() for bead in _ring(zone, time)]


def _ring(zone: Zone, time: RenderTime) -> list[Particle]:
    terrain, center = time.after.arena.colliders.terrain, zone.center
    is_on_terrain = terrain is not None and center.y < terrain.height_under(center) + _ON_TERRAIN
    count = min(max(round(tau * zone.radius / _SPACING), _MIN_BEADS), _MAX_BEADS)
    color: Color = NO_TEAM_COLOR if zone.team == NOBODY else TEAM_COLORS[zone.team]
    beads = []
    for index in range(count):
        angle = tau * index / count
        at, height = center + Vec3(cos(angle), 0, sin(angle)) * zone.radius, center.y
        if terrain is not None:
            height = terrain.height_under(at) if is_on_terrain else max(height, terrain.height_under(at))
        beads.append(Particle(Vec3(at.x, height + _BEAD_RADIUS, at.z), _BEAD_RADIUS, color))
    return beads
