"""Choosing among a few good guesses by playing the rest of the game many times."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from common.deadline import Deadline
from common.rules.codes import to_array
from common.rules.scorer import Code
from common.strategies.bayes.belief import Belief, resample
from common.strategies.bayes.model import Floats, Model

_UPDATES_AT_ONCE = 2**24


@dataclass(frozen=True)
class Rollouts:
    """`count` play-outs for each guess, with `rows` rows left."""

    count: int
    rows: int
    guess_cost: float
    loss_cost: float

    def costs(
        self, guesses: list[Code], belief: Belief, model: Model, rng: Generator, deadline: Deadline
    ) -> Floats:
        """The mean cost of playing each guess now and the likeliest code from then on.

        Every guess meets the same secrets and the same lies, so that luck mostly cancels.
        """
        from common.scoring.batch import feedback_table
        from common.strategies.bayes.kernels import play_out

        board = model.board
        order = rng.permutation(len(belief.codes))  # Always playing the lowest code is poor play.
        codes, weights = belief.codes[order], belief.weights[order]
        firsts = feedback_table(to_array(guesses, board), codes, board.colours, board.whites)
        table = feedback_table(codes, codes, board.colours, board.whites)
        misses = [black * (board.pegs + 1) + (white or 0) for black, white in model.misses]
        *others, spare = misses or [0]

        costs = np.zeros(len(guesses))
        batch = max(1, _UPDATES_AT_ONCE // (self.rows * (len(codes) + 16)))
        for done in range(0, self.count, batch):
            secrets = resample(weights, min(batch, self.count - done), rng)
            shape = len(secrets), self.rows
            lies = rng.choice(np.array(others or [0], np.int32), shape)
            lies[rng.random(shape) < model.truth] = -1
            for index, first in enumerate(firsts):
                deadline.check()
                channel = spare, model.win, model.truth, model.lie
                lengths = play_out(first, table, weights, secrets, lies, *channel)
                lost = self.rows * self.guess_cost + self.loss_cost
                costs[index] += np.where(lengths, lengths * self.guess_cost, lost).sum()
        return costs / self.count
