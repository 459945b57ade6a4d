"""The weights of V's terms, fitted to a solver without letting any game choose its own."""

import numpy as np
from numpy.typing import NDArray

from runs.analysis.inference import Values

USUAL = np.array([0.98, 1.43, 0.05, -0.32, -0.02, 0.04, 0.41, -0.11, -0.06, 1.18, 0.27, -0.25])
"""For the terms in `value.py`, from a fit to `ga`, `knuth` and `random` on 4x6 to 8x12."""

TERMS = len(USUAL)

_FOLDS = 10
_RIDGE = 1.0  # How firmly a few games are held to the usual weights.


def cross_fitted(guesses: Values, terms: Values, observations: NDArray[np.intp]) -> Values:
    """Each game's luck, from its luck in each of the `terms` and weights fitted to other games.

    `observations` numbers the independent groups of games, which are never split.
    """
    luck = np.zeros(len(guesses))
    folds = [np.flatnonzero(observations % _FOLDS == fold) for fold in range(_FOLDS)]
    moments = []
    for games in folds:
        luck[games] = terms[games] @ USUAL
        table = np.column_stack([terms[games], np.ones(len(games)), guesses[games] - luck[games]])
        moments.append(table.T @ table)
    ridge = np.diag([_RIDGE] * TERMS + [0])  # The intercept, which is the mean, goes free.
    for fold, games in enumerate(folds):
        others = np.delete(moments, fold, axis=0).sum(axis=0)
        change = np.linalg.solve(others[:-1, :-1] + ridge, others[:-1, -1])
        luck[games] += terms[games] @ change[:TERMS]
    return luck
