"""Converts a recording's events to those of a file, which have names in place of the game's numbers, and back."""

from game.content.ball_kinds import BALL_KINDS, kind_index, kind_name
from game.physics.balls.state import NOBODY
from game.replay.document import MAX_EVENTS, MAX_NUMBER, Document, StoredEvent, Vector, damaged
from game.replay.recording import Recording
from game.sim.command import Style
from game.sim.events import NO_CAUSE, SUBJECTS, Cause, Event, EventKind, Subject, TieBreak
from game.vector import ZERO, Vec3, clamp, splat

_NAMES = {kind: (kind.name.lower(), SUBJECTS[kind].name.lower()) for kind in EventKind}  # of a kind and its subject
_KINDS = {names: kind for kind, names in _NAMES.items()}
_LIMIT = splat(MAX_NUMBER)


def store_events(recording: Recording) -> list[StoredEvent]:
    stored, last = [], 0
    for frame, events in recording.events.items():
        for event in events:
            stored.append(_stored(event, frame - last))
            last = frame
    return stored[:MAX_EVENTS]


def load_events(document: Document, recording: Recording) -> dict[int, list[Event]]:
    """By frame. A kind of event that this game does not have is left out."""
    events, frame = dict[int, list[Event]](), 0
    seats, teams = range(len(recording.teams)), range(NOBODY, recording.team_count)
    allowed = {Subject.SEAT: seats, Subject.TEAM: teams, Subject.MATCH: range(NOBODY, 0)}
    for stored in document.events:
        frame += stored.delay
        if (kind := _KINDS.get((stored.kind, stored.subject))) is None:
            continue
        if frame >= document.length or stored.who not in allowed[SUBJECTS[kind]] or stored.other >= len(seats):
            raise damaged()
        events.setdefault(frame, []).append(_loaded(stored, kind))
    return events


def _stored(event: Event, delay: int) -> StoredEvent:
    kind, who, other, position, velocity, cause = event
    stored = StoredEvent(delay, *_NAMES[kind], who, int(other), _whole(position * 10))
    if velocity != ZERO:
        stored.velocity = _whole(velocity)
    if cause != NO_CAUSE:
        stored.style = "" if cause.style == Style.STRAIGHT else cause.style.name.lower()
        stored.ball, stored.low = kind_name(cause.ball_kind) if cause.ball_kind else "", cause.low
    if SUBJECTS[kind] != Subject.SEAT:
        stored.other = NOBODY
    if kind == EventKind.TIE_BREAK:
        stored.reason = TieBreak(other).name.lower()
    return stored


def _loaded(stored: StoredEvent, kind: EventKind) -> Event:
    style = Style.__members__.get(stored.style.upper(), Style.STRAIGHT)
    cause = Cause(style, kind_index(stored.ball) if stored.ball in BALL_KINDS else 0, stored.low)
    other = stored.other
    if kind == EventKind.TIE_BREAK:
        other = TieBreak.__members__.get(stored.reason.upper(), TieBreak.LEAD)
    return Event(kind, stored.who, other, Vec3(*stored.position) / 10, Vec3(*stored.velocity), cause)


def _whole(vector: Vec3) -> Vector:
    x, y, z = clamp(vector, -_LIMIT, _LIMIT).as_tuple()
    return round(x), round(y), round(z)
