"""The codebreaker's best response to a codemaker who mixes colour patterns."""

import math
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from common.deadline import Deadline
from common.errors import Contradiction
from common.rules.board import Board
from common.rules.codes import all_codes
from common.rules.history import History
from common.rules.scorer import Code
from common.strategies.optimal.integer_weights import whole_weights
from common.strategies.optimal.matrix_game import Vector
from common.strategies.optimal.search import Search
from common.strategies.optimal.solver import Optimal, too_few_guesses
from common.strategies.patterns import pattern_numbers, patterns


class Response(NamedTuple):
    mix: Vector
    """The mix that was answered: the one asked for, rounded if its fractions were very long."""
    opening: Code
    means: Vector


class Responses:
    """Mixes and means have an entry for each of `patterns`, which have `sizes` codes."""

    def __init__(self, solver: Optimal, board: Board) -> None:
        self._solver, self._empty, self.patterns = solver, History(board), patterns(board)
        self._kinds = pattern_numbers(all_codes(board))
        self.sizes: list[int] = np.bincount(self._kinds).tolist()

    def against(self, mix: Vector, deadline: Deadline) -> Response:
        each = [share / size for share, size in zip(mix, self.sizes, strict=True)]
        scale = math.lcm(*(share.denominator for share in each))
        weights = whole_weights(np.array([float(share * scale) for share in each])[self._kinds])
        search = Search(self._empty, weights, self._solver.guesses == "consistent", deadline)
        depth = self._solver.depth_on(self._empty.board, deadline) or len(weights)
        if not (best := search.best(search.start, depth, deadline)):
            raise Contradiction(too_few_guesses(self._solver, depth, self._empty, len(weights)))

        totals = np.bincount(self._kinds, search.guesses_taken(best.guess, depth, deadline))
        shares = np.bincount(self._kinds, weights)
        answered = tuple(Fraction(int(share), int(weights.sum())) for share in shares)
        return Response(answered, best.guess, tuple(map(Fraction, map(int, totals), self.sizes)))
