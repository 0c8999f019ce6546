"""The form that sets up a match, against bots or in a room. Its choices come from the tables of modes and arenas."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

from msgspec import Struct
from msgspec.structs import replace

from game.app.menus.rules_form import RulesForm, rules_form
from game.app.pictures import Pictures
from game.app.widgets import Checkbox, Choice, Option, Widgets
from game.content.arenas import ARENAS
from game.match_setup import CHOICES, Setup, title_of
from game.sim.modes import MODES
from game.store.arenas import Arenas
from game.translation import N_, _

_TITLES = {"mode": N_("Mode"), "arena": N_("Arena"), "size": N_("A side"), "skill": N_("Bots")}


class SetupForm(Struct, frozen=True):
    choices: Sequence[Choice]
    own_arena: Choice | None  # goes after the choice whose id is "arena"
    rules: RulesForm
    specials: Checkbox
    about: str


def setup_form(
    widgets: Widgets,
    pictures: Pictures,
    setup: Setup,
    on_change: Callable[[str, Any], object],
    own_arena: Choice | None,
    has_own_arena: bool,
    enabled: bool = True,
) -> SetupForm:
    """`on_change` takes the name of one of the set-up's fields, and its new value."""
    has_teams = not MODES[setup.mode].free_for_all

    def choice(key: str) -> Choice:
        values = {str(value): value for value in CHOICES[key]}
        title, options = _(_TITLES[key]), [Option(text, title_of(key, value)) for text, value in values.items()]
        if picture := {"mode": pictures.mode, "arena": pictures.arena}.get(key):
            options = [replace(option, picture=picture(option.value)) for option in options]
        if key == "size" and not has_teams:
            title, options = _("Players"), [Option(text, str(2 * value)) for text, value in values.items()]
        chosen = None if key == "arena" and has_own_arena else str(getattr(setup, key))
        return widgets.choice(Choice(key, title, options, chosen, enabled), lambda text: on_change(key, values[text]))

    specials = widgets.checkbox("specials", _("Special balls"), setup.specials, partial(on_change, "specials"), enabled)
    about = _(MODES[setup.mode].description)
    if not has_own_arena:
        about = f"{about} {_(ARENAS[setup.arena])}"
    rules = rules_form(widgets, setup.rules, partial(on_change, "rules"), enabled)
    about = f"{about} {setup.rules.summary()}".strip()
    return SetupForm([choice(key) for key in CHOICES], own_arena, rules, specials, about)


def own_arena_choice(widgets: Widgets, arenas: Arenas, key: str, on_change: Callable[[str], object]) -> Choice | None:
    """Offers the player's own arenas in place of those that ship. An empty key stands for none."""
    titles, options = arenas.titles(), [Option("", _("None"))]
    for item in arenas.newest_first():
        title = titles[item.key]
        options.append(Option(item.key, _("{name}, from a friend").format(name=title) if item.marked else title))
    if not titles:
        return None
    return widgets.choice(Choice("own", _("My arenas"), options, key if key in titles else ""), on_change)
