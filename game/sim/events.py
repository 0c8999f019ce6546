"""The events that a tick reports to the HUD, the sound and the statistics. No event affects a later tick."""

from enum import Enum, IntEnum, auto
from typing import Final, NamedTuple

from game.physics.balls.state import NOBODY
from game.sim.command import Style
from game.vector import ZERO, Vec3


class EventKind(IntEnum):
    # Moves that `who` makes.
    JUMP = auto()
    DODGE = auto()
    WIND_UP = auto()
    CHARGED = auto()
    FAKE = auto()
    GUARD = auto()
    FUMBLE = auto()  # its catch window closed on nothing
    THROW = auto()
    # Things that `who` does with a ball. `other` is its thrower, or the receiver for PASS.
    PASS = auto()
    PICK_UP = auto()
    RECEIVE = auto()
    CATCH = auto()
    PERFECT_CATCH = auto()
    BLOCK = auto()
    HIT = auto()  # `who` is hit
    OUT = auto()  # `other` is the thrower, or NOBODY after a fall
    CAUGHT_OUT = auto()
    BACK_IN = auto()
    TO_BACK_LINE = auto()
    BLAST = auto()  # of a bomb that `who` threw
    # The referee's calls.
    BALL_BACK = auto()
    COUNT = auto()
    GO = auto()
    STALL_WARNING = auto()
    STALL = auto()
    SUDDEN_DEATH = auto()
    TIE_BREAK = auto()  # `other` is the TieBreak that decided for that team
    ROUND_WON = auto()
    MATCH_WON = auto()
    MODE_CALL = auto()  # A mode words this itself. `other` is its own number for the call, from 0 to 127.
    LAUNCH = auto()  # A pad or a trampoline throws `who`.


class Subject(Enum):
    """What an event's `who` is."""

    SEAT = auto()
    TEAM = auto()  # or NOBODY, as for a round that is drawn
    MATCH = auto()  # It has no `who`.


# Every kind must be here: the wire format and replays check an event's numbers by it.
SUBJECTS: Final = {
    EventKind.JUMP: Subject.SEAT,
    EventKind.DODGE: Subject.SEAT,
    EventKind.LAUNCH: Subject.SEAT,
    EventKind.WIND_UP: Subject.SEAT,
    EventKind.CHARGED: Subject.SEAT,
    EventKind.FAKE: Subject.SEAT,
    EventKind.GUARD: Subject.SEAT,
    EventKind.FUMBLE: Subject.SEAT,
    EventKind.THROW: Subject.SEAT,
    EventKind.PASS: Subject.SEAT,
    EventKind.PICK_UP: Subject.SEAT,
    EventKind.RECEIVE: Subject.SEAT,
    EventKind.CATCH: Subject.SEAT,
    EventKind.PERFECT_CATCH: Subject.SEAT,
    EventKind.BLOCK: Subject.SEAT,
    EventKind.HIT: Subject.SEAT,
    EventKind.OUT: Subject.SEAT,
    EventKind.CAUGHT_OUT: Subject.SEAT,
    EventKind.BACK_IN: Subject.SEAT,
    EventKind.TO_BACK_LINE: Subject.SEAT,
    EventKind.BLAST: Subject.SEAT,
    EventKind.BALL_BACK: Subject.MATCH,
    EventKind.COUNT: Subject.MATCH,
    EventKind.GO: Subject.MATCH,
    EventKind.SUDDEN_DEATH: Subject.MATCH,
    EventKind.STALL_WARNING: Subject.TEAM,
    EventKind.STALL: Subject.TEAM,
    EventKind.TIE_BREAK: Subject.TEAM,
    EventKind.ROUND_WON: Subject.TEAM,
    EventKind.MATCH_WON: Subject.TEAM,
    EventKind.MODE_CALL: Subject.TEAM,
}


class TieBreak(IntEnum):
    """The tie-breakers for when time is up, in order of priority."""

    LEAD = 0  # in Classic more players left in, and in Brawl the higher score
    ATTACKS = 1  # fewer penalties for stalling, or else more than twice as many attacks
    HITS = 2
    CATCHES = 3
    COIN = 4


class Miss(IntEnum):
    """Why a player who was hit made no catch. Only their own screen can tell that a press came late."""

    NO_PRESS = 0
    EARLY = 1
    NOT_FACING = 2
    WINDING_UP = 3
    BLAST = 4


class Cause(NamedTuple):
    """The throw behind a hit, a catch or an out."""

    style: Style = Style.STRAIGHT
    ball_kind: int = 0
    low: bool = False  # It arrived below the hips.
    miss: Miss = Miss.NO_PRESS
    ticks_early: int = 0


NO_CAUSE: Final = Cause()


class Event(NamedTuple):
    kind: EventKind
    who: int = NOBODY  # a seat or a team, as SUBJECTS has it. Dummies are numbered on from the seats.
    other: int = NOBODY
    position: Vec3 = ZERO
    ball_velocity: Vec3 = ZERO  # the velocity of a ball that hits
    cause: Cause = NO_CAUSE


def is_possible_event(event: Event, seats: int, teams: int) -> bool:
    """Whether a match of this many seats and teams has those whom the event names."""
    subject = SUBJECTS[event.kind]
    if subject == Subject.SEAT:
        return 0 <= event.who < seats and NOBODY <= event.other < seats
    if event.kind == EventKind.TIE_BREAK:
        return 0 <= event.who < teams and 0 <= event.other < len(TieBreak)
    return NOBODY <= event.who < (teams if subject == Subject.TEAM else 0)


def is_about(event: Event, seat: int | None) -> bool:
    """A team may have the same number as a seat, so `who` alone does not tell."""
    return event.who == seat and SUBJECTS[event.kind] == Subject.SEAT
