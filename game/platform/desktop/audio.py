"""Plays sounds on the desktop. Without an audio device, the game runs silently."""

from contextlib import suppress
from functools import cache
from math import cos, pi, sin

import numpy as np
import pygame

from game.ui.activity_messages import Sound
from game.ui.feedback.sound_synthesis import RATE, samples


def init_audio() -> None:
    with suppress(pygame.error):
        pygame.mixer.init(RATE, -16, 2, 256, allowedchanges=0)
        pygame.mixer.set_num_channels(24)


def play_sound(sound: Sound) -> None:
    if pygame.mixer.get_init() and (channel := _load_sound(sound.name).play()):
        angle = (sound.pan + 1) * pi / 4
        channel.set_volume(sound.gain * cos(angle), sound.gain * sin(angle))


@cache
def _load_sound(name: str) -> pygame.mixer.Sound:
    return pygame.mixer.Sound(buffer=(samples(name) * 32767).astype(np.int16).repeat(2).tobytes())
