"""Writes a trained network as a bot's file, which needs only numpy. train_bot.py uses it."""

from base64 import b85encode
from collections.abc import Sequence
from textwrap import wrap
from typing import Any

import numpy as np
from numpy.typing import NDArray

Layer = tuple[NDArray[Any], NDArray[Any]]  # weights with a row for each output, and biases

_BOT = '''# {name}
import random
from base64 import b85decode

import numpy as np

SHAPES, CHOICES = {shapes}, {choices}


def play(view):
    """A network scores the choices for moving, looking, hands and feet. One of each is drawn, as in its training."""
    values = np.array(view.vector)
    for index, layer in enumerate(LAYERS):
        values = layer @ np.append(np.tanh(values) if index else values, 1)
    groups = np.split(values, np.cumsum(CHOICES)[:-1])
    return [random.choices(range(len(scores)), np.exp(scores - scores.max()).tolist())[0] for scores in groups]


WEIGHTS = """
{weights}
"""
numbers = np.frombuffer(b85decode("".join(WEIGHTS.split())), "<f2").astype(float)
ends = np.cumsum([rows * columns for rows, columns in SHAPES])
LAYERS = [part.reshape(shape) for part, shape in zip(np.split(numbers, ends), SHAPES)]
'''


def bot_source(name: str, layers: Sequence[Layer], choices: Sequence[int]) -> str:
    """Each layer but the last is followed by tanh. `choices` are the sizes of the action's parts."""
    matrices = [np.column_stack(layer) for layer in layers]
    packed = b85encode(b"".join(matrix.astype("<f2").tobytes() for matrix in matrices)).decode()
    weights = "\n".join(wrap(packed, 116, break_on_hyphens=False))
    return _BOT.format(
        name=name, shapes=[each.shape for each in matrices], choices=list(map(int, choices)), weights=weights
    )
