"""Everything that is drawn over a match: name tags, the crosshair, the scoreboard and the lines of advice."""

from collections.abc import Sequence

from game.app.match.banter import Banter
from game.app.match.calls import Calls
from game.app.match.camera import MatchCamera
from game.app.sessions.session import Session
from game.career.rival import Rival
from game.physics.collision.line_of_sight import in_sight
from game.physics.units import TICK, TICK_RATE
from game.render.camera import Camera
from game.render.tick_interpolation import RenderTime
from game.sim.characters.player import EYE
from game.sim.command import Command
from game.sim.events import Event
from game.sim.match.match import Phase
from game.sim.throws import is_winding_up_at
from game.translation import _
from game.ui.controls import Controls
from game.ui.feedback.out_explanation import OutExplanation
from game.ui.hud.crosshair import point_to
from game.ui.hud.head_positions import head_positions
from game.ui.hud.hiders import mark_hiders
from game.ui.hud.layout import UP, Layout
from game.ui.hud.meters import hearts_image, timing_bar
from game.ui.hud.scoreboard import Scoreboard
from game.ui.hud.text import GOLD, SMALL, TEAM_COLORS
from game.ui.hud.threats import draw_wind_ups, incoming_balls, opponent_in_crosshair
from game.ui.world_presenter import WorldPresenter

_BRIEFED_BY = 10 * TICK_RATE


class MatchHud:
    def __init__(
        self,
        session: Session,
        presenter: WorldPresenter,
        view: MatchCamera,
        controls: Controls,
        briefing: str,
        rival: Rival | None,
    ) -> None:
        """A `briefing` replaces the mode's objective under the countdown, and stays for the first seconds of play."""
        self._session, self._presenter, self._view, self._controls = session, presenter, view, controls
        self._scoreboard, self._explanation = Scoreboard(), OutExplanation()
        self._scoreboard.briefing, self._scoreboard.rival = briefing, rival.name if rival else ""
        self._banter = Banter(rival, session.match) if rival else None

    def on_events(self, events: Sequence[Event]) -> None:
        session = self._session
        if self._banter:
            self._banter.on_events(events, session.match.tick)
        for event in events:
            self._scoreboard.on_event(event, session.match, session.names)
            if session.seat is not None:
                self._explanation.on_event(event, session.seat, session.names, session.match.tick)

    def on_call(self, name: str, seat: int | None, call: str) -> None:
        match = self._session.match
        team = None if seat is None else match.team_of(seat % len(match.players))
        self._scoreboard.on_call(name, team, call, match.tick)

    def on_command(self, command: Command) -> None:
        """Explain a command that cannot do what the player wants."""
        match, seat, crosshair = self._session.match, self._view.first_person_seat, self._presenter.crosshair
        if command.catch:
            self._explanation.on_catch_pressed(match.tick + 1)
        if seat is None or match.phase != Phase.PLAY:
            return
        player = match.players[seat]
        to_line = match.layout.center.z - player.controller.feet.z
        if match.bounds(player) in match.layout.halves and abs(to_line) < 0.4 and to_line * command.move[1] > 0.25:
            crosshair.show_message(_("Stay in your half"), match.tick * TICK)
        if (command.charge or command.throw) and not player.armed:
            crosshair.show_message(_("Walk over a ball to pick it up"), match.tick * TICK)

    def draw_name_tags(self, layout: Layout, camera: Camera, calls: Calls) -> None:
        """Tags show through walls, so an opponent has one only while aimed at, and hearts only while in sight."""
        session, match, seat = self._session, self._session.match, self._view.first_person_seat
        aimed_at = None
        if seat is not None and not incoming_balls(match, match.players[seat]):  # A tag would hide the ball.
            aimed_at = opponent_in_crosshair(camera, match, seat)
        for other, position in head_positions(camera, self._presenter.renderer.characters.joints, match):
            player = match.players[other]
            is_teammate = session.seat is None or player.team == match.players[session.seat].team
            has_warning_sign = seat is not None and is_winding_up_at(player, match.players[seat])
            hearts = match.mode.full_hearts(match, other)
            has_hearts = hearts > 1 and not (is_teammate or has_warning_sign or player.out)
            if has_hearts and in_sight(match.scene, camera.eye, player.controller.feet + EYE):
                layout.pin(hearts_image(player.hearts, hearts, 0.45 * layout.unit), position)
            if (is_teammate or (other == aimed_at and not has_warning_sign)) and not player.out:
                layout.tag(session.names[other], TEAM_COLORS[player.team], position)
            if call := calls.shown_over(other, match.tick):
                layout.tag(call, GOLD, position, 17)

    def draw_aids(self, layout: Layout, camera: Camera, time: RenderTime, catch_ring: bool) -> None:
        """Draw the crosshair and the marks round it, if the view is a player's own."""
        if (seat := self._view.first_person_seat) is None:
            return
        match, surface = self._session.match, layout.surface
        player = match.players[seat]
        if match.phase == Phase.PLAY and not player.armed and (ball := match.nearest_ball(player)) is not None:
            point_to(surface, camera, match.balls[ball].position)
        mark_hiders(layout, camera, match, seat)
        draw_wind_ups(surface, camera, match, seat)
        self._presenter.crosshair.draw(layout, camera, time, seat, catch_ring)

    def draw_text(self, layout: Layout, notice: str, ping: str) -> None:
        session, surface = self._session, layout.surface
        self._scoreboard.draw(layout, session.match, session.seat, session.names)
        if session.match.phase == Phase.PLAY:
            layout.footnote(self._status())
        if self._banter:
            self._banter.draw(layout, session.match.tick)
        self.draw_explanation(layout)
        layout.footnote(notice, color=GOLD)
        if ping:
            margin = 4 * layout.unit
            layout.place(layout.label_image(ping, SMALL), UP, bottomleft=(margin, surface.height - margin))

    def draw_explanation(self, layout: Layout) -> None:
        """Say why the player was just hit."""
        tick = self._session.match.tick
        if timing := self._explanation.timing(tick):
            layout.add_bottom(timing_bar(*timing, layout.unit))
        layout.footnote(self._explanation.text(tick), 15, GOLD)

    def _status(self) -> str:
        """A line for a player who is out or watching."""
        session, match = self._session, self._session.match
        if session.seat is None:
            if not self._controls.device:
                return ""
            name, key = session.names[self._view.watched_seat], self._controls.label("throw")
            if self._controls.device == "touch":
                return _("Watching {name}.  Tap for the next player").format(name=name)
            return _("Watching {name}.  {key}: next player").format(name=name, key=key)
        player = match.players[session.seat]
        if not player.is_in:
            return match.mode.respawn_hint(player)
        if match.tick < _BRIEFED_BY and self._scoreboard.rival:
            return self._scoreboard.briefing
        if session.seat in match.exposed and player.armed and not match.mode.cooperative:
            return _("They can see you through walls, until you throw at someone")
        return match.mode.advice(match, session.seat)
