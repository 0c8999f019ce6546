"""The kinds of bot that a match can be set up with."""

from collections.abc import Callable
from functools import partial

from game.bots import skill
from game.bots.bot import Bot
from game.sim.match.match import Match
from game.sim.match_runner import Seat
from game.translation import N_

BotKind = Callable[[Match, int, int], Seat[Match]]  # takes the match, the bot's seat and a seed

BOT_KINDS: dict[str, BotKind] = {
    N_("gentle"): partial(Bot, skill=skill.GENTLE),
    N_("easy"): partial(Bot, skill=skill.EASY),
    N_("medium"): partial(Bot, skill=skill.MEDIUM),
    N_("hard"): partial(Bot, skill=skill.HARD),
}
