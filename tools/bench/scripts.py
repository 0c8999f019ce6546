"""The benchmarks' players: a newcomer, some with one trick each, some who stall, and some who mix their moves."""

from typing import NamedTuple

from game.sim.characters.player import CHEST, FULL_CHARGE
from game.sim.command import Style

SHINS = 0.33


class Script(NamedTuple):
    styles: tuple[Style, ...] = (Style.STRAIGHT,)  # Each throw takes one of these, and one of the heights.
    heights: tuple[float, ...] = (CHEST.y,)
    charge: int = FULL_CHARGE
    fake_chance: float = 0.0
    distance: float = 8.0  # metres from an opponent at which it stands with a ball
    max_range: float = 16.0  # beyond which it does not throw
    close_range: float = 40.0  # the same in Hill and Waves, where it has no time to trade long throws
    # Or "discard" or "keep". With "tap" and "spare" it keeps a ball until a stall clock is nearly out, and then throws
    # it at its own feet or at an opponent.
    ball_use: str = "throw"
    waits: bool = False  # whether it throws only at an opponent who has no ball, or is winding up
    stalls: str = ""  # or "ahead", or "until sudden death", or "always". It then does as the next two say.
    stalling_use: str = "keep"  # of a ball
    hides: bool = False  # or else it keeps its distance
    rushes: bool = False  # in sudden death
    defences: tuple[str, ...] = ()  # any of catch, dodge and jump
    footwork: str = ""  # or "strafe", or "hop"
    caution: float = 0.0  # metres that it keeps from an armed opponent
    holds_height: bool = False  # whether it fights from the nearest high floor, which it leaves only for a ball
    keeps_low: bool = False  # whether it holds a place on the ground instead, just as far back
    # The errors of a practised player.
    aim: float = 2.0  # degrees
    lead: float = 0.9
    timing: float = 0.117  # seconds
    reaction: float = 0.25  # seconds until it answers a throw
    delay: float = 0.25  # seconds until it acts on a ball that it has picked up


NEWCOMER = Script(charge=FULL_CHARGE // 2, aim=5.0, lead=0.0, delay=0.75, reaction=0.75, defences=("dodge",))
TRICKS = {
    "catcher": Script(ball_use="discard", defences=("catch",), distance=12),
    "rusher": Script(distance=0, max_range=4.5),
    "snap rusher": Script(distance=0, max_range=3.5, charge=0, delay=0),
    "spammer": Script(charge=0, delay=0, distance=5),
    "sniper": Script(distance=16, max_range=40),
    "lobber": Script(styles=(Style.LOB,), charge=0, distance=14, max_range=40),
    "curver": Script(styles=(Style.CURVE_LEFT, Style.CURVE_RIGHT)),
    "faker": Script(fake_chance=1.0),
    "shin kicker": Script(heights=(SHINS,), distance=6),
    "blocker": Script(ball_use="keep", defences=("catch",), distance=12),
    "dodger": Script(ball_use="keep", defences=("dodge",), distance=14),
    "strafer": Script(footwork="strafe"),
    "hopper": Script(footwork="hop"),
}
MIXER = Script(
    styles=(Style.STRAIGHT, Style.STRAIGHT, Style.STRAIGHT, Style.CURVE_LEFT, Style.CURVE_RIGHT),
    heights=(SHINS, SHINS, CHEST.y),
    fake_chance=0.1,
    defences=("catch", "dodge", "jump"),
    footwork="strafe",
    caution=7.0,
    close_range=6.0,
)

STALLERS = {
    "hoarder": MIXER._replace(stalls="until sudden death", stalling_use="tap", rushes=True),
    "hider": MIXER._replace(stalls="ahead", hides=True),
    "miser": MIXER._replace(stalls="ahead", stalling_use="spare", hides=True, max_range=40),
    "runner": MIXER._replace(stalls="ahead", stalling_use="tap"),
}
MEDIOCRE = MIXER._replace(
    heights=(SHINS, CHEST.y), fake_chance=0.0, caution=4.0, aim=3.2, lead=0.6, timing=0.15, reaction=0.35, delay=0.45
)
HOLDER = MIXER._replace(holds_height=True, max_range=40)
