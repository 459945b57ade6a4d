"""The first-moment prediction of where the `random` family stops being satisfiable.

Its rows are independent, so a code x fits m of them with the chance p(x) ** m, where p(x) is the
chance that x and a random secret score a random guess alike. The expected number of codes that fit
is the sum of that over x. Once it falls below 1, satisfiable instances die out.
"""

import math

import numpy as np

from common import Board
from common.rules.codes import all_codes, random_codes, score_codes, to_code

_SAMPLE = 512
_EXACT_UP_TO = 1300


def first_moment_rows(board: Board) -> float | None:
    """The number of rows at which one code is expected to fit. None if more always are."""
    from scipy.optimize import brentq
    from scipy.special import logsumexp

    chances = _chances_to_fit(board)
    if not (0 < chances.max() < 1):
        return None
    logs, weight = np.log(chances[chances > 0]), math.log(board.size) - math.log(len(chances))
    beyond = 1 + math.log(board.size) / -logs.max()
    return float(brentq(lambda rows: weight + logsumexp(rows * logs), 0, beyond))


def _chances_to_fit(board: Board) -> np.ndarray:
    """p(x) for every code of a small board, or else for a sample."""
    if exact := board.size <= _EXACT_UP_TO:
        codes = guesses = all_codes(board)
    else:
        codes, guesses = np.split(random_codes(board, 2 * _SAMPLE, np.random.default_rng(0)), 2)
    alike = np.zeros(len(codes))
    for guess in guesses:
        black, white = score_codes(codes, to_code(guess))
        feedback = black.astype(np.int64) * (board.pegs + 1) + (white if board.whites else 0)
        _, part, sizes = np.unique(feedback, return_inverse=True, return_counts=True)
        alike += sizes[part]
    itself = 0 if exact else 1  # In a sample, a code's match with itself is no evidence.
    return (alike / len(guesses) - itself) / (len(codes) - itself)
