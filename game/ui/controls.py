"""Turns keyboard, mouse, gamepad and touch input into view angles and Commands."""

from collections.abc import Iterable
from math import hypot
from typing import Literal

from msgspec import Struct, field

from game.physics.trig import facing, wrapped
from game.sim.characters.player import MAX_PITCH
from game.sim.command import Command, Style
from game.store.settings import KEYS, KeyAction, Settings
from game.translation import N_, _

Device = Literal["", "mouse", "pad", "touch"]

SENSITIVITY = 0.12  # degrees per count of the mouse
_STICK_TURN = 240.0, 150.0  # yaw and pitch in degrees per second, at full deflection
_DEAD_ZONE = 0.16  # of a stick's travel
_MOVE_AXES: dict[KeyAction, tuple[int, int]] = {"forward": (0, 1), "back": (0, -1), "left": (-1, 0), "right": (1, 0)}
_LOOK_AXES: dict[KeyAction, tuple[int, int]] = {"look_left": (-1, 0), "look_right": (1, 0), "look_up": (0, -1)}
_LOOK_AXES["look_down"] = 0, 1
_KEY_TURN = 40.0, 200.0  # degrees per second as a key for looking goes down, so that a tap is fine, and once it is held
_KEY_TURN_RISE = 0.45  # seconds from one to the other
_STYLES: dict[KeyAction, Style] = {
    "throw": Style.STRAIGHT,
    "curve_left": Style.CURVE_LEFT,
    "curve_right": Style.CURVE_RIGHT,
    "lob": Style.LOB,
}
# Gamepad buttons, by their index in the browser's standard mapping.
PAD: dict[KeyAction, tuple[int, str]] = {
    "jump": (0, "A"),
    "dodge": (1, "B"),
    "pass": (2, "X"),
    "lob": (3, "Y"),
    "curve_left": (4, "LB"),
    "curve_right": (5, "RB"),
    "catch": (6, "LT"),
    "throw": (7, "RT"),
    "call": (8, "View"),
}
_FIXED_BINDINGS = {f"Pad{button}": action for action, (button, _name) in PAD.items()}
_FIXED_BINDINGS |= {f"Touch:{action}": action for action in KEYS}
ACTION_TITLES: dict[KeyAction, str] = {
    "forward": N_("Forward"),
    "back": N_("Backward"),
    "left": N_("Left"),
    "right": N_("Right"),
    "jump": N_("Jump"),
    "throw": N_("Throw"),
    "catch": N_("Catch"),
    "dodge": N_("Dodge"),
    "curve_left": N_("Curve left"),
    "curve_right": N_("Curve right"),
    "lob": N_("Lob"),
    "pass": N_("Pass"),
    "call": N_("Call"),
    "look_left": N_("Look left"),
    "look_right": N_("Look right"),
    "look_up": N_("Look up"),
    "look_down": N_("Look down"),
}
_KEY_NAMES = {
    "Mouse0": N_("Click"),
    "Mouse1": N_("Middle click"),
    "Mouse2": N_("Right click"),
    "ArrowUp": N_("Up"),
    "ArrowDown": N_("Down"),
    "ArrowLeft": N_("Left"),
    "ArrowRight": N_("Right"),
    "Enter": N_("Enter"),
    "Escape": N_("Esc"),
    "Space": N_("Space"),
    "ShiftLeft": N_("Shift"),
    "ShiftRight": N_("Shift"),
}
_SIDED_NAMES = {"ShiftLeft": N_("Left Shift"), "ShiftRight": N_("Right Shift")}


