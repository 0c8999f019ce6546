"""What a rival of the ladder is made of. rivals.py lists them."""

from typing import NamedTuple

from game.bots.bot import Bot
from game.bots.registry import BOT_KINDS
from game.bots.skill import Skill
from game.career.play_counts import Challenge
from game.content.cast import Look
from game.content.rules import Rules
from game.match_setup import Setup
from game.sim.match.match import Match
from game.sim.match_runner import Seat
from game.translation import _

DRILL_SECONDS, LOSSES_FOR_DRILL = 30, 2


class Lines(NamedTuple):
    greeting: str
    gloat: str  # on hitting or catching the player
    ouch: str  # on being hit or caught
    has_won: str
    has_lost: str


class Rival(NamedTuple):
    look: Look  # Their name is their character's, and their hat is the prize.
    title: str
    counter: str  # the lesson, which the ladder and the start of the match show
    setup: Setup  # Its bots are the player's teammates, or in a free-for-all, the other players.
    skill: Skill  # of the rival and their team
    challenge: Challenge  # for a star
    drill: Challenge  # It practises the counter.
    lines: Lines

    @property
    def name(self) -> str:
        return self.look.character

    def introduction(self) -> str:
        return _("{name}, {title}").format(name=self.name, title=_(self.title))

    def star_goals(self) -> tuple[str, ...]:
        return _("Win"), _(self.challenge.text), _("Win with at least twice their score")

    def bots(self, match: Match, seed: int) -> list[Seat[Match]]:
        """One for each seat. The rival has the first of the second half."""
        return [
            Bot(match, seat, seed, self.skill)
            if match.team_of(seat) == match.team_of(match.size)
            else BOT_KINDS[self.setup.skill](match, seat, seed)
            for seat in range(len(match.players))
        ]

    def in_drill(self) -> "Rival":
        """They throw as often as they can and hardly get out of the way, and nobody stays out."""
        rules = Rules(balls=7, hearts=5, score=99, time=DRILL_SECONDS)
        arena = self.setup.arena if self.drill.play == "lob hit" else "court"
        skill = self.skill._replace(hesitation=(0, 20), reaction=self.skill.reaction + 10, learning=0.0, caution=0.0)
        return self._replace(setup=Setup("brawl", arena, 1, specials=False, rules=rules), skill=skill)
