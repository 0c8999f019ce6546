"""Write a dodgeball bot: one file, with a function `play(view)` that returns an Action. docs/bots.md has it all.

This package needs nothing but Python, so that it can run where the game itself is out of reach.
"""

from dodgeball._action import Action, Style, Target
from dodgeball._drawing import draw_line, draw_mark
from dodgeball._vector import Vector
from dodgeball._view import Ball, Player, View, Zone

API_VERSION = 1  # It goes up when something is added. A bot for an earlier version keeps working.

__all__ = ["API_VERSION", "Action", "Ball", "Player", "Style", "Target", "Vector", "View", "Zone"]
__all__ += ["draw_line", "draw_mark"]
