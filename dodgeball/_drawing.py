"""Lines and marks that a bot draws in the arena, to show what it is thinking. Each lasts until it is next asked."""

from dodgeball._action import Target, point_of

COLORS = "yellow", "white", "red", "green", "blue", "pink"
MAX_SHAPES = 200

drawn: list[list[object]] = []  # a colour, a label and one or two points for each


def draw_line(start: Target | None, end: Target | None, color: str = "yellow") -> None:
    if start is not None and end is not None:
        _add(color, "", point_of(start, "start"), point_of(end, "end"))


def draw_mark(place: Target | None, label: object = "", color: str = "yellow") -> None:
    if place is not None:
        _add(color, str(label)[:40], point_of(place, "place"))


def _add(color: str, label: str, *points: list[float]) -> None:
    if color not in COLORS:
        raise ValueError(f"color must be one of {', '.join(COLORS)}")
    if len(drawn) < MAX_SHAPES:
        drawn.append([color, label, list(points)])
