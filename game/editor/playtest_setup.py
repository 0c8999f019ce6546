"""Checks which modes a level supports, and places the player for a playtest."""

from typing import NamedTuple

from msgspec.structs import replace

from game.content.level import Level, Player
from game.content.values import point
from game.editor.fly_camera import FlyCamera
from game.editor.picking import Ray
from game.editor.reachability import find_flaws
from game.editor.state import EditorState
from game.physics.trig import facing
from game.sim.arena import Arena
from game.sim.modes import MODES
from game.translation import _, ngettext
from game.vector import Vec3, clamp

_START_DISTANCE = 7.0  # metres between the player's start and the point in the centre of the view


class Verdict(NamedTuple):
    is_ready: bool = False
    text: str = ""
    places: tuple[Vec3, ...] = ()  # of its flaws, beginning with the one that the text names


def verdict(state: EditorState) -> Verdict:
    """Say which modes can be played, or why none can, or what spoils the arena."""
    problems = _problems_by_mode(arena := Arena(state.level))
    ready = [_(MODES[name].title) for name, found in problems.items() if not found]
    first = min(filter(None, problems.values()), key=len, default=[])
    if not ready:
        return Verdict(False, _("No match can be played: {problems}").format(problems="; ".join(first[:2])))
    if flaws := find_flaws(arena, state.floor_at):
        (flaw, at), others = flaws[0], len(flaws) - 1
        message = _("Not ready: {flaw} at x {x:.0f}, z {z:.0f}")
        if others:
            message = ngettext(
                "Not ready: {flaw} at x {x:.0f}, z {z:.0f}, and {count} more",
                "Not ready: {flaw} at x {x:.0f}, z {z:.0f}, and {count} more",
                others,
            )
        text = message.format(flaw=flaw, x=at.x, z=at.z, count=others)
        return Verdict(False, text, tuple(each.position for each in flaws))
    if not first:
        return Verdict(True, _("Ready for every mode"))
    modes = ready[-1]
    if len(ready) > 1:
        modes = _("{others} and {last}").format(others=", ".join(ready[:-1]), last=ready[-1])
    return Verdict(True, _("Ready for {modes}, but {problem}").format(modes=modes, problem=first[0]))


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
        start = Player(level.spawn[0].position, level.spawn[0].yaw)
    if start:
        level = replace(level, player=(start, *(each for each in level.player if each.input))[: Player.limit])
    return level
