"""Marks a mode's zones: with a label that shows through walls, or an arrow toward one that is out of view."""

from game.physics.balls.state import NOBODY
from game.render.camera import Camera
from game.render.team_colors import NO_TEAM_COLOR
from game.render.tick_interpolation import RenderTime
from game.sim.characters.player import EYE
from game.sim.zone import is_in_zone
from game.translation import _
from game.ui.hud.layout import Layout
from game.ui.hud.polar import Polar, bearing, to_screen
from game.ui.hud.text import TEAM_COLORS
from game.vector import UP

_ABOVE = UP * 2.7  # which clears a player's head
_ARROW_RADIUS = 132  # HUD units, outside the warnings round the crosshair


def draw_zone_markers(layout: Layout, camera: Camera, time: RenderTime) -> None:
    for zone in time.zones():
        if not zone.label:
            continue
        color = NO_TEAM_COLOR if zone.team == NOBODY else TEAM_COLORS[zone.team]
        if position := to_screen(camera, zone.center + _ABOVE):
            layout.tag(_(zone.label), color, position, 16)
        elif not (is_in_zone(zone, camera.eye - EYE) or to_screen(camera, zone.center)):
            Polar(layout.surface).arrow(bearing(camera, zone.center - camera.eye), color, _ARROW_RADIUS)
