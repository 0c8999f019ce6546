"""The daily challenge. It is made from the date alone, so everyone has the same one with no server."""

import re
from datetime import date, timedelta
from hashlib import sha256
from typing import NamedTuple

from msgspec.structs import replace

from game.career.play_counts import Challenge, PlayCounts
from game.content.rules import Rules
from game.errors import UserError
from game.match_setup import Setup, title_of
from game.translation import N_, _

SECONDS = 90
_POINTS = {"hit": 100, "catch": 150, "block": 50}
_FOR_PLAYING, _FOR_THE_GOAL, _FOR_WINNING, _FOR_AN_OUT = 100, 500, 300, -50

# To change any of these tables changes past challenges, and so what their links mean.
_ARENAS = "court", "park", "works", "decks", "cage", "gym", "rooftops"
_GAMES = ("brawl", 1), ("brawl", 2), ("free-for-all", 2), ("hill", 1), ("king", 2), ("hill", 2)
_TWISTS = (
    Rules(gravity=0.4),
    Rules(speed=1.5),
    Rules(ball_kind="bomb"),
    Rules(ball_kind="bouncer"),
    Rules(ball_kind="triple"),
    Rules(balls=2),
    Rules(balls=7),
    Rules(hearts=1),
    Rules(gravity=0.6, speed=1.3),
    Rules(speed=0.7, hearts=1),
    Rules(gravity=0.6, ball_kind="bouncer"),
)
_GOALS = (
    Challenge(N_("Land five hits"), "hit", 5),
    Challenge(N_("Catch or block two throws"), "save", 2),
    Challenge(N_("Land two curves"), "curve hit", 2),
    Challenge(N_("Land two low hits"), "low hit", 2),
    Challenge(N_("Land two hits from 8 metres or more"), "long hit", 2),
)


class Daily(NamedTuple):
    day: date
    setup: Setup
    twist: Rules
    goal: Challenge
    seed: int

    def summary(self) -> str:
        names = {key: title_of(key, getattr(self.setup, key)) for key in ("mode", "arena")}
        return _("{mode}, {arena}, {seconds} seconds. {twist}").format(
            seconds=SECONDS, twist=self.twist.summary(), **names
        )

    def score(self, plays: PlayCounts, outs: int, won: bool) -> int:
        points = sum(each * plays.counts[play] for play, each in _POINTS.items()) + _FOR_AN_OUT * outs
        bonus = (_FOR_THE_GOAL if plays.has_met(self.goal) else 0) + (_FOR_WINNING if won else 0)
        return _FOR_PLAYING + max(points, 0) + bonus

    def address(self, score: int) -> str:
        """What follows the site's address, in a link that dares a friend."""
        return f"?daily={self.day}&beat={score}"


def daily_for(day: date) -> Daily:
    """The arena, the twist and the goal go round tables whose lengths share no factor, so none comes twice running."""
    number, chance = day.toordinal(), sha256(day.isoformat().encode()).digest()
    (mode, size), twist = _GAMES[chance[0] % len(_GAMES)], _TWISTS[number % len(_TWISTS)]
    goal = _GOALS[number % len(_GOALS)]
    if twist.ball_kind == "bomb" and goal.play != "save":  # A blast has no style and no height.
        goal = _GOALS[0]
    arena = _ARENAS[number % len(_ARENAS)]
    if goal.play == "long hit" and (arena == "cage" or mode == "hill"):  # Everyone is too close for one.
        goal = _GOALS[0]
    setup = Setup(mode, arena, size, "easy", rules=replace(twist, time=SECONDS, score=99))
    return Daily(day, setup, twist, goal, int.from_bytes(chance[1:4]))


def day_at(milliseconds: int) -> date:
    """The day changes at midnight UTC, for everyone at once."""
    return date(1970, 1, 1) + timedelta(milliseconds=milliseconds)


def read_dare(day: str, beat: str) -> tuple[date, int | None]:
    """The day and the score to beat that a link's options name."""
    try:
        parsed = date.fromisoformat(day)
    except ValueError:
        message = _("The address has daily={value}, but daily must be a date such as 2027-01-31.")
        raise UserError(message.format(value=day[:40])) from None
    if beat and not re.fullmatch("[0-9]{1,6}", beat):
        raise UserError(_("The address has beat={value}, but beat must be a score.").format(value=beat[:40]))
    return parsed, int(beat) if beat else None
