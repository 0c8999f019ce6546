"""How the HUD must fit the player's screen. The game sets this before each frame."""

from dataclasses import dataclass


@dataclass
class Fit:
    size: float = 1.0  # of the HUD, as the player has set it
    window_width: int = 1  # in the window's pixels, as the next is
    notches: tuple[float, float, float, float] = (0.0, 0.0, 0.0, 0.0)  # from the left, top, right and bottom
    button_size: float = 1.0  # of the touch buttons, as the player has set it
    is_left_handed: bool = False


fit = Fit()
