"""Covering designs: a few sets of rows, such that any `slips` rows lie together in one of them."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations, product
from math import comb

import numpy as np
from numpy.typing import NDArray


def covering(rows: Sequence[int], slips: int, prime: int) -> list[frozenset[int]]:
    """About `prime ** slips` sets, each with about one in `prime` of `rows`, the smallest last.

    Each row is a point of a vector space of dimension `slips + 1` over the integers modulo
    `prime`. Any `slips` points lie in a hyperplane, so the hyperplanes are the sets.
    """
    if comb(len(rows), slips) <= len(_normals(slips + 1, prime)):
        return list(map(frozenset, combinations(rows, min(slips, len(rows)))))
    planes = _hyperplanes(len(rows), slips + 1, prime)
    sets = dict.fromkeys(frozenset(np.array(rows)[plane].tolist()) for plane in planes)
    return sorted((each for each in sets if len(each) >= slips), key=len, reverse=True)


@cache
def _normals(dimension: int, prime: int) -> NDArray[np.int64]:
    """A vector for each direction: those whose first entry that is not 0 is 1."""
    vectors = product(range(prime), repeat=dimension)
    return np.array([vector for vector in vectors if next(filter(None, vector), 0) == 1])


def _hyperplanes(points: int, dimension: int, prime: int) -> NDArray[np.bool_]:
    """For each hyperplane, which points it holds. They are placed so that none holds many."""
    normals = _normals(dimension, prime)
    holds = normals @ normals.T % prime == 0
    # The axes come first, so that no hyperplane holds every point.
    placed = np.flatnonzero(normals.sum(axis=1) == 1).tolist()
    load = holds[placed].sum(axis=0)
    while len(placed) < min(points, len(normals)):
        crowding = np.einsum("pq,q->p", holds, 2.0 ** (load - load.max()))
        crowding[placed] = np.inf
        placed.append(int(crowding.argmin()))
        load += holds[placed[-1]]
    return np.transpose(holds[np.resize(placed, points)])
