"""What can be said of a history before any solver is loaded."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from common import Board, Code, History, InputError
from common.limits import MAX_MODEL_CELLS
from common.rules.codes import rule_weights

Cells = NDArray[np.bool_]
"""`cells[peg, colour - 1]`: whether the peg may have the colour."""

Counts = NDArray[np.int64]
"""`counts[colour - 1]`: how many pegs have the colour."""


def why_not_modelled(board: Board) -> str | None:
    if board.pegs * board.colours <= MAX_MODEL_CELLS:
        return None
    return (
        f"{board.name} is too large to model: pegs times colours may be {MAX_MODEL_CELLS:,} at most"
    )


def require_modelled(board: Board) -> None:
    if reason := why_not_modelled(board):
        raise InputError(reason)


def every_cell(board: Board) -> Cells:
    return np.ones((board.pegs, board.colours), dtype=np.bool_)


def open_cells(history: History) -> Cells:
    """The cells that neither a row without a black peg nor a rule closes by itself."""
    board = history.board
    cells = every_cell(board)
    for row in history.rows:
        if row.black == 0:
            guess = np.array(row.guess) - 1
            cells[np.arange(board.pegs), guess] = False
            if row.white == 0:
                cells[:, guess] = False
    for rule in history.rules:
        weights = rule_weights(rule, board)
        if rule.peg is None:
            cells &= weights <= rule.most
        else:
            cells[rule.peg - 1] &= (rule.least <= weights) & (weights <= rule.most)
    return cells


def tally(code: ArrayLike, colours: int) -> Counts:
    return np.bincount(np.asarray(code), minlength=colours + 1)[1:]


def required_blacks(history: History, counts: Counts | None) -> list[tuple[Code, int]]:
    """Each guess whose black count is given, or follows from its white count and `counts`."""
    rows = []
    for guess, black, white in history.rows:
        if black is None and white is not None and counts is not None:
            black = int(np.minimum(tally(guess, len(counts)), counts).sum()) - white
        if black is not None:
            rows.append((guess, black))
    return rows
