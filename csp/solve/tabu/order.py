"""Searching for an order of given colours that gives every row its black count."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from common import Code, Deadline, History
from csp.model.domains import Cells, Counts, required_blacks
from csp.solve.tabu.search import MAX_EQUATIONS, Tuning, settle
from csp.solve.tabu.system import Indices, System

# Where few codes fit, the walk must favour likely options to meet one. Where many do, it can
# afford to favour those that are easy to adjust.
_FEW_FIT = Tuning(whitening=0.9, ridge=0.3, caution=0.15, tenure=20)
_MANY_FIT = Tuning(whitening=0.6, ridge=0.1, caution=0, tenure=7, polarity=0.03)
_WEIGHT_OF_A_COUNT = 0.6
_MORE_WORK_IF_MANY_FIT = 3  # CP-SAT then has little to prove, and is far slower to find.


def search_order(
    history: History,
    cells: Cells,
    counts: Counts | None,
    work: int,
    rng: Generator,
    deadline: Deadline,
) -> Code | None:
    """A code with the right black counts, and with `counts` if given, if `work` finds one."""
    board = history.board
    rows = required_blacks(history, counts)
    used = np.zeros(0, dtype=np.intp) if counts is None else np.flatnonzero(counts)
    cells = cells.copy() if counts is None else cells & (counts > 0)
    for guess in (guess for guess, black in rows if black == 0):
        cells[np.arange(board.pegs), np.array(guess) - 1] = False
    rows = [(guess, black) for guess, black in rows if black]
    if len(rows) + len(used) >= MAX_EQUATIONS or not cells.any(axis=1).all():
        return None
    guesses = np.array([guess for guess, _ in rows], dtype=np.int16).reshape(-1, board.pegs).T - 1
    blacks = np.array([black for _, black in rows], dtype=np.int64)

    def effects(pegs: Indices, colours: Indices) -> NDArray[np.bool_]:
        return np.hstack([guesses[pegs] == colours[:, None], used == colours[:, None]])

    system = System(
        prior=np.where(cells, 0.0, -np.inf),
        effects=effects,
        target=blacks if counts is None else np.append(blacks, counts[used]),
        weights=np.repeat([1, _WEIGHT_OF_A_COUNT], [len(rows), len(used)]),
    )
    start = system.prior + rng.random(cells.shape)
    if counts is not None:
        start[np.arange(board.pegs), rng.permutation(np.repeat(used, counts[used]))] += 1
    # Many codes fit if their entropy is well above that of the totals, each taken as Poisson:
    # ln(2 pi e mean) / 2, where 2 pi e is about 17.
    revealed = np.log(17 * system.target.clip(1)).sum() / 2
    if np.log(cells.sum(axis=1)).sum() > 2 * revealed:
        tuning, work = _MANY_FIT, _MORE_WORK_IF_MANY_FIT * work
    else:
        tuning = _FEW_FIT
    found = settle(system, start.argmax(axis=1), tuning, work, rng, deadline)
    return None if found is None else tuple((found + 1).tolist())
