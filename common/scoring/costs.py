"""The cost of a guess: how badly it splits a set of codes, one of which is the secret."""

import numpy as np
from numpy.random import Generator

from common.compiled.splitmix import stream_from
from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes
from common.scoring.batch import feedback_table, part_sizes
from common.scoring.climbing import MOST_CODES, Palette, Sample, climb
from common.scoring.measures import MEASURES, guesses_left
from common.scoring.prices import Costs, Prices, Table, split_costs, two_step_cost

_SCORINGS_AT_ONCE = 2**22
_SWEEPS = 4
# White key pegs run out of news once the colours are counted, and black ones must then find the
# order alone. So while many codes fit, what the black ones tell counts extra: more with more pegs.
_BLACK_WEIGHT_A_PEG, _MOST_BLACK_WEIGHT = 0.125, 2.0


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
        board, table = self.board, self._feedbacks(guesses)
        if self.measure in MEASURES:
            sizes = part_sizes(table, (board.pegs + 1) ** 2).astype(np.float64)
            return np.asarray(MEASURES[self.measure](sizes))
        key_pegs = np.add(*np.divmod(table, board.pegs + 1)).sum(axis=1)
        return np.asarray(-key_pegs if self.measure == "similarity" else key_pegs)

    def _feedbacks(self, guesses: Codes) -> Table:
        self.deadline.check()
        self.scorings += len(guesses) * len(self.codes)
        return feedback_table(guesses, self.codes, self.board.colours, self.board.whites)


class GuessesLeft(GuessCost):
    """The guesses still needed after a guess, summed over `codes`: a sample of the `fitting`."""

    def __init__(self, codes: Codes, fitting: float, board: Board, deadline: Deadline) -> None:
        super().__init__("guesses-left", codes[:MOST_CODES], board, deadline)
        self.scale = fitting / len(self.codes)
        sizes = np.arange(len(self.codes) + 1.0)
        price = sizes * guesses_left(sizes * self.scale)
        extra = min(_BLACK_WEIGHT_A_PEG * board.pegs, _MOST_BLACK_WEIGHT)
        self._prices = Prices(price, price[1] / self.scale, extra * (self.scale > 1) * board.whites)

    def unbeatable(self, costs: Costs) -> bool:
        """No guess betters one that leaves at most one more for each code."""
        return self.scale == 1 and costs.min() <= len(self.codes)

    def climb(self, guesses: Codes, rng: Generator, palette: Palette) -> None:
        """Improve `guesses` in place, with the first `palette[peg]` colours; 0 pins a peg."""
        board, sample = self.board, Sample.of(self.codes, self.board)
        for guess in guesses:
            self.deadline.check()
            stream, repeats = stream_from(rng), board.guesses_may_repeat
            climb(stream, guess, sample, palette, repeats, self._prices, _SWEEPS)
            self.scorings += _SWEEPS * int(palette.sum()) * len(self.codes)

    def two_steps_on(self, guesses: Codes, replies: Codes) -> Costs:
        """Each guess's cost with the best reply to each feedback: a code, or one of `replies`."""
        second, pegs = self._feedbacks(np.vstack((self.codes, replies))), self.board.pegs
        costs = []
        for first in self._feedbacks(guesses):
            self.deadline.check()
            costs.append(two_step_cost(first, second, self._prices.of_size, pegs * (pegs + 1)))
        return np.array(costs)

    def _costs(self, guesses: Codes) -> Costs:
        return split_costs(self._feedbacks(guesses), self._prices, self.board.pegs)
