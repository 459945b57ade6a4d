"""The sampled posterior, for boards with too many codes to weigh them all."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from common.deadline import Deadline
from common.errors import InputError
from common.game.weights import Weights
from common.limits import MAX_SAMPLE_PEGS
from common.rules.codes import to_array
from common.rules.history import History
from common.strategies.bayes.annealing import Annealing
from common.strategies.bayes.belief import Belief
from common.strategies.bayes.model import Model, log


@dataclass
class Particles:
    """Weighs the codes that the prior names exactly, and lets `count` particles stand for the rest.

    Each history is sampled afresh, so a mode that one move missed is not lost for the game.
    """

    model: Model
    prior: Weights | None
    count: int
    steps: int
    rng: Generator

    def __call__(self, history: History, deadline: Deadline) -> Belief:
        self._require_room(history)
        board = history.board
        named, others = self.prior.on(board) if self.prior else ({}, 1.0)
        codes, logs = to_array(named, board), log(np.array(list(named.values())))
        for row in history.rows if named else ():
            deadline.check()
            logs += log(self.model.likelihoods(codes, row))
        evaluations = len(codes)

        if others:
            sample = Annealing(self.model, history, self.rng, deadline).run(self.count, self.steps)
            unnamed = [tuple(code) not in named for code in sample.codes.tolist()]
            codes = np.vstack([codes, sample.codes[unnamed]])
            logs = np.append(logs, sample.logs[unnamed] + math.log(others) + math.log(board.size))
            evaluations += sample.evaluations

        codes, which = np.unique(codes, axis=0, return_inverse=True)
        weights = np.exp(logs - logs.max(initial=-1e300))  # Finite even if every log is -inf.
        return Belief.of(codes, np.bincount(which.ravel(), weights).astype(float), evaluations)

    def _require_room(self, history: History) -> None:
        board = history.board
        per_row = self.count * (board.pegs if self.model.step else 1)
        most = MAX_SAMPLE_PEGS // max(per_row, board.colours, 2 * board.pegs)
        if len(history) > most:
            raise InputError(f"{self.count:,} particles can follow at most {most:,} rows here")
