"""Help with aim, for all but a mouse. It only turns the view, so it does nothing that a player's command could not."""

from math import hypot
from typing import NamedTuple

from game.physics.collision.line_of_sight import in_sight
from game.physics.trig import view_angles, wrapped
from game.sim.characters.active_ragdoll import Character
from game.sim.characters.player import CHEST, EYE, Player
from game.sim.command import Command, Style
from game.sim.world import World
from game.store.settings import Settings
from game.ui.controls import Controls
from game.vector import UP, length

_CONE = 15.0  # degrees from an opponent within which a throw is helped
_PULL = 0.5  # the share of a near miss that is taken away
_STICKY = 5.0  # degrees from an opponent within which the view slows
_SLOWEST = 0.55  # the share of its speed that is left, right on them
_LOWEST, _HIGHEST = 0.3, 1.4  # metres above the feet. To aim anywhere between them is no miss.
_MAX_FOLLOW = 3.0  # degrees in a frame


class Target(NamedTuple):
    character: Character
    off_by: float  # degrees from the crosshair
    yaw: float
    leading_yaw: float  # of where they will be when a throw arrives
    pitches: tuple[float, float]


def target_of(world: World, me: Player, yaw: float, pitch: float) -> Target | None:
    """The opponent or dummy in sight who is nearest the crosshair, if any is near it."""
    eye, best, nearest = me.controller.feet + EYE, None, _CONE
    for other in [*(each for each in world.players if each.team != me.team and each.is_in), *world.dummies]:
        offset = other.controller.feet - eye
        ahead = offset + other.controller.velocity.horizontal() * min(world.flight_time(me, length(offset)), 0.6)
        (its_yaw, its_pitch), leading_yaw = view_angles(offset + CHEST), view_angles(ahead)[0]
        off_by, behind_by = (hypot(wrapped(each - yaw), its_pitch - pitch) for each in (its_yaw, leading_yaw))
        if min(off_by, behind_by) < nearest and in_sight(world.scene, eye, eye + offset + CHEST):
            pitches = view_angles(offset + UP * _LOWEST)[1], view_angles(offset + UP * _HIGHEST)[1]
            best, nearest = Target(other, off_by, its_yaw, leading_yaw, pitches), min(off_by, behind_by)
    return best


def drawn_in(command: Command, target: Target | None) -> Command:
    """The height is the player's choice, so any aim from the shins to the shoulders stands."""
    if not (target and command.throw) or command.style == Style.PASS:
        return command
    wide = wrapped(command.yaw - target.leading_yaw)
    high = command.pitch - min(max(command.pitch, target.pitches[0]), target.pitches[1])
    return command._replace(yaw=wrapped(command.yaw - _PULL * wide), pitch=command.pitch - _PULL * high)


class AimAssist:
    def __init__(self) -> None:
        self._target: Target | None = None
        self._last: tuple[int, float] | None = None  # the key of the last frame's target, and their yaw then

    @property
    def slowdown(self) -> float:
        return _SLOWEST + (1 - _SLOWEST) * min(self._target.off_by / _STICKY, 1.0) if self._target else 1.0

    def look(self, world: World, me: Player | None, controls: Controls, settings: Settings) -> None:
        """Call this before the controls are read.

        Many trackpads ignore motion while a key is held. So for one who walks and does not look, the view follows.
        """
        has_no_stick = controls.uses_trackpad or (controls.device == "mouse" and controls.looks_by_keys)
        is_helped = settings.aim_assist and (has_no_stick or controls.device in ("touch", "pad"))
        self._target = target = target_of(world, me, controls.yaw, controls.pitch) if me and is_helped else None
        last, self._last = self._last, (target.character.controller.key, target.yaw) if target else None
        is_same = target and last and self._last and last[0] == self._last[0]
        if target and last and is_same and has_no_stick and any(controls.movement()) and not controls.has_looked:
            controls.yaw = wrapped(controls.yaw + min(max(wrapped(target.yaw - last[1]), -_MAX_FOLLOW), _MAX_FOLLOW))

    def adjusted(self, command: Command) -> Command:
        return drawn_in(command, self._target)
