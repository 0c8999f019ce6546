"""Maps each event to a sound and a visual effect. Every sound has a visual counterpart."""

from typing import NamedTuple

from game.render.effects.bursts import Effect
from game.sim.events import EventKind
from game.translation import N_
from game.ui.feedback import effects


class Cue(NamedTuple):
    sound: str
    effect: Effect = ()  # The referee's calls have none, since they have no position. They get a banner.
    flash: Effect = ()  # the bright part, which is left out if it would come too soon after another
    lift: float = 0.0  # the effect's height above the chest, in metres
    word: str = ""  # shown under the crosshair of the player whom it is about, where a picture would not tell them


CUES = {
    EventKind.JUMP: Cue("jump", effects.STEP, lift=-1.1),
    EventKind.DODGE: Cue("dodge", effects.SKID, lift=-1.0),
    EventKind.LAUNCH: Cue("boing", effects.LAUNCH, lift=-1.05),
    EventKind.WIND_UP: Cue("wind_up", effects.GLINT, lift=0.7),
    EventKind.CHARGED: Cue("charged", effects.CHARGED, lift=0.7),
    EventKind.FAKE: Cue("fake", effects.GLINT, lift=0.45),
    EventKind.GUARD: Cue("guard", effects.STEP, lift=-1.1),
    EventKind.FUMBLE: Cue("fumble", effects.SWEAT, lift=0.7),
    EventKind.THROW: Cue("throw", effects.WHOOSH, lift=0.45),
    EventKind.PASS: Cue("pass", effects.WHOOSH, lift=0.45),
    EventKind.PICK_UP: Cue("pick_up", effects.GLINT, lift=-0.6),
    EventKind.RECEIVE: Cue("receive", effects.RECEIVE, word=N_("Charged by a pass!")),
    EventKind.CATCH: Cue("catch", effects.CATCH),
    EventKind.PERFECT_CATCH: Cue("perfect", effects.PERFECT, effects.SUNBURST),
    EventKind.BLOCK: Cue("block", effects.BLOCK),
    EventKind.HIT: Cue("hit", effects.HIT, effects.POW),
    EventKind.OUT: Cue("out", effects.OUT, lift=-1.0),
    EventKind.CAUGHT_OUT: Cue("out", effects.SWEAT, lift=0.6),
    EventKind.BACK_IN: Cue("back_in", effects.POOF, word=N_("Back in!")),
    EventKind.TO_BACK_LINE: Cue("ball_back", effects.POOF),
    EventKind.BLAST: Cue("blast", effects.BLAST, effects.FIREBALL),
    EventKind.BALL_BACK: Cue("ball_back", effects.POP),
    EventKind.COUNT: Cue("count"),
    EventKind.GO: Cue("whistle"),
    EventKind.STALL_WARNING: Cue("tick"),
    EventKind.STALL: Cue("buzzer"),
    EventKind.SUDDEN_DEATH: Cue("alarm"),
    EventKind.TIE_BREAK: Cue("buzzer"),
    EventKind.ROUND_WON: Cue("round"),
    EventKind.MATCH_WON: Cue("match"),
    EventKind.MODE_CALL: Cue("round"),
}
# What is shown before the eyes of the player whom an event is about. They hear its usual sound.
OWN_CUES = {
    EventKind.HIT: Cue("", effects.SEEING_STARS),
    EventKind.CATCH: Cue("", effects.OWN_CATCH, lift=-0.55),
    EventKind.PERFECT_CATCH: Cue("", effects.OWN_PERFECT, effects.OWN_SUNBURST, lift=-0.55),
    EventKind.BLOCK: Cue("", effects.BLOCK, lift=-0.4),
    EventKind.FUMBLE: Cue("", effects.SWEAT),
}
# What the thrower gets as well, wherever the ball is by then.
THROWER_CUES = {
    EventKind.HIT: Cue("scored"),
    EventKind.BLOCK: Cue("block"),
    EventKind.CATCH: Cue("was_caught", effects.WAS_CAUGHT),
    EventKind.PERFECT_CATCH: Cue("was_countered", effects.WAS_COUNTERED, word=N_("Look out!")),
}
