"""A whole game: count the pegs on each line, then place them by halving."""

from itertools import islice

import numpy as np
from numpy.typing import NDArray

from common.rules.board import Board
from common.rules.codes import Codes
from common.strategies.halving.layouts import Colours, Diagonals
from common.strategies.halving.placing import Placing
from common.strategies.halving.swaps import break_deadlock
from common.strategies.halving.weighing.blank import find_blank
from common.strategies.halving.weighing.census import Census
from common.strategies.halving.weighing.inquiry import Inquiry

_HEAD_START = 8  # Pegs to count before placing starts. Their holes then serve the census.


def break_code(board: Board, capacity: int) -> Inquiry[Codes]:
    """The secret, found with lists of at most `capacity` joint answers."""
    inquiry = (_by_colours if board.guesses_may_repeat else _by_diagonals)(board, capacity)
    order = hole_order(board)
    try:
        guess = next(inquiry)
        while True:
            guess = inquiry.send((yield guess[order]))
    except StopIteration as end:
        secret: Codes = end.value
        return secret[order]


def hole_order(board: Board) -> NDArray[np.intp]:
    """A fixed shuffle of the holes, so that an orderly secret is no harder than a random one."""
    # Unlike Generator, RandomState keeps its stream in every version of NumPy.
    return np.random.RandomState(0).permutation(board.pegs)


def _by_colours(board: Board, capacity: int) -> Inquiry[Codes]:
    census = Census(board, capacity)
    while not (census.complete or (board.whites and _can_start(census))):
        yield from census.ask()
    if board.colours == 1:
        return np.ones(board.pegs, dtype=np.int16)
    blank = yield from find_blank(board, census.counts)
    layout = Colours(board, blank.guess)
    for hole in np.flatnonzero(blank.found).tolist():
        layout.settle(int(blank.found[hole]), 1 << hole)

    placing, added = Placing(layout, capacity), 0
    while True:
        # The last colour is not asked for. It takes the holes that the others leave.
        if added < len(census.counts):
            for colour, pegs in islice(census.counts.items(), added, board.colours - 1):
                placing.add(colour, pegs)
            added = len(census.counts)
        if (guess := placing.plan()) is None:
            if census.complete:
                break
            yield from census.ask()
        elif census.complete:
            placing.learn((yield guess).black)
        else:
            # A colour not yet counted scores no black in a hole whose peg has been found.
            census.lay(guess, np.flatnonzero(layout.secret))
            feedback = yield guess
            placing.learn(feedback.black)
            census.learn(guess, feedback)
    layout.settle(next(reversed(census.counts)), layout.unsettled)
    return layout.secret


def _can_start(census: Census) -> bool:
    """Whether there is an absent colour to fill holes with, and enough to place."""
    return 0 in census.counts.values() and sum(census.counts.values()) >= _HEAD_START


def _by_diagonals(board: Board, capacity: int) -> Inquiry[Codes]:
    layout = Diagonals(board)
    placing, left = Placing(layout, capacity), board.pegs
    for line in range(1, board.colours + 1):
        pegs = (yield layout.line(line)).black if left and line < board.colours else left
        placing.add(line, pegs)
        left -= pegs
    while layout.unsettled:
        if (guess := placing.plan()) is not None:
            black, _ = yield guess
            placing.learn(black - int((guess == layout.secret).sum()))
        elif layout.unsettled:
            yield from break_deadlock(layout)
            placing.reopen()
    return layout.secret
