"""Maps each event to a sound and a visual effect. Every sound has a visual counterpart."""

from typing import NamedTuple

from game.render.camera import Camera
from game.render.particles import Burst
from game.sim.events import EventKind
from game.translation import N_
from game.ui.activity_messages import Sound
from game.ui.hud.text import DANGER, GOLD, GREEN, Color
from game.vector import Vec3, dot, length

_DUST, _SPARK, _GOLD, _GREY = (236, 226, 205), (255, 255, 255), (255, 214, 70), (130, 140, 160)
_FIRE, _SOUR = (255, 140, 40), (190, 130, 255)
_REFERENCE_DISTANCE = 5.0  # metres within which a sound is at its loudest
BOUNCE = Burst(_DUST, 3, 1.3, 0.045, 0.3)


class Cue(NamedTuple):
    sound: str
    burst: Burst | None = None  # None for the referee's calls, which have no position and get a banner
    word: str = ""  # shown under the acting player's crosshair
    lift: float = 0.0  # the burst's height above the chest, in metres
    flash: Color | None = None  # round the edge of the acting player's screen


CUES = {
    EventKind.JUMP: Cue("jump", Burst(_DUST, 4, 1.4), lift=-1.1),
    EventKind.DODGE: Cue("dodge", Burst(_DUST, 8, 2.4, 0.1), lift=-1.0),
    EventKind.WIND_UP: Cue("wind_up", Burst(_SPARK, 2, 1.0, 0.035), lift=0.7),
    EventKind.CHARGED: Cue("charged", Burst(_GOLD, 5, 1.6, 0.045), lift=0.7),
    EventKind.FAKE: Cue("fake", Burst(_SPARK, 3, 1.5, 0.04), N_("Fake"), 0.45),
    EventKind.GUARD: Cue("guard", Burst(_SPARK, 2, 1.5, 0.03)),
    EventKind.FUMBLE: Cue("fumble", Burst(_GREY, 4, 0.9, 0.06, 0.6), N_("Too early!"), 0.75),
    EventKind.THROW: Cue("throw", Burst(_SPARK, 3, 1.5, 0.04), lift=0.45),
    EventKind.PASS: Cue("pass", Burst(_SPARK, 3, 1.5, 0.04), N_("Pass"), 0.45),
    EventKind.PICK_UP: Cue("pick_up", Burst(_SPARK, 3, 1.2, 0.04), lift=-0.9),
    EventKind.RECEIVE: Cue("receive", Burst(_GOLD, 6, 2.2), N_("Charged by a pass!")),
    EventKind.CATCH: Cue("catch", Burst(GREEN, 12, 3.0, 0.08), N_("Caught!"), flash=GREEN),
    EventKind.PERFECT_CATCH: Cue("perfect", Burst(_GOLD, 26, 5.5, 0.1, 0.7), N_("Perfect catch!"), flash=GOLD),
    EventKind.BLOCK: Cue("block", Burst(_SPARK, 8, 3.0), N_("Blocked!")),
    EventKind.HIT: Cue("hit", Burst(DANGER, 14, 4.2, 0.09), flash=DANGER),
    EventKind.OUT: Cue("out", Burst(_GOLD, 6, 1.8, 0.06, 0.7), lift=0.6),
    EventKind.CAUGHT_OUT: Cue("out", Burst(_GOLD, 6, 1.8, 0.06, 0.7), lift=0.6),
    EventKind.BACK_IN: Cue("back_in", Burst(_SPARK, 14, 2.2, 0.11, 0.6), N_("Back in!")),
    EventKind.TO_BACK_LINE: Cue("ball_back", Burst(_GREY, 12, 2.0, 0.11, 0.5)),
    EventKind.BLAST: Cue("blast", Burst(_FIRE, 30, 8.0, 0.34, 0.45)),
    EventKind.BALL_BACK: Cue("ball_back", Burst(_SPARK, 9, 1.8, 0.1, 0.5)),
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
# What the thrower gets as well, wherever the ball is by then.
THROWER_CUES = {
    EventKind.HIT: Cue("scored", word=N_("Hit!")),
    EventKind.BLOCK: Cue("block", word=N_("They blocked it")),
    EventKind.CATCH: Cue("was_caught", word=N_("They caught it"), flash=_SOUR),
    EventKind.PERFECT_CATCH: Cue("was_countered", word=N_("Perfectly caught. Look out!"), flash=_FIRE),
}
VANISH = Burst(_SPARK, 14, 1.8, 0.16, 0.5)  # when a fallen player's ragdoll is removed


def spatialize(name: str, position: Vec3 | None, listener: Camera, gain: float) -> Sound:
    """Return a sound that is panned towards its source, and attenuated by distance and from behind."""
    if position is None or (distance := length(position - listener.eye)) < 1:
        return Sound(name, gain)
    direction = (position - listener.eye) / distance
    gain *= min(_REFERENCE_DISTANCE / distance, 1.0) * (1 + 0.25 * min(dot(direction, listener.forward), 0.0))
    return Sound(name, round(gain, 3), round(0.9 * dot(direction, listener.right), 2))
