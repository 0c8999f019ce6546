"""Reads gamepads on the desktop, numbering their buttons as the browser's Gamepad API does."""

import pygame
from pygame._sdl2 import controller

_BUTTON_INDICES = {"A": 0, "B": 1, "X": 2, "Y": 3, "LEFTSHOULDER": 4, "RIGHTSHOULDER": 5, "BACK": 8, "START": 9}
_BUTTON_INDICES |= {"DPAD_UP": 12, "DPAD_DOWN": 13, "DPAD_LEFT": 14, "DPAD_RIGHT": 15}
_BUTTONS = {getattr(pygame, f"CONTROLLER_BUTTON_{name}"): index for name, index in _BUTTON_INDICES.items()}
_TRIGGERS = {pygame.CONTROLLER_AXIS_TRIGGERLEFT: 6, pygame.CONTROLLER_AXIS_TRIGGERRIGHT: 7}
_AXIS_MAX, _TRIGGER_THRESHOLD = 32767, 0.35
START = "Pad9"


class Gamepad:
    def __init__(self) -> None:
        controller.init()
        self._open: dict[int, controller.Controller] = {}  # Only open controllers send events.
        self.sticks = [0.0] * 4  # SDL numbers the axes as a browser does.

    def read(self, event: pygame.Event) -> tuple[str, bool] | None:
        """Return the button that the event concerns, if any, and whether it is down."""
        if event.type == pygame.CONTROLLERDEVICEADDED:
            self._open[event.device_index] = controller.Controller(event.device_index)
        elif event.type == pygame.CONTROLLERDEVICEREMOVED:
            self.sticks = [0.0] * 4
        elif event.type in (pygame.CONTROLLERBUTTONDOWN, pygame.CONTROLLERBUTTONUP) and event.button in _BUTTONS:
            return f"Pad{_BUTTONS[event.button]}", event.type == pygame.CONTROLLERBUTTONDOWN
        elif event.type == pygame.CONTROLLERAXISMOTION and event.axis in _TRIGGERS:
            return f"Pad{_TRIGGERS[event.axis]}", event.value > _TRIGGER_THRESHOLD * _AXIS_MAX
        elif event.type == pygame.CONTROLLERAXISMOTION:
            self.sticks[event.axis] = event.value / _AXIS_MAX
        return None
