"""The fitness of a guess: how well it splits a set of eligible codes. Lower is better."""

import numpy as np

from common import Board, Deadline
from common.rules.codes import Codes
from common.scoring.changes import feedback_effects, most_lanes
from common.search.choosers import guess_costs
from evo.parameters import Choose
from evo.splits import Costs, Table, feedbacks, split_costs, two_step_cost
from evo.value import guesses_left

_SCORINGS_AT_ONCE = 2**22


class Judge:
    """Judges guesses by `codes`, a sample of the `fitting` codes that may be the secret."""

    def __init__(
        self, measure: Choose, board: Board, codes: Codes, fitting: float, deadline: Deadline
    ) -> None:
        self.measure, self.board, self.deadline = measure, board, deadline
        self.priced = measure == "guesses-left"
        self.codes = codes[: most_lanes(board)] if self.priced else codes
        self.scale = fitting / len(self.codes)
        self.scorings = 0
        self.win = board.pegs * (board.pegs + 1)
        if self.priced:
            self.effects = feedback_effects(self.codes, board)
            sizes = np.arange(len(self.codes) + 1.0)
            self.price = sizes * guesses_left(sizes * self.scale)

    def costs(self, guesses: Codes) -> Costs:
        if self.measure != "guesses-left":
            self.scorings += len(guesses) * len(self.codes)
            return guess_costs(guesses, self.codes, self.board, self.measure, self.deadline)
        if len(guesses) > (step := max(1, _SCORINGS_AT_ONCE // len(self.codes))):
            return np.hstack(
                [self.costs(guesses[at : at + step]) for at in range(0, len(guesses), step)]
            )
        win_bonus = self.price[1] / self.scale
        return split_costs(self._feedbacks(guesses), self.price, self.win, win_bonus)

    def two_step_costs(self, guesses: Codes, replies: Codes) -> Costs:
        """Each guess's cost with the best reply to each feedback: a code, or one of `replies`."""
        second = self._feedbacks(np.vstack((self.codes, replies)))
        costs = []
        for first in self._feedbacks(guesses):
            self.deadline.check()
            costs.append(two_step_cost(first, second, self.price, self.win))
        return np.array(costs)

    def perfect(self, costs: Costs) -> bool:
        """Whether a guess leaves at most one more for each code, which no search will better."""
        return self.priced and self.scale == 1 and costs.min() <= len(self.codes)

    def _feedbacks(self, guesses: Codes) -> Table:
        self.deadline.check()
        self.scorings += len(guesses) * len(self.codes)
        return feedbacks(guesses, self.effects)
