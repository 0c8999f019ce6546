"""Decides when to cut away from a match: for a rival's entrance, after the player's out, and for the finale."""

from collections.abc import Sequence

from game.app.replays.celebration import Celebration
from game.app.replays.instant_replay import InstantReplay
from game.app.replays.replay_view import ReplayView
from game.app.sessions.session import Session
from game.career.rival import Rival
from game.physics.balls.state import NOBODY
from game.physics.units import TICK_RATE
from game.render.canvas import Canvas
from game.render.characters.default_skin import default_skin
from game.render.renderer import Renderer
from game.replay.highlights import Play, best_play
from game.replay.recording import OUTS, Recording
from game.sim.events import Event, EventKind
from game.sim.match.match import Phase
from game.translation import _
from game.ui.activity import AppContext
from game.ui.activity_messages import Sound
from game.ui.controls import Controls
from game.ui.feedback.out_explanation import describe_throw, is_plain
from game.ui.hud.layout import Layout
from game.ui.hud.text import GOLD, SMALL

_REPLAY_DELAY = 40  # ticks for which a player sees their own fall first
_ENTRANCE = 130  # ticks of the first countdown
_LONG_WAIT = 2 * TICK_RATE  # Someone who is out for less than this gets only the inset.
_CELEBRATION_SECONDS, _SKIP_GUARD = 3.0, 0.4
_SLOWING_SECONDS = 1.5
_WIDE = 1.5  # the aspect ratio from which the page puts the results at the right


class MatchDirector:
    def __init__(self, session: Session, recording: Recording, renderer: Renderer, context: AppContext) -> None:
        self._session, self._recording, self._renderer, self._context = session, recording, renderer, context
        self._own_out: Play | None = None  # until its replay starts
        self._replay: InstantReplay | None = None
        self._celebration: Celebration | None = None
        self._best_play: Play | None = None  # until it is shown
        self._headline, self._seconds = "", 0.0
        self._entrance: tuple[Celebration, Rival] | None = None
        self.finale_is_over, self._seconds_since_finale = False, 0.0

    @property
    def has_come_to_rest(self) -> bool:
        return self._seconds_since_finale >= _SLOWING_SECONDS

    @property
    def is_in_entrance(self) -> bool:
        return self._entrance is not None

    @property
    def has_the_screen(self) -> bool:
        if self._entrance:
            return True
        if self._celebration or not self._replay or (seat := self._session.seat) is None:
            return bool(self._celebration)
        match = self._session.match
        return match.players[seat].out > 0 and match.mode.time_out >= _LONG_WAIT

    def on_tick(self, events: Sequence[Event]) -> None:
        """Call this once the tick has been recorded."""
        session, frame = self._session, self._recording.length - 1
        for event in events:
            if event.kind in OUTS and event.who == session.seat and event.other != NOBODY:
                self._own_out = Play(frame, event) if self._context.settings.instant_replays else None
        if self._own_out and frame >= self._own_out.frame + _REPLAY_DELAY and session.match.phase != Phase.OVER:
            self._replay, self._own_out = self._replay_of(self._own_out, _("Replay")), None

    def begin_entrance(self, rival: Rival) -> None:
        match = self._session.match
        team = match.team_of(match.size)
        stage = Celebration(
            match, team, [default_skin(rival.look, team)], [rival.look.pose], self._renderer.level_meshes
        )
        stage.has_confetti, self._entrance = False, (stage, rival)

    def begin_finale(self, winner: int, headline: str) -> None:
        match, characters = self._session.match, self._renderer.characters
        seats = [seat for seat, player in enumerate(match.players) if player.team == winner]
        if match.mode.cooperative:
            seats = [seat for seat in seats if seat in match.people] or seats
        skins = [characters.seat_skins.get(seat) or characters.skin_of(seat, winner) for seat in seats]
        poses = [self._session.looks[seat].pose for seat in seats]
        self._celebration, self._entrance = Celebration(match, winner, skins, poses, self._renderer.level_meshes), None
        self._headline, self._seconds, self._replay, self._best_play = headline, 0.0, None, best_play(self._recording)
        self._context.messages.append(Sound("cheer", self._context.settings.volume))

    def advance(self, seconds: float, controls: Controls) -> None:
        self._seconds += min(seconds, 0.1)
        skips = "jump" in controls.tapped and (not self._celebration or self._seconds > _SKIP_GUARD)
        if self._entrance:
            self._entrance[0].advance(seconds)
            if skips or self._session.match.tick >= _ENTRANCE:
                self._entrance = None
        elif self._replay:
            self._replay.advance(seconds, audible=self.has_the_screen)
            if skips or self._replay.is_over:
                self._replay, self.finale_is_over = None, bool(self._celebration)
        elif self._celebration:
            if self.finale_is_over:  # The winners slow to a stop behind the results.
                self._seconds_since_finale += _SLOWING_SECONDS if self._context.settings.reduced_motion else seconds
            self._celebration.advance(seconds * max(1 - self._seconds_since_finale / _SLOWING_SECONDS, 0.0))
            if skips or self._seconds > _CELEBRATION_SECONDS:
                play, self._best_play = None if skips else self._best_play, None
                self._replay, self.finale_is_over = play and self._replay_of(play, _("Best play")), not play

    def draw(self, canvas: Canvas, layout: Layout, controls: Controls) -> None:
        """Draw the whole picture, while it `has_the_screen`."""
        skip_hint = _("{key}: skip").format(key=controls.label("jump")) if controls.device else ""
        skip_hint = _("Tap to skip") if controls.device == "touch" else skip_hint
        if self._entrance:
            stage, rival = self._entrance
            stage.draw(canvas)
            layout.add_top(layout.label_image(rival.introduction(), 26, GOLD))
            layout.footnote(_(rival.lines.greeting), 18)
        elif self._replay:
            self._replay.draw(canvas, layout, skip_hint)
        elif self._celebration:
            is_beside_results = self.finale_is_over and canvas.width > _WIDE * canvas.height
            self._celebration.draw(canvas, 0.72 if is_beside_results else 0.0)
            if not self.finale_is_over:
                layout.add_top(layout.label_image(self._headline, 34, GOLD))
                layout.footnote(skip_hint, SMALL)

    def draw_inset(self, canvas: Canvas, layout: Layout) -> None:
        if self._replay:
            self._replay.draw_inset(canvas, layout)

    def _replay_of(self, play: Play, title: str) -> InstantReplay:
        session = self._session
        view = ReplayView(self._recording, session.match.arena, self._renderer.level_meshes, self._context)
        view.presenter.renderer.characters.seat_skins = self._renderer.characters.seat_skins
        caption = _("{title}: {play}") if is_plain(play.event.cause) else _("{title}: {play} ({throw})")
        throw = describe_throw(play.event.cause)
        return InstantReplay(view, play, caption.format(title=title, play=self._describe(play), throw=throw))

    def _describe(self, play: Play) -> str:
        """It names those who had the seats then."""
        recording, seat = self._recording, self._session.seat
        thrower, target = (recording.occupant(each, play.frame).name for each in (play.thrower, play.target))
        if seat is not None and recording.occupant(seat, play.frame) != recording.occupant(seat, recording.length):
            seat = None
        is_hit = play.event.kind == EventKind.OUT
        if seat == play.thrower:
            sentence = _("You hit {target}") if is_hit else _("{target} caught you")
        elif seat == play.target:
            sentence = _("{thrower} hit you") if is_hit else _("You caught {thrower}")
        else:
            sentence = _("{thrower} hit {target}") if is_hit else _("{target} caught {thrower}")
        return sentence.format(thrower=thrower, target=target)
