"""What a bot does until it is next asked."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import isfinite
from typing import Any, Literal, get_args

from dodgeball._view import CHEST, Ball, Player, Zone, position_of

Target = Player | Ball | Zone | Sequence[float]
Style = Literal["straight", "curve_left", "curve_right", "lob", "pass"]


@dataclass(frozen=True, kw_only=True, slots=True)
class Action:
    walk_to: Target | None = None  # by whatever way there is
    move: tuple[float, float] = (0.0, 0.0)  # right and forward, from -1 to 1. It adds to `walk_to`.
    look_at: Target | None = None  # With neither this nor `turn`, the bot looks where it is going.
    turn: float = 0.0  # degrees to the left
    wind_up: bool = False
    throw: bool = False  # as soon as the bot faces `look_at`
    style: Style = "straight"
    catch: bool = False  # With a ball in hand it blocks, and during a wind-up it fakes.
    dodge: bool = False
    jump: bool = False

    def __post_init__(self) -> None:
        """A mistake is reported from the line that makes the Action."""
        to_plain(self)


def point_of(target: Target, name: str, lift: float = 0.0) -> list[float]:
    """`lift` raises a player's position from their feet."""
    if isinstance(target, Player | Ball | Zone):
        return list(position_of(target) + (0, lift if isinstance(target, Player) else 0, 0))
    return _numbers(target, 3, f"{name} must be a player, a ball, a zone or three numbers")


def to_plain(action: Action) -> dict[str, Any]:
    """The JSON that the game is sent."""
    if action.style not in get_args(Style):
        raise ValueError(f"style must be one of {', '.join(get_args(Style))}")
    return {
        "walk_to": None if action.walk_to is None else point_of(action.walk_to, "walk_to"),
        "look_at": None if action.look_at is None else point_of(action.look_at, "look_at", CHEST),
        "move": _numbers(action.move, 2, "move must be two numbers: right and forward"),
        "turn": _numbers([action.turn], 1, "turn must be a number of degrees")[0],
        "style": action.style,
        **{name: bool(getattr(action, name)) for name in ("wind_up", "throw", "catch", "dodge", "jump")},
    }


def _numbers(values: Any, count: int, complaint: str) -> list[float]:  # noqa: ANN401  (whatever a bot gave)
    try:
        numbers = [float(value) for value in values] if len(values) == count and not isinstance(values, str) else []
    except (TypeError, ValueError):
        numbers = []
    if not numbers or not all(map(isfinite, numbers)):
        raise ValueError(f"{complaint}, and not {values!r:.60}")
    return [min(max(number, -1e6), 1e6) for number in numbers]
