"""Works the application as a player would, on a platform that only remembers what it was asked."""

from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec import Struct
from msgspec.structs import asdict

from game import tasks
from game.app import actions, routes
from game.app.app import App
from game.app.menus.home import Home
from game.app.platform import Environment, SavedFile
from game.app.widgets import Button, Checkbox, Choice, Slider, TextField
from game.errors import UserError
from game.models.importer import import_model, is_model
from game.models.stored_model import pack
from game.physics.units import TICK_RATE
from game.ui.controls import Input
from tests.support.bots import OpenSandbox
from tests.support.languages import packed_language
from tests.support.storage import BytesFile, Disk

SITE = "https://play.example/"
SIZE = 960, 540


@contextmanager
def written_out(files):
    with TemporaryDirectory() as folder:
        for name, data in files.items():
            Path(folder, name).write_bytes(data)
        yield [Path(folder, name) for name in files]


class FakePlatform:
    def __init__(self, storage, environment, link_to_room=None):
        self.storage, self.environment, self.link_to_room = storage, environment, link_to_room
        self.answers, self.files, self.saved, self.copied, self.shared = [], [], [], [], []
        self.tab, self.rooms = {}, b"[]"
        self.persists, self.pickings, self.films = True, 0, 0
        self.vibrations, self.asked, self.sandboxes = [], [], []

    async def ask_to_persist(self):
        return self.persists

    def tab_value(self, key):
        return self.tab.get(key, "")

    def set_tab_value(self, key, value):
        self.tab[key] = value

    def capture_input(self):
        self.answers.append(actions.InputCaptured())

    def release_input(self):
        pass

    def play_sound(self, sound):
        pass

    def vibrate(self, milliseconds):
        self.vibrations.append(milliseconds)

    def toggle_full_screen(self):
        self.asked.append("full screen")

    def install(self):
        self.asked.append("install")

    def reload(self):
        self.asked.append("reload")

    async def load_language(self, code):
        return packed_language(code)

    async def load_lab(self):
        def new_sandbox():
            self.sandboxes.append(OpenSandbox())
            return self.sandboxes[-1]

        return new_sandbox

    def encode_picture(self, pixels):
        return b"%d" % pixels.sum()

    def picture_url(self, encoded):
        return f"blob:{encoded.decode()}"

    def start_filming(self):
        self.films += 1

    def stop_filming(self):
        pass

    def copy_text(self, text):
        self.copied.append(text)
        return True

    def share(self, text, url):
        self.shared.append(url)

    def pick_files(self):
        self.pickings += 1

    def take_files(self):
        return self.files.pop(0)

    async def folder_of(self, files, max_bytes):
        return written_out({file.name: await file.read(0, max_bytes) for file in files})

    def new_file(self, name, replaces=None):
        return Download(name, self.saved)

    async def import_model(self, files, on_progress):
        with await self.folder_of(files, 1 << 30) as paths:
            return pack(import_model(max(paths, key=is_model), on_progress))

    def cancel_import(self):
        pass

    async def list_rooms(self):
        if self.rooms is None:
            raise UserError("no answer")
        return self.rooms


class Download:
    def __init__(self, name, saved):
        self._name, self._saved, self._parts = name, saved, []

    def write(self, data):
        self._parts.append(data)

    def finish(self):
        self._saved.append((self._name, b"".join(self._parts)))
        return SavedFile()


def walk(value):
    """Everything in a screen, at any depth."""
    yield value
    if isinstance(value, Struct):
        value = list(asdict(value).values())
    if isinstance(value, list | tuple):
        for each in value:
            yield from walk(each)


class Tab:
    """One open page. Tabs that are given the same disk share what is stored."""

    def __init__(self, address="", disk=None, link_to_room=None, tab_values=(), **facts):
        self.disk = disk or Disk()
        self.platform = FakePlatform(self.disk, Environment(**{"page_url": SITE} | facts), link_to_room)
        self.platform.tab.update(tab_values)
        self.app = App(self.platform)
        self.game, self.store, self.time = self.app.game, self.app.store, 0.0
        self.device = self.app.inputs.device
        tasks.run(self.app.open())
        self.app.push(Home(self.app))
        tasks.run(routes.open_first_address(self.app, SITE + address))
        self.game.resolution.fixed = 0.1
        self.frame()

    def reloaded(self):
        platform = self.platform
        return Tab(self.screen.address, self.disk, platform.link_to_room, platform.tab, **asdict(platform.environment))

    @property
    def menu(self):
        return self.screen.menu

    @property
    def name(self):
        """That of the menu, as the page knows it."""
        return self.menu and self.menu.__struct_config__.tag

    @property
    def notice(self):
        return self.screen.notice.text if self.screen.notice else ""

    @property
    def widgets(self):
        kinds = Button | Checkbox | Choice | Slider | TextField
        return {each.id: each for each in walk(self.screen) if isinstance(each, kinds)}

    def frame(self, *pressed, seconds=1 / 60, **more):
        self.time += 1000 * seconds
        self.app.frame(Input(*SIZE, seconds, device=self.device, pressed=pressed, **more))
        self.send()

    def run_until(self, condition, seconds=0.1, limit=6000):
        for _ in range(limit):
            if condition():
                return
            self.frame(seconds=seconds)
        raise AssertionError(f"it never happened; the screen is {self.screen}")

    def wait(self, seconds):
        end = self.time + 1000 * seconds
        self.run_until(lambda: self.time >= end)

    def send(self, *sent):
        self.platform.answers[:0] = sent
        while self.platform.answers:
            self.app.dispatch(self.platform.answers.pop(0))
        self.screen = self.app.screen()

    def press(self, *ids, is_again=False):
        """From the main menu, it goes through More for what is there."""
        for id in ids:
            if self.name == "home" and id not in self.widgets:
                self.press("go-more")
            assert self.widgets[id].enabled
            self.send(actions.Press(id, actions.Gesture(self.time, is_again)))
            self.frame()

    def change(self, id, value):
        assert id in self.widgets
        self.send(actions.Change(id, value, actions.Gesture(self.time)))
        self.frame()

    def pause(self):
        self.send(actions.InputReleased())
        self.frame()

    def back(self):
        self.send(actions.Back())
        self.frame()

    def drop(self, **files):
        """An underscore in a name stands for its full stop."""
        self.platform.files.append([BytesFile(name.replace("_", "."), data) for name, data in files.items()])
        self.send(actions.OpenFiles())
        self.frame()

    def click_in_editor(self, *ids, **more):
        self.press(*(f"editor-{id}" for id in ids), **more)

    @property
    def match(self):
        return (self.game.editor.playing if self.game.editor else self.game.activity).session.match

    def end_match(self):
        """Play for long enough that there is a replay, lose, and skip the finale."""
        self.run_until(lambda: self.match.tick > 11 * TICK_RATE)
        self.match.end(1)
        self.run_until(lambda: self.frame("Space") or self.name == "results")

    def finish_match(self):
        self.end_match()
        self.run_until(lambda: all(each.enabled for each in self.menu.buttons))
