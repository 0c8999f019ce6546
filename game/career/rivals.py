"""The ladder: ten rivals in order, each with a habit that teaches one counter."""

from typing import Any

from game.bots.skill import Skill, graded
from game.career.play_counts import Challenge
from game.career.rival import Lines, Rival
from game.content.cast import Look
from game.content.rules import Rules
from game.errors import UserError
from game.match_setup import Setup
from game.translation import N_, _

MAX_STARS, STARS_FOR_HAT = 3, 2
_NO_TRICKS: dict[str, Any] = {"curve_chance": 0.0, "low_chance": 0.0, "fake_chance": 0.0, "pass_chance": 0.0}


def _match(mode: str, arena: str, score: int, size: int = 1, specials: bool = False, others: str = "medium") -> Setup:
    return Setup(mode, arena, size, others, specials=specials, rules=Rules(score=score))


def _skill(grade: float, **habits: Any) -> Skill:  # noqa: ANN401
    """The `ladder` benchmark shows whether the grades make the ladder rise evenly."""
    return graded(grade)._replace(**_NO_TRICKS | habits)


RIVALS = (
    Rival(
        Look("Sprout", "beanie", pose="wave"),
        N_("the floater"),
        N_("Her throws are soft. Face the ball, and catch as the ring closes"),
        _match("classic", "court", 3),
        _skill(1.9, power=(0.05, 0.25), hesitation=(50, 100)),
        Challenge(N_("Catch two throws"), "catch", 2),
        Challenge(N_("Catch her throws"), "catch", 2),
        Lines(
            N_("Hello! I only throw gently, I promise."),
            N_("Oops! Did I do that?"),
            N_("Ooh, that was a good one!"),
            N_("I won? I never win!"),
            N_("That was fun! Say hello to Mango for me."),
        ),
    ),
    Rival(
        Look("Mango", "sombrero", trail="leaves", pose="disco"),
        N_("the lobber"),
        N_("A lob lands where you were. Keep moving, and throw while it hangs"),
        _match("hill", "rooftops", 25),
        _skill(2.1, lob_chance=1.0, aim=1.2, distance=11.0, hesitation=(10, 40)),
        Challenge(N_("Land three hits"), "hit", 3),
        Challenge(N_("Hit her while her lobs hang"), "hit", 3),
        Lines(
            N_("Lovely weather. It looks like rain!"),
            N_("What goes up must come down."),
            N_("Hey, I was watching the sky!"),
            N_("Next time, bring an umbrella."),
            N_("You never stand still, do you?"),
        ),
    ),
    Rival(
        Look("Dash", "cap", trail="smoke", pose="flex"),
        N_("the rusher"),
        N_("He throws only from close up. Back away, and hit him as he comes"),
        _match("brawl", "decks", 3),
        _skill(2.4, distance=2.5, caution=0.0, cover_chance=0.0, power=(0.5, 0.8), hesitation=(0, 20)),
        Challenge(N_("Land a curve"), "curve hit"),
        Challenge(N_("Hit him as he comes"), "hit", 4),
        Lines(
            N_("Ready or not, here I come!"),
            N_("Too slow!"),
            N_("No brakes! No brakes!"),
            N_("Done already? I was just warming up."),
            N_("Maybe I should look before I run."),
        ),
    ),
    Rival(
        Look("Pebble", "bucket", pose="bow"),
        N_("the hider"),
        N_("He waits behind cover. Lob over it, or drop a bomb beside him"),
        _match("classic", "park", 4, specials=True),
        _skill(2.55, cover_chance=1.0, distance=12.0, caution=8.0),
        Challenge(N_("Land a lob"), "lob hit"),
        Challenge(N_("Land a lob"), "lob hit"),
        Lines(
            N_("You can't hit what you can't see."),
            N_("Peekaboo!"),
            N_("Who told you I was here?"),
            N_("Patience wins again."),
            N_("I need a bigger hedge."),
        ),
    ),
    Rival(
        Look("Pickle", "beret", trail="hoops", pose="bow"),
        N_("the curver"),
        N_("A curve comes back to where you stood. Stay, and catch it"),
        _match("classic", "cage", 4),
        _skill(2.95, curve_chance=1.0, lead=0.4),
        Challenge(N_("Catch two throws"), "catch", 2),
        Challenge(N_("Catch his curves"), "catch", 2),
        Lines(
            N_("Straight lines are so dull."),
            N_("Now that is art."),
            N_("How very direct of you."),
            N_("Another masterpiece!"),
            N_("Nobody understands my work."),
        ),
    ),
    Rival(
        Look("Biscuit", "chef", knockout="confetti", pose="flap"),
        N_("the catcher"),
        N_("She catches all that is chest high. Aim at her shins"),
        _match("classic", "gym", 4),
        _skill(2.25, catch_chance=1.0, timing=5.0, hesitation=(0, 20)),
        Challenge(N_("Land two low hits"), "low hit", 2),
        Challenge(N_("Hit her shins"), "low hit", 2),
        Lines(
            N_("I have never dropped a cake, dear."),
            N_("Fresh from the oven!"),
            N_("Oh, my poor knees!"),
            N_("Come back for seconds, dear."),
            N_("Well, that takes the biscuit."),
        ),
    ),
    Rival(
        Look("Jinx", "wizard", trail="sparkles", knockout="gems", pose="disco"),
        N_("the faker"),
        N_("Her first swing is a fake. Watch the ball, and not her arm"),
        _match("free-for-all", "works", 5, size=2),
        _skill(4.0, fake_chance=1.0, low_chance=0.5, distance=6.5),
        Challenge(N_("Make a perfect catch"), "perfect catch"),
        Challenge(N_("Wait for the real throw, and catch it"), "catch", 2),
        Lines(
            N_("Now you see it. Or do you?"),
            N_("Abracadabra!"),
            N_("That was not part of the trick."),
            N_("And for my next trick, I win again."),
            N_("Please don't tell anyone how it's done."),
        ),
    ),
    Rival(
        Look("Waffle", "viking", knockout="snow", pose="flex"),
        N_("the ankle-biter"),
        N_("His throws are too low to catch. Jump them, or dodge"),
        _match("waves", "park", 4, specials=True),
        _skill(3.35, low_chance=1.0),
        Challenge(N_("Hit him with a bomb"), "bomb hit"),
        Challenge(N_("Get away from his throws"), "escape", 3),
        Lines(
            N_("This hill is mine. Mind your ankles!"),
            N_("Timber!"),
            N_("By my beard!"),
            N_("They will sing songs about this!"),
            N_("A fine battle. The hill is yours."),
        ),
    ),
    Rival(
        Look("Comet", "antennae", trail="comet", knockout="fireworks", pose="hero"),
        N_("the passer"),
        N_("A pass charges the next throw. Watch who gets it, and dodge"),
        _match("king", "gym", 5, size=3),
        _skill(2.65, pass_chance=0.8),
        Challenge(N_("Make three passes"), "pass", 3),
        Challenge(N_("Get away from her throws"), "escape", 3),
        Lines(
            N_("Crew, take your places. We have lift-off!"),
            N_("Direct hit, crew!"),
            N_("We have a problem!"),
            N_("Mission accomplished."),
            N_("Good luck with Zigzag. You will need it."),
        ),
    ),
    Rival(
        Look("Zigzag", "crown", trail="stars", knockout="crowns", pose="hero"),
        N_("the champion"),
        N_("He answers any habit. Never throw the same ball twice"),
        _match("classic", "court", 6, specials=True),
        graded(3.2),
        Challenge(N_("Catch one of his throws"), "catch"),
        Challenge(N_("Hit him with a curve, a lob or a low ball"), "trick hit", 2),
        Lines(
            N_("Show me something that I haven't seen."),
            N_("Seen it."),
            N_("Hm. That one was new."),
            N_("The crown stays where it is."),
            N_("At last! The crown is yours, champion."),
        ),
    ),
)


def find_rival(name: str) -> Rival:
    for rival in RIVALS:
        if rival.name.lower() == name.lower():
            return rival
    names = ", ".join(rival.name for rival in RIVALS)
    raise UserError(_("No rival is called {name}. They are {names}").format(name=name[:40], names=names))
