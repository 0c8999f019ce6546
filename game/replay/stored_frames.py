"""Converts a recording's rows to the named columns of a file, and back."""

from array import array

import numpy as np

from game.errors import UserError
from game.replay import frames
from game.replay.column_coding import Numbers, decode_column, encode_column
from game.replay.document import Document, StoredColumn, damaged
from game.replay.recording import MAX_CELLS, Recording
from game.translation import _

_JUMP = 300  # centimetres or tenths of a degree between two stored frames, across which nothing is interpolated


def store_frames(recording: Recording, stride: int) -> tuple[list[StoredColumn], bytes]:
    table = np.frombuffer(recording.rows, np.int32).reshape(-1, recording.width)[::stride]
    encoded = [
        encode_column(name, _part(table, indices), name in frames.SMOOTH)
        for name, indices in recording.columns.items()
        if indices
    ]
    return [column for column, _data in encoded], b"".join(data for _column, data in encoded)


def load_frames(document: Document, recording: Recording) -> "array[int]":
    """The rows for an empty recording. A column that the file lacks has its default, and an unknown one is skipped."""
    check_size(document.length, recording.width)
    count = len(range(0, document.length, document.stride))
    if sum(column.count * column.size * count for column in document.columns) != len(document.frames):
        raise damaged()
    rows = array("i", [0]) * (document.length * recording.width)
    table, start = np.frombuffer(rows, np.int32).reshape(-1, recording.width), 0
    for name, default in frames.DEFAULTS.items():
        _part(table, recording.columns[name])[:] = default
    for column in document.columns:
        end = start + column.count * column.size * count
        if indices := recording.columns.get(column.name):
            if len(indices) != column.count:
                raise damaged()
            _part(table, indices)[:: document.stride] = decode_column(column, document.frames[start:end], count)
        start = end
    if document.stride > 1:
        _fill_in(table, recording.columns, document.stride)
    return rows


def check_size(length: int, width: int) -> None:
    if length * width > MAX_CELLS:
        raise UserError(_("a replay's frames may hold at most {limit:,} numbers").format(limit=MAX_CELLS))


def _part(table: Numbers, indices: range) -> Numbers:
    return table[:, indices.start : indices.stop : indices.step]


def _fill_in(table: Numbers, columns: dict[str, range], stride: int) -> None:
    """Make the frames between those that were stored. Smooth columns are interpolated, and the rest hold."""
    is_held = _part(table, columns["ball.status"])[::stride] == frames.HELD  # and then the ball has no position
    for name, indices in columns.items():
        column = _part(table, indices)
        stored = column[::stride].copy()
        change = np.diff(stored, axis=0, append=stored[-1:])
        change *= (name in frames.SMOOTH) & (change > -_JUMP) & (change < _JUMP)
        if name.startswith("ball."):
            change[is_held | np.roll(is_held, -1, axis=0)] = 0
        for step in range(1, stride):
            between = column[step::stride]
            between[:] = (stored + change * step // stride)[: len(between)]
