"""Lines a match's winners up to cheer, under confetti."""

from collections.abc import Sequence
from math import cos, sin

from game.physics.collision.line_of_sight import clear_fraction
from game.physics.trig import facing, view_angles
from game.physics.units import TICK, TICK_RATE
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.skin import Skin
from game.render.effects.sprites import Sprites
from game.render.level.level_meshes import LevelMeshes
from game.render.renderer import Renderer
from game.render.team_colors import TEAM_COLORS
from game.render.tick_interpolation import RenderTime
from game.replay.playback import PuppetWorld, new_puppet
from game.sim.characters.player_animation import animate_players
from game.sim.match.match import Match
from game.vector import UP, Vec3, length

_SPACING = 1.15  # metres between winners
_CONFETTI, _FALL_SECONDS = 70, 3.4
_CONFETTI_COLORS = (255, 214, 70), (255, 255, 255), (255, 120, 190)


class Celebration:
    def __init__(
        self, match: Match, team: int, skins: Sequence[Skin], poses: Sequence[str], meshes: LevelMeshes
    ) -> None:
        """`skins` and `poses` have one for each winner."""
        self.has_confetti = True
        self._distance, self._team, self._seconds = 2.6 + 0.45 * len(skins), team, 0.0
        self._center, self._yaw, spots = _find_stage(match, len(skins), self._distance)
        self._world = PuppetWorld(match.arena, tick=match.tick, cheering=team)
        self._world.players = [new_puppet(seat, team, feet, self._yaw + 180) for seat, feet in enumerate(spots)]
        for player in self._world.players:
            player.controller.ground_normal = UP
        self._renderer, self._ticks = Renderer(meshes), 0
        self._renderer.characters.skin_of, self._renderer.crowd_cheers = lambda seat, _: skins[seat], True
        self._renderer.characters.victory_poses = dict(enumerate(poses))

    def advance(self, seconds: float) -> None:
        self._seconds += min(seconds, 0.1)
        while self._ticks < self._seconds * TICK_RATE:
            self._ticks, self._world.tick = self._ticks + 1, self._world.tick + 1
            animate_players(self._world.players, [], self._world)

    def draw(self, canvas: Canvas, aside: float = 0.0) -> None:
        """`aside` turns the view, so that the winners are that far toward the picture's left edge."""
        upright = max(canvas.height / canvas.width, 1.0) ** 0.4  # A narrow picture needs more distance.
        yaw, focus = self._yaw + 10 * sin(self._seconds / 2), self._center + UP * 1.15
        offset = UP * 0.2 - facing(yaw) * (self._distance * upright * (1 + 1.1 * aside))
        eye = focus + offset * clear_fraction(self._world.scene, focus, focus + offset, 0.25)
        camera = Camera(eye, yaw - 34 * aside, view_angles(focus - eye)[1] + 3, canvas.width, canvas.height, 76)
        self._renderer.draw(canvas, camera, RenderTime(self._world, self._world, 1.0), None, self._add_confetti)

    def _add_confetti(self, sprites: Sprites) -> None:
        colors, seconds = (TEAM_COLORS[self._team], *_CONFETTI_COLORS), self._ticks * TICK
        for index in range(_CONFETTI if self.has_confetti else 0):
            fall, angle = (seconds / _FALL_SECONDS + index * 0.618) % 1, index * 2.4 + 0.25 * sin(3 * seconds + index)
            offset = Vec3(cos(angle), 0, sin(angle)) * (0.6 + index % 9 * 0.4) + UP * (4.5 * (1 - fall))
            turn, flutter = index + seconds * (index % 5 - 2), cos(7 * seconds + index)
            sprites.face("paper", self._center + offset, 0.06, colors[index % len(colors)], 1.0, turn, flutter)


def _find_stage(match: Match, count: int, distance: float) -> tuple[Vec3, float, list[Vec3]]:
    """A place near the middle, the yaw of a clear view of it, and where each winner stands."""
    layout, stages = match.layout, []
    for shift in (0, 3, -3, 7, -7):
        center = layout.floor_near(layout.center + Vec3(0, 0, shift))
        for yaw in (20.0, 200.0, 90.0, 270.0):
            wanted = [center + facing(yaw - 90) * (_SPACING * (index - (count - 1) / 2)) for index in range(count)]
            spots, eye = [layout.floor_near(each) for each in wanted], center + UP * 1.4 - facing(yaw) * 2 * distance
            hidden = sum(1 - clear_fraction(match.scene, spot + UP * 0.6, eye, 0.2) for spot in spots)
            stages.append(
                (hidden + sum(length(a - b) > 0.6 for a, b in zip(wanted, spots, strict=True)), center, yaw, spots)
            )
            if not stages[-1][0]:  # Exact places look neater than the grid's.
                return center, yaw, [Vec3(a.x, b.y, a.z) for a, b in zip(wanted, spots, strict=True)]
    _, center, yaw, spots = min(stages, key=lambda stage: stage[0])
    return center, yaw, spots
