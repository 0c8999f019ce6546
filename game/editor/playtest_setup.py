"""Checks which modes a level supports, and places the player for a playtest."""

from typing import NamedTuple

from msgspec.structs import replace

from game.content.level import MAX_COUNTS, Level, Player
from game.editor.entities import point, yaw_of
from game.editor.fly_camera import FlyCamera
from game.editor.picking import Ray
from game.editor.reachability import find_flaws
from game.editor.state import EditorState
from game.physics.trig import facing
from game.sim.arena import Arena
from game.sim.modes import MODES
from game.vector import Vec3, clamp

_START_DISTANCE = 7.0  # metres between the player's start and the point in the centre of the view


class Verdict(NamedTuple):
    is_ready: bool = False
    text: str = ""
    places: tuple[Vec3, ...] = ()  # of its flaws, beginning with the one that the text names


def verdict(state: EditorState) -> Verdict:
    """Say which modes can be played, or why none can, or what spoils the arena."""
    problems = _problems_by_mode(arena := Arena(state.level))
    ready = " and ".join(name.capitalize() for name, found in problems.items() if not found)
    first = min(filter(None, problems.values()), key=len, default=[])
    if not ready:
        return Verdict(False, f"No match can be played: {'; '.join(first[:2])}")
    if flaws := find_flaws(arena, state.floor_at):
        (text, at), more = flaws[0], f", and {len(flaws) - 1} more" * (len(flaws) > 1)
        return Verdict(
            False, f"Not ready: {text} at x {at.x:.0f}, z {at.z:.0f}{more}", tuple(flaw.position for flaw in flaws)
        )
    return Verdict(True, f"Ready for {ready}, but {first[0]}" if first else "Ready for every mode")


def playable_modes(level: Level) -> list[str]:
    return [name for name, found in _problems_by_mode(Arena(level)).items() if not found]


def _problems_by_mode(arena: Arena) -> dict[str, list[str]]:
    return {name: list(map(str, arena.layout.problems(mode.halved))) for name, mode in MODES.items()}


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
        start = Player(level.spawn[0].position, yaw_of(level.spawn[0]))
    if start:
        level = replace(level, player=(start, *(each for each in level.player if each.input))[: MAX_COUNTS["player"]])
    return level
