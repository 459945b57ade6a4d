"""Colour patterns: what is left of a code when its colours are renamed and its pegs reordered."""

import numpy as np
from numpy.typing import NDArray

from common.rules.board import Board
from common.rules.codes import Codes, to_code
from common.rules.scorer import Code
from common.search.listing.multisets import all_multisets


def patterns(board: Board) -> list[Code]:
    """The lowest code of each pattern, such as 1111, 1112, 1122, 1123 and 1234."""
    multisets = all_multisets(board)
    _, firsts = np.unique(pattern_numbers(multisets), return_index=True)
    return list(map(to_code, multisets[firsts]))


def pattern_numbers(codes: Codes) -> NDArray[np.intp]:
    """The place in `patterns` of each code's pattern. Every pattern must be among `codes`."""
    # Written as how often each peg's colour occurs, most first, patterns descend: 4444, 3331, 2222.
    counts = np.column_stack([(codes == colours[:, None]).sum(axis=1) for colours in codes.T])
    return np.unique(np.sort(-counts, axis=1), axis=0, return_inverse=True)[1].ravel()
