"""An exact count in two stages: list the colour counts that suit the rows, then count their orders.

The orders of all the counts are grown together, a peg at a time. Partial codes that have the same
colours left to place, and the same blacks left to score, are merged. It suits about 12x12.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common import Code, Deadline, History
from common.rules.codes import rule_weights, to_array, to_code
from common.search.listing.multisets import count_multisets
from csp.count.merging import merged
from csp.model.domains import open_cells, tally

Table = NDArray[np.int8]

_MOST_PEGS = 14
_FEWEST_CODES = 10**9  # On smaller boards plain enumeration is as quick.
_MOST_MULTISETS = 5 * 10**7
_FEWEST_ROWS = 4  # With fewer, most counts suit them and plain enumeration merges more.
_MOST_COUNTS = 200_000
_MOST_BYTES = 2**28  # In one level.


class Counted(NamedTuple):
    total: int
    code: Code | None


class _TooWide(Exception):
    """A table would not fit in memory."""


def suits_stages(history: History) -> bool:
    if (board := history.board).pegs > _MOST_PEGS:
        return False
    suits = _FEWEST_CODES <= board.size < 2**63 and count_multisets(board) <= _MOST_MULTISETS
    whole_rows = sum(None not in row for row in history.rows)
    all_blacks = all(row.black is not None for row in history.rows)
    return bool(suits and whole_rows >= _FEWEST_ROWS and all_blacks)


def count_by_stages(history: History, deadline: Deadline) -> Counted | None:
    """How many codes fit, and one of them; None if memory is short. Every black must be given."""
    try:
        return _count_orders(history, _list_counts(history, deadline), deadline)
    except _TooWide:
        return None


def _list_counts(history: History, deadline: Deadline) -> Table:
    """The colour counts, one to a row, that give each row its total and keep the rules."""
    board = history.board
    rows = [(guess, b + w) for guess, b, w in history.rows if b is not None and w is not None]
    guessed = np.array([tally(guess, board.colours) for guess, _ in rows], dtype=np.int8)
    guessed = guessed.reshape(-1, board.colours).T
    room = open_cells(history).sum(axis=0).clip(max=board.pegs if board.repeats else 1)
    counts = np.zeros((1, 0), dtype=np.int8)
    # What each partial count still owes: key pegs to each row, and last of all pegs to the board.
    owed = np.array([[*(keys for _, keys in rows), board.pegs]], dtype=np.int8)
    for colour in range(board.colours):
        later = np.append(guessed[colour + 1 :].sum(axis=0), room[colour + 1 :].sum())
        grown = []
        for count in range(room[colour] + 1):
            deadline.check()
            left = owed - np.append(np.minimum(guessed[colour], count), count).astype(np.int8)
            alive = ((left >= 0) & (left <= later) & (left <= left[:, -1:])).all(axis=1)
            grown.append((np.insert(counts[alive], colour, count, axis=1), left[alive]))
            _require_room(grown)
        counts, owed = map(np.vstack, zip(*grown, strict=True))
    for rule in (rule for rule in history.rules if rule.peg is None):
        sums = counts @ rule_weights(rule, board)
        counts = counts[(rule.least <= sums) & (sums <= rule.most)]
    if len(counts) > _MOST_COUNTS:
        raise _TooWide
    return counts


def _count_orders(history: History, counts: Table, deadline: Deadline) -> Counted:
    board, cells = history.board, open_cells(history)
    guesses = to_array(history.guesses, board).T - 1
    blacks = np.array([row.black for row in history.rows], dtype=np.int8)
    # A state is the colours left to place, then the blacks left to score.
    states = np.hstack([counts, np.tile(blacks, (len(counts), 1))])
    codes, ways = counts[:, :0].astype(np.int16), np.ones(len(counts), dtype=np.int64)
    for peg in range(board.pegs):
        grown = []
        for colour in np.flatnonzero(cells[peg]):
            deadline.check()
            used = np.append(np.arange(board.colours) == colour, guesses[peg] == colour)
            parents = np.flatnonzero(states[:, used].all(axis=1))
            children = states[parents] - used
            alive = (children[:, board.colours :] < board.pegs - peg).all(axis=1)
            grown.append((children[alive], parents[alive], np.full(alive.sum(), colour + 1)))
            _require_room(grown)
        if not grown:
            return Counted(0, None)
        states, parents, colours = map(np.concatenate, zip(*grown, strict=True))
        firsts, ways = merged(states, ways[parents])
        states, codes = states[firsts], np.insert(codes[parents[firsts]], peg, colours[firsts], 1)
    return Counted(int(ways.sum()), to_code(codes[0]) if len(codes) else None)


def _require_room(parts: Sequence[Sequence[NDArray[Any]]]) -> None:
    if sum(array.nbytes for part in parts for array in part) > _MOST_BYTES:
        raise _TooWide
