"""The codes that fit a history, found by arranging its multisets. No list of codes is needed."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from common.limits import MAX_ARRANGEMENTS, MAX_MULTISET_PEGS
from common.rules.board import Board, about
from common.rules.codes import Codes, consistent_codes, to_array, why_not_listable
from common.rules.history import History
from common.search.listing.multisets import count_multisets, rows_on_order

_BATCH = 4096


def why_not_arranged(board: Board) -> str | None:
    if board.size < 2**64:
        multisets = count_multisets(board)
        few_left = board.whites and board.size <= multisets * MAX_ARRANGEMENTS
        searchable = few_left or not why_not_listable(board)
        if multisets * board.pegs <= MAX_MULTISET_PEGS and searchable:
            return None
    return f"{board} has {about(board.size)} codes, too many to search; use cpsat"


def count_arrangements(multisets: Codes) -> NDArray[np.float64]:
    """Of each multiset: pegs!, over the factorial of each colour's count."""
    counts, run = np.ones(len(multisets)), np.ones(len(multisets))
    for peg in range(1, multisets.shape[1]):
        run = run * (multisets[:, peg] == multisets[:, peg - 1]) + 1
        counts *= (peg + 1) / run
    return counts


def draws(multisets: Codes, rng: np.random.Generator) -> Iterator[Codes]:
    """Endless batches, drawn uniformly from all the arrangements of `multisets`."""
    edges, count = count_arrangements(multisets).cumsum(), 256
    while True:
        chosen = np.searchsorted(edges, rng.random(count) * edges[-1])
        yield rng.permuted(multisets[chosen], axis=1)
        count = min(2 * count, _BATCH)


def arrangements(history: History, multisets: Codes) -> Iterator[Codes]:
    """The arrangements that fit, lowest first. Batches may be empty, so the caller can stop."""
    counted = [row for row in rows_on_order(history).rows if row.black is not None]
    uncounted = history.only(n for n, row in enumerate(history.rows, 1) if row.black is None)
    guesses = to_array((row.guess for row in counted), history.board)
    blacks = np.array([row.black for row in counted], np.int16)
    # The first peg takes its colours a few at a time, since the lowest are often enough.
    runs = np.bincount(multisets.ravel()).cumsum() // _BATCH
    for run in np.unique(runs):
        firsts = runs == run
        holders = multisets[firsts[multisets.T].any(axis=0)]
        for codes in _arranged(holders, firsts, guesses, blacks):
            yield consistent_codes(uncounted, codes)


def _arranged(
    multisets: Codes, firsts: NDArray[np.bool_], guesses: Codes, blacks: NDArray[np.int16]
) -> Iterator[Codes]:
    """Depth first, the arrangements that start with one of `firsts` and give these black counts."""
    pegs = multisets.shape[1]
    # Each entry has codes whose pegs are final before `peg` and ascending from it, in order of
    # that prefix; a number for each prefix; and the black pegs that each code still owes.
    stack = [(0, multisets, np.zeros(len(multisets), int), np.tile(blacks, (len(multisets), 1)))]
    while stack:
        peg, codes, prefixes, owed = stack.pop()
        if peg == pegs or not len(codes):
            yield codes
            continue
        yield codes[:0]
        parents, codes = _place(codes, peg)
        owed = owed[parents] - (codes[:, peg, None] == guesses[:, peg])
        possible = ((owed >= 0) & (owed < pegs - peg)).all(axis=1)
        kept = np.flatnonzero(possible & firsts[codes[:, 0]])
        keys = prefixes[parents[kept]] * len(firsts) + codes[kept, peg]
        order = np.argsort(keys, kind="stable")
        prefixes = np.diff(keys[order], prepend=-1).astype(bool).cumsum()
        cuts = np.unique(np.searchsorted(prefixes, prefixes[_BATCH::_BATCH]))
        for part in reversed(np.split(np.arange(len(kept)), cuts)):
            rows = kept[order[part]]
            stack.append((peg + 1, codes[rows], prefixes[part], owed[rows]))


def _place(codes: Codes, peg: int) -> tuple[NDArray[Any], Codes]:
    """Each way to move a later colour to `peg`, with the row that it came from."""
    rest = codes[:, peg:]
    parents, taken = np.nonzero(np.diff(rest, axis=1, prepend=0))
    placed = codes[parents]
    shifted = np.arange(1, rest.shape[1]) <= taken[:, None]
    placed[:, peg + 1 :] = np.where(shifted, placed[:, peg:-1], placed[:, peg + 1 :])
    placed[:, peg] = rest[parents, taken]
    return parents, placed
