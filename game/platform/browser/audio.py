"""Gives the page each sound's samples, once."""

from collections.abc import Sequence

import page
from pyodide.ffi import to_js

from game.ui.activity_messages import Sound
from game.ui.feedback.music import TRACKS, track
from game.ui.feedback.sound_synthesis import RATE, RECIPES, samples


class BrowserAudio:
    def __init__(self) -> None:
        self._unsent, self._unsent_tracks = list(RECIPES), list(TRACKS)

    def prepare_next(self, music: Sequence[str]) -> None:
        """Call this each frame. A sound can take a whole frame's time to make, so each is made ahead of need."""
        if self._unsent and page.isAudioRunning():
            self._send(self._unsent[0])
        elif music and self._unsent_tracks and page.isAudioRunning():
            name = min(self._unsent_tracks, key=lambda each: each not in music)
            self._unsent_tracks.remove(name)
            page.addTrack(name, to_js(track(name)), RATE)

    def play(self, sound: Sound) -> None:
        if sound.name in self._unsent and page.isAudioRunning():
            self._send(sound.name)
        page.playSound(sound.name, sound.gain, sound.pan)

    def _send(self, name: str) -> None:
        self._unsent.remove(name)
        page.addSound(name, to_js(samples(name)), RATE)
