"""One game: from a history to a belief, and from the belief to a guess."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from common.deadline import Deadline
from common.errors import Contradiction
from common.game.solver import Move
from common.rules.codes import to_array, to_code
from common.rules.history import History
from common.strategies.bayes.belief import Belief, Posterior
from common.strategies.bayes.model import Model
from common.strategies.bayes.ranking import Ranking
from common.strategies.bayes.rollouts import Rollouts

_CODES_WEIGHED = 2000  # Guesses are judged against at most this many codes.


@dataclass
class BayesPlayer:
    """Plays by the first of `posteriors` whose model leaves some code possible."""

    posteriors: list[tuple[Model, Posterior]]
    win_weight: float | None
    rollouts: Rollouts
    details: bool
    rng: Generator

    def __call__(self, history: History, deadline: Deadline) -> Move:
        model, belief = self._believe(history, deadline)
        sample = belief.thinned(_CODES_WEIGHED, self.rng)
        weight = _usual_win_weight(model) if self.win_weight is None else self.win_weight
        ranking = Ranking(sample, model, weight)
        ranking.search(self.rng, deadline)
        guess, scorings = ranking.best[0], ranking.scorings
        rows = self.rollouts.rows - len(history)
        if self.rollouts.count and rows > 0:
            # On the last row nothing beats the likeliest code, however little it would teach.
            guesses = [*ranking.best, to_code(sample.codes[sample.weights.argmax()])]
            rollouts = replace(self.rollouts, rows=rows)
            guess = guesses[rollouts.costs(guesses, sample, model, self.rng, deadline).argmin()]
            scorings += (len(guesses) + len(sample.codes)) * len(sample.codes)
        if not self.details:
            return Move(guess, belief.evaluations, scorings)
        details = {"assumes": str(model), **belief.details(history, deadline)}
        return Move(guess, belief.evaluations, scorings, details)

    def _believe(self, history: History, deadline: Deadline) -> tuple[Model, Belief]:
        evaluations = 0
        for model, posterior in self.posteriors:
            belief = _winner(history, model) if history.won else posterior(history, deadline)
            evaluations += belief.evaluations
            if len(belief.codes):
                return model, belief._replace(evaluations=evaluations)
        raise Contradiction("no code fits these rows, unless the codemaker was wrong about a win")


def _usual_win_weight(model: Model) -> float:
    """It rises with drift, or the player would gather information for ever and never try to win."""
    return float(2 * 16**model.drift)


def _winner(history: History, model: Model) -> Belief:
    """A win ends the game: that code is the secret, if it can be, and it drifts no further."""
    guess = history.rows[-1].guess
    codes = to_array([guess], model.board)
    fits = model.step > 0 or all(model.likelihoods(codes, row)[0] for row in history.rows)
    return Belief.of(codes, np.array([float(fits and History(model.board).fits(guess))]))
