"""Annealed sequential Monte Carlo.

Late in a game the likely codes are so few that no sample of the prior would hit one. So each row
starts out blurred, favouring codes whose score is near the one given, and is sharpened by degrees
into its true likelihood. Whenever that leaves the weights uneven, the particles are resampled and
then spread out by Metropolis steps, and under drift by Gibbs steps too.

A particle is a path: the secret at each row and at the next guess, or one code if it cannot drift.
"""

import math
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from common.deadline import Deadline
from common.rules.codes import Codes, given_counts, random_codes, to_array
from common.rules.history import History
from common.strategies.bayes.belief import resample
from common.strategies.bayes.model import Floats, Model, log

Paths = NDArray[np.int16]
Gaps = NDArray[np.int64]

_BLURS = [*np.exp(-np.geomspace(0.02, 12, 36)), 0.0]
_EVEN_ENOUGH = 0.7  # The effective sample size, as a share of the particles.
_STEPS_A_SWEEP = 4  # Metropolis steps on a peg for each Gibbs step.
_ROW_UPDATES_AT_ONCE = 2**22
_IMPOSSIBLE = -1e4  # Stands for log 0, so that differences stay numbers.


class Sample(NamedTuple):
    """Secrets, and the logs of weights that add up to an estimate of the history's probability."""

    codes: Codes
    logs: Floats
    evaluations: int


@dataclass
class Annealing:
    """One run on one history, from a uniform prior."""

    model: Model
    history: History
    rng: Generator
    deadline: Deadline

    def __post_init__(self) -> None:
        rows = self.history.rows
        self._guesses = to_array(self.history.guesses, self.model.board)
        self._given = given_counts(self.history).astype(np.int64)
        self._likelihoods = np.array(list(map(self.model.likelihood, rows))).reshape(-1, 3)

    def run(self, count: int, steps: int) -> Sample:
        """Anneal `count` particles, each taking `steps` Metropolis steps after a resampling."""
        paths = self._from_prior(count)
        gaps = self._walk(paths, self._table(1.0), 0)
        carried, evaluations = np.full(count, -math.log(count)), count
        for blur in _BLURS:
            self.deadline.check()
            table = np.maximum(self._table(blur), _IMPOSSIBLE)
            logs = carried + _total(table, gaps)
            weights = np.exp(logs - logs.max())
            if weights.sum() ** 2 < _EVEN_ENOUGH * count * (weights**2).sum():
                paths = paths[resample(weights, count, self.rng)]
                gaps = self._walk(paths, table, steps)
                carried = logs.max() + math.log(weights.mean()) - _total(table, gaps)
                evaluations += count * steps
        return Sample(paths[:, -1], carried + _total(self._table(0.0), gaps), evaluations)

    def _table(self, blur: float) -> Floats:
        """Each row's log-likelihood at each gap, and lastly for a secret that is the guess."""
        fit, misfit, guessed = self._likelihoods.T[:, :, None]
        nearness = blur ** np.arange(2 * self.model.board.pegs + 1)
        return log(np.hstack([fit * nearness + misfit * (1 - nearness), guessed]))

    def _from_prior(self, count: int) -> Paths:
        board, rng = self.model.board, self.rng
        path = [random_codes(board, count, rng)]
        for _ in self.history.rows if self.model.step else ():
            codes = path[-1].copy()
            moving = np.flatnonzero(rng.random(count) < self.model.drift)
            while len(moving):
                pegs = rng.integers(board.pegs, size=len(moving))
                colours = rng.integers(1, board.colours + 1, len(moving))
                taken = codes[moving, pegs, None] if board.repeats else codes[moving]
                free = (taken != colours[:, None]).all(axis=1)
                codes[moving[free], pegs[free]] = colours[free]
                moving = moving[~free]
            path.append(codes)
        return np.stack(path, axis=1)

    def _walk(self, paths: Paths, table: Floats, steps: int) -> Gaps:
        """Move `paths` in place, and return each one's gap from each row."""
        from common.strategies.bayes.gibbs import sweep
        from common.strategies.bayes.metropolis import DICE, walk

        model, board, rng = self.model, self.model.board, self.rng
        rows, palette = (self._guesses, self._given), (board.colours, board.repeats)
        gaps = np.zeros((len(paths), len(table)), np.int64)
        redraws = board.pegs * math.ceil(steps / board.pegs / _STEPS_A_SWEEP) if model.step else 0
        work = (steps + board.pegs + redraws * board.colours) * (len(table) + 16)
        batch, chances = max(1, _ROW_UPDATES_AT_ONCE // work), np.exp(table)
        for first in range(0, len(paths), batch):
            self.deadline.check()
            some = paths[first : first + batch]
            if redraws:
                dice = rng.random((len(some), redraws, paths.shape[1]), np.float32)
                sweep(some, *rows, chances, *palette, 1 - model.drift, model.step, dice)
            dice = rng.random((len(some), steps, DICE), np.float32)
            walk(some, gaps[first : first + batch], *rows, table, *palette, dice)
        return gaps


def _total(table: Floats, gaps: Gaps) -> Floats:
    """Each particle's log-likelihood."""
    totals: Floats = table[np.arange(len(table)), gaps].sum(axis=1)
    return totals
