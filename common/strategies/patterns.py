"""Colour patterns: what is left of a code when its colours are renamed and its pegs reordered."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from common.rules.board import Board
from common.rules.codes import Codes
from common.rules.scorer import Code


def patterns(board: Board) -> list[Code]:
    """The lowest code of each pattern, such as 1111, 1112, 1122, 1123 and 1234."""
    longest = board.pegs if board.repeats else 1
    return [_lowest(runs) for runs in _runs(board.pegs, board.colours, longest)]


def pattern_numbers(codes: Codes) -> NDArray[np.intp]:
    """The place in `patterns` of each code's pattern. Every pattern must be among `codes`."""
    # Written as how often each peg's colour occurs, most first, patterns descend: 4444, 3331, 2222.
    counts = np.column_stack([(codes == colours[:, None]).sum(axis=1) for colours in codes.T])
    return np.unique(np.sort(-counts, axis=1), axis=0, return_inverse=True)[1].ravel()


def _lowest(runs: list[int]) -> Code:
    return tuple(colour for colour, run in enumerate(runs, 1) for _ in range(run))


def _runs(pegs: int, colours: int, longest: int) -> Iterator[list[int]]:
    """The ways to share out `pegs` among at most `colours` colours, the longest run first."""
    if pegs == 0:
        yield []
    elif colours:
        for run in range(min(pegs, longest), 0, -1):
            yield from ([run, *rest] for rest in _runs(pegs - run, colours - 1, run))
