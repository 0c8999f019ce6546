"""Composes the music: loops of eight bars over one table of chords.

The menus have one track. A match has four that play in step, and the score decides which of them are heard.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.physics.units import Floats
from game.ui.feedback.sound_synthesis import RATE, mix, noise, tone

Mix = tuple[str, ...]  # the tracks that are heard
_Notes = Iterator[tuple[float, Floats, float]]  # the quaver that each starts on, its wave and its gain

MENU_MIX: Mix = ("menu",)
_STROLL, _RUN = RATE // 4, round(RATE / 4.8)  # samples in a quaver, at 120 and at 144 beats a minute
_MIDDLE_C = 261.63
# One for each bar, in semitones from middle C: C, A minor, F, G, and then C, E minor, F, G.
_CHORDS = ((0, 4, 7), (-3, 0, 4), (-7, -3, 0), (-5, -1, 2), (0, 4, 7), (-8, -5, -1), (-7, -3, 0), (-5, -1, 2))
# Eight quavers to a bar, as degrees of the scale from the C above. A dot is a rest.
_TUNE = "3.5.653. 1.3.5..3 4.6.864. 5..2.35. 3.5.658. 7.5.3.57 6.4.1.46 5.2.7..."
_AHEAD_TUNE = "5.58.853 6.6.3.1. 4.46.864 5.7.5.2. 5.58.853 7.7.5.3. 4.6.8.6. 7.5.7.8."
_SCALE = (0, 2, 4, 5, 7, 9, 11, 12)
_BASS_STEPS, _CHORD_STEPS = (0, 3, 4, 6), (2, 5, 7)


def match_mix(score: Sequence[int], goal: int, team: int | None) -> Mix:
    """`team` is the listener's. Someone who only watches is on the leader's side."""
    best, second = sorted(score, reverse=True)[:2]
    mood = ("behind",) if team is not None and score[team] < best else ("ahead",) if best > second else ()
    return "beat", *mood, *(("climax",) if goal - best <= max(goal // 5, 1) else ())


def track(name: str) -> NDArray[np.float32]:
    compose, quaver, peak = TRACKS[name]
    length = 8 * len(_CHORDS) * quaver
    samples = np.zeros(length + RATE, np.float32)
    for step, wave, gain in compose():
        samples[round(step * quaver) :][: len(wave)] += wave * gain
    samples[:RATE] += samples[length:]  # The last notes ring on into the first, so the loop has no seam.
    return np.asarray(samples[:length] * np.float32(peak / abs(samples).max()))


@cache
def _note(semitones: int, seconds: float, brightness: float) -> Floats:
    """A mallet's sound: a sine that dies away, with an overtone that dies sooner."""
    times = np.arange(round(seconds * RATE)) / RATE
    phase, left = 2 * np.pi * _MIDDLE_C * 2 ** (semitones / 12) * times, np.linspace(1, 0, len(times))
    wave: Floats = (np.sin(phase) + brightness * np.sin(3 * phase) * left**6) * left**2 * np.minimum(times / 0.004, 1)
    return wave


def _in_each_bar(steps: Iterable[float]) -> list[tuple[float, float, tuple[int, int, int]]]:
    """Each is its quaver in the whole loop, its quaver in the bar, and the bar's chord."""
    return [(8 * bar + step, step, chord) for step in steps for bar, chord in enumerate(_CHORDS)]


def _melody(tune: str, seconds: float, brightness: float, gain: float) -> _Notes:
    for step, degree in enumerate(tune.replace(" ", "")):
        if degree != ".":
            yield step, _note(12 + _SCALE[int(degree) - 1], seconds, brightness), gain


def _menu() -> _Notes:
    for at, step, chord in _in_each_bar(_BASS_STEPS):
        yield at, _note(chord[2 if step == 6 else 0] - 12, 0.5, 0.5), 0.55
    for at, _, chord in _in_each_bar(_CHORD_STEPS):
        yield from ((at, _note(each, 0.25, 0.2), 0.13) for each in chord)
    yield from _melody(_TUNE, 0.75, 0.35, 0.36)


def _beat() -> _Notes:
    kick, clap, hat = tone(150, 45, 0.16), noise(4, 0.1), noise(1, 0.03)
    for at, step, chord in _in_each_bar(range(8)):
        yield at, hat if step % 2 else clap if step % 4 else kick, 0.12 if step % 2 else 0.3 if step % 4 else 0.9
        if step != 1:
            yield at, _note(chord[0] - (0 if step in (3, 7) else 12), 0.2, 0.9), 0.45


def _ahead() -> _Notes:
    return _melody(_AHEAD_TUNE, 0.35, 0.7, 1.0)


def _behind() -> _Notes:
    """A figure that keeps leaning on the semitone under each chord's fifth."""
    for at, step, chord in _in_each_bar(range(8)):
        yield at, _note((chord[2], chord[2] - 1, chord[2], chord[0])[int(step) % 4], 0.2, 1.2), 1.0


def _climax() -> _Notes:
    roll = mix(noise(3, 0.05), tone(220, 170, 0.05) * 0.5)
    for at, step, chord in _in_each_bar([half / 2 for half in range(16)]):
        yield at, _note(24 + chord[int(2 * step) % 3], 0.12, 0.3), 0.5
        yield at, roll, 0.1 + step / 16


# Each track's notes, the length of its quaver, and its peak amplitude.
TRACKS: dict[str, tuple[Callable[[], _Notes], int, float]] = {
    "menu": (_menu, _STROLL, 0.8),
    "beat": (_beat, _RUN, 0.45),
    "ahead": (_ahead, _RUN, 0.2),
    "behind": (_behind, _RUN, 0.16),
    "climax": (_climax, _RUN, 0.2),
}
