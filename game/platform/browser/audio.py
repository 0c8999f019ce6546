"""Gives the page each sound's samples, once."""

import page
from pyodide.ffi import to_js

from game.ui.activity_messages import Sound
from game.ui.feedback.music import menu_music
from game.ui.feedback.sound_synthesis import RATE, RECIPES, samples

_MUSIC = "music"


class BrowserAudio:
    def __init__(self) -> None:
        self._unsent = [*RECIPES, _MUSIC]

    def prepare_next(self, wants_music: bool) -> None:
        """Call this each frame. A sound can take a whole frame's time to make, so each is made ahead of need."""
        if self._unsent and (wants_music or self._unsent != [_MUSIC]) and page.isAudioRunning():
            self._send(self._unsent[0])

    def play(self, sound: Sound) -> None:
        if sound.name in self._unsent and page.isAudioRunning():
            self._send(sound.name)
        page.playSound(sound.name, sound.gain, sound.pan)

    def _send(self, name: str) -> None:
        self._unsent.remove(name)
        page.addSound(name, to_js(menu_music() if name == _MUSIC else samples(name)), RATE)
