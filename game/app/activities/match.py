"""The activity for playing or spectating a match, offline or online."""

from typing import Any

from msgspec.structs import replace

from game.app.replays.match_director import MatchDirector
from game.app.sessions.local import Session, Tick
from game.career.feats import Feats
from game.career.rewards import reward
from game.career.rivals import Rival
from game.physics.trig import wrapped
from game.physics.units import TICK, TICK_RATE
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.characters.default_skin import default_skin
from game.render.characters.skin import Skin
from game.render.renderer import Renderer
from game.render.tick_interpolation import RenderTime
from game.replay.highlights import awards
from game.sim import json_trace
from game.sim.characters.player import OUT_VISIBLE_TICKS, TEAMS
from game.sim.command import Command
from game.sim.match.match import Phase
from game.sim.throws import is_winding_up_at
from game.ui.activity import Activity, AppContext
from game.ui.cameras.spectator import Spectator
from game.ui.controls import Controls, Input
from game.ui.feedback.out_explanation import OutExplanation
from game.ui.host_messages import Results
from game.ui.hud.crosshair import point_to
from game.ui.hud.layout import Layout
from game.ui.hud.name_tags import head_positions
from game.ui.hud.scoreboard import Scoreboard
from game.ui.hud.text import GOLD, SMALL, TEAM_COLORS, draw_label
from game.ui.hud.threats import draw_wind_ups, opponent_in_crosshair
from game.ui.world_presenter import WorldPresenter

_CALL_TICKS = 3 * TICK_RATE  # for which a call shows over its player
_SPECTATOR_PITCH = -16.0  # degrees of pitch


