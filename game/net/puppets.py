"""The other players on a client. They walk between two snapshots, a little in the past, and are animated here."""

from collections import deque
from collections.abc import Sequence

from msgspec.structs import replace
from pyglm.glm import length

from game.net.rows import Seen
from game.physics.solid import Kind
from game.physics.stage import Impact, Stage
from game.physics.trig import wrapped
from game.physics.units import TICK, UP
from game.sim.animation import Motion
from game.sim.events import Act, Event
from game.sim.match import PLANTING, Match
from game.sim.player import Player

_GESTURES = {Act.THROW: "throw", Act.PASS: "throw", Act.FAKE: "throw", Act.GUARD: "catch", Act.HIT: "flinch"}
_LEAP = 0.6  # metres in a tick, beyond which someone has been put somewhere else
_GUESS = 6  # ticks for which they run on when snapshots stop
_EASE = 0.8  # of the jump when snapshots come again, that is left after each tick


class Puppets:
    def __init__(self, match: Match) -> None:
        self._arena = match.arena
        self.players = [player.copy() for player in match.players]
        self._frames: deque[tuple[int, Sequence[Seen]]] = deque(maxlen=24)
        self._blows: dict[int, Impact] = {}

    def note(self, tick: int, seen: Sequence[Seen], events: Sequence[Event]) -> None:
        self._frames.append((tick, seen))
        for event in events:
            if event.act in _GESTURES:
                player = self.players[event.who]
                player.motion = replace(player.motion, **{_GESTURES[event.act]: 1.0})
            if event.act == Act.HIT:
                normal = -event.blow / (length(event.blow) + 1e-9)
                self._blows[event.who] = Impact(0, Kind.BODY, 0, event.at, normal, event.blow, event.blow * -1.5)

    def step(self, past: float, stage: Stage, own: int | None) -> None:
        """Where they were at tick `past`. Their hands and their outs are the latest, as the balls are."""
        (start, olds), (end, news) = self._around(past)
        share = min(max(past - start, 0), end - start + _GUESS) / max(end - start, 1)
        for seat, (old, new, latest) in enumerate(zip(olds, news, self._frames[-1][1], strict=True)):
            player, blow = self.players[seat], self._blows.pop(seat, None)
            was_out, feet = player.out, player.walker.feet
            if was_out and not latest.out:
                player = self.players[seat] = Player(player.walker, latest.yaw, Motion(seat * 1.3), team=player.team)
            if seat == own and not latest.out:
                player.out = 0
                continue
            latest.show_on(player)
            if latest.out:
                player.walker.feet, player.out = feet, max(latest.out, was_out + 1)
                if not was_out:
                    player.fall(blow and replace(blow, point=blow.point + feet - latest.feet))
            elif not (old.out or new.out) and length(latest.feet - old.feet) < _LEAP * (self._frames[-1][0] - start):
                self._place(player, old, new, share, past, stage)
                if length(jump := feet - player.walker.feet) < 3 and length(jump) > _LEAP / 2:
                    player.walker.feet = player.walker.feet + jump * _EASE
                if (stage.tick - seat) % PLANTING == 0:
                    player.plant_feet(stage)
            else:
                player.walker.loose = length(feet - latest.feet) > _LEAP
            player.act_out(stage, self._arena.tuning.gravity)

    def _around(self, past: float) -> tuple[tuple[int, Sequence[Seen]], tuple[int, Sequence[Seen]]]:
        frames = self._frames
        while len(frames) > 2 and frames[1][0] <= past:
            frames.popleft()
        return frames[0], frames[min(1, len(frames) - 1)]

    def _place(self, player: Player, old: Seen, new: Seen, share: float, past: float, stage: Stage) -> None:
        walker, feet = player.walker, old.feet + (new.feet - old.feet) * share
        if share > 1 and new.floor:
            feet += UP * (new.feet.y - feet.y)
        if new.box >= 0:  # a lift is drawn where it is now
            course = self._arena.scenery.courses[new.box]
            feet += course.center_at(stage.tick * TICK) - course.center_at(past * TICK)
        walker.feet, walker.stride, walker.floor = feet, new.stride, new.floor
        player.yaw = old.yaw + wrapped(new.yaw - old.yaw) * min(share, 1.0)
