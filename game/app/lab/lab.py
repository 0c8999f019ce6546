"""Code a bot: an editor beside a match that its code plays."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from itertools import count
from typing import TYPE_CHECKING

from msgspec.structs import replace

from game.app.lab import menu
from game.app.lab.coded_session import CodedSession, show_match
from game.app.lab.match_choices import MatchChoices
from game.app.lab.menu import LabMenu, LessonCard
from game.app.lab.workbench import Workbench
from game.app.menus.play import PlayController
from game.app.menus.touch_controls import touch_controls
from game.app.screen import InputMode, Menu
from game.app.widgets import Button, Choice, Option, Widgets
from game.coding.bot_program import BotFailed, BotProgram, Sandbox
from game.coding.lessons import LESSONS, Lesson
from game.coding.line_up import LineUp, Series
from game.errors import UserError
from game.sim.match.match import Phase
from game.store.bots import BotDraft, name_of
from game.translation import _
from game.ui.controls import Input

if TYPE_CHECKING:
    from game.app.app import App

SERIES_LENGTH = 20


class Lab(PlayController):
    address, wants_music = "code=1", False

    def __init__(self, app: App, new_sandbox: Callable[[], Sandbox]) -> None:
        super().__init__(app)
        self.workbench, self._choices, self._new_sandbox = Workbench(app), MatchChoices(), new_sandbox
        self._sandboxes: dict[str, Sandbox] = {}  # One bot could spoil its Python for the next, so none is shared.
        self._lesson: Lesson | None = None
        self._origin = ""  # the key of the latest stored bot that was chosen, which may be a friend's
        self._runs = count(1)
        self._run = 0  # the number of the latest, which is also its seed
        self._program: BotProgram | None = None  # the open bot's
        self._session: CodedSession | None = None
        self._series: Series | None = None
        self._error: tuple[UserError, str] | None = None  # with the source that had it
        self._running_source, self._person_plays, self._has_passed = "", False, False

    @property
    def is_underway(self) -> bool:
        return self._person_plays and not (self.results or self._error)

    @property
    def mode(self) -> InputMode:
        if self.is_underway:
            return "playing" if self.app.is_captured else "paused"
        return "menu"

    @property
    def confirms_closing(self) -> bool:
        return self.mode == "playing"

    async def on_storage_changed(self) -> None:
        await self.app.store.bots.refresh()

    def save_work(self) -> None:
        self.workbench.save()

    def on_close(self) -> None:
        self.save_work()
        self._stop()
        for sandbox in self._sandboxes.values():
            sandbox.close()

    def cancel(self) -> None:
        """Esc is also how a keyboard gets out of the editor, so it does not leave."""
        self.app.release_input()

    def show_bot(self, draft: BotDraft) -> None:
        """It does not run until the player asks."""
        self._stop()
        self._lesson, self._series, self._origin = None, None, draft.key
        self.workbench.show(draft)
        self.app.game.show_menu_background()

    def on_frame(self, inputs: Input) -> None:
        self.workbench.on_frame()
        if (session := self._session) and session.error and not self._error:
            self._error = session.error, self._running_source
        lesson = self._lesson
        if lesson and session and not self._has_passed and lesson.count(session.match) >= lesson.times:
            self._has_passed, record = True, {_record_of(lesson): 1}
            self.app.store.progress.change(lambda progress: replace(progress, records=progress.records | record))

    def menu(self, widgets: Widgets) -> Menu | None:
        if self.mode == "playing":
            return touch_controls(self.app, has_calls=False)
        bench, (problem, line) = self.workbench, self._problem()
        choices = [] if self._lesson else self._choices.widgets(widgets, bench.options(), self.run)
        return LabMenu(
            bots=widgets.choice(bench.chooser(), self._open),
            files=[self.leave_button(widgets), *bench.buttons(widgets)],
            link=bench.link(widgets),
            code=bench.field(widgets),
            revision=bench.revision,
            problem=problem,
            problem_line=line,
            printed="\n".join(self._program.printed) if self._program else "",
            reference_title=_("What a bot can use"),
            reference=menu.reference(),
            lessons=widgets.choice(self._lesson_chooser(), self._begin_lesson),
            lesson=self._lesson_card(widgets, self._lesson) if self._lesson else None,
            choices=choices,
            buttons=self._buttons(widgets),
            status=self._status(),
            matches=self._series_buttons(widgets, self._series) if self._series else (),
        )

    async def run(self, role: str = "") -> None:
        self._choices.role = role = role or self._choices.role
        role = "watch" if self._lesson else role
        if line_up := await self._line_up(role):
            self._session = show_match(self.app.game, line_up, self._run, is_watched=role == "watch")
            self._person_plays = role != "watch"
            self.resume()

    def _stop(self) -> None:
        if self._session:
            self._session.is_stopped = True
        self._run, self._session, self._error, self.results = next(self._runs), None, None, None
        self._person_plays = self._has_passed = False
        if self._series and self._series.unfinished:
            self._series = None

    async def _line_up(self, role: str) -> LineUp | None:
        """Stop what is running, and get the bots ready. It is None if something else has been asked for since."""
        bench, other, key = self.workbench, None, self._choices.stored_opponent
        self._stop()
        bench.save()
        run, self._running_source = self._run, bench.source
        if key and role != "against" and not self._lesson:
            source = (await self.app.store.bots.open(key)).source
            if run != self._run:
                return None
            other = name_of(source) or _("No name"), BotProgram(self._sandbox("opponent", key), source, run)
        self._program = BotProgram(self._sandbox("open", self._origin), bench.source, run)
        if lesson := self._lesson:
            return LineUp(lesson.setup, {0: self._program}, {0: bench.name}, bots={1: lesson.opponent})
        return self._choices.line_up(role, (bench.name, self._program), other)

    def _sandbox(self, side: str, bot: str) -> Sandbox:
        if (key := f"{side} {bot}") not in self._sandboxes:
            for old in [each for each in self._sandboxes if each.startswith(side)]:
                self._sandboxes.pop(old).close()
            self._sandboxes[key] = self._new_sandbox()
        return self._sandboxes[key]

    async def _play_series(self) -> None:
        if not (line_up := await self._line_up("watch")):
            return
        self.app.game.show_menu_background()
        run, self._series = self._run, Series(line_up, SERIES_LENGTH)
        try:
            await self._series.play(lambda: run == self._run)
        except UserError as error:
            if run == self._run:
                self._error, self._series = (error, self._running_source), None

    def _watch_again(self, series: Series, number: int) -> None:
        self._stop()
        self._session = show_match(self.app.game, series.line_up, number, history=series.matches[number][1].history)

    async def _open(self, key: str) -> None:
        self.workbench.save()
        self.show_bot(await self.app.store.bots.open(key) if key != self.workbench.draft.key else self.workbench.draft)

    async def _challenge_with_own_bot(self) -> None:
        bench, self._choices.opponent, self._origin = self.workbench, self.workbench.draft.key, ""
        if own := bench.own_bots():
            await bench.open(own[0].key)
        else:
            bench.begin()
        await self.run("watch")

    async def _begin_lesson(self, number: str) -> None:
        """The player's own work on a lesson is opened again, if it still has the lesson's name."""
        bench, self._lesson = self.workbench, LESSONS[int(number)] if number else None
        if self._lesson:
            bench.save()
            if key := next((item.key for item in bench.own_bots() if item.name == _(self._lesson.title)), None):
                await bench.open(key)
            else:
                bench.begin(self._lesson.source())
        await self.run()

    def _problem(self) -> tuple[str, int]:
        """A line is marked until the code is changed."""
        if not self._error:
            return "", 0
        error, source = self._error
        if isinstance(error, BotFailed) and error.program is not self._program:
            return _("The opponent has stopped. {problem}").format(problem=error), 0
        return str(error), error.line if isinstance(error, BotFailed) and source == self.workbench.source else 0

    def _buttons(self, widgets: Widgets) -> list[Button]:
        if self.workbench.is_a_friends and not (self._session or self._series):
            return [
                widgets.button("play-against", _("Play against it"), partial(self.run, "against"), primary=True),
                widgets.button("bot-against", _("My bot against it"), self._challenge_with_own_bot),
                widgets.button("run", _("Run"), self.run, tip=_("Ctrl+Enter")),
            ]
        buttons = [widgets.button("run", _("Run"), self.run, primary=True, tip=_("Ctrl+Enter"))]
        if self.is_underway:
            buttons.append(widgets.button("play", _("Resume"), self.resume))
        if not self._lesson:
            label = _("Play {count} quick matches").format(count=SERIES_LENGTH)
            buttons.append(widgets.button("series", label, self._play_series))
        return buttons

    def _status(self) -> str:
        if self.results:
            return self.results.headline
        if (series := self._series) and (left := len(series.unfinished)):
            return _("Playing: {done} of {all} finished").format(done=SERIES_LENGTH - left, all=SERIES_LENGTH)
        if series:
            sentence = _("It won {wins} of {all}, which is {rate:.0%}. Choose a match to watch it.")
            return sentence.format(wins=series.wins, all=SERIES_LENGTH, rate=series.wins / SERIES_LENGTH)
        if (
            (session := self._session)
            and session.match.phase == Phase.PLAY
            and session.match.clock < 8
            and not self._error
        ):
            return _("Starting the bot…")
        return _("A friend sent this bot. It runs walled off from your page.") if self.workbench.is_a_friends else ""

    def _series_buttons(self, widgets: Widgets, series: Series) -> list[Button]:
        buttons = []
        for number, (runner, _coded) in enumerate(() if series.unfinished else series.matches):
            match, watch = runner.world, partial(self._watch_again, series, number)
            label, tip = f"{match.score[0]}:{max(match.score[1:])}", _("Won") if match.winner == 0 else _("Lost")
            buttons.append(widgets.button(f"match-{number}", label, watch, tip=tip, pressed=match.winner == 0))
        return buttons

    def _lesson_chooser(self) -> Choice:
        records, options = self.app.store.progress.value.records, [Option("", _("None"))]
        for number, lesson in enumerate(LESSONS):
            options.append(
                Option(str(number), f"{_(lesson.title)} ✓" if _record_of(lesson) in records else _(lesson.title))
            )
        return Choice("lesson", _("Lesson"), options, str(LESSONS.index(self._lesson)) if self._lesson else "")

    def _lesson_card(self, widgets: Widgets, lesson: Lesson) -> LessonCard:
        done = lesson.times if self._has_passed else lesson.count(self._session.match) if self._session else 0
        goal = _("{goal}: {done} of {all}").format(goal=_(lesson.goal), done=done, all=lesson.times)
        following, buttons = LESSONS.index(lesson) + 1, []
        if self._has_passed:
            label, number = (
                (_("Next lesson"), str(following)) if following < len(LESSONS) else (_("Play a real match"), "")
            )
            buttons.append(widgets.button("next-lesson", label, partial(self._begin_lesson, number)))
        text = _("{lesson} Replace the line that ends in ???, and press Run.").format(lesson=_(lesson.text))
        return LessonCard(text, goal, self._has_passed, _("Show me the line"), lesson.missing_line, buttons)


def _record_of(lesson: Lesson) -> str:
    return f"bot_lesson_{LESSONS.index(lesson) + 1}"
