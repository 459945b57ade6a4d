"""Taking numbers from the least up. That beats sorting, since most searches stop after a few."""

import numpy as np

from common.compiled.inner import inner, int64
from common.compiled.memory import VECTOR_BYTES
from common.compiled.vectors import bitmask, load, lowest_bit
from common.strategies.optimal.problem import Costs, Indices


@inner
def following(counts: Indices, length: int, index: int) -> int:
    """The index after `index`, by rising count and then in order, or else -1.

    `counts` is one row of `length` numbers, padded by a vector.
    """
    count = int64(counts[0, index])
    later = _find(counts, length, count, index + 1)
    return later if later >= 0 else first_from(counts, length, count + 1)


@inner
def first_from(counts: Indices, length: int, above: int) -> int:
    """The index of the first of the least counts that are at least `above`, or else -1."""
    gap = np.uint32(2**32 - 1)
    for index in range(length):
        gap = min(gap, np.uint32(counts[0, index] - above))  # Lower counts wrap round to be huge.
    least = above + int64(gap)
    return _find(counts, length, least, int64(0)) if least < 2**32 else -1


@inner
def _find(counts: Indices, length: int, count: int, start: int) -> int:
    for first in range(start, length, VECTOR_BYTES):
        found = bitmask(load(counts, 0, first) == count)
        if found and first + lowest_bit(found) < length:
            return int64(first + lowest_bit(found))
    return -1


@inner
def push(heap: Costs, size: int, entry: int) -> None:
    place = size
    while place and entry < heap[(place - 1) >> 1]:
        heap[place] = heap[(place - 1) >> 1]
        place = (place - 1) >> 1
    heap[place] = entry


@inner
def pop(heap: Costs, size: int) -> int:
    """The hole sinks to a leaf, which takes no branch that could be mispredicted."""
    top, place = int64(heap[0]), int64(0)
    while 2 * place + 2 < size:
        child = 2 * place + 1 + (heap[2 * place + 2] < heap[2 * place + 1])
        heap[place], place = heap[child], child
    push(heap, place, heap[size - 1])
    return top