class MatchActivity(Activity):
    pausable = True

    def __init__(
        self, session: Session, renderer: Renderer, context: AppContext, demo: bool = False, rival: Rival | None = None
    ) -> None:
        self.session, self._context, self._demo, self._rival = session, context, demo, rival
        self._presenter = WorldPresenter(renderer, context)
        self._scoreboard, self._spectator = Scoreboard(), Spectator()
        self._scoreboard.briefing = f"{rival.name}, {rival.title}. {rival.counter}" if rival else ""
        self.director = MatchDirector(session, renderer, context)
        self._results: Results | None = None  # They are held back until the finale is over.
        self._explanation, self._feats = OutExplanation(), Feats()
        if session.match.mode.halved:
            renderer.show_center_line(session.match.arena)
        renderer.characters.skin_of = lambda seat, team: default_skin(session.looks[seat], team)
        self._controls = Controls(session.match.players[session.seat or 0].yaw, _SPECTATOR_PITCH)
        self._view_seat: int | None = None  # the first-person seat, or None while spectating
        self._last_seat: int | None = None  # the session's seat on the previous tick
        self._seconds = 0.0
        self._calls: dict[int, tuple[str, int]] = {}  # each seat's last call, with its tick
        self._results_sent = self._outfield = False
        self.ping = self.notice = ""  # RoomActivity sets these and the next
        self.shared_skins: dict[int, Skin] = {}  # the models that people wear, by seat
        self._update_view()

    def watch(self, seat: int) -> None:
        if seat < len(self.session.match.players):
            self._spectator.start(seat)
            self._controls.yaw = self.session.match.players[seat].yaw

    def show_call(self, name: str, seat: int | None, call: str) -> None:
        match = self.session.match
        self._scoreboard.on_call(
            name, None if seat is None else match.team_of(seat % len(match.players)), call, match.tick
        )
        if seat is not None:
            self._calls[seat] = call, match.tick

    def advance(self, inputs: Input) -> None:
        session, self._seconds = self.session, min(inputs.seconds, 0.1)
        self._controls.read(inputs, self._context.settings)
        if session.offline and (inputs.paused or (inputs.waiting and not self._demo)) and not self._results_sent:
            return
        self.director.advance(inputs.seconds, self._controls)
        if self._results:
            self._finish(self._results)
            return
        if self._view_seat is None:
            self._spectator_input()
        elif self._controls.has_new_input and not session.offline:  # clock sync makes up for the early tick
            session.clock.tick_early()
        for tick in session.advance(inputs.seconds, self._command):
            self._on_tick(tick)
        if results := session.results:
            self._results = self._with_rewards(results)
            self.director.begin_finale(results.lines[0].team, results.headline)

    @property
    def is_in_finale(self) -> bool:
        return self._results is not None and not self._results_sent

    def end(self) -> None:
        if not self._demo:
            self.director.save()

    def _finish(self, results: Results) -> None:
        if self.director.finale_is_over and not self._results_sent:
            self._results_sent = True
            self._context.host_messages.append(replace(results, awards=tuple(awards(self.director.recording))))
            self.end()

    def draw(self, canvas: Canvas) -> None:
        session, controls, presenter, surface = self.session, self._controls, self._presenter, canvas.surface
        render_time, seat = RenderTime(session.before, session.match, session.clock.blend), self._view_seat
        skins = {seat: skin for seat, role in session.model_roles.items() if (skin := self._context.skin(role))}
        presenter.renderer.characters.seat_skins = self.shared_skins or skins
        presenter.viewer_character = None if seat is None else session.looks[seat].character
        if self.director.has_the_screen:
            self.director.draw(canvas, controls)
            if not self._results:
                Layout(surface, controls.device == "touch", 0.1).footnote(
                    self._explanation.text(session.match.tick), 19, GOLD
                )
            return
        if seat is None:
            if session.match.players[self._spectator.target_seat].out >= OUT_VISIBLE_TICKS:
                self._spectator.next_player(session.match)
            eye, pitch = self._spectator.view(session.match, render_time, controls.yaw, controls.pitch, self._seconds)
            camera = presenter.draw_from(canvas, render_time, eye, controls.yaw, pitch)
        else:
            if self._demo:
                old, new = session.before.players[seat], session.match.players[seat]
                controls.yaw = old.yaw + wrapped(new.yaw - old.yaw) * render_time.blend
                controls.pitch = old.pitch + (new.pitch - old.pitch) * render_time.blend
            camera = presenter.draw_from_seat(canvas, render_time, seat, controls.yaw, controls.pitch)
        layout = Layout(surface, controls.device == "touch")
        self._draw_name_tags(layout, camera)
        self.director.draw_inset(canvas, controls)  # over the tags, which would seem to name its players
        if seat is not None:
            match, player = session.match, session.match.players[seat]
            if match.phase == Phase.PLAY and not player.armed and (ball := match.nearest_ball(player)) is not None:
                point_to(surface, camera, match.balls[ball].position)
            draw_wind_ups(surface, camera, session.match, seat)
            presenter.crosshair.draw(surface, camera, render_time, seat, self._context.settings.catch_ring)
        self._scoreboard.draw(layout, session.match, session.seat, session.names)
        if session.match.phase == Phase.PLAY:
            layout.footnote(self._status())
        layout.footnote(self._explanation.text(session.match.tick), 19, GOLD)
        layout.footnote(self.notice, color=GOLD)
        if self.ping:
            margin = 4 * layout.unit
            draw_label(surface, self.ping, SMALL * layout.unit, bottomleft=(margin, surface.height - margin))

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

    def _command(self) -> Command:
        match = self.session.match
        command = self._controls.command(self._view_seat is not None and match.players[self._view_seat].armed)
        if command.catch:
            self._explanation.on_catch_pressed(match.tick + 1)
        if self._view_seat is not None and match.phase == Phase.PLAY:
            player, layout = match.players[self._view_seat], match.layout
            to_line = layout.center.z - player.controller.feet.z
            if match.bounds(player) in layout.halves and abs(to_line) < 0.4 and to_line * command.move[1] > 0.25:
                self._presenter.crosshair.show_message("Stay in your half", match.tick * TICK)
            if (command.charge or command.throw) and not player.armed:
                self._presenter.crosshair.show_message("Walk over a ball to pick it up", match.tick * TICK)
        return command

    def _on_tick(self, tick: Tick) -> None:
        session = self.session
        self._presenter.on_tick(session.before, session.match, tick.events, tick.impacts, self._view_seat)
        for event in tick.events:
            self._scoreboard.on_event(event, session.match, session.names)
            if session.seat is not None:
                self._explanation.on_event(event, session.seat, session.names, session.match.tick)
                self._feats.on_event(event, session.match, session.seat)
        self.director.on_tick(tick.events)
        self._update_view()

    def _with_rewards(self, results: Results) -> Results:
        """Add the match to the player's progress, unless they only watched it."""
        own = next((row for row in results.lines if row.own), None)
        if self._demo or own is None:
            return results
        match, context = self.session.match, self._context
        progress, stars, notes = reward(
            context.progress, self._feats, own.team == match.winner, match.score, self._rival
        )
        context.save_progress(progress)
        rival = progress.next_rival() if self.session.offline else None
        return replace(
            results, stars=stars, notes=notes, next_rival=rival.name if rival and rival is not self._rival else ""
        )

    def _update_view(self) -> None:
        """Switch between first person and spectating, and reset the view angles on each spawn."""
        seat, match, controls = self.session.seat, self.session.match, self._controls
        playing = None if seat is None or match.players[seat].out else seat
        new_round = match.phase == Phase.COUNTDOWN and self.session.before.phase != Phase.COUNTDOWN
        outfield, was_outfield = playing is not None and match.players[playing].outfield, self._outfield
        self._outfield = outfield
        if playing is not None and seat != self._last_seat and not new_round:  # taking over from a bot
            controls.yaw, controls.pitch = self.session.before.players[playing].yaw, 0.0
        elif playing is not None and (playing != self._view_seat or new_round or outfield != was_outfield):
            player = match.players[playing]  # online, commands in transit have already changed its yaw
            controls.yaw, controls.pitch = match.arrival_yaw(player), 0.0
        elif playing is None and self._view_seat is not None:
            self._spectator.start(self._view_seat)
            controls.pitch = _SPECTATOR_PITCH
        self._view_seat, self._last_seat = playing, seat

    def _spectator_input(self) -> None:
        if self.session.seat is None and "throw" in self._controls.tapped:
            self._spectator.next_player(self.session.match)

    def _status(self) -> str:
        """A line for a player who is shielded, out or watching."""
        session, match = self.session, self.session.match
        if session.seat is None:
            watched = session.names[self._spectator.target_seat]
            return f"Watching {watched}.  {self._controls.label('throw')}: next player" * bool(self._controls.device)
        player = match.players[session.seat]
        if not player.is_in:
            return match.mode.respawn_hint(player)
        return "Shielded for a moment, or until you throw" * (player.shield > 0 and player.hearts == match.mode.hearts)

    def _draw_name_tags(self, layout: Layout, camera: Camera) -> None:
        """Tags show through walls, so an opponent has one only while aimed at. A call shows to everyone."""
        session, match, seat = self.session, self.session.match, self._view_seat
        aimed_at = None if seat is None else opponent_in_crosshair(camera, match, seat)
        for other, position in head_positions(camera, self._presenter.renderer.characters.joints, match):
            player = match.players[other]
            is_teammate = session.seat is None or player.team == match.players[session.seat].team
            has_warning_sign = seat is not None and is_winding_up_at(player, match.players[seat])
            if (is_teammate or (other == aimed_at and not has_warning_sign)) and not player.out:
                layout.tag(session.names[other], TEAM_COLORS[player.team], position)
            if (call := self._calls.get(other)) and match.tick < call[1] + _CALL_TICKS:
                layout.tag(call[0], GOLD, position, 17)
