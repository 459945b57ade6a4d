"""The way out when too few cells are known to be empty for any guess without repeats to be filled.

It is rare except on small boards. It always learns something, so every game ends.
"""

import numpy as np
from numpy.typing import NDArray

from common.errors import Contradiction
from common.rules.codes import Codes
from common.strategies.halving.layouts import Diagonals
from common.strategies.halving.weighing.inquiry import Inquiry


def break_deadlock(layout: Diagonals) -> Inquiry[None]:
    """Find more empty cells, by luck, or else one more peg."""
    board, holes = layout.board, np.flatnonzero(layout.secret == 0)
    unused = np.setdiff1d(np.arange(1, board.colours + 1), layout.secret)
    rng, guess = np.random.RandomState(np.count_nonzero(layout.empty)), layout.secret.copy()
    # At least a third of such guesses score nothing in the open holes.
    for _ in range(1 + len(holes) // 8):
        guess[holes] = rng.permutation(unused)[: len(holes)]
        black, _ = yield guess
        if black == board.pegs - len(holes) and not layout.empty[holes, guess[holes]].all():
            layout.empty[holes, guess[holes]] = True
            return
    hole = int(holes[np.argmax(layout.empty[holes].sum(axis=1))])
    colour = yield from _climb(guess, black, hole, np.flatnonzero(~layout.empty[hole, 1:]) + 1)
    if layout.empty[hole, colour]:
        raise Contradiction
    layout.settle(layout.line_through(hole, colour), 1 << hole)


def _climb(guess: Codes, black: int, hole: int, colours: NDArray[np.intp]) -> Inquiry[int]:
    """The peg in `hole`, which is one of `colours`.

    To swap the right colour into a wrong hole gains a black and loses none. So the hole is right
    once no swap gains.
    """
    untried = colours.tolist()
    while untried:
        colour = untried.pop()
        trial = np.where(guess == colour, guess[hole], guess)
        trial[hole] = colour
        scored, _ = yield trial
        if scored > black:
            guess, black, untried = trial, scored, colours.tolist()
    return int(guess[hole])
