"""The skill levels, and the random number generator behind a bot's choices."""

from collections.abc import Sequence
from random import Random
from typing import Any, Final, NamedTuple


class Skill(NamedTuple):
    """What a bot is able to do, and then its habits."""

    reaction: int  # ticks from seeing a ball coming to doing something about it
    aim: float  # the standard deviation of a throw's error, in degrees
    lead: float  # the fraction of a target's movement that the aim allows for
    timing: float  # the standard deviation of a catch's timing error, in ticks
    turn: float  # the fastest turn, in degrees per tick
    power: tuple[float, float]  # the range of its wind-ups, as fractions of a full one
    hesitation: tuple[int, int]  # the range of ticks from getting a ball to winding up
    catch_chance: float  # that it tries to catch or block, rather than get away
    curve_chance: float = 0.0  # This and the next four are for each throw.
    lob_chance: float = 0.0
    low_chance: float = 0.0
    fake_chance: float = 0.0
    pass_chance: float = 0.0
    cover_chance: float = 0.0  # that it hides, when it has no ball and its opponent has one
    cunning: float = 0.0  # the chance that it answers a catcher or a rush, and joins a teammate's throw
    distance: float = 8.0  # metres from which it likes to throw
    caution: float = 0.0  # metres that it keeps from an armed opponent
    generosity: float = 0.0  # the chance of a pass to a person with no ball. With any, it leaves them loose ones.
    mercy: float = 0.0  # how many metres further away a person seems than a bot, when it picks a target
    learning: float = 0.0  # From a half, it changes what keeps failing. With more, it reads a repeated throw better.
    grade: float = 1.0  # its place on the scale of `graded`

    @property
    def learns(self) -> bool:
        return self.learning >= 0.5

    @property
    def has_trademark(self) -> bool:
        """Whether every throw has the same trick, as some rivals' do."""
        return max(self.curve_chance, self.lob_chance, self.low_chance, self.fake_chance) >= 1


# fmt: off
# A gentle bot throws softly and often, so that a newcomer has many balls to catch.
GENTLE: Final = Skill(30, 4.2, 0.3, 15.0, 4.5, (0.15, 0.5), (50, 120), 0.3, generosity=0.7, mercy=2.0)
EASY: Final = Skill(
    30, 4.2, 0.3, 15.0, 4.5, (0.25, 0.65), (70, 160), 0.3,
    curve_chance=0.07, fake_chance=0.05, pass_chance=0.05, cover_chance=0.2, generosity=0.7, mercy=1.0,
)
MEDIUM: Final = Skill(
    19, 2.5, 0.65, 10.0, 8.0, (0.6, 1.0), (60, 170), 0.43,
    curve_chance=0.2, fake_chance=0.13, pass_chance=0.13, cover_chance=0.5, cunning=0.3, caution=4.5, generosity=0.25,
    grade=2.0,
)
# If a hard bot tried to catch more, throwing at it would cost as many outs as it won, and never to throw would pay.
HARD: Final = Skill(
    12, 1.5, 1.0, 5.0, 13.0, (0.9, 1.0), (0, 35), 0.25,
    curve_chance=0.15, low_chance=0.65, fake_chance=0.18, pass_chance=0.15, cover_chance=0.7, cunning=1.0, caution=7.0,
    learning=1.0, grade=3.0,
)
_NOVICE: Final = Skill(45, 7.0, 0.0, 20.0, 3.0, (0.15, 0.45), (100, 220), 0.15, grade=0.0)
_ACE: Final = HARD._replace(reaction=6, aim=0.8, timing=3.0, turn=18.0, hesitation=(0, 10), grade=4.0)
# fmt: on
_GRADES: Final = [_NOVICE, EASY._replace(generosity=0.0, mercy=0.0), MEDIUM._replace(generosity=0.0), HARD, _ACE]


def graded(grade: float) -> Skill:
    """A skill on a smooth scale from 0 to 4, on which easy is 1, medium 2 and hard 3."""
    grade = min(max(grade, 0.0), len(_GRADES) - 1.0)
    lower = min(int(grade), len(_GRADES) - 2)
    return Skill._make([_between(low, high, grade - lower) for low, high in zip(_GRADES[lower], _GRADES[lower + 1])])


def regraded(skill: Skill, extra_grade: float) -> Skill:
    """The same bot higher or lower on the scale. One that has a trademark keeps it."""
    other = graded(skill.grade + extra_grade)
    if not skill.has_trademark:
        return other
    return other._replace(
        curve_chance=skill.curve_chance,
        lob_chance=skill.lob_chance,
        low_chance=skill.low_chance,
        fake_chance=skill.fake_chance,
    )


def _between(low: Any, high: Any, share: float) -> Any:  # noqa: ANN401
    if isinstance(low, tuple):
        return _between(low[0], high[0], share), _between(low[1], high[1], share)
    value = low + (high - low) * share
    return round(value) if isinstance(low, int) else value


class BotRandom:
    """Uses only basic arithmetic, so that a seed gives the same match on every machine."""

    def __init__(self, seed: int) -> None:
        self._generator = Random(seed)

    def random(self) -> float:
        return self._generator.random()

    def uniform(self, low: float, high: float) -> float:
        return low + (high - low) * self.random()

    def choice(self, options: Sequence[int]) -> int:
        return self._generator.choice(options)

    def chance(self, probability: float) -> bool:
        return self.random() < probability

    def error(self, deviation: float) -> float:
        return (self.random() + self.random() + self.random() - 1.5) * 2 * deviation