class Input(Struct, frozen=True):
    """The input that a platform passes to the game for one frame."""

    width: int  # of the window
    height: int
    seconds: float = 0.0  # since the last frame
    cost: float = 0.0  # milliseconds that the last frame took
    density: float = 1.0  # device pixels per window pixel
    notches: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)  # pixels from the left, top, right and bottom
    paused: bool = False
    waiting: bool = False  # for the click that starts play. A match pauses meanwhile, but the playground does not.
    device: Device = ""  # the device in use, or empty unless the player is playing
    held: frozenset[str] = frozenset()  # browser key codes, and Mouse0, Pad0, Touch:jump and so on
    pressed: tuple[str, ...] = ()  # since the last frame, even if already released
    look: tuple[float, float] = (0.0, 0.0)  # mouse counts, right and down
    sticks: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)  # move stick, then look stick; right and down
    key_labels: dict[str, str] = field(default_factory=dict)  # the player's layout: on AZERTY, KeyW has "Z"
    # The rest apply while the mouse is unlocked. Shortcuts appear in `pressed` by letter, as in Ctrl+Shift+z.
    pointer: tuple[float, float] = (0.0, 0.0)  # in the window's pixels
    pressed_at: tuple[float, float] = (0.0, 0.0)  # the pointer's position at the last button press
    is_double_click: bool = False  # whether that press was the second of two
    wheel: float = 0.0  # notches, away from the player
    pan: tuple[float, float] = (0.0, 0.0)  # pixels by which two fingers or the middle button dragged, right and down
    twist: float = 0.0  # degrees by which two fingers turned, clockwise

    def key_name(self, code: str, with_side: bool = False) -> str:
        """Return the name by which the player knows a key or a mouse button."""
        if name := (with_side and _SIDED_NAMES.get(code)) or _KEY_NAMES.get(code):
            return _(name)
        return self.key_labels.get(code) or code.removeprefix("Key").removeprefix("Digit")


