"""Starts the activity that the player chooses, and runs it each frame. It knows nothing of menus.

The playground, the editor and the online client are imported when they are first used, so that a match starts sooner.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from random import randrange
from typing import TYPE_CHECKING, Any

from msgspec.structs import replace

from game.app.activities.match import MatchActivity
from game.app.activities.menu_background import MenuBackground
from game.app.arena_cache import prepared_arena
from game.app.model_library import ModelLibrary
from game.app.occasions.daily import DailyMatch
from game.app.occasions.ladder import Drill, LadderMatch
from game.app.occasions.occasion import Occasion
from game.app.screen_painter import ScreenPainter
from game.app.sessions.local import LocalSession
from game.career.daily import Daily
from game.career.rivals import RIVALS, find_rival
from game.content.arenas import shipped
from game.content.level import Level
from game.content.rules import USUAL
from game.errors import UserError
from game.match_setup import FIRST_MATCH, Setup, new_match
from game.render.canvas import Canvas
from game.store.arenas import Draft
from game.store.settings import ROLES
from game.store.store import Store
from game.translation import _, language
from game.ui.activity import Activity, AppContext
from game.ui.activity_messages import ActivityMessage
from game.ui.controls import Input

if TYPE_CHECKING:
    from game.app.activities.first_lesson import FirstLesson
    from game.app.activities.playground import PlaygroundActivity
    from game.app.activities.replay import ReplayActivity
    from game.app.activities.room import RoomActivity
    from game.editor.editor import Editor
    from game.net.client.connection import Client, Connect
    from game.net.messages import Hello, Request
    from game.replay.recording import Recording

_GLIMPSES = 6  # a second


class Game:
    """Start an activity, for example with `show_menu_background`, before the first frame."""

    def __init__(self, scale: float | None = None, store: Store | None = None) -> None:
        """With no store, nothing is kept."""
        self.context, self.painter = AppContext(store) if store else AppContext(), ScreenPainter(scale)
        self.resolution = self.painter.resolution
        self.activity = Activity()
        self.model_library = ModelLibrary(self.context)
        self.editor: Editor | None = None  # the activity, if that is the editor
        self.lesson: FirstLesson | None = None  # likewise
        self.restart: Callable[[], object] = self.show_menu_background  # starts the last offline play again
        self._client: Client | None = None  # the activity's, if that is a room
        self._playground: PlaygroundActivity | None = None
        self._frames, self._begun, self._seconds = 0, 0, 0.0  # `_begun` counts activities

    def practise(self, level: Level | None = None) -> PlaygroundActivity:
        """Start free play in a level, by default the playground with its tutorial."""
        from game.app.activities.playground import PlaygroundActivity

        self.restart = partial(self.practise, level)
        if level:
            self.begin(playground := PlaygroundActivity(level, self.context))
            return playground
        if self._playground:
            self._playground.reset()
        self._playground = self._playground or PlaygroundActivity(shipped("playground"), self.context, True)
        self.begin(self._playground)
        return self._playground

    def play(self, setup: Setup, level: Level | None = None, seed: int | None = None, demo: bool = False) -> None:
        """Start a match against bots. If `level` is given, it replaces the set-up's arena."""
        self.begin(self._match(setup, level, seed, demo))
        self.restart = partial(self.play, setup, level, seed, demo)

    def quick_play(self) -> None:
        """What Play starts: a newcomer's lesson, then their gentle first match, and from then on the usual one."""
        context = self.context
        if not context.progress.taught:
            from game.app.activities.first_lesson import FirstLesson

            self.begin(lesson := FirstLesson(context, self.quick_play))
            self.lesson, self.restart = lesson, self.quick_play
        elif not context.progress.records.get("matches") and context.settings.match.skill == Setup().skill:
            self.play(replace(FIRST_MATCH, wear=context.settings.match.wear))
        else:
            last = context.settings.match
            self.play(Setup(skill=last.skill, wear=last.wear, specials=last.specials))

    def challenge(self, name: str) -> None:
        """Start a ladder match against a rival by name, or against the "next" one."""
        rival = self.context.progress.next_rival() or RIVALS[-1] if name.lower() == "next" else find_rival(name)
        if not self.context.progress.is_open(rival):
            earlier = RIVALS[RIVALS.index(rival) - 1]
            raise UserError(_("Beat {earlier} before you play {name}.").format(earlier=earlier.name, name=rival.name))
        self.begin(self._match(rival.setup, None, occasion=LadderMatch(rival)))
        self.restart = partial(self.challenge, rival.name)

    def drill(self, name: str) -> None:
        """Start half a minute of practice against a rival."""
        drill = Drill(find_rival(name))
        self.begin(self._match(drill.rival.setup, None, occasion=drill))
        self.restart = partial(self.drill, name)

    def play_daily(self, daily: Daily, to_beat: int | None = None) -> None:
        self.begin(self._match(daily.setup, None, daily.seed, occasion=DailyMatch(daily, to_beat)))
        self.restart = partial(self.play_daily, daily, to_beat)

    def _match(
        self,
        setup: Setup,
        level: Level | None,
        seed: int | None = None,
        demo: bool = False,
        occasion: Occasion | None = None,
        is_playtest: bool = False,
    ) -> Activity:
        (arena, renderer), seed = prepared_arena(setup.arena, level), randrange(10**6) if seed is None else seed
        rival = occasion.rival if occasion else None
        session = LocalSession(new_match(arena, setup), setup, seed, demo, self.context.look, rival)
        return MatchActivity(session, renderer, self.context, demo, occasion, is_playtest=is_playtest)

    def _playtest(self, level: Level, mode: str | None) -> Activity:
        """Return free play if `mode` is None, or else a match with the player's last set-up."""
        from game.app.activities.playground import PlaygroundActivity

        if mode is None:
            return PlaygroundActivity(level, self.context)
        return self._match(replace(self.context.settings.match, mode=mode, rules=USUAL), level, is_playtest=True)

    def edit(self, level: Level | None = None, draft: Draft | None = None) -> Editor:
        """Open a level in the editor, by default an empty one. `draft` is its place in the store, if it has one."""
        from game.editor.editor import Editor

        if self.editor:
            self.editor.open(level, draft)
            return self.editor
        self.begin(editor := Editor(level, draft, self.context, self._playtest))
        self.editor = editor
        return editor

    def watch(self, recording: Recording) -> ReplayActivity:
        from game.app.activities.replay import ReplayActivity

        self.begin(replay := ReplayActivity(recording, self.context))
        return replay

    def join(self, connect: Connect, room: str, hello: Hello) -> RoomActivity:
        from game.app.activities.room import RoomActivity
        from game.net.client.connection import Client

        client = Client(connect, room, replace(hello, look=self.context.chosen_look))
        self.begin(online := RoomActivity(client, self.context))
        self._client = client
        return online

    def send_request(self, request: Request) -> None:
        """Send a request to the player's room, if there is one."""
        if self._client:
            self._client.send(request)

    @property
    def hidden_people(self) -> set[int]:
        """Those in the player's room whose names and calls are hidden, by number."""
        return self._client.hidden if self._client else set()

    def show_menu_background(self) -> None:
        if not isinstance(self.activity, MenuBackground):
            self.begin(MenuBackground(self.context))

    def begin(self, activity: Activity) -> None:
        self.activity.end()
        self._begun += 1
        self.activity, self.editor, self.lesson, self._client = activity, None, None, None

    @property
    def is_still(self) -> bool:
        return self.activity.is_still and not self.model_library.preview

    def frame(self, inputs: Input, is_behind_menu: bool = False) -> Canvas:
        """A match that goes on behind a menu is drawn only a few times a second."""
        context, painter, preview = self.context, self.painter, self.model_library.preview
        context.is_short_of_time = self.resolution.is_short_of_time
        context.has_all_effects = self.resolution.has_all_effects
        self._frames, self._seconds = self._frames + 1, self._seconds + inputs.seconds
        if preview:
            painter.paint(partial(preview.frame, inputs), inputs, context.settings, None, True)
            return painter.canvas
        self.activity.advance(inputs)
        still: object = None
        if self.is_still:
            still = self._begun, language().code, [id(context.skin(role)) for role in ROLES]
        if is_behind_menu and not still:
            still = int(self._seconds * _GLIMPSES)
        painter.paint(self.activity.draw, inputs, context.settings, still, not self.activity.slow_frames)
        return painter.canvas

    def take_messages(self) -> list[ActivityMessage]:
        messages = self.context.messages.copy()
        self.context.messages.clear()
        return messages

    def state(self) -> dict[str, Any]:
        canvas = self.painter.canvas
        frame = {"count": self._frames, "width": canvas.width, "height": canvas.height, "triangles": canvas.triangles}
        return self.activity.state() | {"frame": frame, "model": self.model_library.state()}
