"""Arrays laid out for vector instructions. This module does not load Numba."""

import math
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

VECTOR_BYTES = 64
"""The width of a vector, which is also that of a cache line."""

_LINE_PAIR = 2 * VECTOR_BYTES  # Processors fetch cache lines two at a time.


def aligned_zeros(shape: tuple[int, ...], dtype: DTypeLike) -> NDArray[Any]:
    """An array on cache lines of its own, so no vector straddles two and no threads share one."""
    size = math.prod(shape) * np.dtype(dtype).itemsize
    memory = np.zeros(size + 2 * _LINE_PAIR, np.uint8)
    return memory[-memory.ctypes.data % _LINE_PAIR :][:size].view(dtype).reshape(shape)
