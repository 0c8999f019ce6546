"""A replay in memory: a row of numbers and a list of events for each tick, with who played, and where."""

from array import array
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace

from game.content.cast import Look
from game.content.level import Level
from game.physics.units import TICK_RATE
from game.replay import frames
from game.sim.events import Event, EventKind
from game.sim.match.match import Match
from game.vector import Vec3

MAX_FRAMES = 20 * 60 * TICK_RATE
OUTS = EventKind.OUT, EventKind.CAUGHT_OUT


@dataclass
class Recording:
    level: Level
    mode: str
    origin: Vec3
    teams: list[int]  # by seat
    balls: list[tuple[int, float]]  # the kind and the radius of each
    names: Sequence[str] = ()
    looks: Sequence[Look] = ()
    seat: int = 0  # whom a viewer starts with
    rows: "array[int]" = field(default_factory=lambda: array("h"))
    events: dict[int, list[Event]] = field(default_factory=dict)  # by frame

    def __post_init__(self) -> None:
        self.team_count = max(self.teams) + 1
        self.columns = frames.HEADER + self.team_count + frames.PLAYER * len(self.teams) + frames.BALL * len(self.balls)

    @classmethod
    def of(cls, match: Match) -> "Recording":
        """An empty one, to `add` the match's ticks to."""
        origin = match.layout.center + Vec3(0, round(match.layout.spawn(0, 0)[0].y), 0)
        teams, balls = [each.team for each in match.players], [(each.kind, each.radius) for each in match.balls]
        return cls(match.arena.level, match.mode.name, origin, teams, balls)

    @property
    def length(self) -> int:
        return len(self.rows) // self.columns

    @property
    def title(self) -> str:
        players = len(self.teams)
        size = f"{players} players" if self.team_count > 2 else f"{players // 2} a side"
        return f"{self.mode.capitalize()}, {size}, {self.level.name or 'a level with no name'}"

    def fits(self, match: Match) -> bool:
        """Whether that match's ticks can be added to this recording."""
        other = Recording.of(match)
        return (self.level, self.mode, self.teams, self.balls) == (other.level, other.mode, other.teams, other.balls)

    def add(self, match: Match, events: Sequence[Event]) -> None:
        if (frame := self.length) < MAX_FRAMES:
            self.rows.fromlist(frames.pack_frame(match, self.origin))
            if events:
                self.events[frame] = list(events)

    def row(self, frame: int) -> list[int]:
        return self.rows[frame * self.columns : (frame + 1) * self.columns].tolist()

    def score_at(self, frame: int) -> list[int]:
        return self.row(frame)[frames.HEADER : frames.HEADER + self.team_count]

    def all_events(self, *kinds: EventKind) -> Iterator[tuple[int, Event]]:
        return ((frame, event) for frame, events in self.events.items() for event in events if event.kind in kinds)

    def falls_between(self, first: int, last: int) -> list[int]:
        """The frames on which someone was put out."""
        return [at for at in range(first, last + 1) if any(event.kind in OUTS for event in self.events.get(at, ()))]

    def excerpt(self, first: int, end: int, seat: int) -> "Recording":
        events = {frame - first: events for frame, events in self.events.items() if first <= frame < end}
        return replace(self, seat=seat, rows=self.rows[first * self.columns : end * self.columns], events=events)
