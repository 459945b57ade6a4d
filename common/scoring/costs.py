"""The cost of a guess: how badly it splits a set of codes, one of which is the secret."""

import numpy as np

from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes
from common.scoring.batch import feedback_table, part_sizes
from common.scoring.deltas import feedback_deltas, most_lanes
from common.scoring.measures import MEASURES, guesses_left
from common.scoring.prices import Costs, Table, feedbacks, split_costs, two_step_cost

_SCORINGS_AT_ONCE = 2**22


class GuessCost:
    """Prices guesses against `codes`, and counts the `scorings` that this takes.

    `measure` is one of `MEASURES`, or `similarity` or `dissimilarity`, which favour the guess
    that draws the most or the fewest key pegs.
    """

    def __init__(self, measure: str, codes: Codes, board: Board, deadline: Deadline) -> None:
        self.measure, self.codes, self.board, self.deadline = measure, codes, board, deadline
        self.scorings = 0

    def __call__(self, guesses: Codes) -> Costs:
        costs, step = np.empty(len(guesses)), max(1, _SCORINGS_AT_ONCE // len(self.codes))
        for first in range(0, len(guesses), step):
            costs[first : first + step] = self._costs(guesses[first : first + step])
        return costs

    def unbeatable(self, costs: Costs) -> bool:
        """Whether one of `costs` is known to be as low as any can be."""
        return False

    def _costs(self, guesses: Codes) -> Costs:
        board = self.board
        self._count(guesses)
        table = feedback_table(guesses, self.codes, board.colours, board.whites)
        if self.measure in MEASURES:
            sizes = part_sizes(table, (board.pegs + 1) ** 2).astype(np.float64)
            return np.asarray(MEASURES[self.measure](sizes))
        key_pegs = np.add(*np.divmod(table, board.pegs + 1)).sum(axis=1)
        return np.asarray(-key_pegs if self.measure == "similarity" else key_pegs)

    def _count(self, guesses: Codes) -> None:
        self.deadline.check()
        self.scorings += len(guesses) * len(self.codes)


class GuessesLeft(GuessCost):
    """The guesses still needed after a guess, summed over `codes`: a sample of the `fitting`."""

    def __init__(self, codes: Codes, fitting: float, board: Board, deadline: Deadline) -> None:
        super().__init__("guesses-left", codes[: most_lanes(board)], board, deadline)
        self.scale = fitting / len(self.codes)
        self._deltas = feedback_deltas(self.codes, board)
        sizes = np.arange(len(self.codes) + 1.0)
        self._price = sizes * guesses_left(sizes * self.scale)
        self._win = board.pegs * (board.pegs + 1)

    def unbeatable(self, costs: Costs) -> bool:
        """No guess betters one that leaves at most one more for each code."""
        return self.scale == 1 and costs.min() <= len(self.codes)

    def two_steps_on(self, guesses: Codes, replies: Codes) -> Costs:
        """Each guess's cost with the best reply to each feedback: a code, or one of `replies`."""
        second = self._feedbacks(np.vstack((self.codes, replies)))
        costs = []
        for first in self._feedbacks(guesses):
            self.deadline.check()
            costs.append(two_step_cost(first, second, self._price, self._win))
        return np.array(costs)

    def _costs(self, guesses: Codes) -> Costs:
        win_bonus = self._price[1] / self.scale
        return split_costs(self._feedbacks(guesses), self._price, self._win, win_bonus)

    def _feedbacks(self, guesses: Codes) -> Table:
        self._count(guesses)
        return feedbacks(guesses, self._deltas)
