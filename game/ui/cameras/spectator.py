"""The third-person spectator camera. It shows the player's own fall, then follows another player."""

from math import exp

from game.physics.collision.line_of_sight import clear_fraction
from game.physics.ragdoll.skeleton import PELVIS
from game.physics.trig import facing
from game.render.tick_interpolation import RenderTime
from game.sim.match.match import Match
from game.sim.world import World
from game.vector import UP, Vec3, length

_DISTANCE, _HEIGHT = 4.2, 2.1  # metres
_CLEARANCE = 0.25  # metres that it keeps from walls
_RISE_BELOW = 0.7  # the fraction of its full distance below which it starts to rise
_LOOKING_DOWN, _OVERHEAD = -12.0, -80.0  # degrees of pitch. The camera does not rise while it looks up.
_FOLLOW, _BACK_OFF = 9.0, 5.0  # per second


class Spectator:
    def __init__(self) -> None:
        self.target_seat = 0
        self._focus: Vec3 | None = None
        self._distance = self._rise = 0.0

    def start(self, seat: int) -> None:
        self.target_seat, self._focus, self._distance = seat, None, 3.2

    def next_player(self, match: Match) -> None:
        """Follow the next player who is in. If the current one is out, its teammates come first."""
        count = len(match.players)
        team = match.team_of(self.target_seat)
        seats = [(self.target_seat + step) % count for step in range(1, count + 1)]
        if match.players[self.target_seat].out:
            seats.sort(key=lambda seat: match.team_of(seat) != team)
        self.target_seat = next((seat for seat in seats if not match.players[seat].out), self.target_seat)

    def view(self, world: World, time: RenderTime, yaw: float, pitch: float, seconds: float) -> tuple[Vec3, float]:
        """Return the eye position and pitch. Against a wall, the camera rises to look down on a fallen player."""
        old, new = time.before.players[self.target_seat], world.players[self.target_seat]
        if new.out and new.ragdoll:
            target = time.joints(old, new)[PELVIS] + UP * 0.4
        else:
            target = time.feet(old.controller, new.controller) + UP * _HEIGHT
        scene, focus = world.scene, self._focus or target
        focus += (target - focus) * (1 - exp(-_FOLLOW * seconds))
        if length(target - focus) > _DISTANCE or clear_fraction(scene, target, focus, _CLEARANCE) < 1:
            focus = target
        self._focus, ease = focus, 1 - exp(-_BACK_OFF * seconds)

        def unobstructed(pitch: float) -> float:
            return clear_fraction(scene, focus, focus - facing(yaw, pitch) * _DISTANCE, _CLEARANCE)

        fraction = unobstructed(pitch)
        rise = max(1 - fraction / _RISE_BELOW, 0.0) if new.out else 0.0
        self._rise += (rise - self._rise) * ease
        if self._rise > 0.01 and _OVERHEAD < pitch < 0:
            pitch += (_OVERHEAD - pitch) * self._rise * min(pitch / _LOOKING_DOWN, 1.0)
            fraction = unobstructed(pitch)
        self._distance = min(fraction * _DISTANCE, self._distance + (fraction * _DISTANCE - self._distance) * ease)
        return focus - facing(yaw, pitch) * self._distance, pitch
