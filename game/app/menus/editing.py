"""The editor's place in the application: opening a level in it, its playtests, its files and its links."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.app import routes
from game.app.menus.editor_panels import EditorPanels
from game.app.menus.play import PlayController, start
from game.app.menus.results import ResultsMenu, results_menu
from game.app.menus.sharing import Sharing
from game.app.screen import InputMode, Menu
from game.app.widgets import Button, Widgets
from game.content.level import Level
from game.content.level_writer import MAX_LINK_LENGTH, file_name, from_link, to_link, to_toml
from game.editor.editor import Editor
from game.editor.verdict import playable_modes
from game.errors import UserError
from game.store.arenas import Draft
from game.store.storage import PlayerFile
from game.translation import _
from game.ui.activity import Activity
from game.ui.activity_messages import ActivityMessage, EditorRequest, Results
from game.ui.controls import Input

if TYPE_CHECKING:
    from game.app.app import App

_LAST_EDITED = "draft"  # the tab's value that has the key of the arena which it last had open


def edit(app: App, level: Level | None = None, draft: Draft | None = None, source: PlayerFile | None = None) -> None:
    """Open a level in the editor, by default a new one. `source` is the file that it came from."""
    _check_not_in_room(app)
    editor, editing = app.game.edit(level, draft), app.activity
    if isinstance(editing, Editing):
        app.close_over(editing)
    else:
        app.begin(editing := Editing(app, editor))
    editing.set_source(source)
    app.notices.clear()


async def edit_stored(app: App, key: str) -> None:
    edit(app, *await app.wait_here(app.store.arenas.open(key)))


async def open_level(app: App, level: Level, from_friend: bool = False, source: PlayerFile | None = None) -> None:
    """Keep a level from a file or a link among the player's arenas, and edit it, or on a touch screen play it."""
    _check_not_in_room(app)
    key = await app.wait_here(app.store.arenas.keep(level, from_friend))
    if app.inputs.device == "touch":
        play_level(app, level)
    else:
        edit(app, *await app.wait_here(app.store.arenas.open(key, level)), source)


async def open_level_link(app: App, code: str) -> None:
    await open_level(app, from_link(code), from_friend=True)


async def open_latest(app: App, is_reload: bool) -> None:
    """Open the arena that this tab last edited, or else the player's own latest, or else a new one.

    A friend's is opened only by a reload.
    """
    arenas, last_edited, damage = app.store.arenas, app.platform.tab_value(_LAST_EDITED), None
    await app.wait_here(arenas.refresh())
    candidates = [item for item in arenas.newest_first() if not item.marked or (is_reload and item.key == last_edited)]
    for item in sorted(candidates, key=lambda each: each.key != last_edited):
        try:
            await edit_stored(app, item.key)
        except UserError as error:
            damage = damage or error
        else:
            problem = _("The latest autosave is damaged, so this is the one before it: {cause}")
            break
    else:
        edit(app)
        problem = _("The latest autosave is damaged, so this is a new level: {cause}")
    if damage:
        app.notices.show(problem.format(cause=damage))


def play_level(app: App, level: Level) -> None:
    """Play a level without the editor: as a match if it allows one, and otherwise as a walk."""
    setup, modes = app.store.settings.value.match, playable_modes(level)
    if modes:
        start(app, partial(app.game.play, setup if setup.mode in modes else replace(setup, mode=modes[0]), level))
    else:
        start(app, partial(app.game.practise, level))


def _check_not_in_room(app: App) -> None:
    if app.activity and app.activity.is_online:
        raise UserError(_("Leave the room to open a level."))


class Editing(PlayController):
    address = "edit=1"

    def __init__(self, app: App, editor: Editor) -> None:
        super().__init__(app)
        self._editor = editor
        self._playtest: Activity | None = None  # the editor's, as of the last frame
        self._source: tuple[Draft, PlayerFile | None] = editor.draft, None
        self._remembered_key = ""

    @property
    def source(self) -> PlayerFile | None:
        """The file that the open level came from, or was last saved to."""
        draft, file = self._source
        return file if draft is self._editor.draft else None

    def set_source(self, file: PlayerFile | None) -> None:
        self._source = self._editor.draft, file

    @property
    def is_underway(self) -> bool:
        return bool(self._editor.playing) and not self.results

    @property
    def mode(self) -> InputMode:
        return super().mode if self._editor.playing else "editing"

    @property
    def wants_music(self) -> bool:
        return False

    def menu(self, widgets: Widgets) -> Menu | None:
        return super().menu(widgets) if self._editor.playing else EditorPanels(self.app, self._editor, widgets).menu()

    def leave_button(self, widgets: Widgets, id: str = "leave", enabled: bool = True) -> Button:
        return widgets.button("back-to-editor", _("Back to the editor"), self._stop_playtest, enabled=enabled)

    def results_menu(self, widgets: Widgets, results: Results, enabled: bool) -> ResultsMenu:
        rematch = widgets.button("rematch", _("Rematch"), self._editor.restart_playtest, enabled=enabled)
        back = widgets.button(
            "results-editor", _("Back to the editor"), self._stop_playtest, primary=True, enabled=enabled
        )
        return results_menu(results, self.app.pictures, [rematch, back])

    def on_frame(self, inputs: Input) -> None:
        editor = self._editor
        editor.uses_fingers = self.app.inputs.device == "touch"
        if editor.draft.is_deleted and self is self.app.stack[-1]:  # under Open…, where that could still be undone
            editor.open(None)
        if editor.playing is not self._playtest:
            self._playtest, self.results = editor.playing, None
            if editor.playing:
                self.invite()
        if editor.draft.key != self._remembered_key and editor.draft.known:
            self._remembered_key = editor.draft.key
            self.app.platform.set_tab_value(_LAST_EDITED, editor.draft.key)

    def on_message(self, message: ActivityMessage) -> None:
        if not isinstance(message, EditorRequest):
            super().on_message(message)
            return
        requests: dict[str, Callable[[], None]] = {
            "leave": self.close,
            "open": partial(routes.open_gallery, self.app),
            "heights": self.app.platform.pick_files,
            "save": self._save,
            "share": self._share,
        }
        requests[message.what]()

    def back(self) -> None:
        if self._editor.playing:
            self._stop_playtest()
        else:
            self.close()

    def _stop_playtest(self) -> None:
        self._editor.stop_playtest()
        self.results = None

    def _save(self) -> None:
        level = self._editor.editing.level
        self.set_source(self.app.save_file(file_name(level), to_toml(level).encode(), self.source))

    def _share(self) -> None:
        if len(code := to_link(self._editor.editing.level)) <= MAX_LINK_LENGTH:
            return self.app.push(Sharing(self.app, code))
        self._save()
        message = _("A link may have {limit:,} characters, and this level needs {length:,}. Send its file instead.")
        raise UserError(message.format(limit=MAX_LINK_LENGTH, length=len(code)))