class Controls:
    """Accumulates input between ticks, so that no tap is lost."""

    def __init__(self, yaw: float, pitch: float = 0.0) -> None:
        self.yaw, self.pitch = yaw, pitch
        self.device: Device = ""
        self.tapped: list[KeyAction] = []  # in the latest frame
        self.has_new_input = False  # whether that frame had a tap, a throw or the start of a stick movement
        self._held: set[KeyAction] = set()
        self._pressed: set[KeyAction] = set()
        self._charging: KeyAction | None = None
        self._thrown: Style | None = None
        self._stick = 0.0, 0.0
        self._inputs = Input(1, 1)  # the latest
        self.looks_by_keys = False  # whether they were the last to turn the view
        self.has_looked = False  # in the latest frame
        self._key_turn_seconds = 0.0
        self._apply_settings(Settings())

    def _apply_settings(self, settings: Settings) -> None:
        self._settings = settings
        self.actions = actions_by_key(settings)

    def read(self, inputs: Input, settings: Settings, slowdown: float = 1.0) -> None:
        """`slowdown` multiplies the turn."""
        if settings is not self._settings:
            self._apply_settings(settings)
        self._inputs, self.device, self.has_new_input = inputs, inputs.device, False
        if inputs.paused:  # pausing also cancels a charge without throwing
            self._held, self._pressed, self.tapped, self._stick = set(), set(), [], (0.0, 0.0)
            self._charging = self._thrown = None
            return
        self._held, self.tapped = set(self._actions_for(inputs.held)), self._actions_for(inputs.pressed)
        self._look(inputs, slowdown)
        self._pressed.update(self.tapped)
        was_centered, self._stick = not any(self._stick), _apply_dead_zone(*inputs.sticks[:2])
        self._update_charge()
        self.has_new_input = bool(self.tapped) or self._thrown is not None or (was_centered and any(self._stick))

    def movement(self) -> tuple[float, float]:
        """Return the movement input as (right, forward), with a length of at most 1."""
        axes = [axis for action, axis in _MOVE_AXES.items() if action in self._held or action in self._pressed]
        right, forward = sum(axis[0] for axis in axes) + self._stick[0], sum(axis[1] for axis in axes) - self._stick[1]
        magnitude = max(hypot(right, forward), 1.0)
        return right / magnitude, forward / magnitude

    @property
    def uses_trackpad(self) -> bool:
        return self.device == "mouse" and self._settings.trackpad

    @property
    def toggles(self) -> bool:
        """To hold a trackpad down and move on it at once is awkward."""
        return self._settings.toggle or (self.uses_trackpad and not self.looks_by_keys)

    def command(self, armed: bool = True) -> Command:
        if self.uses_trackpad and not armed and "throw" in self._pressed:  # It has no right button.
            self._pressed.add("catch")
        right, forward = self.movement()
        move, pressed = facing(self.yaw) * forward + facing(self.yaw - 90) * right, self._pressed
        style = Style.PASS if "pass" in pressed else self._thrown
        command = Command(
            (move.x, move.z),
            self.yaw,
            self.pitch,
            jump="jump" in pressed,
            charge=self._charging is not None,
            throw=style is not None,
            style=style or Style.STRAIGHT,
            catch="catch" in pressed,
            dodge="dodge" in pressed,
        )
        # A catch or pass cancels a charge. In toggle mode so do empty hands, or one press would throw the next ball.
        if command.catch or command.style == Style.PASS or (self.toggles and not armed):
            self._charging = None
        self._pressed, self._thrown = set(), None
        return command

    def label(self, action: KeyAction, only_one: bool = False) -> str:
        """Return the name of the action's button, for use in a prompt."""
        if self.device == "pad":
            return _("Left stick") if action in _MOVE_AXES else PAD[action][1] if action in PAD else _("Right stick")
        if self.device == "touch":
            return _(ACTION_TITLES[action])
        keys = self._settings.keys[action]
        if self.looks_by_keys or (self.uses_trackpad and action != "throw"):
            keys = tuple(key for key in keys if not key.startswith("Mouse")) or keys
        names = map(self._inputs.key_name, keys[:1] if only_one or action == "throw" else keys)
        first, *others = dict.fromkeys(names) or [_("(no key)")]
        return _("{key} or {other}").format(key=first, other=others[0]) if others else first

    def _actions_for(self, keys: Iterable[str]) -> list[KeyAction]:
        return [self.actions[key] for key in keys if key in self.actions]

    def _look(self, inputs: Input, slowdown: float) -> None:
        x, y = _apply_dead_zone(*inputs.sticks[2:])
        seconds = min(inputs.seconds, 0.1) * hypot(x, y)  # a quadratic response, for fine aiming
        right = inputs.look[0] * SENSITIVITY + x * _STICK_TURN[0] * seconds
        down = (inputs.look[1] * SENSITIVITY + y * _STICK_TURN[1] * seconds) * (-1 if self._settings.invert else 1)
        by_keys = self._turn_by_keys(min(inputs.seconds, 0.1))
        self.looks_by_keys = any(by_keys) or (self.looks_by_keys and not (right or down))
        self.has_looked, gain = bool(right or down or any(by_keys)), self._settings.sensitivity * slowdown
        self.yaw = wrapped(self.yaw - (right + by_keys[0]) * gain)
        self.pitch = min(max(self.pitch - (down + by_keys[1]) * gain, -MAX_PITCH), MAX_PITCH)

    def _turn_by_keys(self, seconds: float) -> tuple[float, float]:
        """Degrees to the right and down."""
        axes = [axis for action, axis in _LOOK_AXES.items() if action in self._held or action in self.tapped]
        self._key_turn_seconds = self._key_turn_seconds + seconds if axes else 0.0
        turn = seconds * (
            _KEY_TURN[0] + (_KEY_TURN[1] - _KEY_TURN[0]) * min(self._key_turn_seconds / _KEY_TURN_RISE, 1)
        )
        return turn * sum(axis[0] for axis in axes), turn * sum(axis[1] for axis in axes) / 2

    def _update_charge(self) -> None:
        """Any throw button starts a charge, and the last one pressed sets the style."""
        toggle = self.toggles
        for action in self.tapped:
            if action in _STYLES:
                if self._charging and (toggle or action == self._charging):
                    self._thrown = _STYLES[action]
                self._charging = None if toggle and self._charging else action
        if self._charging and not toggle and self._charging not in self._held:
            self._thrown, self._charging = _STYLES[self._charging], None


def actions_by_key(settings: Settings) -> dict[str, KeyAction]:
    return _FIXED_BINDINGS | {key: action for action, keys in settings.keys.items() for key in keys}


def _apply_dead_zone(x: float, y: float) -> tuple[float, float]:
    magnitude = hypot(x, y)
    scale = min((magnitude - _DEAD_ZONE) / (1 - _DEAD_ZONE), 1.0) / magnitude if magnitude > _DEAD_ZONE else 0.0
    return x * scale, y * scale
