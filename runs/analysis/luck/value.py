"""Compiled: the terms whose weighted sum V estimates the guesses that a part still needs."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import empty, zeros
from common.compiled.inner import allocating, int64
from common.compiled.kernel import kernel
from common.rules.codes import Codes
from common.scoring.batch import feedback_table, part_sizes
from runs.analysis.luck.weights import TERMS

# A part is looked into with so many of its codes as guesses, and so many as secrets.
_GUESSES, _SECRETS = int64(16), int64(128)
_USUAL_GAIN = 2.3  # What a guess takes off the logarithm of a large part.
_X_LOG_X = np.arange(_SECRETS + 1) * np.log(np.arange(_SECRETS + 1).clip(1))


@kernel
def row_luck(
    guess: Codes, feedback: int, codes: Codes, stands_for: float, colours: int, whites: bool
) -> tuple[NDArray[np.float64], Codes]:
    """Each term for the part with this `feedback`, less its mean over `codes`; and that part.

    Each of `codes` stands for so many that fit. All terms are 0 after a win.
    """
    pegs = codes.shape[1]
    feedbacks = feedback_table(guess, codes, colours, whites)[0]
    kinds = (pegs + 1) * (pegs + 1)
    sizes, places = zeros(kinds, np.int64), empty(kinds, np.int64)
    for each in feedbacks:
        sizes[each] += 1
    end, by_part = 0, empty(len(codes), np.int64)
    for each, size in enumerate(sizes):
        places[each] = end = end + size
    for code in range(len(codes) - 1, -1, -1):
        places[feedbacks[code]] -= 1
        by_part[places[feedbacks[code]]] = code
    luck = zeros(TERMS, np.float64)
    for each, size in enumerate(sizes[: pegs * (pegs + 1)]):
        if size:
            some = _spread(codes, by_part[places[each] :][:size], _SECRETS)
            surprise = (each == feedback) - size / len(codes)
            for at, term in enumerate(_terms(some, size * stands_for, each, colours, whites)):
                luck[at] += surprise * term
    return luck, _spread(codes, by_part[places[feedback] :][: sizes[feedback]], len(codes))


@allocating
def _terms(
    some: Codes, size: float, feedback: int, colours: int, whites: bool
) -> tuple[float, ...]:
    """Of a part of `size` codes, `some` of which are given."""
    log = np.log(size)
    root = np.sqrt(log)
    black, white = divmod(feedback, some.shape[1] + 1)
    usual, least, parts, most_parts = _look_ahead(some, size, colours, whites)
    of_size = 1.0, 1 - 1 / size, log, root
    of_feedback = root * black / 5, root * (black + white) / 5
    of_splits = usual, least, usual / (1 + log), least / (1 + log), parts, most_parts
    return of_size + of_feedback + of_splits


@allocating
def _look_ahead(
    some: Codes, size: float, colours: int, whites: bool
) -> tuple[float, float, float, float]:
    """How well a part's own codes split it, which matters nearly as much as its size.

    Over those guesses: the mean and the least of the expected logarithm of the codes left, and the
    mean and the most of the parts made for each code.
    """
    count, pegs = some.shape
    if count == 1:
        left = max(0.0, np.log(size) - _USUAL_GAIN)
        return left, left, 1.0, 1.0
    everywhere = empty(count, np.int64)
    for place in range(count):
        everywhere[place] = place
    table = feedback_table(_spread(some, everywhere, _GUESSES), some, colours, whites)
    usual, least, parts, most_parts = 0.0, np.inf, 0, 0
    for sizes in part_sizes(table, (pegs + 1) * (pegs + 1)):
        left, made = np.log(size / count), 0
        while made < len(sizes) and sizes[made]:
            left += _X_LOG_X[sizes[made]] / count
            made += 1
        left -= (made - 1) / 2 * (1 / count - 1 / size)  # Miller's correction for a sample.
        usual, least = usual + left, min(least, left)
        parts, most_parts = parts + made, max(most_parts, made)
    return usual / len(table), least, parts / len(table) / count, most_parts / count


@allocating
def _spread(codes: Codes, among: NDArray[np.int64], most: int) -> Codes:
    """Up to `most` of the codes at the places `among`, evenly spaced."""
    some = empty((min(most, len(among)), codes.shape[1]), np.int16)
    for at in range(len(some)):
        place = among[at * len(among) // len(some)]
        for peg in range(codes.shape[1]):
            some[at, peg] = codes[place, peg]
    return some
