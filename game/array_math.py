"""Operations on arrays, in place of those of numpy's that are slow or that need numpy.linalg or numpy.ma.

The site has no numpy.linalg, and only a stand-in for numpy.ma.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

_YZX, _ZXY = np.array([1, 2, 0]), np.array([2, 0, 1])
_BATCH = 32_768  # rows


def batches(rows: NDArray[Any]) -> Iterator[NDArray[Any]]:
    """Views of the rows, a few thousand at a time, so that work on a large array makes only small temporary ones."""
    return (rows[start : start + _BATCH] for start in range(0, len(rows), _BATCH))


def row_dot(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    product = a * b
    total: NDArray[Any] = product[:, 0] + product[:, 1] + product[:, 2]
    return total


def row_cross(a: NDArray[Any], b: NDArray[Any]) -> NDArray[Any]:
    """The cross products of the vectors along the last axis."""
    product: NDArray[Any] = a.take(_YZX, -1) * b.take(_ZXY, -1) - a.take(_ZXY, -1) * b.take(_YZX, -1)
    return product


def row_lengths(vectors: ArrayLike) -> NDArray[Any]:
    """The lengths of the vectors along the last axis."""
    lengths: NDArray[Any] = np.sqrt(np.add.reduce(np.square(np.asarray(vectors)), -1))
    return lengths


def distinct(values: ArrayLike) -> NDArray[Any]:
    """Each value once, in increasing order."""
    ordered = np.sort(values, axis=None)
    is_first = np.ones(len(ordered), bool)
    is_first[1:] = ordered[1:] != ordered[:-1]
    return ordered[is_first]


def equal_rows(columns: Iterable[NDArray[Any]]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Group a table's rows that are equal once rounded. Return each group's first row, and each row's group."""
    key = _hashes(columns)
    order = key.argsort(kind="stable")
    key.sort()
    is_first = np.ones(len(key), bool)
    is_first[1:] = key[1:] != key[:-1]
    del key  # np.unique does the same in twice the memory.
    groups = np.empty_like(order)
    groups[order] = is_first.cumsum() - 1
    return order[is_first], groups


def _hashes(columns: Iterable[NDArray[Any]]) -> NDArray[np.uint64]:
    columns = iter(columns)
    key: NDArray[np.uint64] = next(columns).round().astype(np.int64).view(np.uint64)
    for column in columns:
        for keys, values in zip(batches(key), batches(column)):
            keys ^= keys >> np.uint64(29)
            keys *= np.uint64(0x9E3779B97F4A7C15)
            keys += values.round().astype(np.int64).view(np.uint64)
    return key


def median(values: ArrayLike) -> float:
    """The median of all the values, or nan if there are none."""
    ordered = np.sort(values, axis=None)
    if not len(ordered):
        return np.nan
    return float((ordered[(len(ordered) - 1) // 2] + ordered[len(ordered) // 2]) / 2)


def percentiles(values: ArrayLike, percents: Sequence[float]) -> NDArray[Any]:
    """A row for each percentile of the values along the first axis, with linear interpolation between ranks."""
    ordered = np.sort(values, axis=0).astype(np.float64)
    last, rows = len(ordered) - 1, []
    for percent in percents:
        rank, fraction = divmod(last * percent / 100, 1)
        below, above = ordered[int(rank)], ordered[min(int(rank) + 1, last)]
        rows.append(below + (above - below) * fraction)
    return np.array(rows)
