"""Draws the lines at the foot of the editor: whether the level is ready, and how to use the tool and the camera."""

from pygame import Surface

from game.editor.tools import Tool
from game.editor.verdict import Verdict
from game.translation import _
from game.ui.controls import Input
from game.ui.hud.text import GOLD, WHITE, draw_label

_READY = (160, 240, 150)


def draw_status_lines(surface: Surface, unit: float, verdict: Verdict, tool: Tool, inputs: Input) -> None:
    """`unit` is the panel's, in the surface's pixels."""
    name = inputs.key_name
    walk = "".join(map(name, ("KeyW", "KeyA", "KeyS", "KeyD")))
    camera_hint = _("{walk} flies, {up} and {down} rise and sink, the right button or the arrows look")
    lines = [
        (verdict.text or " ", _READY if verdict.is_ready else GOLD),
        (_(tool.hint), WHITE),
        (camera_hint.format(walk=walk, up=name("KeyE"), down=name("KeyQ")), WHITE),
    ]
    bottom = surface.height - 5 * unit
    for line, color in reversed(lines):
        bottom = draw_label(surface, line, 11 * unit, color, bottomleft=(6 * unit, bottom)).top - unit
