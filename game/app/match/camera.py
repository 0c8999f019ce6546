"""Where a match is seen from: through the player's eyes while they are in, and otherwise from behind someone."""

from game.app.sessions.session import Session
from game.physics.trig import wrapped
from game.render.camera import Camera
from game.render.canvas import Canvas
from game.render.tick_interpolation import RenderTime
from game.sim.characters.player import OUT_VISIBLE_TICKS
from game.sim.match.match import Phase
from game.ui.cameras.spectator import Spectator
from game.ui.controls import Controls
from game.ui.world_presenter import WorldPresenter

SPECTATOR_PITCH = -16.0  # degrees


class MatchCamera:
    def __init__(self, session: Session, controls: Controls, follows_bot: bool) -> None:
        """With `follows_bot`, as in a demo, the view turns with the player's seat and not with the controls."""
        self._session, self._controls, self._follows_bot = session, controls, follows_bot
        self._spectator = Spectator()
        self.first_person_seat: int | None = None  # None while spectating
        self._last_seat: int | None = None  # the session's seat on the previous tick
        self._was_outfield = False
        self._seconds = 0.0  # that the latest frame took
        self.on_tick()

    @property
    def watched_seat(self) -> int:
        return self._spectator.target_seat

    def watch(self, seat: int) -> None:
        if seat < len(self._session.match.players):
            self._spectator.start(seat)
            self._controls.yaw = self._session.match.players[seat].yaw

    def advance(self, seconds: float) -> None:
        self._seconds = min(seconds, 0.1)
        if self._session.seat is None and not {"throw", "jump"}.isdisjoint(self._controls.tapped):
            self._spectator.next_player(self._session.match)

    def on_tick(self) -> None:
        """Switch between first person and spectating, and reset the view angles on each spawn."""
        session, controls = self._session, self._controls
        seat, match = session.seat, session.match
        playing = None if seat is None or match.players[seat].out else seat
        new_round = match.phase == Phase.COUNTDOWN and session.before.phase != Phase.COUNTDOWN
        outfield = playing is not None and match.players[playing].outfield
        has_arrived = playing != self.first_person_seat or new_round or outfield != self._was_outfield
        if playing is not None and seat != self._last_seat and not new_round:  # taking over from a bot
            controls.yaw, controls.pitch = session.before.players[playing].yaw, 0.0
        elif playing is not None and has_arrived:
            player = match.players[playing]  # online, commands in transit have already changed its yaw
            controls.yaw, controls.pitch = match.arrival_yaw(player), 0.0
        elif playing is None and self.first_person_seat is not None:
            self._spectator.start(self.first_person_seat)
            controls.pitch = SPECTATOR_PITCH
        self.first_person_seat, self._last_seat, self._was_outfield = playing, seat, outfield

    def draw(self, canvas: Canvas, presenter: WorldPresenter, time: RenderTime, slowed: RenderTime) -> Camera:
        """`slowed` is the time that the world is shown at."""
        match, controls, seat = self._session.match, self._controls, self.first_person_seat
        if seat is None:
            if match.players[self.watched_seat].out >= OUT_VISIBLE_TICKS:
                self._spectator.next_player(match)
            eye, pitch = self._spectator.view(slowed.after, slowed, controls.yaw, controls.pitch, self._seconds)
            return presenter.draw_from(canvas, slowed, eye, controls.yaw, pitch)
        if self._follows_bot:
            old, new = time.before.players[seat], match.players[seat]
            controls.yaw = old.yaw + wrapped(new.yaw - old.yaw) * time.blend
            controls.pitch = old.pitch + (new.pitch - old.pitch) * time.blend
        return presenter.draw_from_seat(canvas, time, seat, controls.yaw, controls.pitch, slowed)
