"""The playground's prompts, which teach the throw, the catch and the dodge, each once it has been done."""

from enum import IntEnum

from game.app.controls import Controls
from game.physics.balls import NOBODY
from game.physics.units import TICK_RATE
from game.sim.events import Act
from game.sim.practice import Practice

_PARTING = 12 * TICK_RATE  # ticks for which the last prompt stays


class Lesson(IntEnum):
    THROW = 0
    CATCH = 1
    DODGE = 2
    TRICKS = 3
    DONE = 4


class Lessons:
    def __init__(self, world: Practice, seat: int) -> None:
        self._world, self._seat = world, seat
        self.lesson = Lesson.THROW if world.dummies else Lesson.DONE
        self._since, self._dodging = 0, False

    def note_tick(self) -> bool:
        """Returns whether a lesson has just been learnt."""
        world, before = self._world, self.lesson
        own = {event.act for event in world.events if event.who == self._seat}
        incoming = any(live.by >= len(world.players) for live in world.live.values())
        dodged = self._dodging and not incoming
        self._dodging = (self._dodging or Act.DODGE in own) and incoming and Act.HIT not in own
        if {
            Lesson.THROW: any(event.act == Act.HIT and event.other == self._seat for event in world.events),
            Lesson.CATCH: bool(own & {Act.CATCH, Act.PERFECT_CATCH}),
            Lesson.DODGE: dodged,
            Lesson.TRICKS: world.tick > self._since + _PARTING,
        }.get(self.lesson):
            self.lesson, self._since = Lesson(self.lesson + 1), world.tick
        world.sparring = self._seat if self.lesson in (Lesson.CATCH, Lesson.DODGE) else NOBODY
        return before < self.lesson < Lesson.DONE

    def prompt(self, controls: Controls) -> str:
        key = controls.label
        match self.lesson:
            case Lesson.THROW:
                return f"1/3  Hit a dummy: hold {key('throw')}, aim, and let go"
            case Lesson.CATCH:
                return f"2/3  It throws back! {key('catch')} just before the ball lands"
            case Lesson.DODGE:
                return f"3/3  Dodge one: step aside and press {key('dodge')}"
            case Lesson.TRICKS:
                return f"Ready for a match! Try {key('curve_left')} and {key('curve_right')}, and {key('lob')} to lob"
        return ""
