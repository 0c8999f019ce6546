"""House rules: what a level, a set-up or a room may change about a match. Each default leaves things as they are."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import asdict, replace

from game.content.ball_kinds import BALL_KINDS, PLAIN
from game.content.things.ball import MAX_MATCH_BALLS
from game.content.values import Table
from game.translation import N_, _, ngettext

MAX_HEARTS, MAX_SCORE = 5, 99
MAX_SPEED = 15.0  # metres per second to which a rule may raise the walking speed, as in a room's level


class Rules(Table, frozen=True):
    gravity: Annotated[float, Meta(title=N_("Gravity"), ge=0.2, le=2, extra={"step": 0.1})] = 1.0  # times the level's
    speed: Annotated[float, Meta(title=N_("Speed"), ge=0.5, le=2, extra={"step": 0.1})] = 1.0  # of walking, likewise
    balls: Annotated[int, Meta(title=N_("Balls"), ge=0, le=MAX_MATCH_BALLS, extra={"step": 1})] = 0
    hearts: Annotated[int, Meta(title=N_("Hearts"), ge=0, le=MAX_HEARTS, extra={"step": 1})] = 0
    score: Annotated[int, Meta(title=N_("Winning score"), ge=0, le=MAX_SCORE, extra={"step": 1})] = 0
    time: Annotated[int, Meta(title=N_("Seconds"), ge=0, le=600, extra={"step": 15})] = 0  # of a round
    ball_kind: str = ""  # of every ball

    def __post_init__(self) -> None:
        if self.ball_kind and self.ball_kind not in BALL_KINDS:
            message = _("`ball_kind` is {found}, and must be one of {kinds}")
            raise ValueError(message.format(found=f"{self.ball_kind!r:.40}", kinds=", ".join(BALL_KINDS)))

    def over(self, others: "Rules") -> "Rules":
        """These rules, and the others where these change nothing."""
        return replace(others, **{key: value for key, value in asdict(self).items() if value != getattr(USUAL, key)})

    def summary(self) -> str:
        """What they change, for a player to read. It is empty if that is nothing."""
        minutes, seconds = divmod(self.time, 60)
        phrases = {
            "gravity": _("{share:.0%} gravity").format(share=self.gravity),
            "speed": _("{share:.0%} speed").format(share=self.speed),
            "balls": ngettext("{count} ball", "{count} balls", self.balls).format(count=self.balls),
            "ball_kind": _("every ball: {kind}").format(kind=_(self.ball_kind or PLAIN)),
            "hearts": ngettext("{count} heart", "{count} hearts", self.hearts).format(count=self.hearts),
            "score": _("first to {goal}").format(goal=self.score),
            "time": _("{time} on the clock").format(time=f"{minutes}:{seconds:02}"),
        }
        changes = ", ".join(text for key, text in phrases.items() if getattr(self, key) != getattr(USUAL, key))
        title = next((_(preset_title) for preset_title, rules in PRESETS.values() if rules == self), _("House rules"))
        return _("{rules}: {changes}").format(rules=title, changes=changes) if changes else ""


USUAL = Rules()
# Each has a title, by its name in links and commands.
PRESETS = {
    "usual": (N_("Usual"), USUAL),
    "moon": (N_("Moon"), Rules(gravity=0.4)),
    "one-ball": (N_("One Ball"), Rules(balls=1, ball_kind=PLAIN)),
    "all-bombs": (N_("All Bombs"), Rules(ball_kind="bomb")),
    "turbo": (N_("Turbo"), Rules(speed=1.5)),
}


def preset_name(typed: str) -> str:
    """It reads "One Ball" and "one_ball" as "one-ball"."""
    return "-".join(typed.lower().replace("_", " ").split())
