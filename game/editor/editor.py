"""The editor activity. It routes input to the panel, a tool or the camera, and autosaves each finished change."""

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
from game.editor.fly_camera import FlyCamera
from game.editor.gizmos import draw_flaws, draw_gizmos
from game.editor.menus import Commands, Menus
from game.editor.new_levels import DEFAULT_TERRAIN, EMPTY, freshly_named
from game.editor.panel import Button, Cell, Panel, nudge
from game.editor.picking import Ray
from game.editor.select_tool import Drag, Pointer
from game.editor.state import EditorState
from game.editor.status_lines import draw_status_lines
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

_FIELD_OF_VIEW = 80.0  # degrees
_VALIDATE_DELAY = 0.4  # seconds without a change before the level is validated
_NAME_GAP = Button("name", "")  # The platform puts a text field there.
PlaytestFactory = Callable[[Level, str | None], Activity]


class Editor(Activity):
    def __init__(self, opened: Level | None, draft: Draft | None, context: AppContext, play: PlaytestFactory) -> None:
        """`play` creates a match in a mode, or free play for None. The other arguments are as for `open`."""
        level = opened or freshly_named(EMPTY)
        self._context, self._play, self._post = context, play, context.messages.append
        self.editing = EditorState(UndoHistory(level))
        self.draft = draft or context.store.arenas.new_draft(level)
        self.playing: Activity | None = None
        self._fly_camera = FlyCamera(self.editing.viewport.ground, level)
        self._menus, self._cursor = Menus(self.editing, self._commands()), Pointer()
        self._drag: Drag | None = None
        self._inputs = Input(1, 1)
        self._hovered: Cell | None = None
        self._last_pressed: Cell | None = None
        self._naming = False  # whether the name is being typed
        self._saved = level  # the latest state that needs no autosave
        self._error_level: Level | None = None  # the level that the current error notice refers to
        self._validated: Level | None = None
        self._verdict = Verdict()
        self._playtest_mode: str | None = None
        self._idle_time, self._seconds = _VALIDATE_DELAY, 0.0
        self._panel = self._build_panel()

    def open(self, level: Level | None, draft: Draft | None = None) -> None:
        """Open a level, by default a new one, with its own undo history. With no draft, its first edit stores it."""
        self._load(level or freshly_named(EMPTY), draft)

    def rename(self, typed: str) -> None:
        self.editing.level, self._naming = replace(self.editing.level, name=clean_name(typed)), True
        self._commit()

    def name_area(self) -> tuple[float, ...] | None:
        """Where the panel has left room for the name's text field, in the window's pixels."""
        cell = next((each for each in self._panel.cells if each.button is _NAME_GAP), None)
        return cell and tuple(part * self._panel.unit for part in cell.area)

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
        state, self._drag, self._naming, self._menus.templates_open = self.editing, None, False, False
        state.history, state.selections, self._saved = UndoHistory(level), [], level
        state.viewport.sync(level)
        self._fly_camera, self._panel = FlyCamera(state.viewport.ground, level), self._build_panel()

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
        state.viewport.sync(state.level)
        self.slow_frames = self._drag is not None
        self._seconds = 0.0 if self._drag else self._seconds + min(inputs.seconds, 0.1)
        changing = self._drag or state.level is not state.history.committed
        self._idle_time = 0.0 if changing else self._idle_time + inputs.seconds
        if not self._drag:
            self._commit()
        self._panel = self._build_panel()

    def draw(self, canvas: Canvas) -> None:
        if self.playing:
            self.playing.draw(canvas)
            hint = _("{key}: back to the editor").format(key=self._inputs.key_name("KeyP"))
            draw_label(canvas.surface, hint, SMALL * ui_scale(canvas.surface), topleft=(6, 6))
            return
        state, surface, camera = self.editing, canvas.surface, self._camera(canvas.width, canvas.height)
        tool, unit = self._menus.tool, self._panel.unit * canvas.width / max(self._inputs.width, 1)
        state.viewport.draw(canvas, camera, state.selected, self._seconds, self._context.skin("dummy"))
        draw_gizmos(surface, camera, state, tool, None if self._hovered else self._cursor)
        draw_flaws(surface, camera, self._verdict.places)
        self._panel.draw(surface, self._hovered)
        draw_status_lines(surface, unit, self._verdict, tool, self._inputs)

    def end(self) -> None:
        self._commit()

    def state(self) -> dict[str, Any]:
        unit, level = self._panel.unit, self.editing.level
        places = [(cell.button, [part * unit for part in cell.area.center]) for cell in self._panel.cells]
        buttons = {"buttons": {button.label: at for button, at in places}, "ids": {each.id: at for each, at in places}}
        editor = {"level": to_toml(level), "verdict": self._verdict.text, "trying": bool(self.playing)}
        empty = {"t": 0.0, "hash": "", "balls": [], "players": [], "dummies": []}
        view = {"view": {"yaw": self._fly_camera.yaw, "pitch": self._fly_camera.pitch}}
        return (self.playing.state() if self.playing else empty | view) | {"editor": editor | buttons}

    def _handle_input(self, inputs: Input) -> None:
        cursor, pressed = self._cursor, "Mouse0" in inputs.pressed
        self._hovered = None if self._drag else self._panel.cell_at(inputs.pointer)
        if self._naming and inputs.pressed:
            self._naming = False
            self.editing.history.commit()
        ray = None if self._hovered else self._ray(inputs.pointer)
        self._fly_camera.steer(inputs, ray, self.editing.viewport.ground)
        for key in () if self._drag else inputs.pressed:
            self._menus.press_key(key, self._pointed_at)
        if inputs.wheel and self._hovered and self._hovered.number:
            nudge(self._hovered.number, 1 if inputs.wheel > 0 else -1)
        cursor.seconds, cursor.extends = min(inputs.seconds, 0.1), bool(inputs.held & {"ShiftLeft", "ShiftRight"})
        cell = self._panel.cell_at(inputs.pressed_at)
        if pressed and not self._drag and not self._is_second_half(cell):
            self._last_pressed = cell
            if cell:
                if cell.button.on_click:
                    cell.button.on_click()
            else:
                cursor.ray, cursor.down, self._menus.templates_open = self._ray(inputs.pressed_at), True, False
                self._drag = self._menus.tool.drag(self.editing, cursor)
                next(self._drag, None)
        cursor.ray, cursor.down = self._ray(inputs.pointer), "Mouse0" in inputs.held
        if self._drag and next(self._drag, True):
            self._drag = cursor.anchor = None

    def _is_second_half(self, cell: Cell | None) -> bool:
        """Whether a click ends a double-click that has worked a button, and would work whatever is there now."""
        first = self._last_pressed
        if not first or not self._inputs.is_double_click:
            return False
        return not (cell and cell.button.repeats and cell.button.id == first.button.id)

    def _commands(self) -> Commands:
        return Commands(
            leave=partial(self._post, EditorRequest("leave")),
            open=partial(self._post, EditorRequest("open")),
            save=partial(self._post, EditorRequest("save")),
            share=partial(self._post, EditorRequest("share")),
            choose_heightmap=partial(self._post, EditorRequest("heights")),
            start_from=lambda template: self._load(freshly_named(template)),
            playtest=self._start_playtest,
            look_at=lambda place: self._fly_camera.look_at(place),
        )

    def _pointed_at(self) -> Vec3 | None:
        return None if self._hovered else self.editing.on_ground(self._ray(self._inputs.pointer))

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
            self._validated, self._verdict = history.level, verdict(history.level)

    def _build_panel(self) -> Panel:
        return self._menus.panel(self._inputs, _NAME_GAP, next(iter(self._verdict.places), None))

    def _start_playtest(self, mode: str | None) -> None:
        """Start a match in a mode, or else free play from near the camera."""
        level = self.editing.level if mode else playtest_setup.playtest_level(self.editing, self._fly_camera)
        activity = self._play(level, mode)
        self._commit()
        self.playing, self._playtest_mode = activity, mode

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
        return Camera(self._fly_camera.eye, self._fly_camera.yaw, self._fly_camera.pitch, width, height, _FIELD_OF_VIEW)

    def _ray(self, pointer: tuple[float, float]) -> Ray:
        return Ray.through(self._camera(max(self._inputs.width, 1), max(self._inputs.height, 1)), *pointer)
