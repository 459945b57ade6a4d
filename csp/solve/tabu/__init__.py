"""Tabu search for a witness: first the colour counts, then the order. It never proves anything.

Read `system.py` first, then `search.py`. Importing this package loads Numba.
"""

from functools import cache

import numpy as np

from common import Board, Deadline, History, Row
from csp.solve.tabu.counts import search_counts
from csp.solve.tabu.order import search_order

__all__ = ["search_counts", "search_order", "warm_up"]


@cache
def warm_up() -> None:
    """Compile the kernel, on a history whose search cannot end before its first step."""
    impossible = History(Board(1, 2), (Row((1,), 0, 0), Row((2,), 0, 0)))
    search_counts(impossible, 1, np.random.default_rng(0), Deadline())
