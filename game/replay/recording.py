"""A replay in memory: a row of numbers and a list of events for each tick, with who played, and where."""

from array import array
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from game.content.cast import NAMES, Look
from game.content.level import Level
from game.physics.units import TICK_RATE
from game.replay import frames
from game.sim.events import Event, EventKind
from game.sim.match.match import Match
from game.sim.modes import MODES
from game.translation import _, ngettext

MAX_FRAMES = 20 * 60 * TICK_RATE
MAX_CELLS = 16_000_000  # frames times columns. Twenty minutes of the largest match have 13.5 million.
MAX_STINTS = 1000  # for one seat
OUTS = EventKind.OUT, EventKind.CAUGHT_OUT


class Occupant(NamedTuple):
    name: str
    look: Look


class Stint(NamedTuple):
    """Who has a seat, from one frame until the seat's next stint."""

    first_frame: int
    occupant: Occupant | None  # None while the seat is empty


_NO_ONE = Occupant("", Look())


@dataclass
class Recording:
    level: Level
    mode: str
    teams: list[int]  # by seat
    stints: list[list[Stint]]  # by seat, in order. Each seat's first begins at frame 0.
    balls: list[tuple[int, float]]  # the kind and the radius of each
    mode_state: list[str]  # the names of the numbers that the mode keeps in each frame
    zone_count: int = 0
    rival: str = ""  # in a match of the ladder
    seat: int = 0  # whom a viewer starts with
    rows: "array[int]" = field(default_factory=lambda: array("i"))
    events: dict[int, list[Event]] = field(default_factory=dict)  # by frame
    file: bytes = b""  # that it was read from, if any

    def __post_init__(self) -> None:
        self.team_count = max(self.teams) + 1
        counts = self.team_count, len(self.teams), len(self.balls), self.zone_count
        self.columns = frames.columns_by_name(*counts, self.mode_state)
        self.width = sum(map(len, self.columns.values()))  # of a row

    @classmethod
    def of(cls, match: Match) -> "Recording":
        """An empty one, to `add` the match's ticks to. The cast have its seats until `assign_seats` is called."""
        teams, balls = [each.team for each in match.players], [(each.kind, each.radius) for each in match.balls]
        stints = [[Stint(0, Occupant(name, Look(name)))] for name in NAMES[: len(teams)]]
        mode = match.mode
        return cls(match.arena.level, mode.name, teams, stints, balls, list(mode.replay_state()), mode.max_zones)

    @property
    def length(self) -> int:
        return len(self.rows) // self.width

    @property
    def played_seats(self) -> list[int]:
        return [seat for seat, stints in enumerate(self.stints) if any(stint.occupant for stint in stints)]

    @property
    def title(self) -> str:
        if self.team_count > 2:
            count = len(self.played_seats)
            sentence = ngettext("{mode}, {count} player, {level}", "{mode}, {count} players, {level}", count)
        else:
            count, sentence = len(self.teams) // 2, _("{mode}, {count} a side, {level}")
        mode = _(MODES[self.mode].title) if self.mode in MODES else self.mode.capitalize()
        title = sentence.format(mode=mode, count=count, level=self.level.name or _("a level with no name"))
        return _("Against {rival}: {title}").format(rival=self.rival, title=title) if self.rival else title

    def fits(self, match: Match) -> bool:
        """Whether that match's ticks can be added to this recording."""
        other = Recording.of(match)
        return (self.level, self.mode, self.teams, self.balls) == (other.level, other.mode, other.teams, other.balls)

    def assign_seats(self, occupants: Sequence[Occupant | None]) -> None:
        """Say who has each seat, from the next frame that is added."""
        frame = self.length
        for stints, occupant in zip(self.stints, occupants, strict=True):
            if stints[-1].first_frame == frame:
                stints[-1] = Stint(frame, occupant)
            elif stints[-1].occupant != occupant and len(stints) < MAX_STINTS:
                stints.append(Stint(frame, occupant))

    def add(self, match: Match, events: Sequence[Event]) -> None:
        if (frame := self.length) < min(MAX_FRAMES, MAX_CELLS // self.width):
            self.rows.fromlist(frames.pack_frame(match, self.mode_state))
            if events:
                self.events[frame] = list(events)

    def occupant(self, seat: int, frame: int) -> Occupant:
        """An empty seat's occupant has no name."""
        return self._stint(seat, frame).occupant or _NO_ONE

    def seats_at(self, frame: int) -> list[int]:
        """The seats that are not empty."""
        return [seat for seat in range(len(self.teams)) if self._stint(seat, frame).occupant]

    def row(self, frame: int) -> list[int]:
        return self.rows[frame * self.width : (frame + 1) * self.width].tolist()

    def values(self, column: str, frame: int) -> list[int]:
        """One number for each team, player or ball, or a single one for the match or its mode."""
        return [self.rows[frame * self.width + index] for index in self.columns[column]]

    def score_at(self, frame: int) -> list[int]:
        return self.values("team.score", frame)

    def all_events(self, *kinds: EventKind) -> Iterator[tuple[int, Event]]:
        return ((frame, event) for frame, events in self.events.items() for event in events if event.kind in kinds)

    def falls_between(self, first: int, last: int) -> list[int]:
        """The frames on which someone was put out."""
        return [at for at in range(first, last + 1) if any(event.kind in OUTS for event in self.events.get(at, ()))]

    def excerpt(self, first: int, end: int, seat: int) -> "Recording":
        events = {frame - first: events for frame, events in self.events.items() if first <= frame < end}
        stints = [
            [Stint(0, self._stint(index, first).occupant)]
            + [Stint(frame - first, occupant) for frame, occupant in own if first < frame < end]
            for index, own in enumerate(self.stints)
        ]
        rows = self.rows[first * self.width : end * self.width]
        return replace(self, seat=seat, stints=stints, rows=rows, events=events, file=b"")

    def _stint(self, seat: int, frame: int) -> Stint:
        stints = self.stints[seat]
        return stints[bisect_right(stints, frame, key=lambda stint: stint.first_frame) - 1]
