"""Merging the partial codes that have the same futures."""

from math import prod
from typing import Any

import numpy as np
from numpy.typing import NDArray


def alike(table: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """The first of each kind of row in `table`, and each row's kind. Entries are not negative."""
    sizes = [most + 1 for most in table.max(axis=0, initial=0).tolist()]
    if prod(sizes) < 2**63:  # Whole numbers sort several times faster than strings of bytes.
        rows = np.zeros(len(table), dtype=np.int64)
        for column, size in zip(table.T, sizes, strict=True):
            if size > 1:
                rows = rows * size + column
    else:
        rows = np.ascontiguousarray(table).view(f"V{table.shape[1] * table.itemsize}").ravel()
    _, firsts, kinds = np.unique(rows, return_index=True, return_inverse=True)
    return firsts, kinds


def merged(table: NDArray[Any], weights: NDArray[Any]) -> tuple[NDArray[np.intp], NDArray[Any]]:
    """The first of each kind of row in `table`, and the total weight of each kind."""
    firsts, kinds = alike(table)
    totals = np.zeros(len(firsts), dtype=weights.dtype)
    np.add.at(totals, kinds, weights)
    return firsts, totals
