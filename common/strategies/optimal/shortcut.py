"""The optimum of a few secrets, where one of them nearly tells all the others apart."""

import numpy as np

from common.compiled.inner import inner, int64
from common.compiled.vectors import popcount
from common.strategies.optimal.parts import feedback_of
from common.strategies.optimal.problem import IMPOSSIBLE, NO_GUESS, Indices, Problem

_FEW_SECRETS = 10


@inner
def shortcut(problem: Problem, secrets: Indices, depth: int) -> tuple[int, int]:
    """The least cost and its guess, or else a lower bound and `NO_GUESS`."""
    count, heaviest = len(secrets), problem.weights[secrets[0]]
    if depth < min(2, count):
        return IMPOSSIBLE, NO_GUESS
    if count > _FEW_SECRETS or (count > 2 and problem.win >= 64):
        return 0, NO_GUESS
    twice, nearly = 0, NO_GUESS
    for secret in secrets:
        twice += 2 * problem.weights[secret]
    for member in secrets:
        if problem.weights[member] < heaviest:
            return 0, NO_GUESS
        guess = int64(problem.as_guess[member])
        parts = count if count <= 2 else _count_parts(problem, secrets, guess)
        if parts == count:
            return twice - heaviest, guess
        if parts == count - 1 and nearly == NO_GUESS and depth > 2:
            nearly = guess
    # All weigh the same. One pair costs one guess more, as does any guess that cannot win.
    return twice, nearly


@inner
def _count_parts(problem: Problem, secrets: Indices, guess: int) -> int:
    drawn = np.uint64(0)
    for secret in secrets:
        drawn |= np.uint64(1) << np.uint64(feedback_of(problem, secret, guess))
    return popcount(drawn)  # type: ignore[no-any-return]
