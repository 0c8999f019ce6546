"""Shows where opponents are who have not attacked for a while and are out of sight."""

from game.physics.collision.line_of_sight import in_sight
from game.render.camera import Camera
from game.sim.characters.player import EYE
from game.sim.match.match import Match
from game.translation import _
from game.ui.hud.layout import Layout
from game.ui.hud.polar import Polar, to_screen
from game.ui.hud.text import TEAM_COLORS


def mark_hiders(layout: Layout, camera: Camera, match: Match, seat: int) -> None:
    for other in [match.players[each] for each in match.exposed if each < len(match.players)]:
        if other.team == match.players[seat].team or not other.is_in or not (at := to_screen(camera, other.chest)):
            continue
        if not in_sight(match.scene, camera.eye, other.controller.feet + EYE):
            Polar(layout.surface).ring(at, 11 * layout.unit, 3, TEAM_COLORS[other.team])
            layout.tag(_("Hiding"), TEAM_COLORS[other.team], (at[0], at[1] - 14 * layout.unit))
