"""The player's settings, with their defaults and limits. The Settings screen shows each one that has a title."""

from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct, field

from game.content.cast import CAST
from game.match_setup import Setup
from game.net.player_name import MAX_NAME
from game.translation import N_

FORMAT = 1

KeyAction = Literal[
    "forward",
    "back",
    "left",
    "right",
    "jump",
    "throw",
    "catch",
    "dodge",
    "curve_left",
    "curve_right",
    "lob",
    "pass",
    "call",
    "look_left",
    "look_right",
    "look_up",
    "look_down",
]
Key = Annotated[str, Meta(pattern="^[A-Za-z0-9]{1,32}$")]  # a browser key code, or Mouse0 to Mouse4

KEYS: dict[KeyAction, tuple[str, ...]] = {
    "forward": ("KeyW", "ArrowUp"),
    "back": ("KeyS", "ArrowDown"),
    "left": ("KeyA", "ArrowLeft"),
    "right": ("KeyD", "ArrowRight"),
    "jump": ("Space",),
    "throw": ("Mouse0", "KeyV"),
    "catch": ("Mouse2", "KeyF"),
    "dodge": ("ShiftLeft", "ShiftRight"),
    "curve_left": ("KeyQ",),
    "curve_right": ("KeyE",),
    "lob": ("KeyR",),
    "pass": ("KeyC", "Mouse1"),
    "call": ("KeyX",),
    "look_left": ("KeyJ",),
    "look_right": ("KeyL",),
    "look_up": ("KeyI",),
    "look_down": ("KeyK",),
}


Role = Literal["dummy", "player", "bots"]
ROLES: tuple[Role, ...] = get_args(Role)
ModelKey = Annotated[str, Meta(max_length=300)]


class ModelChoice(Struct, frozen=True):
    """The key of the stored model that each role wears. An empty key is a role that the player has cleared.

    A key that names no model is a role that is vacant. Both have the usual look.
    """

    dummy: ModelKey = ""
    player: ModelKey = ""
    bots: ModelKey = ""  # only in a match whose set-up has `wear`


def slider(title: str, low: float, high: float, step: float, shown: str, at_zero: str = "") -> Meta:
    """`shown` formats the value, and `at_zero` is a word to show in place of 0."""
    return Meta(title=title, ge=low, le=high, extra={"step": step, "shown": shown, "at_zero": at_zero})


class Settings(Struct, frozen=True):
    format: int = FORMAT
    sensitivity: Annotated[float, slider(N_("Sensitivity"), 0.1, 5, 0.05, "{:.2f}\u00d7")] = 1.0
    field_of_view: Annotated[float, slider(N_("Field of view"), 60, 120, 1, "{:g}°")] = 94.0  # across, at 16:9
    volume: Annotated[float, slider(N_("Volume"), 0, 1, 0.05, "{:.0%}")] = 0.7
    music_volume: Annotated[float, slider(N_("Music"), 0, 1, 0.05, "{:.0%}", N_("Off"))] = 0.35
    render_scale: Annotated[float, slider(N_("Render scale"), 0, 2, 0.25, "{:g}\u00d7", N_("Auto"))] = 0.0
    hud_size: Annotated[float, slider(N_("Size of the HUD"), 0.8, 1.5, 0.1, "{:.0%}")] = 1.0
    button_size: Annotated[float, slider(N_("Size of the touch buttons"), 0.8, 1.4, 0.1, "{:.0%}")] = 1.0
    game_speed: Annotated[float, slider(N_("Speed of offline play"), 0.5, 1, 0.25, "{:.0%}")] = 1.0
    aim_assist: Annotated[bool, Meta(title=N_("Help with aim, unless I use a mouse"))] = True
    trackpad: Annotated[bool, Meta(title=N_("I use a trackpad"))] = False
    left_handed: Annotated[bool, Meta(title=N_("Touch buttons on the left"))] = False
    vibration: Annotated[bool, Meta(title=N_("Vibration"))] = True
    every_frame: Annotated[bool, Meta(title=N_("Draw every frame of a fast screen"))] = False
    invert: Annotated[bool, Meta(title=N_("Invert up and down"))] = False
    catch_ring: Annotated[bool, Meta(title=N_("A ring that times your catch"))] = True
    instant_replays: Annotated[bool, Meta(title=N_("Show my outs again"))] = True
    reduced_motion: Annotated[bool, Meta(title=N_("Reduced motion"))] = False
    toggle: Annotated[bool, Meta(title=N_("Press to wind up, and again to throw"))] = False
    keys: dict[KeyAction, Annotated[tuple[Key, ...], Meta(max_length=2)]] = field(default_factory=KEYS.copy)
    language: Annotated[str, Meta(max_length=12)] = ""  # With none, it is the browser's.
    name: Annotated[str, Meta(max_length=MAX_NAME)] = ""
    match: Setup = Setup()  # the most recent match set-up
    wear_online: bool = True  # whether the player's model goes to a room whose host allows that
    character: str = ""  # one of the cast. With none, a room picks one.
    models: ModelChoice = ModelChoice()

    def __post_init__(self) -> None:
        if self.character and self.character not in CAST:
            raise ValueError(f"`character` must be one of {', '.join(CAST)}")
