"""Plays a replay. It has keys of its own, and game/app/menus/viewer.py has buttons for the same things."""

from collections.abc import Callable
from math import ceil
from typing import Any

from msgspec import Struct

from game.app.arena_cache import prepared_arena
from game.app.replays.replay_view import ReplayView
from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.render.canvas import Canvas
from game.replay.highlights import CATCHES
from game.replay.recording import OUTS, Recording
from game.sim import json_trace
from game.sim.events import Event
from game.translation import _
from game.ui.activity import Activity, AppContext
from game.ui.cameras.replay_cameras import CAMERAS, ReplayCameras
from game.ui.controls import Input
from game.ui.hud.head_positions import head_positions
from game.ui.hud.layout import Layout
from game.ui.hud.text import TEAM_COLORS, WHITE, Spans

CLIP = 10 * TICK_RATE
_SPEEDS = (1.0, 0.5, 0.25, 0.1, 2.0)
_SKIP = 5 * TICK_RATE
_MAX_MARKS = 500  # on the timeline. A match has far fewer, and a page needs much memory for each.


class ReplayMark(Struct, frozen=True):
    frame: int
    is_catch: bool  # or else an out
    text: str
    color: str


class ReplayActivity(Activity):
    def __init__(self, recording: Recording, context: AppContext) -> None:
        arena, renderer = prepared_arena("", recording.level)
        self.recording, self._context = recording, context
        self._view = ReplayView(recording, arena, renderer.level_meshes, context)
        self._view.seek(0)
        self._cameras = ReplayCameras(recording.seat)
        self.is_playing, self.speed = True, _SPEEDS[0]
        self._filmed_from: int | None = None  # where the playhead was when filming began, and will return to
        self._wanted_frame: int | None = None  # Only the last of a frame's seeks is made.
        notable = list(recording.all_events(*OUTS, *CATCHES))
        self.marks = tuple(self._mark(*each) for each in notable[:: ceil(len(notable) / _MAX_MARKS) or 1])
        self._keys: dict[str, Callable[[], None]] = {
            "Space": self.toggle,
            "ArrowLeft": lambda: self.seek(self.playhead - _SKIP),
            "ArrowRight": lambda: self.seek(self.playhead + _SKIP),
            "Comma": lambda: self.step(-1),
            "Period": lambda: self.step(1),
            "KeyT": self.next_speed,
            "KeyC": self.next_camera,
            "KeyV": self.next_player,
        }

    @property
    def playhead(self) -> int:
        frame = self._view.frame if self._wanted_frame is None else self._wanted_frame
        return min(max(frame, 0), self.recording.length - 1)

    @property
    def is_filming(self) -> bool:
        return self._filmed_from is not None

    @property
    def camera(self) -> str:
        return CAMERAS[self._cameras.index]

    @property
    def seat(self) -> int:
        return self._cameras.seat

    @property
    def player_name(self) -> str:
        return self._view.occupant(self.seat).name

    def toggle(self) -> None:
        self.is_playing = not self.is_playing
        if self.is_playing and self._view.at_end:
            self._wanted_frame = 0

    def pause(self) -> None:
        self.is_playing = False

    def seek(self, frame: int) -> None:
        if not self.is_filming:
            self._wanted_frame = frame

    def step(self, direction: int) -> None:
        self.is_playing = False
        if direction > 0 and self.playhead == self._view.frame:
            self._view.step(self._cameras.first_person_seat(self._view.time))
        else:
            self._wanted_frame = self.playhead + direction

    def next_speed(self) -> None:
        self.speed = _SPEEDS[(_SPEEDS.index(self.speed) + 1) % len(_SPEEDS)]

    def next_camera(self) -> None:
        self._cameras.next_camera(self._view.time.after)

    def next_player(self) -> None:
        self.follow(self.seat + 1)

    def follow(self, seat: int) -> None:
        """Follow that seat, or if it is empty, the next that is not."""
        seats = self.recording.seats_at(self.playhead) or [self.seat]
        if (seat := next((each for each in seats if each >= seat), seats[0])) != self.seat:
            self._cameras.follow(seat)

    def film(self) -> None:
        """Play the clip once, for the platform to record."""
        self._filmed_from = self.playhead
        self._wanted_frame = self.clip_span()[0]
        self.is_playing, self.speed = True, 1.0

    def clip_span(self) -> tuple[int, int]:
        """The ten seconds round the playhead."""
        middle = self.playhead if self._filmed_from is None else self._filmed_from
        first = max(min(middle - CLIP // 2, self.recording.length - CLIP), 0)
        return first, min(first + CLIP, self.recording.length)

    def clip(self) -> Recording:
        return self.recording.excerpt(*self.clip_span(), self._cameras.seat)

    def advance(self, inputs: Input) -> None:
        view, cameras = self._view, self._cameras
        for key in inputs.pressed:
            if key in self._keys and not self.is_filming:
                self._keys[key]()
        if self._filmed_from is not None and self._wanted_frame is None and view.frame >= self.clip_span()[1] - 1:
            self.is_playing, self._wanted_frame, self._filmed_from = False, self._filmed_from, None
        self.slow_frames = self._wanted_frame is not None or self.is_filming  # A film keeps one size.
        if self._wanted_frame is not None:
            view.seek(self._wanted_frame)
            self._wanted_frame = None
        elif self.is_playing:
            view.play(inputs.seconds, self.speed, cameras.first_person_seat(view.time))
        if view.at_end:
            self.is_playing = False
        self.follow(cameras.seat)
        cameras.steer(inputs, self._context.settings)

    def draw(self, canvas: Canvas) -> None:
        recording, presenter, time = self.recording, self._view.presenter, self._view.time
        self._view.dress()
        layout = Layout(canvas.surface if self.is_filming else canvas.hud)  # A film has only the picture.
        camera = self._cameras.draw(canvas, presenter, time).resized(*layout.surface.size)
        for seat, position in head_positions(camera, presenter.renderer.characters.joints, time.after):
            if not time.after.players[seat].out:
                layout.tag(self._view.occupant(seat).name, TEAM_COLORS[recording.teams[seat]], position)
        layout.add_top(layout.label_image(self._score(), 16))

    def state(self) -> dict[str, Any]:
        recording = self.recording
        about = {"seconds": self._view.frame / TICK_RATE, "length": recording.length / TICK_RATE}
        about |= {"playing": self.is_playing, "seat": self._cameras.seat}
        replay = about | {"camera": self.camera, "score": recording.score_at(self._view.frame)}
        view = {"yaw": self._cameras.yaw, "pitch": self._cameras.pitch}
        return json_trace.describe(self._view.time.after) | {"view": view, "replay": replay}

    def _score(self) -> Spans:
        recording, frame = self.recording, self._view.frame
        score, seconds = recording.score_at(frame), max(*recording.values("match.clock", frame), 0)
        clock = f"{seconds // 60}:{seconds % 60:02}", WHITE
        if len(score) == 2:
            return (f"{score[0]}   ", TEAM_COLORS[0]), clock, (f"   {score[1]}", TEAM_COLORS[1])
        teams = recording.teams
        leaders = sorted(recording.seats_at(frame), key=lambda seat: -score[teams[seat]])[:3]
        return clock, *((f"   {self._view.occupant(s).name} {score[teams[s]]}", TEAM_COLORS[teams[s]]) for s in leaders)

    def _mark(self, frame: int, event: Event) -> ReplayMark:
        name, is_catch = self.recording.occupant(event.who, frame).name, event.kind in CATCHES
        if is_catch:
            text = _("{name}: a catch").format(name=name)
        elif event.other == NOBODY:
            text = _("{name}: out").format(name=name)
        else:
            text = _("{name}: out, by {other}").format(
                name=name, other=self.recording.occupant(event.other, frame).name
            )
        return ReplayMark(frame, is_catch, text, f"#{bytes(TEAM_COLORS[self.recording.teams[event.who]]).hex()}")
