"""Synthesises each sound from sine waves and noise on first use."""

from collections.abc import Callable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from game.physics.units import Floats

RATE = 22_050


def _times(seconds: float) -> Floats:
    return np.arange(round(seconds * RATE)) / RATE


def _envelope(wave: Floats, attack: float) -> Floats:
    """Apply an envelope that rises for the fraction `attack` of the wave, then decays."""
    progress = np.linspace(0, 1, len(wave))
    shaped: Floats = wave * np.minimum(progress / attack, 1) * (1 - progress) ** 2
    return shaped


def tone(start: float, end: float, seconds: float, harmonics: float = 0.2, attack: float = 0.02) -> Floats:
    """Return a tone that glides between two frequencies, in hertz."""
    phase = 2 * np.pi * np.cumsum(start * (end / start) ** (_times(seconds) / seconds)) / RATE
    return _envelope(np.sin(phase) + harmonics * np.sin(2 * phase) + harmonics / 2 * np.sin(3 * phase), attack)


def noise(window: int, seconds: float, attack: float = 0.01) -> Floats:
    count, index = len(_times(seconds)), np.arange(len(_times(seconds)) + window)
    sums = np.cumsum(np.sin(index * index * 0.7331) * 43758.5453 % 1 - 0.5)
    return _envelope((sums[window:] - sums[:count]) * 2 / window**0.5, attack)


def mix(*parts: Floats, apart: float = 0.0) -> Floats:
    starts = [round(index * apart * RATE) for index in range(len(parts))]
    mixed = np.zeros(max(start + len(part) for start, part in zip(starts, parts, strict=True)))
    for start, part in zip(starts, parts, strict=True):
        mixed[start : start + len(part)] += part
    return mixed


def _tune(semitones: Sequence[int], apart: float, seconds: float = 0.3) -> Floats:
    """Return a sequence of notes, given in semitones from the C above middle C."""
    return mix(*(tone(pitch := 523.25 * 2 ** (step / 12), pitch, seconds, 0.35) for step in semitones), apart=apart)


def _rubber(pitch: float, seconds: float) -> Floats:
    """Return a ball's impact: a thud, and the ring of the air inside it."""
    ring = (tone(pitch * mode, pitch * mode * 0.97, seconds, 0) * 0.16 for mode in (3.1, 4.9, 6.7))
    return mix(tone(pitch * 1.5, pitch * 0.6, seconds * 0.6), noise(5, 0.03) * 0.6, *ring)


def _crowd(seconds: float) -> Floats:
    """Return a roar of voices, each gliding to its own pitch, with scattered claps."""
    voices = [tone(210 + 37 * i, 300 + 53 * (i * 7 % 9), seconds, 0.7, 0.2) * 0.05 for i in range(9)]
    claps = mix(*(noise(2 + i % 3, 0.03) * (0.5 - i / 70) for i in range(30)), apart=seconds / 34)
    return mix(noise(9, seconds, 0.18), claps, *voices)


def _gasp(seconds: float) -> Floats:
    """Return a crowd's "ooh": a breath, and round voices that rise and fall away."""
    pitches = [170 + 23 * voice + 9 * (voice * 5 % 7) for voice in range(10)]
    voices = [
        mix(
            tone(pitch, 1.35 * pitch, seconds / 2, 0.3, 0.6),
            tone(1.3 * pitch, pitch, seconds * 0.7, 0.3, 0.2),
            apart=seconds / 5,
        )
        for pitch in pitches
    ]
    return mix(noise(22, seconds * 0.8, 0.3) * 4, *voices)


def _ringing(pitches: Sequence[float], seconds: float) -> Floats:
    """Return the overtones of something that has been struck. The higher die sooner."""
    return mix(*(tone(pitch, pitch, seconds * 0.8**order, 0, 0.01) for order, pitch in enumerate(pitches)))


def _whistle(seconds: float) -> Floats:
    times = _times(seconds)
    wave = np.sin(2 * np.pi * 2350 * times + 2.2 * np.sin(2 * np.pi * 38 * times))
    shaped: Floats = wave * np.minimum(np.minimum(times, seconds - times) / 0.03, 1)
    return shaped


