"""All the openings that tie for the best, so that one can be drawn fairly.

Before any row, codes with the same pattern of colour counts, such as 1123 and 4565, split the
board alike. One code of each pattern is therefore enough to measure.
"""

from functools import lru_cache

import numpy as np

from common.rules.board import Board
from common.rules.codes import Codes, score_codes
from common.scoring.measures import MEASURES, Measure
from common.search.listing.multisets import all_multisets
from common.strategies.lookahead.catalogue import catalogue_of
from common.strategies.patterns import pattern_numbers, patterns


@lru_cache(maxsize=2)
def best_openings(board: Board, measure: Measure) -> Codes:
    catalogue, costs = catalogue_of(board), []
    for opening in patterns(board):
        black, white = score_codes(catalogue.codes, opening)
        sizes = np.bincount(black + white * board.whites * (board.pegs + 1))
        costs.append(MEASURES[measure](sizes[None].astype(np.float64))[0])
    best = np.array(costs) <= min(costs) + 1e-9 * board.size
    best_multisets = best[pattern_numbers(all_multisets(board))]
    return catalogue.codes.compress(best_multisets[catalogue.multisets], axis=0)
