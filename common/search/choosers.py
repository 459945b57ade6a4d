"""Choosing a guess from a set of codes, whichever search found them."""

from collections.abc import Callable
from functools import cache
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes, to_code
from common.rules.scorer import Code

Measure = Literal["minimax", "expected-size", "entropy", "most-parts"]
Choice = Literal[Measure, "similarity", "random"]

# Each takes the sizes of the parts into which guesses split a set, a guess to a row, and gives
# the guesses' costs: lower is better.
MEASURES: dict[Measure, Callable[[NDArray[np.float64]], Any]] = {
    "minimax": lambda sizes: sizes.max(axis=1),
    "expected-size": lambda sizes: (sizes**2).sum(axis=1),
    "entropy": lambda sizes: (sizes * np.log2(np.maximum(sizes, 1))).sum(axis=1),
    "most-parts": lambda sizes: -np.count_nonzero(sizes, axis=1),
}

_SCORINGS_AT_ONCE = 2**22


class Chosen(NamedTuple):
    guess: Code
    scorings: int


def choose(
    codes: Codes, board: Board, choice: Choice, rng: np.random.Generator, deadline: Deadline
) -> Chosen:
    """The one of `codes` that best splits the rest. Ties are broken at random."""
    if choice == "random" or len(codes) <= 2:
        return Chosen(to_code(codes[rng.integers(len(codes))]), 0)
    costs = guess_costs(codes, codes, board, choice, deadline)
    best = np.flatnonzero(costs <= costs.min() + 1e-9)
    return Chosen(to_code(codes[rng.choice(best)]), len(codes) ** 2)


def guess_costs(
    guesses: Codes, codes: Codes, board: Board, choice: Choice, deadline: Deadline
) -> NDArray[np.float64]:
    """The cost of each guess when the secret is among `codes`.

    `similarity` favours the guess that draws the most key pegs from them.
    """
    from common.scoring.batch import feedback_table, part_sizes

    costs = np.zeros(len(guesses))
    step = max(1, _SCORINGS_AT_ONCE // len(codes))
    for first in range(0, len(guesses) if choice != "random" else 0, step):
        deadline.check()
        batch = slice(first, first + step)
        table = feedback_table(guesses[batch], codes, board.colours, board.whites)
        if choice in MEASURES:
            sizes = part_sizes(table, (board.pegs + 1) ** 2)
            costs[batch] = MEASURES[choice](sizes.astype(np.float64))
        else:
            black, white = np.divmod(table, board.pegs + 1)
            costs[batch] = -(black + white).sum(axis=1)
    return costs


@cache
def warm_up_choice() -> None:
    """Compile the kernels that `choose` needs."""
    codes = np.ones((1, 1), dtype=np.int16)
    guess_costs(codes, codes, Board(1, 1), "entropy", Deadline())
