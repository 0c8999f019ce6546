"""The ladder: ten rivals in order, each with a habit that teaches one counter."""

from typing import NamedTuple

from game.bots.skill import EASY, HARD, MEDIUM, Skill
from game.content.cast import Look
from game.errors import UserError
from game.match_setup import Setup
from game.translation import N_, _

MAX_STARS, STARS_FOR_HAT = 3, 2


class Challenge(NamedTuple):
    text: str
    play: str  # as play_counts.py counts it
    times: int = 1


class Rival(NamedTuple):
    look: Look  # Their name is their character's, and their hat is the prize.
    title: str
    counter: str  # the lesson, which the ladder and the countdown show
    setup: Setup  # Its bots are the player's teammates.
    skill: Skill  # of the rival and their team
    challenge: Challenge

    @property
    def name(self) -> str:
        return self.look.character

    def briefing(self) -> str:
        return _("{name}, {title}. {advice}").format(name=self.name, title=_(self.title), advice=_(self.counter))

    def star_goals(self) -> tuple[str, ...]:
        return _("Win"), _(self.challenge.text), _("Win with at least twice their score")


def _duel(mode: str, arena: str, specials: bool = False) -> Setup:
    return Setup(mode, arena, 1, specials=specials)


_PLAIN = MEDIUM._replace(curve_chance=0.0, fake_chance=0.0, pass_chance=0.0, cunning=0.0, hesitation=(30, 90))
_CLUMSY = _PLAIN._replace(reaction=28, timing=16.0, catch_chance=0.2)
_SHARP = _PLAIN._replace(reaction=15, aim=1.6, lead=0.85, power=(0.85, 1.0), caution=6.0)

RIVALS = (
    Rival(
        Look("Sprout", "beanie"),
        N_("the floater"),
        N_("Her throws are soft. Face the ball, and catch as the ring closes"),
        _duel("classic", "court"),
        EASY._replace(aim=2.0, power=(0.05, 0.25), hesitation=(50, 100), catch_chance=0.1, curve_chance=0.0),
        Challenge(N_("Catch two throws"), "catch", 2),
    ),
    Rival(
        Look("Mango", "sombrero"),
        N_("the lobber"),
        N_("A lob lands where you were. Keep moving, and throw while it hangs"),
        _duel("classic", "park"),
        _CLUMSY._replace(lob_chance=1.0, aim=1.2, distance=11.0, hesitation=(10, 40)),
        Challenge(N_("Land three hits"), "hit", 3),
    ),
    Rival(
        Look("Dash", "cap"),
        N_("the rusher"),
        N_("He throws only from close up. Back away, and hit him as he comes"),
        _duel("brawl", "court"),
        _CLUMSY._replace(distance=2.5, caution=0.0, cover_chance=0.0, power=(0.5, 0.8), hesitation=(0, 20)),
        Challenge(N_("Land a curve"), "curve hit"),
    ),
    Rival(
        Look("Pebble", "bucket"),
        N_("the hider"),
        N_("He waits behind cover. Lob over it, or drop a bomb beside him"),
        _duel("classic", "park", specials=True),
        _PLAIN._replace(cover_chance=1.0, distance=12.0, caution=8.0, reaction=26, hesitation=(90, 160)),
        Challenge(N_("Land a lob"), "lob hit"),
    ),
    Rival(
        Look("Pickle", "beret"),
        N_("the curver"),
        N_("A curve comes back to where you stood. Stay, and catch it"),
        _duel("classic", "court"),
        _PLAIN._replace(curve_chance=1.0, aim=1.5, lead=0.4),
        Challenge(N_("Catch two throws"), "catch", 2),
    ),
    Rival(
        Look("Biscuit", "chef"),
        N_("the catcher"),
        N_("She catches all that is chest high. Aim at her shins"),
        _duel("classic", "court"),
        _PLAIN._replace(catch_chance=1.0, timing=3.0, reaction=17, hesitation=(0, 20), power=(0.3, 0.6)),
        Challenge(N_("Land two low hits"), "low hit", 2),
    ),
    Rival(
        Look("Jinx", "wizard"),
        N_("the faker"),
        N_("Her first swing is a fake. Watch the ball, and not her arm"),
        _duel("classic", "works"),
        _SHARP._replace(fake_chance=1.0, distance=6.5, reaction=19),
        Challenge(N_("Make a perfect catch"), "perfect catch"),
    ),
    Rival(
        Look("Waffle", "viking"),
        N_("the ankle-biter"),
        N_("His throws are too low to catch. Jump them, or dodge"),
        _duel("brawl", "works", specials=True),
        _SHARP._replace(low_chance=1.0, aim=1.2),
        Challenge(N_("Hit him with a bomb"), "bomb hit"),
    ),
    Rival(
        Look("Comet", "antennae"),
        N_("the passer"),
        N_("A pass charges the next throw. Watch who gets it, and dodge"),
        Setup("classic", "court", 3, "medium"),
        _SHARP._replace(pass_chance=0.8, cunning=0.5, reaction=19, aim=2.2),
        Challenge(N_("Make three passes"), "pass", 3),
    ),
    Rival(
        Look("Zigzag", "crown"),
        N_("the champion"),
        N_("He answers any habit. Never throw the same ball twice"),
        _duel("classic", "court", specials=True),
        HARD,
        Challenge(N_("Catch one of his throws"), "catch"),
    ),
)


def find_rival(name: str) -> Rival:
    for rival in RIVALS:
        if rival.name.lower() == name.lower():
            return rival
    names = ", ".join(rival.name for rival in RIVALS)
    raise UserError(_("No rival is called {name}. They are {names}").format(name=name[:40], names=names))
