"""All the openings that tie for the best, so that one can be drawn fairly.

Before any row, codes with the same pattern of colour counts, such as 1123 and 4565, split the
board alike. One code of each pattern is therefore enough to measure.
"""

from functools import lru_cache

import numpy as np

from common.rules.board import Board
from common.rules.codes import Codes, score_codes, to_code
from common.search.choosers import MEASURES, Measure
from common.strategies.multisets import all_multisets
from common.strategies.partition.catalogue import catalogue_of


@lru_cache(maxsize=2)
def best_openings(board: Board, measure: Measure) -> Codes:
    catalogue, multisets = catalogue_of(board), all_multisets(board)
    # A pattern is written as how often each peg's colour occurs, in ascending order.
    counts = [(multisets == colours[:, None]).sum(axis=1) for colours in multisets.T]
    patterns = np.sort(np.column_stack(counts), axis=1)
    _, examples, pattern_of = np.unique(patterns, axis=0, return_index=True, return_inverse=True)

    costs = np.empty(len(examples))
    for pattern, example in enumerate(multisets[examples]):
        black, white = score_codes(catalogue.codes, to_code(example))
        sizes = np.bincount(black + white * board.whites * (board.pegs + 1))
        costs[pattern] = MEASURES[measure](sizes[None].astype(np.float64))[0]
    best = costs <= costs.min() + 1e-9 * board.size
    return catalogue.codes.compress(best[pattern_of][catalogue.multisets], axis=0)
