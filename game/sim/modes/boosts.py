"""What a team can choose from between two waves. Each can be taken several times. waves.py has their effects."""

from typing import Final, NamedTuple

from game.translation import N_


class TeamBoost(NamedTuple):
    title: str
    about: str
    most: int = 0  # times that it is worth taking, if there is a limit


HEART: Final = 0
QUICK_ARM: Final = 1
NIMBLE: Final = 2
HEALING: Final = 3
HEAVY: Final = 4
SHIELD: Final = 5
BOOSTS: Final = (
    TeamBoost(N_("Extra heart"), N_("You can take one more hit")),
    TeamBoost(N_("Quick arm"), N_("You wind up faster")),
    TeamBoost(N_("Light feet"), N_("You can dodge again sooner")),
    TeamBoost(N_("Healing hands"), N_("A catch gives you back a heart"), 2),
    TeamBoost(N_("Heavy ball"), N_("A hit takes one more of a boss's hearts"), 3),
    TeamBoost(N_("Long bubble"), N_("After a hit, your bubble lasts longer"), 2),
)


def offer(waves_cleared: int, taken: tuple[int, ...]) -> list[int]:
    """Three different boosts, which change from wave to wave."""
    left = [index for index, boost in enumerate(BOOSTS) if not boost.most or taken[index] < boost.most]
    first = (waves_cleared - 1) * 2 + (waves_cleared - 1) // 3
    return [left[(first + step) % len(left)] for step in range(3)]
