"""The browser host. The page reads input, requests each frame and shows its pixels, so SDL opens no window.

What only the editor, a room or a model needs is imported when it is first used, so that a match starts sooner.
"""

import json
from contextlib import chdir
from pathlib import Path

import msgspec
import numpy as np
import page  # web/page/main.mjs provides it
import pygame
from msgspec.structs import replace
from pyodide.ffi import JsBuffer, JsProxy, to_js

from game.app.game import Game
from game.career.menu_view import career_view
from game.career.progress import parse_progress
from game.content.cast import Look
from game.content.heightmap import is_image
from game.content.level import Level
from game.content.level_reader import load_level, parse_level
from game.errors import UserError
from game.match_setup import Setup, setup_from_address
from game.render.characters.portrait import portrait
from game.ui.controls import Input
from game.ui.feedback import sound_synthesis
from game.ui.host_messages import Autosave, ClipLink
from game.ui.hud import text as hud_text
from game.ui.settings import parse_settings


class PageTransport:
    """A Transport that wraps a connection from web/page/online/joining.mjs."""

    def __init__(self, room: str) -> None:
        self._socket = page.connect(room)

    @property
    def closed(self) -> bool:
        return bool(self._socket.isClosed())

    def send(self, data: bytes, reliable: bool) -> None:
        self._socket.send(to_js(data), reliable)

    def receive(self) -> list[bytes]:
        return [message.to_bytes() for message in self._socket.take()]

    def close(self) -> None:
        self._socket.close()


