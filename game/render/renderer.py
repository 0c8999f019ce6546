"""Draws a frame: opaque geometry from near to far, then shadows, then the distant scenery and the sky."""

from collections.abc import Sequence
from typing import NamedTuple

from game.physics.units import TICK
from game.render.ball_renderer import BallRenderer
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.character_renderer import CharacterRenderer
from game.render.characters.default_skin import dummy_skin, skin_by_seat
from game.render.characters.first_person_hands import HandPose, draw_hands
from game.render.level.center_line import center_line
from game.render.level.level_meshes import LevelMeshes
from game.render.particles import Particle, draw_particles, player_markers
from game.render.shadows import draw_blobs
from game.render.tick_interpolation import RenderTime
from game.render.zones import zone_rings
from game.sim.arena import Arena


class Viewer(NamedTuple):
    """The player through whose eyes the frame is seen."""

    seat: int
    hand: HandPose


class Renderer:
    def __init__(self, level_meshes: LevelMeshes) -> None:
        self.level_meshes = level_meshes
        self.characters = CharacterRenderer(skin_by_seat, dummy_skin)
        self.crowd_cheers = False
        self._balls = BallRenderer()

    def show_center_line(self, arena: Arena) -> None:
        """For a mode with halves. A court has its own line."""
        if not arena.level.court:
            self.level_meshes = self.level_meshes._replace(ground=[*self.level_meshes.ground, *center_line(arena)])

    def draw(
        self,
        canvas: Canvas,
        camera: Camera,
        render_time: RenderTime,
        viewer: Viewer | None = None,
        particles: Sequence[Particle] = (),
    ) -> None:
        floor, boxes, ground, scenery = self.level_meshes
        canvas.triangles = 0
        canvas.use_lighting(scenery.lighting)
        if viewer:
            draw_hands(canvas, camera, viewer.hand)
        seat = viewer.seat if viewer else None
        bodies = self.characters.draw(canvas, camera, render_time, seat)
        balls, trails = self._balls.draw(canvas, camera, render_time, seat, self.characters.joints)
        markers = player_markers(render_time, self.characters) + zone_rings(render_time)
        draw_particles(canvas, camera, [*particles, *trails, *markers])
        for group in boxes:
            group.draw(canvas, camera, render_time.ticks * TICK)
        for part in ground:
            canvas.draw_tiles(camera.view, part)
        for group in boxes:
            group.draw_shadows(canvas, camera)
        draw_blobs(canvas, camera, balls + bodies, floor)
        scenery.draw(canvas, camera, render_time.ticks * TICK, self.crowd_cheers)
        canvas.finish()
