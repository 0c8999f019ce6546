"""The screen of Code a bot, as data."""

from collections.abc import Sequence

from msgspec import Struct

from game.app.links import SharedLink
from game.app.screen import Menu
from game.app.widgets import Button, Choice, TextField
from game.translation import N_, _

_REFERENCE = (
    ("view.me", N_("Your player: position, velocity, has_ball, charge, hearts")),
    ("view.opponents, view.teammates, view.balls, view.zones", N_("Lists of what your player knows of")),
    ("view.nearest_ball()", N_("The nearest ball to fetch, or None")),
    ("view.nearest_opponent()", N_("The nearest opponent, or None")),
    ("view.incoming_ball()", N_("The ball that is flying at you, or None")),
    ("view.time_until(ball)", N_("Seconds until it arrives")),
    ("view.distance_to(thing)", N_("Metres to a player, a ball or a place")),
    ("view.aim_at(player, height=1.15)", N_("Where to look to hit someone who is running")),
    ("Action(walk_to=thing, move=(right, forward))", N_("Walk")),
    ("Action(look_at=thing, turn=degrees)", N_("Look")),
    (
        'Action(wind_up=True, throw=True, style="lob")',
        N_("Throw. The other styles are curve_left, curve_right and pass"),
    ),
    ("Action(catch=True, dodge=True, jump=True)", N_("Defend")),
    (
        'print(…), draw_line(a, b), draw_mark(a, "label")',
        N_("Show what the bot thinks. Import the last two from dodgeball"),
    ),
)


class Entry(Struct, frozen=True):
    code: str
    meaning: str


class LessonCard(Struct, frozen=True):
    text: str
    goal: str
    is_passed: bool
    hint_label: str
    hint: str  # a line of code
    buttons: Sequence[Button]


class LabMenu(Menu, frozen=True):
    bots: Choice
    files: Sequence[Button]
    link: SharedLink | None
    code: TextField
    revision: int  # The editor takes the field's value only when this changes.
    problem: str
    problem_line: int  # from 1, or 0 for none
    printed: str
    reference_title: str
    reference: Sequence[Entry]
    lessons: Choice
    lesson: LessonCard | None
    choices: Sequence[Choice]  # of the match
    buttons: Sequence[Button]
    status: str
    matches: Sequence[Button]  # of the latest series


def reference() -> list[Entry]:
    return [Entry(code, _(meaning)) for code, meaning in _REFERENCE]
