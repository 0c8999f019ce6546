"""Gives a key to an action, without leaving another action with none."""

import re
from typing import Literal, NamedTuple

from game.store.settings import KeyAction

Bindings = dict[KeyAction, tuple[str, ...]]

_RESERVED = re.compile(r"F\d+|Tab|Enter|Escape|(Control|Meta|Alt|OS).*|Unidentified")  # by the browser and the system
_KEY = re.compile("[A-Za-z0-9]{1,32}")


class Rebinding(NamedTuple):
    """`other` is the action that had the key. After "swapped", it has the key that was replaced."""

    outcome: Literal["bound", "taken", "swapped", "reserved", "only key"]
    keys: Bindings
    other: KeyAction | None = None


def rebind(keys: Bindings, action: KeyAction, slot: int, key: str) -> Rebinding:
    if _RESERVED.fullmatch(key) or not _KEY.fullmatch(key):
        return Rebinding("reserved", keys)
    old = keys[action]
    replaced = old[slot : slot + 1]
    new = tuple(each for each in old[:slot] if each != key) + (key,) + tuple(k for k in old[slot + 1 :] if k != key)
    other = next((each for each, bound in keys.items() if each != action and key in bound), None)
    if not other:
        return Rebinding("bound", keys | {action: new})
    if remaining := tuple(each for each in keys[other] if each != key):
        return Rebinding("taken", keys | {action: new, other: remaining}, other)
    if replaced:
        return Rebinding("swapped", keys | {action: new, other: replaced}, other)
    return Rebinding("only key", keys, other)


def unbind(keys: Bindings, action: KeyAction, slot: int) -> Rebinding:
    """Any action but Throw may be left with no key on purpose."""
    remaining = keys[action][:slot] + keys[action][slot + 1 :]
    if action == "throw" and not remaining:
        return Rebinding("only key", keys, action)
    return Rebinding("bound", keys | {action: remaining})
