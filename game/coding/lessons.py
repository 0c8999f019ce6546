"""Five short lessons, from walking to catching. Each is a match, a bot with a line missing, and a goal."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from game.bots.bot import Bot
from game.bots.registry import BotKind
from game.bots.skill import EASY
from game.content.rules import Rules
from game.match_setup import Setup
from game.sim.command import Command
from game.sim.match.match import Match
from game.sim.match_runner import Seat
from game.translation import N_, _

GAP = "return Action()  # ???"
_DEFENDING = f"""ball = view.incoming_ball()
if ball:
    {GAP}
return Action(walk_to=(0, 0, 6), look_at=view.nearest_opponent())"""
_THROWER = EASY._replace(aim=0.3, lead=0.0, power=(0.5, 0.6), hesitation=(10, 30), curve_chance=0.0, fake_chance=0.0)


class Lesson(NamedTuple):
    title: str
    text: str
    goal: str
    times: int
    count: Callable[[Match], int]  # of what the goal asks for
    body: str  # of `play`
    missing_line: str
    opponent: BotKind
    mode: str = "classic"

    @property
    def setup(self) -> Setup:
        return Setup(self.mode, "court", 1, specials=False, rules=Rules(hearts=5, balls=7, time=45))

    def source(self) -> str:
        body = "".join(f"    {line}\n" for line in self.body.splitlines())
        return f"# {_(self.title)}\nfrom dodgeball import Action\n\n\ndef play(view):\n{body}"


def _standing_still(match: Match, seat: int, seed: int) -> Seat[Match]:
    return lambda match: Command(yaw=match.players[seat].yaw)


def _dodged(match: Match) -> int:
    """Throws that have come down, less two for each hit."""
    theirs = match.stats[1]
    return max(theirs.throws - len(match.live) - 2 * theirs.hits - match.stats[0].catches, 0)


LESSONS = (
    Lesson(
        N_("1. Walk"),
        N_("The game calls play 15 times a second. The view is what your player sees, and the Action is what it does."),
        N_("Stand in the ring for two seconds"),
        2,
        lambda match: match.score[0],
        f"ring = view.zones[0]\nprint(view.distance_to(ring))\n{GAP}",
        "return Action(walk_to=ring)",
        _standing_still,
        "hill",
    ),
    Lesson(
        N_("2. Fetch"),
        N_("A player picks a ball up by walking over it. The view can find the nearest one for you."),
        N_("Pick up a ball"),
        1,
        lambda match: int(match.players[0].armed),
        GAP,
        "return Action(walk_to=view.nearest_ball())",
        _standing_still,
    ),
    Lesson(
        N_("3. Throw"),
        N_("Look at your opponent and wind up. The charge goes from 0 to 1, and a full one throws hardest."),
        N_("Land two hits"),
        2,
        lambda match: match.stats[0].hits,
        "opponent = view.nearest_opponent()\nif not view.me.has_ball:\n"
        f"    return Action(walk_to=view.nearest_ball(), look_at=opponent)\n{GAP}",
        "return Action(look_at=opponent, wind_up=True, throw=view.me.charge == 1)",
        _standing_still,
    ),
    Lesson(
        N_("4. Dodge"),
        N_("Now your opponent throws. When a ball is coming, move to one side and dodge."),
        N_("Get away from three throws"),
        3,
        _dodged,
        _DEFENDING,
        "return Action(move=(1, 0), dodge=True, look_at=ball)",
        partial(Bot, skill=_THROWER),
    ),
    Lesson(
        N_("5. Catch"),
        N_("A catch works for 0.28 seconds, and you must face the ball. Too early is as bad as too late."),
        N_("Catch a throw"),
        1,
        lambda match: match.stats[0].catches,
        _DEFENDING,
        "return Action(look_at=ball, catch=view.time_until(ball) < 0.2)",
        partial(Bot, skill=_THROWER),
    ),
)
