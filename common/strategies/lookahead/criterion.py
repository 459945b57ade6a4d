"""The four measures in a form that the search can bound.

Each part has a price, the measure of that part alone, and a split costs their sum or maximum.
Prices are convex, so no split is cheaper than an even one. They are also never negative, so a
partial sum is a lower bound; for that, `most-parts` adds the part's size to its price of -1.
"""

from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from common.rules.board import Board
from common.scoring.measures import MEASURES, Measure
from common.strategies.bounds import losing_feedbacks

MINIMAX, EXPECTED_SIZE, ENTROPY, MOST_PARTS = range(4)  # In the order of `Measure`.


class Criterion(NamedTuple):
    """How a guess is chosen."""

    measure: int
    prices: NDArray[np.float64]  # By the size of a part.
    feedbacks: int  # The most parts that a split can have.
    any_guess: bool  # Whether a code that cannot be the secret may be guessed.
    seed: int  # Orders tied guesses at random; with 0 the lowest wins.


def criterion_for(
    board: Board, measure: Measure, largest: int, any_guess: bool = True, seed: int = 0
) -> Criterion:
    """The criterion for sets of up to `largest` secrets."""
    sizes = np.arange(largest + 2, dtype=np.float64)
    prices = MEASURES[measure](sizes[:, None]) + sizes * (measure == "most-parts")
    number = get_args(Measure).index(measure)
    return Criterion(number, prices, losing_feedbacks(board) + 1, any_guess, seed)
