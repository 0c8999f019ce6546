"""The activity for playing or spectating a match, offline or online. It joins the parts in game/app/match."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from msgspec.structs import replace

from game.app.match.awards import awards
from game.app.match.calls import Calls, MadeCall
from game.app.match.camera import SPECTATOR_PITCH, MatchCamera
from game.app.match.hud import MatchHud
from game.app.match.recorder import MatchRecorder
from game.app.match.slow_motion import SlowMotion
from game.app.match.tally import Tally
from game.app.occasions.occasion import Occasion, Performance
from game.app.replays.match_director import MatchDirector
from game.app.sessions.session import Session, Tick
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.default_skin import default_skin
from game.render.characters.skin import Skin
from game.render.renderer import Renderer
from game.render.tick_interpolation import RenderTime
from game.sim import json_trace
from game.sim.characters.player import TEAMS, Player
from game.sim.command import Command
from game.ui.activity import Activity, AppContext
from game.ui.activity_messages import Results
from game.ui.aim_assist import AimAssist
from game.ui.controls import Controls, Input
from game.ui.feedback.music import Mix, match_mix
from game.ui.hud.layout import Layout
from game.ui.hud.zone_markers import draw_zone_markers
from game.ui.world_presenter import WorldPresenter


class MatchActivity(Activity):
    pausable = True

    def __init__(
        self,
        session: Session,
        renderer: Renderer,
        context: AppContext,
        demo: bool = False,
        occasion: Occasion | None = None,
        earlier: MatchActivity | None = None,
        is_playtest: bool = False,
    ) -> None:
        """`earlier` showed the same match under another session. This one ends it, and goes on with what it kept."""
        self.session, self._context, self._demo, self._occasion = session, context, demo, occasion or Occasion()
        rival = self._occasion.rival
        self._counts = not demo and not is_playtest  # whether it adds to the player's progress and replays
        self.recorder = MatchRecorder(session.match, context, rival.name if rival else "")
        self._tally = Tally()
        if earlier:
            self._take_over_from(earlier)
        self.director = MatchDirector(session, self.recorder.recording, renderer, context)
        self._presenter = WorldPresenter(renderer, context)
        self._presenter.vibrates = not demo
        self._controls = Controls(session.match.players[session.seat or 0].yaw, SPECTATOR_PITCH)
        self._camera = MatchCamera(session, self._controls, follows_bot=demo)
        self._hud = MatchHud(session, self._presenter, self._camera, self._controls, self._occasion.briefing(), rival)
        if rival:
            self.director.begin_entrance(rival)
        self._calls, self._slow_motion = Calls(), SlowMotion()
        self._is_under_menu = self._is_held = False
        self._aim_assist = AimAssist()
        if session.match.mode.halved:
            renderer.show_center_line(session.match.arena)
        renderer.characters.skin_of = lambda seat, team: default_skin(session.looks[seat], team)
        self._results: Results | None = None  # They are held back until the finale is over.
        self._results_sent = False
        self.ping = self.notice = ""  # RoomActivity sets these and the next two
        self.draw_call_wheel: Callable[[Layout], None] | None = None
        self.shared_skins: dict[int, Skin] = {}  # the models that people wear, by seat
        self.draw_over: Callable[[Layout, Camera], None] | None = None  # for what written bots draw

    @property
    def is_in_finale(self) -> bool:
        return self._results is not None and not self._results_sent

    @property
    def is_still(self) -> bool:
        return self._is_held or (self._results_sent and self.director.has_come_to_rest)

    @property
    def player(self) -> Player | None:
        seat = self._camera.first_person_seat
        is_watching = self._demo or self.director.has_the_screen
        return None if seat is None or is_watching else self.session.match.players[seat]

    def watch(self, seat: int) -> None:
        self._camera.watch(seat)

    def show_call(self, name: str, seat: int | None, call: str) -> None:
        self._hud.on_call(name, seat, call)
        if seat is not None:
            self._calls[seat] = MadeCall(call, self.session.match.tick)

    def advance(self, inputs: Input) -> None:
        session = self.session
        settings, me = self._context.settings, self.player
        self._aim_assist.look(session.match, me, self._controls, settings)
        self._controls.read(inputs, settings, self._aim_assist.slowdown)
        self._is_under_menu = inputs.paused or inputs.waiting
        is_waiting = inputs.paused or (inputs.waiting and not self._demo)
        self._is_held = session.offline and is_waiting and not self._results_sent
        if self._is_held:
            self.save_work()
            return
        self.director.advance(inputs.seconds, self._controls)
        if self._results:
            self._finish(self._results)
            return
        if self.director.is_in_entrance:  # The player cannot see where they are turning.
            self._controls.yaw, self._controls.pitch = session.match.arrival_yaw(session.match.players[0]), 0.0
        self._camera.advance(inputs.seconds)
        if self._camera.first_person_seat is not None and self._controls.has_new_input and not session.offline:
            session.clock.tick_early()  # Clock sync makes up for it.
        speed = settings.game_speed if session.offline and not self._demo else 1.0
        for tick in session.advance(inputs.seconds * speed, self._command):
            self._on_tick(tick)
        if results := session.results:
            self._begin_finale(results)

    def draw(self, canvas: Canvas) -> None:
        session, controls = self.session, self._controls
        skins = {seat: skin for seat, role in session.model_roles.items() if (skin := self._context.skin(role))}
        self._presenter.renderer.characters.seat_skins = self.shared_skins or skins
        self._presenter.dress(session.looks)
        layout = Layout(canvas.hud, controls.device == "touch", self._is_under_menu)
        if self.director.has_the_screen:
            self.director.draw(canvas, layout, controls)
            if not self._results:
                self._hud.draw_explanation(layout)
            return
        time = RenderTime(session.before, session.match, session.clock.blend)
        camera = self._camera.draw(canvas, self._presenter, time, self._slow_motion.slowed(time))
        camera = camera.resized(*canvas.hud.size)
        # What is drawn first keeps its place, and the rest makes way for it.
        if self.draw_call_wheel:
            self.draw_call_wheel(layout)
        self._hud.draw_text(layout, self.notice or self._status(), self.ping)
        self.director.draw_inset(canvas, layout)
        self._hud.draw_aids(layout, camera, time, self._context.settings.catch_ring)
        draw_zone_markers(layout, camera, time)
        self._hud.draw_name_tags(layout, camera, self._calls)
        if self.draw_over:
            self.draw_over(layout, camera)

    def music(self) -> Mix:
        match, seat = self.session.match, self.session.seat
        return (
            () if self._results else match_mix(match.score, match.goal, None if seat is None else match.team_of(seat))
        )

    def save_work(self) -> None:
        if self._counts:
            self.recorder.save()

    def end(self) -> None:
        self.save_work()

    def state(self) -> dict[str, Any]:
        session, match = self.session, self.session.match
        players = [
            {
                "name": name,
                "team": TEAMS[player.team],
                "out": not player.is_in,
                "back_line": player.outfield,
                "armed": player.armed,
                **stats._asdict(),
            }
            for name, player, stats in zip(session.names, match.players, match.stats, strict=True)
        ]
        summary = {"mode": match.mode.name, "phase": match.phase.name.lower(), "score": match.score}
        view = {"yaw": self._controls.yaw, "pitch": self._controls.pitch}
        return json_trace.describe(match) | {
            "view": view,
            "match": summary | {"seat": session.seat, "players": players},
        }

    def _take_over_from(self, earlier: MatchActivity) -> None:
        if earlier._results is None and earlier.recorder.recording.fits(self.session.match):
            self.recorder, self._tally = earlier.recorder, earlier._tally
        else:
            earlier.end()

    def _command(self) -> Command:
        seat = self._camera.first_person_seat
        command = self._controls.command(seat is not None and self.session.match.players[seat].armed)
        self._hud.on_command(command)
        return self._aim_assist.adjusted(command)

    def _on_tick(self, tick: Tick) -> None:
        session, seat = self.session, self._camera.first_person_seat
        self._presenter.on_tick(session.before, session.match, tick.events, tick.impacts, seat)
        if not self._context.settings.reduced_motion:
            self._slow_motion.on_tick(session.before, tick.events)
        self._hud.on_events(tick.events)
        self._tally.on_tick(session, tick.counted)
        self.recorder.on_tick(session, tick.events)
        self.director.on_tick(tick.events)
        self._camera.on_tick()

    def _performance(self) -> Performance | None:
        """One who only watches has none."""
        match, own = self.session.match, next((player for player in self.session.table if player.own), None)
        results = self.session.results
        won = bool(own and results and own.team == results.winner and (not match.mode.cooperative or match.winner == 0))
        return own and Performance(match, self._tally.plays_of(own), own.stats, won)

    def _status(self) -> str:
        so_far = self._performance() if self._occasion.has_status else None
        return self._occasion.status(so_far) if so_far else ""

    def _begin_finale(self, results: Results) -> None:
        self._tally.on_end(self.session)
        results = replace(results, awards=awards(self.session.table, self._tally))
        if self._counts and (done := self._performance()):
            results = self._occasion.conclude(results, done, self.session.match_id, self._context)
        self._results = results
        self.director.begin_finale(results.winner, results.headline)

    def _finish(self, results: Results) -> None:
        if self.director.finale_is_over and not self._results_sent:
            self._results_sent = True
            self.save_work()
            self._context.messages.append(replace(results, replay=self.recorder.key))
