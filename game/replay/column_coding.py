"""Turns a column of a replay into bytes that compress well, and back. A column has a row for each stored frame."""

import numpy as np
from numpy.typing import NDArray

from game.replay.document import StoredColumn

Numbers = NDArray[np.int32]


def encode_column(name: str, numbers: Numbers, is_smooth: bool) -> tuple[StoredColumn, bytes]:
    """Differences are 0 for what seldom changes, and second differences are near 0 for what moves smoothly."""
    changes, order = numbers.T.copy(), 2 if is_smooth else 1
    for _ in range(order):
        changes[:, 1:] -= changes[:, :-1].copy()
    zigzag = ((changes << 1) ^ (changes >> 31)).astype("<u4")  # small of either sign becomes small and positive
    size = (int(zigzag.max(initial=0)).bit_length() + 7) // 8
    planes = zigzag.reshape(-1, 1).view(np.uint8).T[:size]  # all the lowest bytes, then all the next, and so on
    return StoredColumn(name, len(changes), order, size), planes.tobytes()


def decode_column(column: StoredColumn, data: memoryview, frames: int) -> Numbers:
    zigzag = np.zeros((column.count, frames), np.uint32)
    for plane in np.frombuffer(data, np.uint8).reshape(column.size, column.count, frames)[::-1]:
        zigzag <<= 8
        zigzag |= plane
    numbers = ((zigzag >> 1) ^ -(zigzag & 1)).view(np.int32)
    for _ in range(column.order):
        numbers.cumsum(axis=1, dtype=np.int32, out=numbers)
    return numbers.T
