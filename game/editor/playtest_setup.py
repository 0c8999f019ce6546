"""Places the player for a playtest."""

from msgspec.structs import replace

from game.content.level import Level, Player
from game.content.values import point
from game.editor.fly_camera import FlyCamera
from game.editor.picking import Ray
from game.editor.state import EditorState
from game.physics.trig import facing
from game.vector import Vec3, clamp

_START_DISTANCE = 7.0  # metres between the player's start and the point in the centre of the view


def playtest_level(state: EditorState, camera: FlyCamera) -> Level:
    """Return the level with a player who faces the camera's target. Without terrain, use a spawn if it has one."""
    level, start = state.level, None
    if ground := state.viewport.ground:
        target = Ray(camera.eye, facing(camera.yaw, camera.pitch)).on_ground(ground)
        limit = Vec3(max(ground.half_x - 1, 0), 1e9, max(ground.half_z - 1, 0))
        position = clamp(camera.eye if target is None else target - facing(camera.yaw) * _START_DISTANCE, -limit, limit)
        position = position.with_component(1, ground.height_under(position))
        start = Player(point(state.floor_at(position)), camera.yaw)
    elif level.spawn:
        start = Player(level.spawn[0].position, level.spawn[0].yaw)
    if start:
        level = replace(level, player=(start, *(each for each in level.player if each.input))[: Player.limit])
    return level