class PageGame(Game):
    """The methods that the page calls, with types that can cross into JavaScript."""

    _decode = msgspec.json.Decoder(Input).decode

    def frame_json(self, input_json: str) -> str:
        """Run a frame, and return its width, its height and the messages for the page."""
        canvas = self.frame(self._decode(input_json))
        return msgspec.json.encode((canvas.width, canvas.height, self.take_host_messages())).decode()

    def pixels(self) -> np.ndarray:
        return self._canvas.pixels

    def state_json(self) -> str:
        return json.dumps(self.state())

    def shown_model_json(self) -> str:
        return json.dumps({"about": self.model_library.about(), "roles": self.model_library.roles()})

    def settings_json(self) -> str:
        return msgspec.json.encode(self.context.settings).decode()

    def sound_names(self) -> JsProxy:
        return to_js(list(sound_synthesis.RECIPES))

    def sound(self, name: str) -> JsBuffer:
        return to_js([sound_synthesis.samples(name), sound_synthesis.RATE])

    def shown_model_packed(self) -> JsBuffer:
        from game.models.stored_model import pack

        return to_js(pack(self.model_library.shown_model))

    def attempt(self, method: str, *arguments: object) -> str:
        """Call a method with user input. Return the error message, or an empty string on success."""
        try:
            getattr(self, method)(*arguments)
        except UserError as error:
            return str(error)
        return ""

    def load_model(self, key: str, data: JsBuffer, is_new: bool = False) -> None:
        from game.models.stored_model import unpack

        (self.model_library.add if is_new else self.model_library.load)(key, unpack(data.to_bytes()))

    def use_settings(self, text: str) -> None:
        self.context.settings = parse_settings(text)

    def use_progress(self, text: str) -> None:
        """Take what the page has stored, perhaps from another tab."""
        self.context.progress = parse_progress(text.encode(errors="replace"))

    def load_progress(self, data: JsBuffer) -> None:
        self.context.save_progress(self.context.progress.merged_with(parse_progress(data.to_bytes())))

    def progress_json(self) -> str:
        return self.context.progress.to_json()

    def career_json(self) -> str:
        return json.dumps(career_view(self.context.progress))

    def wear_hat(self, hat: str) -> None:
        self.context.save_progress(self.context.progress.wearing(hat))

    def portrait(self, character: str, hat: str, team: int, side: int) -> JsBuffer:
        return to_js(portrait(Look(character, hat), team, side).tobytes())

    def skip_lesson(self) -> None:
        from game.app.activities.first_lesson import FirstLesson

        if isinstance(self.activity, FirstLesson):
            self.activity.finish()

    def play_json(self, setup: str, level: str = "") -> None:
        """`level` is the text of one of the player's arenas, to play in place of the set-up's."""
        self.play(msgspec.json.decode(setup, type=Setup), _level_of(level) if level else None)

    def play_address(self, options: str, demo: bool) -> None:
        setup, seed = setup_from_address(json.loads(options))
        self.play(setup, seed=seed, demo=demo)

    def edit_text(self, text: str, key: str) -> None:
        self.edit(_level_of(text), key)

    def edit_link(self, code: str) -> None:
        from game.content.level_writer import from_link

        self.edit(from_link(code), from_link=True)

    def play_link(self, code: str) -> None:
        from game.content.level_writer import from_link, to_toml
        from game.editor.undo_history import new_key

        level = from_link(code)
        self.context.host_messages.append(Autosave(new_key(), level.name, to_toml(level), opened=True, from_link=True))
        self._play_level(level)

    def play_text(self, text: str) -> None:
        self._play_level(_level_of(text))

    def _play_level(self, level: Level) -> None:
        """Play a level without the editor: as a match if it supports one, and otherwise as practice."""
        from game.editor.playtest_setup import playable_modes

        setup = self.context.settings.match
        if modes := playable_modes(level):
            self.play(setup if setup.mode in modes else replace(setup, mode=modes[0]), level)
        else:
            self.practise(level)

    def arena_gallery(self) -> object:
        from game.host import browser_gallery

        return browser_gallery

    def replay_playtest(self) -> None:
        if self.editor:
            self.editor.restart_playtest()

    def back_to_editing(self) -> None:
        if self.editor:
            self.editor.stop_playtest()

    def edit_files(self, files: list[tuple[str, JsBuffer]]) -> None:
        """Open (name, data) pairs: a level, perhaps with its heightmap, or a heightmap for the open level."""
        from tempfile import TemporaryDirectory

        with TemporaryDirectory() as folder, chdir(folder):
            for name, data in files:
                Path(name).write_bytes(data.to_bytes())
            path = min(Path().iterdir(), key=is_image)
            if not is_image(path):
                self.edit(load_level(path))
            elif self.editor:
                self.editor.import_heightmap(path)

    def watch_file(self, data: JsBuffer) -> None:
        from game.replay.replay_file import unpack

        self.watch(unpack(data.to_bytes()))

    def watch_link(self, code: str) -> None:
        from game.replay.replay_file import from_link

        self.watch(from_link(code))

    def replay_command(self, name: str, value: int) -> None:
        if self.viewer:
            self.viewer.command(name, value)

    def share_clip(self) -> None:
        from game.replay.replay_file import to_link

        if self.viewer:
            self.context.host_messages.append(ClipLink(to_link(self.viewer.clip()), *self.viewer.clip_span()))

    def replay_bytes(self) -> JsBuffer | None:
        from game.replay.replay_file import pack

        return self.viewer and to_js(pack(self.viewer.recording))

    def music(self) -> JsBuffer:
        from game.ui.feedback.music import menu_music

        return to_js([menu_music(), sound_synthesis.RATE])

    def offer_level(self, text: str) -> None:
        """Send a custom level to the room. Empty text selects the built-in arena again."""
        from game.net.messages import UseLevel
        from game.net.room.level_limits import pack_for_room

        self.send_request(UseLevel(pack_for_room(_level_of(text)) if text else b""))

    def rooms(self) -> object:
        from game.host.browser_rooms import PageRooms

        return PageRooms(self)

    def join_room(self, room: str, token: str, device: str, watch: bool) -> None:
        from game.net.messages import Hello

        self.join(PageTransport, room, Hello(self.context.settings.name, token, watch, bool(token), device))

    def send_request_json(self, kind: str, fields: str) -> None:
        """`kind` names a request in game/net/messages.py, and `fields` is a list."""
        from game.net import messages

        request = getattr(messages, kind)
        self.send_request(msgspec.convert([request.__struct_config__.tag, *json.loads(fields)], request))


def _level_of(text: str) -> Level:
    return parse_level(text.encode(errors="replace"))


def _render_page_text(text: str, size: int, color: hud_text.Color) -> pygame.Surface:
    """Render text in the browser's fonts, so that the HUD can show any name that the menus can."""
    bitmap = page.letter(text, size, *color)
    return pygame.image.frombytes(bitmap.data.to_bytes(), (bitmap.width, bitmap.height), "RGBA")


hud_text.fallback_text_renderer = _render_page_text
