"""Effects that last as long as a state does: shields, dizziness, team markers, a bomb's reach and a mode's zones."""

from math import cos, sin, tau
from typing import Final

from game.physics.balls.state import NOBODY
from game.physics.pads import player_velocity
from game.physics.ragdoll.skeleton import CHEST, HEAD, PELVIS
from game.physics.shapes.heightfield import Terrain
from game.render.characters.character_renderer import CharacterRenderer
from game.render.effects.sprites import Color, Sprites
from game.render.team_colors import NO_TEAM_COLOR, TEAM_COLORS
from game.render.tick_interpolation import RenderTime
from game.sim.ball_effects import BLAST_RADIUS, FUSE
from game.sim.zone import CROWN_RADIUS
from game.vector import AXES, UP, Vec3, cross, length, lerp, normalize

_BUBBLE_COLOR: Final = (190, 240, 255)
_BUBBLE_RADIUS: Final = 1.02
_BUBBLE_FADE: Final = 24  # ticks
_STAR_COLOR: Final = (255, 226, 70)
_PAD_COLOR: Final = (130, 255, 200)
_DIZZY_AFTER: Final = 28  # ticks from an out
_FENCE_HEIGHT: Final = 0.7  # metres
_FENCE_POSTS: Final = 32
_ON_TERRAIN: Final = 0.5  # metres above the terrain within which a ring follows it downhill


def mark_players(sprites: Sprites, time: RenderTime, characters: CharacterRenderer) -> None:
    """Imported skins hide the kit, so those are topped with their team's shape."""
    for seat, player in enumerate(time.after.players):
        if not (joints := characters.joints.get(seat)):
            continue
        if player.out > _DIZZY_AFTER:
            _circle_with_stars(sprites, joints[HEAD], time.ticks)
        elif player.shield and player.is_in:
            middle = lerp(joints[PELVIS], joints[CHEST], 0.1)
            _enclose(sprites, middle, time.ticks + 9 * seat, min(player.shield / _BUBBLE_FADE, 1.0))
        if seat in characters.seat_skins and not player.out:
            sprites.face(
                "diamond" if player.team % 2 else "disc", joints[HEAD] + UP * 0.55, 0.16, TEAM_COLORS[player.team]
            )


def mark_blasts(sprites: Sprites, time: RenderTime) -> None:
    """A fence round the ground that a lit bomb will hit, and a disc that grows to meet it as the fuse burns."""
    world = time.after
    for index, ball in enumerate(world.balls):
        if ball.fuse and index not in world.live:
            color, floor = TEAM_COLORS[world.players[ball.lit_by].team], ball.position - UP * ball.radius
            _fence(sprites, world.arena.colliders.terrain, floor, 0.92 * BLAST_RADIUS, color)
            radius = 0.92 * BLAST_RADIUS * (1 - ball.fuse / FUSE)
            sprites.lay("target", floor + UP * 0.04, AXES[0] * radius, AXES[2] * radius, color)


def mark_zones(sprites: Sprites, time: RenderTime) -> None:
    for zone in time.zones():
        color: Color = NO_TEAM_COLOR if zone.team == NOBODY else TEAM_COLORS[zone.team]
        _fence(sprites, time.after.arena.colliders.terrain, zone.center, zone.radius, color)
        if zone.radius <= CROWN_RADIUS and length((zone.center - sprites.camera.eye).horizontal()) > zone.radius:
            sprites.face("crown", zone.center + UP * 2.25, 0.3, _STAR_COLOR)


def mark_pads(sprites: Sprites, time: RenderTime) -> None:
    """Rings rise from each pad along the start of its flight, which shows the way that it throws."""
    for pad in time.after.arena.colliders.pads:
        if sprites.camera.may_see(pad.position, pad.radius + 2):
            way = normalize(player_velocity(pad.target - pad.position, 1.0))
            across = normalize(cross(way, Vec3(0.01, 1, 0)))
            for ring in range(3):
                age = (time.ticks / 75 + ring / 3) % 1
                size, center = pad.radius * (0.85 - 0.45 * age), pad.position + UP * 0.12 + way * (1.5 * age)
                tilted = lerp(cross(UP, across), cross(way, across), min(3 * age, 1.0))
                sprites.lay("ring", center, across * size, tilted * size, _PAD_COLOR, min(5 * age, 1 - age))


def _enclose(sprites: Sprites, middle: Vec3, ticks: float, opacity: float) -> None:
    """The bubble is drawn just before the body, where the floor cuts little of it off."""
    wobble, toward = 1 + 0.035 * sin(ticks * 0.16), normalize(sprites.camera.eye - middle)
    sprites.face(
        "bubble", middle + toward * 0.45, _BUBBLE_RADIUS * wobble, _BUBBLE_COLOR, opacity, 0.0, 0.86 / wobble**2
    )


def _circle_with_stars(sprites: Sprites, head: Vec3, ticks: float) -> None:
    for index in range(3):
        angle = ticks * 0.11 + index * tau / 3
        sprites.face("star", head + Vec3(cos(angle), 1.1, sin(angle)) * 0.32, 0.11, _STAR_COLOR, 1.0, angle)


def _fence(sprites: Sprites, terrain: Terrain | None, center: Vec3, radius: float, color: Color) -> None:
    """A round wall of light that fades upward."""
    is_on_terrain = terrain is not None and center.y < terrain.height_under(center) + _ON_TERRAIN
    sprites.begin_ribbon()
    for index in range(_FENCE_POSTS + 1):
        angle = tau * index / _FENCE_POSTS
        at, height = center + Vec3(cos(angle), 0, sin(angle)) * radius, center.y
        if terrain is not None:
            height = terrain.height_under(at) if is_on_terrain else max(height, terrain.height_under(at))
        foot = Vec3(at.x, height, at.z)
        sprites.add_rung(foot, foot + UP * _FENCE_HEIGHT, color, 0.95, 0.0)
