"""Delta evaluation: a code's scores against many others, as sums of table entries.

Black, and black plus white, are both sums over facts about a code: "peg p is colour c" and "there
are more than j of colour c". An entry holds one fact's effect on each score, a score to a lane.
A swap or a recolouring trades two facts for two others, so four entries update every score.

A table is indexed by block of lanes, entry and lane. Entry `p * (colours + 1) + c` is the fact
about peg p, and with p = pegs + j the one about more than j. Entry 0 is all zero. After the facts
comes the entry at which sums start, then two to work in.
"""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from common.compiled.memory import VECTOR_BYTES, aligned_zeros
from common.limits import MAX_DELTAS, MAX_TUNED_CELLS, MAX_TUNED_PEGS
from common.rules.board import Board
from common.rules.codes import Codes, to_array
from common.rules.history import History, Row

Deltas = NDArray[np.int16]

LANES = VECTOR_BYTES // 2


def why_no_deltas(board: Board) -> str | None:
    """Why the scores of `board` do not fit such tables, or None if they do."""
    if board.pegs <= MAX_TUNED_PEGS and board.pegs * board.colours <= MAX_TUNED_CELLS:
        return None
    return (
        f"{board} is over the limit for walks and guesses-left: "
        f"{MAX_TUNED_PEGS} pegs, and {MAX_TUNED_CELLS:,} pegs x colours"
    )


def most_lanes(board: Board) -> int:
    return MAX_DELTAS // (2 * board.pegs * (board.colours + 1))


def error_deltas(history: History, counts_weight: int) -> Deltas:
    """Sums to a code's errors: a lane for each row's black, and one for its black plus white."""
    # Beyond the limit the latest rows guide the walk; its finds are checked against them all.
    rows = history.rows[-(most_lanes(history.board) // 2) :]
    rows = rows or (Row((1,) * history.board.pegs, None, None),)  # Every code fits this row.
    lanes = []
    for _, black, white in rows:
        weight = 0 if white is None else counts_weight
        if black is None:  # The second lane is the white count alone.
            lanes += [(0, 0, 0), (-weight, weight, -weight * (white or 0))]
        else:
            lanes += [(1, 0, -black), (0, weight, -weight * (black + (white or 0)))]
    guesses = to_array((row.guess for row in rows), history.board).repeat(2, axis=0)
    return _deltas(guesses, history.board, *np.array(lanes).T)


def feedback_deltas(codes: Codes, board: Board) -> Deltas:
    """Sums to a guess's `black * (pegs + 1) + white` against each of `codes`."""
    return _deltas(codes, board, board.pegs + (not board.whites), board.whites, 0)


def _deltas(
    codes: Codes, board: Board, per_black: ArrayLike, per_shared: ArrayLike, start: ArrayLike
) -> Deltas:
    pegs, width = np.arange(board.pegs)[:, None], board.colours + 1
    block, lane = np.divmod(np.arange(len(codes)), LANES)
    table = aligned_zeros((block[-1] + 1, 2 * board.pegs * width + 3, LANES), np.int16)
    table[block, pegs * width + codes.T, lane] = per_black
    ordered = np.sort(codes).T
    run_starts = np.maximum.accumulate(pegs * (np.diff(ordered, axis=0, prepend=0) > 0))
    table[block, (board.pegs + pegs - run_starts) * width + ordered, lane] = per_shared
    table[block, -3, lane] = start
    return table
