"""Adds, replaces and removes a level's things. Each edit returns a new level."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec import json
from msgspec.structs import replace

from game.content.level import FORMAT, THINGS, Level
from game.content.level_reader import checked
from game.content.things.thing import Thing
from game.errors import UserError
from game.translation import _

_KEYS = {kind: key for key, kind in THINGS.items()}


class Selection(NamedTuple):
    key: str  # of the level's list that the thing is in
    number: int  # its index there

    def resolve(self, level: Level) -> Thing:
        thing: Thing = getattr(level, self.key)[self.number]
        return thing


def everything(level: Level) -> Iterator[tuple[Selection, Thing]]:
    return ((Selection(key, index), thing) for key in THINGS for index, thing in enumerate(getattr(level, key)))


def level_of(things: Sequence[Thing]) -> Level:
    """A level that has only these things."""
    lists = {key: tuple(thing for thing in things if type(thing) is kind) for key, kind in THINGS.items()}
    return replace(Level(FORMAT), **lists)


def added(level: Level, thing: Thing) -> tuple[Level, Selection]:
    key = _KEYS[type(thing)]
    selection = Selection(key, len(getattr(level, key)))
    if selection.number >= thing.limit:
        raise UserError(_("No more of these fit: a level may have at most {limit:,}").format(limit=thing.limit))
    return changed(level, selection, thing), selection


def changed(level: Level, selection: Selection, thing: Thing | None) -> Level:
    """Replace a thing, or remove it if None. It is validated as a file's would be, so every save can be loaded."""
    key, index = selection
    new = getattr(checked({"format": FORMAT, key: [json.decode(json.encode(thing))]}), key) if thing else ()
    old = getattr(level, key)
    return replace(level, **{key: old[:index] + new + old[index + 1 :]})
