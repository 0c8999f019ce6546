"""All that a platform can tell the application. The page sends each as JSON, with its class's name as its `type`."""

from msgspec import Struct


class _Action(Struct, frozen=True, tag=True):
    pass


class Gesture(Struct, frozen=True):
    """The click, tap or key press that worked a widget."""

    time: float = 0.0  # milliseconds, on any steady clock
    is_again: bool = False  # whether it was at the same place as the one before, or on the same key


class Press(_Action, frozen=True):
    id: str  # of a button
    gesture: Gesture = Gesture()


class Change(_Action, frozen=True):
    id: str  # of a text field, a choice, a checkbox or a slider
    value: str | bool | float
    gesture: Gesture = Gesture()


class ChooseKey(_Action, frozen=True):
    """A key or a mouse button was pressed while the screen `awaits_key`."""

    code: str


class PressPicture(_Action, frozen=True):
    """A click on the game's picture, beside any menu."""

    gesture: Gesture = Gesture()


class Cancel(_Action, frozen=True):
    """Esc, or a pad's B. It closes a plain menu, but never ends a match or leaves a room."""


class Back(_Action, frozen=True):
    """The browser's Back, which goes back one screen from anywhere."""


class InputCaptured(_Action, frozen=True):
    """The answer to `Platform.capture_input`: the mouse and the keys now go to the game."""


class CaptureRefused(_Action, frozen=True):
    pass


class InputReleased(_Action, frozen=True):
    """The player has paused, or has gone to another window."""


class Hidden(_Action, frozen=True):
    """The page is out of sight, and may be closed without another frame."""


class StorageChanged(_Action, frozen=True):
    """Another tab or window may have changed what is stored."""


class OpenAddress(_Action, frozen=True):
    """The player has changed the fragment in the address bar, perhaps to that of a level or a clip."""

    url: str


class OpenFiles(_Action, frozen=True):
    """The player has chosen or dropped files, which `Platform.take_files` gives."""


class ReleaseFound(_Action, frozen=True):
    """The site has a newer release than the one that is running."""


class InstallOffered(_Action, frozen=True):
    is_offered: bool  # whether the browser would now install the game as an app


class Warn(_Action, frozen=True):
    text: str  # from PageText


Action = (
    Press
    | Change
    | ChooseKey
    | PressPicture
    | Cancel
    | Back
    | InputCaptured
    | CaptureRefused
    | InputReleased
    | Hidden
    | StorageChanged
    | OpenAddress
    | OpenFiles
    | ReleaseFound
    | InstallOffered
    | Warn
)
