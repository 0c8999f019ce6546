"""The editor activity. It routes input to a tool or the camera, and autosaves each finished change."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.structs import replace

from game.content.heightmap import read_heights
from game.content.level import Level
from game.content.level_writer import to_toml
from game.editor import playtest_setup, sculpt
from game.editor.cutaway import height_under_roof
from game.editor.fly_camera import FlyCamera
from game.editor.gizmos import draw_flaws, draw_gizmos
from game.editor.menus import Commands, Menus
from game.editor.new_levels import DEFAULT_TERRAIN, EMPTY, freshly_named
from game.editor.picking import Ray
from game.editor.rows import Panels
from game.editor.select_tool import Drag, Pointer, handle_at, select
from game.editor.state import EditorState
from game.editor.undo_history import UndoHistory
from game.editor.verdict import Verdict, verdict
from game.errors import UserError
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.store.arenas import Draft, clean_name
from game.translation import _
from game.ui.activity import Activity, AppContext
from game.ui.activity_messages import EditorRequest, Notice
from game.ui.controls import Input
from game.ui.hud.text import SMALL, draw_label, ui_scale
from game.vector import Vec3

_VALIDATE_DELAY = 0.4  # seconds without a change before the level is validated
_BELOW_SCOREBOARD = 92  # pixels from the top, at a scale of 1

PlaytestFactory = Callable[[Level, str | None], Activity]


class Editor(Activity):
    def __init__(self, opened: Level | None, draft: Draft | None, context: AppContext, play: PlaytestFactory) -> None:
        """`play` creates a match in a mode, or free play for None. The other arguments are as for `open`."""
        level = opened or freshly_named(EMPTY)
        self._context, self._play, self._post = context, play, context.messages.append
        self.editing = EditorState(UndoHistory(level))
        self.draft = draft or context.store.arenas.new_draft(level)
        self.playing: Activity | None = None
        self.editing.cutaway = height_under_roof(level, self.editing.viewport.ground)
        self.uses_fingers = False
        self._fly_camera = FlyCamera(self.editing.viewport.ground, level)
        self._menus, self._cursor = Menus(self.editing, self._commands()), Pointer()
        self._drag: Drag | None = None
        self._inputs = Input(1, 1)
        self._naming = False  # whether the name is being typed
        self._saved = level  # the latest state that needs no autosave
        self._error_level: Level | None = None  # the level that the current error notice refers to
        self._validated: Level | None = None
        self.verdict = Verdict()
        self._playtest_mode: str | None = None
        self._idle_time, self._seconds = _VALIDATE_DELAY, 0.0

    def open(self, level: Level | None, draft: Draft | None = None) -> None:
        """Open a level, by default a new one, with its own undo history. With no draft, its first edit stores it."""
        self._load(level or freshly_named(EMPTY), draft)

    def rename(self, typed: str) -> None:
        self.editing.level, self._naming = replace(self.editing.level, name=clean_name(typed)), True
        self._commit()

    def panels(self) -> Panels:
        return self._menus.panels(self._inputs, self._fly_camera.is_overhead)

    @property
    def tool_hint(self) -> str:
        return _(self._menus.tool.hint)

    def perform(self, command: Callable[[], object]) -> None:
        """Do what a button or a field of the panels asks. A drag that is under way ends first."""
        self._drag, self._naming = None, False
        self._commit()
        try:
            command()
        except UserError as error:
            self._show_error(str(error))
        self.editing.viewport.sync(self.editing.level, self.editing.cutaway)
        if self.editing.level is not self.editing.history.committed:
            self._idle_time = 0.0
        self._commit()

    def show_flaw(self) -> None:
        self._fly_camera.look_at(self.verdict.places[0])

    def reload(self, level: Level) -> None:
        """Replace the level with its file's new contents, as one undoable step."""
        self._commit()
        self.editing.level, self._drag, self._naming = level, None, False
        self.editing.viewport.sync(level)
        self.stop_playtest()

    def _load(self, level: Level, draft: Draft | None = None) -> None:
        self._commit()
        self.draft = draft or self._context.store.arenas.new_draft(level)
        self.stop_playtest()
        state, self._drag, self._naming, self._menus.open_list = self.editing, None, False, ""
        state.history, state.selections, self._saved = UndoHistory(level), [], level
        state.viewport.sync(level)
        self._fly_camera = FlyCamera(state.viewport.ground, level)
        state.cutaway = height_under_roof(level, state.viewport.ground)

    def import_heightmap(self, path: Path) -> None:
        state = self.editing
        heights = np.array(read_heights(path, 0.0, state.heightmap_scale))
        terrain = sculpt.with_heightmap(state.level.terrain or DEFAULT_TERRAIN, heights)
        state.level = sculpt.reshaped(state.level, terrain)
        self.stop_playtest()

    def advance(self, inputs: Input) -> None:
        if self.playing:
            self._advance_playtest(self.playing, inputs)
            return
        self._inputs, state = inputs, self.editing
        try:
            self._handle_input(inputs)
        except UserError as error:
            self._drag = None
            self._show_error(str(error))
        state.viewport.sync(state.level, state.cutaway)
        self.slow_frames = self._drag is not None
        self._seconds = 0.0 if self._drag else self._seconds + min(inputs.seconds, 0.1)
        changing = self._drag or state.level is not state.history.committed
        self._idle_time = 0.0 if changing else self._idle_time + inputs.seconds
        if not self._drag:
            self._commit()

    def draw(self, canvas: Canvas) -> None:
        if self.playing:
            self.playing.draw(canvas)
            hint = _("{key}: back to the editor").format(key=self._inputs.key_name("KeyP"))
            scale = ui_scale(canvas.surface)
            top = 6 if canvas.width > canvas.height else round(_BELOW_SCOREBOARD * scale)
            draw_label(canvas.surface, hint, SMALL * scale, topleft=(6, top))
            return
        state, surface, camera = self.editing, canvas.surface, self._camera(canvas.width, canvas.height)
        state.viewport.draw(canvas, camera, state.selected, self._seconds, self._context.skin("dummy"))
        draw_gizmos(surface, camera, state, self._menus.tool, self._cursor)
        draw_flaws(surface, camera, self.verdict.places)

    def end(self) -> None:
        self._commit()

    def state(self) -> dict[str, Any]:
        level = self.editing.level
        editor = {"level": to_toml(level), "verdict": self.verdict.text, "trying": bool(self.playing)}
        empty = {"t": 0.0, "hash": "", "balls": [], "players": [], "dummies": []}
        view = {"view": {"yaw": self._fly_camera.yaw, "pitch": self._fly_camera.pitch}}
        return (self.playing.state() if self.playing else empty | view) | {"editor": editor}

    def _handle_input(self, inputs: Input) -> None:
        cursor, state = self._cursor, self.editing
        if self._naming and inputs.pressed:
            self._naming = False
            state.history.commit()
        focal = self._camera(max(inputs.width, 1), max(inputs.height, 1)).focal
        self._fly_camera.steer(inputs, self._ray(inputs.pointer), focal, state.viewport.ground)
        for key in () if self._drag else inputs.pressed:
            self._menus.press_key(key, self._pointed_at)
        cursor.seconds, cursor.extends = min(inputs.seconds, 0.1), bool(inputs.held & {"ShiftLeft", "ShiftRight"})
        cursor.is_finger = self.uses_fingers
        if "Mouse0" in inputs.pressed and not self._drag:
            cursor.ray, cursor.down, self._menus.open_list = self._ray(inputs.pressed_at), True, ""
            is_on_handle = (handle := handle_at(state, cursor)) and handle.put  # such as the target of a new pad
            self._drag = (select if is_on_handle else self._menus.tool.drag)(state, cursor)
            next(self._drag, None)
        cursor.ray, cursor.down = self._ray(inputs.pointer), "Mouse0" in inputs.held
        if self._drag and {"CancelDrag", "Escape"} & set(inputs.pressed):
            self._cancel_drag()
        if self._drag and next(self._drag, True):
            self._drag = cursor.anchor = None

    def _cancel_drag(self) -> None:
        state, self._drag, self._cursor.anchor = self.editing, None, None
        state.level, state.selections = state.history.committed, []
        state.viewport.discard_sculpting()

    def _commands(self) -> Commands:
        return Commands(
            leave=partial(self._post, EditorRequest("leave")),
            open=partial(self._post, EditorRequest("open")),
            save=partial(self._post, EditorRequest("save")),
            share=partial(self._post, EditorRequest("share")),
            choose_heightmap=partial(self._post, EditorRequest("heights")),
            start_from=lambda template: self._load(freshly_named(template)),
            playtest=self._start_playtest,
            toggle_overhead=lambda: self._fly_camera.toggle_overhead(),
        )

    def _pointed_at(self) -> Vec3 | None:
        return self.editing.on_ground(self._ray(self._inputs.pointer))

    def _show_error(self, text: str) -> None:
        """Show an error until the level next changes."""
        self._error_level = self.editing.level
        self._post(Notice(text))

    def _commit(self) -> None:
        history = self.editing.history
        if self.draft.name != self._saved.name:  # The gallery or another tab has renamed it.
            is_saved, history.level = history.level is self._saved, replace(history.level, name=self.draft.name)
            self._saved = history.level if is_saved else replace(self._saved, name=self.draft.name)
        if not self._naming:  # typing a name is one undo step, although each letter is autosaved
            history.commit()
        if self._error_level and self._error_level is not history.level:
            self._error_level = None
            self._post(Notice(""))
        if self._saved is not history.level:
            self._saved = history.level
            self._context.store.arenas.save(self.draft, history.level)
        if self._idle_time >= _VALIDATE_DELAY and self._validated is not history.level:
            self._validated, self.verdict = history.level, verdict(history.level)

    def _start_playtest(self, mode: str | None) -> None:
        """Start a match in a mode, or else free play from near the camera."""
        level = self.editing.level if mode else playtest_setup.playtest_level(self.editing, self._fly_camera)
        activity = self._play(level, mode)
        self._commit()
        self.playing, self._playtest_mode, self._menus.open_list = activity, mode, ""

    def restart_playtest(self) -> None:
        if self.playing:
            self.playing.end()
        self._start_playtest(self._playtest_mode)

    def _advance_playtest(self, activity: Activity, inputs: Input) -> None:
        if "KeyP" in inputs.pressed or (inputs.paused and not activity.pausable):
            self.stop_playtest()
            return
        activity.advance(inputs)
        self.slow_frames = activity.slow_frames

    def stop_playtest(self) -> None:
        if self.playing:
            self.playing.end()
        self.playing = None

    def _camera(self, width: int, height: int) -> Camera:
        flying = self._fly_camera
        return Camera(flying.eye, flying.yaw, flying.pitch, width, height, flying.field_of_view)

    def _ray(self, pointer: tuple[float, float]) -> Ray:
        return Ray.through(self._camera(max(self._inputs.width, 1), max(self._inputs.height, 1)), *pointer)
