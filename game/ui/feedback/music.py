"""Composes the menus' music: sixteen seconds that loop, from a table of chords and a tune."""

from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.physics.units import Floats
from game.ui.feedback.sound_synthesis import RATE

_STEP = RATE // 4  # samples in a quaver, at 120 beats a minute
_MIDDLE_C = 261.63
# One for each bar, in semitones from middle C: C, A minor, F, G, and then C, E minor, F, G.
_CHORDS = ((0, 4, 7), (-3, 0, 4), (-7, -3, 0), (-5, -1, 2), (0, 4, 7), (-8, -5, -1), (-7, -3, 0), (-5, -1, 2))
# Eight quavers to a bar, as degrees of the scale from the C above. A dot is a rest.
_TUNE = "3.5.653. 1.3.5..3 4.6.864. 5..2.35. 3.5.658. 7.5.3.57 6.4.1.46 5.2.7..."
_SCALE = (0, 2, 4, 5, 7, 9, 11, 12)
_BASS_STEPS, _CHORD_STEPS = (0, 3, 4, 6), (2, 5, 7)


@cache
def _note(semitones: int, steps: int, brightness: float) -> Floats:
    """A mallet's sound: a sine that dies away, with an overtone that dies sooner."""
    times = np.arange(steps * _STEP) / RATE
    phase, left = 2 * np.pi * _MIDDLE_C * 2 ** (semitones / 12) * times, np.linspace(1, 0, len(times))
    wave: Floats = (np.sin(phase) + brightness * np.sin(3 * phase) * left**6) * left**2 * np.minimum(times / 0.004, 1)
    return wave


def menu_music() -> NDArray[np.float32]:
    bars = _TUNE.split()
    length = 8 * len(bars) * _STEP
    track = np.zeros(length + 3 * _STEP)

    def play(step: int, wave: Floats, gain: float) -> None:
        track[step * _STEP : step * _STEP + len(wave)] += wave * gain

    for bar, (chord, tune) in enumerate(zip(_CHORDS, bars, strict=True)):
        for step in _BASS_STEPS:
            play(8 * bar + step, _note(chord[2 if step == 6 else 0] - 12, 2, 0.5), 0.55)
        for step in _CHORD_STEPS:
            play(8 * bar + step, np.sum([_note(each, 1, 0.2) for each in chord], axis=0), 0.13)
        for step, degree in enumerate(tune):
            if degree != ".":
                play(8 * bar + step, _note(12 + _SCALE[int(degree) - 1], 3, 0.35), 0.36)
    track[: len(track) - length] += track[length:]  # The last notes ring on into the first, so the loop has no seam.
    return np.array(track[:length] * (0.8 / abs(track).max()), np.float32)
