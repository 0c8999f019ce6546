"""Draws a frame: opaque geometry from near to far, shadows, the scenery and the sky, and then all that blends."""

from collections.abc import Callable
from typing import Final, NamedTuple

from game.physics.ragdoll.skeleton import PELVIS
from game.physics.units import TICK
from game.render.ball_renderer import BallRenderer
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.character_renderer import CharacterRenderer
from game.render.characters.default_skin import dummy_skin, skin_by_seat
from game.render.characters.first_person_hands import HandPose, draw_hands
from game.render.effects.markers import mark_blasts, mark_pads, mark_players, mark_zones
from game.render.effects.reflections import Gleam
from game.render.effects.sprites import Sprites
from game.render.level.center_line import center_line
from game.render.level.level_meshes import LevelMeshes
from game.render.shadows import draw_blobs
from game.render.team_colors import TEAM_COLORS
from game.render.tick_interpolation import RenderTime
from game.sim.arena import Arena

_PLAYER_GLEAM: Final = 0.5  # its opacity


class Viewer(NamedTuple):
    """The player through whose eyes the frame is seen."""

    seat: int
    hand: HandPose


class Renderer:
    def __init__(self, level_meshes: LevelMeshes) -> None:
        self.level_meshes = level_meshes
        self.characters, self.balls = CharacterRenderer(skin_by_seat, dummy_skin), BallRenderer()
        self.crowd_cheers = False
        self.has_all_effects = True  # or else it leaves out those that tell a player nothing

    def forget_motion(self) -> None:
        """Call this when the world goes to another time, so that no hit or ribbon is shown twice."""
        self.balls = BallRenderer()
        self.characters.forget_motion()

    def show_center_line(self, arena: Arena) -> None:
        """For a mode with halves. A court on the ground has its own line."""
        if not (arena.level.court and arena.level.terrain):
            self.level_meshes = self.level_meshes._replace(ground=[*self.level_meshes.ground, *center_line(arena)])

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        time: RenderTime,
        viewer: Viewer | None = None,
        add_effects: Callable[[Sprites], None] | None = None,
    ) -> None:
        meshes, seconds = self.level_meshes, time.ticks * TICK
        canvas.triangles = 0
        canvas.use_lighting(meshes.lighting)
        if viewer:
            draw_hands(canvas, camera, viewer.hand)
        seat = viewer.seat if viewer else None
        casters = self.characters.draw(canvas, camera, time, seat)
        casters += self.balls.draw(canvas, camera, time, seat, self.characters)
        for group in meshes.boxes:
            group.draw(canvas, camera, seconds)
        for part in meshes.ground:
            canvas.draw_tiles(camera.view, part)
        for group in meshes.boxes:
            group.draw_shadows(canvas, camera, seconds)
        draw_blobs(canvas, camera, casters, meshes.floor)
        meshes.scenery.draw(canvas, camera, seconds, self.crowd_cheers)
        if self.has_all_effects:
            self._draw_finery(canvas, camera, time)
        for group in meshes.boxes:
            group.draw_see_through(canvas, camera, seconds)
        self._draw_effects(canvas, camera, time, add_effects)
        self.characters.draw_faded(canvas, camera)
        canvas.finish()

    def _draw_finery(self, canvas: Canvas, camera: Camera, time: RenderTime) -> None:
        meshes, sprites = self.level_meshes, Sprites(camera)
        if meshes.contact_shadows:
            canvas.blend_tiles(camera.view, meshes.contact_shadows)
        if meshes.polished_floor:
            players = [
                Gleam(joints[PELVIS], 0.42, 1.1, TEAM_COLORS[time.after.players[seat].team], _PLAYER_GLEAM)
                for seat, joints in self.characters.joints.items()
                if seat < len(time.after.players)
            ]
            meshes.polished_floor.reflect(sprites, players + self.balls.gleams)
        meshes.scenery.add_steam(sprites, time.ticks * TICK)
        sprites.draw(canvas)

    def _draw_effects(
        self, canvas: Canvas, camera: Camera, time: RenderTime, add_effects: Callable[[Sprites], None] | None
    ) -> None:
        sprites = Sprites(camera)
        mark_zones(sprites, time)
        mark_blasts(sprites, time)
        mark_pads(sprites, time)
        self.balls.draw_ribbons(sprites, time.ticks)
        mark_players(sprites, time, self.characters)
        if add_effects is not None:
            add_effects(sprites)
        sprites.draw(canvas)
