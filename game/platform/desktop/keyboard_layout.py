"""Translates SDL's keys to the browser's key codes, and finds what the player's layout puts on each."""

from string import ascii_lowercase, punctuation

import pygame

_SAME_NAMES = "Delete", "Space", "Backspace", "Tab", "Comma", "Period", "Slash", "Semicolon", "Minus"
_MODIFIERS = {"SHIFT": "Shift", "CTRL": "Control", "ALT": "Alt", "GUI": "Meta"}
_CODES_BY_NAME = {  # from SDL's scancode names
    **{letter: f"Key{letter}" for letter in "ABCDEFGHIJKLMNOPQRSTUVWXYZ"},
    **{digit: f"Digit{digit}" for digit in "0123456789"},
    **{arrow.upper(): f"Arrow{arrow}" for arrow in ("Up", "Down", "Left", "Right")},
    **{name.upper(): name for name in _SAME_NAMES},
    **{side[0] + sdl: code + side for side in ("Left", "Right") for sdl, code in _MODIFIERS.items()},
} | {"RETURN": "Enter", "EQUALS": "Equal", "LEFTBRACKET": "BracketLeft", "RIGHTBRACKET": "BracketRight"}
KEY_CODES = {getattr(pygame, f"KSCAN_{name}"): code for name, code in _CODES_BY_NAME.items()}  # by scancode
_SCANCODES = 512  # how many SDL has
# A keyboard for another script also shows the American letters, and its players know the keys by those.
_LATIN = ascii_lowercase + punctuation + "àáâãäåæçèéêëìíîïðñòóôõöøùúûüýþ"


def key_labels() -> dict[str, str]:
    """Return the character on each key, where that is not the letter in its code. The top row keeps its digits."""
    # The wrapper is meant for pressed keys, and gives the item at the scancode of a character.
    scancode_of = pygame.key.ScancodeWrapper(range(_SCANCODES))  # type: ignore[arg-type]
    labels = {KEY_CODES.get(scancode_of[ord(character)], ""): character.upper() for character in _LATIN}
    return {code: label for code, label in labels.items() if code and code != f"Key{label}" and "Digit" not in code}


def shortcut(event: pygame.Event) -> str:
    """Name a press with Ctrl by the letter that its key types, or in another script by the one at its place."""
    if event.key < 256 and chr(event.key) in _LATIN:
        letter = chr(event.key)
    else:
        letter = KEY_CODES.get(event.scancode, "").removeprefix("Key").lower()
    return f"Ctrl+Shift+{letter}" if event.mod & pygame.KMOD_SHIFT else f"Ctrl+{letter}"
