"""Whom a written bot plays, where, and what the player does meanwhile."""

from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from game.app.widgets import Choice, Option, Widgets
from game.bots.registry import BOT_KINDS
from game.career.rivals import RIVALS
from game.coding.bot_program import BotProgram
from game.coding.line_up import LineUp
from game.content.arenas import ARENAS
from game.content.rules import Rules
from game.match_setup import Setup, title_of
from game.sim.modes import MODES
from game.translation import N_, _

_ROLES = {"watch": N_("Watch"), "against": N_("Play against"), "beside": N_("Play beside")}
_RIVALS = {rival.name: rival for rival in RIVALS}


class MatchChoices:
    def __init__(self) -> None:
        self.role, self.mode, self.arena = "watch", "classic", "court"
        self.opponent = "easy"  # a skill, a rival, or the key of a stored bot

    @property
    def stored_opponent(self) -> str:
        return "" if self.opponent in BOT_KINDS or self.opponent in _RIVALS else self.opponent

    def widgets(self, widgets: Widgets, bots: Sequence[Option], on_change: Callable[[], object]) -> list[Choice]:
        def choice(name: str, label: str, options: Sequence[Option]) -> Choice:
            return widgets.choice(Choice(name, label, options, getattr(self, name)), partial(change, name))

        def change(name: str, value: str) -> object:
            setattr(self, name, value)
            return on_change()

        if self.stored_opponent not in ("", *(bot.value for bot in bots)):
            self.opponent = "easy"
        choices = [choice("role", _("You"), [Option(role, _(title)) for role, title in _ROLES.items()])]
        if self.role != "against":
            skills = [Option(skill, title_of("skill", skill)) for skill in BOT_KINDS]
            rivals = [Option(name, rival.introduction()) for name, rival in _RIVALS.items()]
            choices.append(choice("opponent", _("Opponent"), [*skills, *rivals, *bots]))
        if self.role == "against" or self.opponent not in _RIVALS:
            modes = [Option(name, title_of("mode", name)) for name, mode in MODES.items() if not mode.cooperative]
            arenas = [Option(name, title_of("arena", name)) for name in ARENAS]
            choices += [choice("mode", _("Mode"), modes), choice("arena", _("Arena"), arenas)]
        return choices

    def line_up(self, role: str, own: tuple[str, BotProgram], other: tuple[str, BotProgram] | None) -> LineUp:
        """The two are the names and the programs of the open bot, and of the stored opponent. Matches are short."""
        rival = None if role == "against" else _RIVALS.get(self.opponent)
        skill, goal = self.opponent if self.opponent in BOT_KINDS else "medium", (MODES[self.mode].goal(1) + 1) // 2
        setup = rival.setup if rival else Setup(self.mode, self.arena, 1, skill, rules=Rules(score=goal))
        if role == "beside":
            setup = replace(setup, size=max(setup.size, 2))
        seats = {0 if role == "watch" else 1: own}
        if other and role != "against":
            seats |= dict.fromkeys(range(setup.size, 2 * setup.size), other)
        programs, names = (
            {seat: each[1] for seat, each in seats.items()},
            {seat: each[0] for seat, each in seats.items()},
        )
        return LineUp(setup, programs, names, rival)
