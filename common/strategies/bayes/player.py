"""One game: from a history to a belief, and from the belief to a guess."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np
from numpy.random import Generator

from common.deadline import Deadline
from common.errors import Contradiction
from common.game.loop import default_max_guesses
from common.game.solver import Move
from common.rules.codes import to_array, to_code
from common.rules.history import History
from common.strategies.bayes.belief import Belief, Posterior
from common.strategies.bayes.guesses import Ranking
from common.strategies.bayes.model import Model
from common.strategies.bayes.rollouts import Rollouts

if TYPE_CHECKING:
    from common.strategies.bayes.solver import Bayes

_CODES_WEIGHED = 2000  # Guesses are judged against at most this many codes.


@dataclass
class BayesPlayer:
    """Plays by the first of `posteriors` whose model leaves some code possible."""

    solver: "Bayes"
    posteriors: list[tuple[Model, Posterior]]
    rng: Generator

    def __call__(self, history: History, deadline: Deadline) -> Move:
        solver = self.solver
        model, belief = self._believe(history, deadline)
        sample = belief.thinned(_CODES_WEIGHED, self.rng)
        weight = _usual_win_weight(model) if solver.win_weight is None else solver.win_weight
        ranking = Ranking(sample, model, weight)
        ranking.search(self.rng, deadline)
        guess, scorings = ranking.best[0], ranking.scorings
        rows = (solver.max_guesses or default_max_guesses(history.board)) - len(history)
        if solver.rollouts and rows > 0:
            # On the last row nothing beats the likeliest code, however little it would teach.
            guesses = [*ranking.best, to_code(sample.codes[sample.weights.argmax()])]
            rollouts = Rollouts(solver.rollouts, rows, solver.guess_cost, solver.loss_cost)
            guess = guesses[rollouts.costs(guesses, sample, model, self.rng, deadline).argmin()]
            scorings += (len(guesses) + len(sample.codes)) * len(sample.codes)
        if not solver.details:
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
    """A moving secret always has more to tell, so at a fixed weight the player would only watch."""
    return float(2 * 16**model.drift)


def _winner(history: History, model: Model) -> Belief:
    """A win ends the game: that code is the secret, if it can be, and it drifts no further."""
    guess = history.rows[-1].guess
    codes = to_array([guess], model.board)
    fits = model.step > 0 or all(model.likelihoods(codes, row)[0] for row in history.rows)
    return Belief.of(codes, np.array([float(fits and History(model.board).fits(guess))]))
