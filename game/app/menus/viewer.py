"""The replay viewer's controls."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec import Struct

from game.app.activities.replay import ReplayActivity, ReplayMark
from game.app.controller import ActivityController
from game.app.links import REPLAY_MARK, LinkBox, SharedLink, public_url
from game.app.menus.play import OfflinePlay
from game.app.screen import InputMode, Menu
from game.app.widgets import Button, Slider, Widgets
from game.errors import UserError
from game.physics.units import TICK_RATE
from game.replay.recording import Recording
from game.replay.replay_file import pack, to_link
from game.translation import N_, _
from game.ui.controls import Input

if TYPE_CHECKING:
    from game.app.app import App

_CAMERAS = {"chase": N_("Chase"), "eyes": N_("Their eyes"), "free": N_("Free camera")}
_LINK_DELAY = 0.25  # seconds for which the clip must stay the same before its link is made again


class Clip(Struct, frozen=True):
    link: SharedLink
    problem: str
    buttons: list[Button]


class ViewerMenu(Menu, frozen=True):
    label: str
    playhead: Slider  # in frames
    marks: tuple[ReplayMark, ...]
    transport: list[Button]  # before the time
    options: list[Button]  # after it
    clip: Clip | None
    can_fly: bool  # whether the camera takes a stick


def watch(app: App, recording: Recording, address: str, is_starred: bool) -> None:
    """A match's results stay under its replay, so that Leave returns to them."""
    activity = app.activity
    if activity and activity.is_online:
        raise UserError(_("Leave the room to watch a replay."))
    viewer = Viewer(app, app.game.watch(recording), address, is_starred)
    app.notices.clear()
    if isinstance(activity, OfflinePlay) and activity.results:
        app.close_over(activity)
        app.push(viewer)
    else:
        app.begin(viewer)


def _clock(frame: int) -> str:
    minutes, tenths = divmod(round(10 * frame / TICK_RATE), 600)
    return f"{minutes}:{tenths / 10:04.1f}"


class Viewer(ActivityController):
    def __init__(self, app: App, replay: ReplayActivity, address: str, is_starred: bool) -> None:
        super().__init__(app)
        self.address, self._replay, self._link_box = address, replay, LinkBox(app, "clip-link")
        self._is_sharing = self._is_filming = False
        self._kept = is_starred
        self._clip: object = None  # what the link is, or is about to be, made from
        self._clip_changed_at = 0.0
        self._url = self._problem = ""

    @property
    def mode(self) -> InputMode:
        return "watching"

    @property
    def wants_music(self) -> bool:
        return False

    def menu(self, widgets: Widgets) -> ViewerMenu:
        replay, name = self._replay, self.app.inputs.key_name

        def button(id: str, label: str, on_press: Callable[[], object], tip: str = "", repeats: bool = False) -> Button:
            return widgets.button(id, label, on_press, tip=tip, repeats=repeats, enabled=not self._is_filming)

        camera_tip = _("Camera ({key}). Drag to look. The walking keys, {up} and {down} fly.")
        camera_tip = camera_tip.format(key=name("KeyC"), up=name("KeyE"), down=name("KeyQ"))
        transport = [
            button("viewer-leave", _("Leave"), self.close),
            button("step-back", "\u2039", partial(replay.step, -1), _("One frame back (comma)"), repeats=True),
            button("viewer-play", _("Pause") if replay.is_playing else _("Resume"), replay.toggle, name("Space")),
            button("step-on", "\u203a", partial(replay.step, 1), _("One frame on (full stop)"), repeats=True),
        ]
        speed_tip, player_tip = (
            _("Speed ({key})").format(key=name("KeyT")),
            _("Next player ({key})").format(key=name("KeyV")),
        )
        options = [
            button("viewer-speed", f"{replay.speed:g}\u00d7", replay.next_speed, speed_tip, repeats=True),
            button("viewer-camera", _(_CAMERAS[replay.camera]), replay.next_camera, camera_tip, repeats=True),
            button("viewer-player", replay.player_name, replay.next_player, player_tip, repeats=True),
            widgets.button(
                "viewer-keep", "★" if self._kept else "☆", self._keep, enabled=not self._kept, tip=_("Keep")
            ),
            button("viewer-share", _("Share…"), self._toggle_sharing),
        ]
        shown = _("Filming…") if self._is_filming else _clock(replay.playhead)
        playhead = Slider("playhead", _("Time"), replay.playhead, 0, replay.recording.length - 1, 1, shown)
        clip = None
        if self._is_sharing:
            label = _("A link to {start} \N{EN DASH} {end}").format_map(
                dict(zip(("start", "end"), map(_clock, replay.clip_span())))
            )
            buttons = [
                button("save-video", _("Save the clip as a video"), self._film),
                button("save-replay", _("Save the whole replay"), self._save),
            ]
            clip = Clip(self._link_box.widget(widgets, label, self._url, _("Watch this.")), self._problem, buttons)
        widgets.slider(playhead, lambda frame: replay.seek(round(frame)))
        return ViewerMenu(
            _("Replay controls"), playhead, replay.marks, transport, options, clip, replay.camera == "free"
        )

    def on_frame(self, inputs: Input) -> None:
        replay = self._replay
        if self._is_filming and not replay.is_filming:
            self._stop_filming()
        if replay.is_playing and not self._is_filming:  # The clip goes with the playhead.
            self._is_sharing = False
        if not self._is_sharing:
            return
        if (clip := (replay.clip_span(), replay.seat)) != self._clip:  # The old link must not be copied meanwhile.
            self._clip, self._clip_changed_at, self._url, self._problem = clip, self.app.seconds, "", ""
        elif not (self._url or self._problem) and self.app.seconds >= self._clip_changed_at + _LINK_DELAY:
            self._make_link()

    def cancel(self) -> None:
        if not self._is_filming:
            self.close()

    def on_close(self) -> None:
        self._stop_filming()

    def _toggle_sharing(self) -> None:
        self._is_sharing = not self._is_sharing
        if self._is_sharing:
            self._replay.pause()
            self._clip = self._replay.clip_span(), self._replay.seat
            self._make_link()

    def _make_link(self) -> None:
        try:
            self._url, self._problem = public_url(self.app.environment) + REPLAY_MARK + to_link(self._replay.clip()), ""
        except UserError as error:
            self._url, self._problem = "", str(error)

    def _film(self) -> None:
        self.app.platform.start_filming()
        self._is_filming = True
        self._replay.film()

    def _stop_filming(self) -> None:
        if self._is_filming:
            self._is_filming = False
            self.app.platform.stop_filming()

    async def _keep(self) -> None:
        recording, self._kept = self._replay.recording, True
        await self.app.store.replays.keep_starred(recording.title, pack(recording))

    def _save(self) -> None:
        self.app.save_file("dodgeball.replay", pack(self._replay.recording))
