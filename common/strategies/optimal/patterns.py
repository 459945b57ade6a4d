"""Colour patterns: what is left of a code when its colours are renamed and its pegs reordered."""

from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from common.rules.board import Board
from common.rules.codes import all_codes, to_code
from common.rules.scorer import Code


def patterns(board: Board) -> list[Code]:
    """The lowest code of each pattern, such as 1111, 1112, 1122, 1123 and 1234."""
    longest = board.pegs if board.repeats else 1
    return [_lowest(runs) for runs in _runs(board.pegs, board.colours, longest)]


def pattern_of(code: Code) -> Code:
    """The lowest code with the pattern of `code`."""
    return _lowest(sorted(map(code.count, set(code)), reverse=True))


def pattern_numbers(board: Board) -> NDArray[np.int64]:
    """For each code of the board, the place of its pattern in `patterns`."""
    number = {pattern: index for index, pattern in enumerate(patterns(board))}
    return np.array([number[pattern_of(to_code(code))] for code in all_codes(board)])


def _lowest(runs: list[int]) -> Code:
    return tuple(colour for colour, run in enumerate(runs, 1) for _ in range(run))


def _runs(pegs: int, colours: int, longest: int) -> Iterator[list[int]]:
    """The ways to share out `pegs` among at most `colours` colours, the longest run first."""
    if pegs == 0:
        yield []
    elif colours:
        for run in range(min(pegs, longest), 0, -1):
            yield from ([run, *rest] for rest in _runs(pegs - run, colours - 1, run))