# Each sound's peak amplitude and generator.
RECIPES: dict[str, tuple[float, Callable[[], Floats]]] = {
    "bounce": (0.6, lambda: _rubber(150, 0.2)),
    "thud": (0.55, lambda: mix(tone(125, 60, 0.16), noise(40, 0.08) * 0.6)),
    "knock": (0.6, lambda: mix(_rubber(140, 0.18), _ringing((410, 690), 0.09) * 0.6)),
    "clack": (0.6, lambda: mix(_rubber(200, 0.12), noise(2, 0.025) * 1.5)),
    "rustle": (0.4, lambda: mix(noise(3, 0.26, 0.08), tone(100, 70, 0.1) * 0.4)),
    "clang": (0.55, lambda: mix(_rubber(150, 0.12), _ringing((287, 463, 791, 1130), 0.55) * 0.5)),
    "ping": (0.45, lambda: mix(_rubber(190, 0.08), _ringing((1480, 2270, 3390), 0.35) * 0.4)),
    "rattle": (
        0.5,
        lambda: mix(
            *(mix(noise(2, 0.05), _ringing((1700 + 230 * (i * 3 % 5),), 0.06) * 0.4) * 0.8**i for i in range(8)),
            apart=0.045,
        ),
    ),
    "boing": (0.55, lambda: mix(tone(110, 420, 0.3, 0.5), tone(220, 640, 0.22) * 0.4, noise(8, 0.2, 0.3) * 0.5)),
    "gasp": (0.35, lambda: _gasp(1.2)),
    "hit": (1.0, lambda: mix(_rubber(120, 0.38), noise(14, 0.12), noise(2, 0.02) * 1.5, tone(90, 42, 0.22))),
    "block": (0.8, lambda: _rubber(240, 0.26)),
    "jump": (0.2, lambda: mix(tone(190, 330, 0.12), noise(20, 0.06))),
    "dodge": (0.45, lambda: noise(16, 0.24, 0.25)),
    "wind_up": (0.2, lambda: tone(170, 420, 0.7, 0.3, 0.8)),
    "charged": (0.25, lambda: tone(1250, 1250, 0.14)),
    "throw": (0.55, lambda: mix(noise(6, 0.22, 0.2), tone(520, 180, 0.2, 0, 0.2) * 0.3)),
    "fake": (0.35, lambda: noise(7, 0.11, 0.3)),
    "guard": (0.25, lambda: noise(10, 0.08, 0.3)),
    "fumble": (0.3, lambda: tone(260, 150, 0.25, 0.5)),
    "pass": (0.4, lambda: mix(noise(12, 0.16, 0.3), tone(400, 640, 0.14) * 0.5)),
    "pick_up": (0.4, lambda: mix(tone(380, 620, 0.09), noise(12, 0.04) * 0.5)),
    "receive": (0.55, lambda: mix(noise(9, 0.05), _tune((4, 11), 0.06, 0.18))),
    "catch": (0.8, lambda: mix(noise(7, 0.07) * 2, _rubber(170, 0.1), _tune((0, 7), 0.08) * 0.6)),
    "perfect": (0.85, lambda: mix(noise(7, 0.07) * 2, _rubber(170, 0.1), _tune((0, 7, 12, 16), 0.06) * 0.7)),
    "scored": (0.7, lambda: mix(tone(1320, 1320, 0.09, 0.1), tone(1980, 1980, 0.3, 0.1), apart=0.05)),
    "was_caught": (0.6, lambda: mix(tone(311, 300, 0.2, 1.0), tone(233, 208, 0.42, 1.0), apart=0.16)),
    "was_countered": (
        0.7,
        lambda: mix(*(tone(pitch, pitch * 0.94, 0.2, 1.2) for pitch in (622, 440, 311, 622)), apart=0.09),
    ),
    "blast": (1.0, lambda: mix(noise(60, 0.8) * 1.5, noise(6, 0.15), tone(110, 32, 0.6))),
    "cheer": (0.4, lambda: _crowd(1.9)),
    "out": (0.45, lambda: mix(tone(980, 260, 0.6, 0.1, 0.15), _whistle(0.14) * 0.4, apart=0.1)),
    "back_in": (0.4, lambda: _tune((-5, 0, 4), 0.07, 0.2)),
    "ball_back": (0.35, lambda: tone(300, 900, 0.12)),
    "count": (0.4, lambda: tone(660, 660, 0.22, 0.4)),
    "whistle": (0.25, lambda: _whistle(0.45)),
    "tick": (0.35, lambda: tone(990, 940, 0.08, 0.6)),
    "buzzer": (0.35, lambda: mix(tone(155, 150, 0.7, 1.5), tone(208, 200, 0.7, 1.5))),
    "alarm": (0.45, lambda: _tune((6, 0, 6, 0), 0.16)),
    "round": (0.45, lambda: mix(_whistle(0.3) * 0.5, _tune((0, 4, 7), 0.11), apart=0.3)),
    "match": (0.55, lambda: mix(_whistle(0.5) * 0.6, _tune((0, 4, 7, 12, 7, 12, 16), 0.13, 0.5), apart=0.5)),
}


@cache
def samples(name: str) -> NDArray[np.float32]:
    peak, make = RECIPES[name]
    wave = make()
    return np.array(wave * (peak / abs(wave).max()), np.float32)
