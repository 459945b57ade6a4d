"""Compiled measures of guesses. Tables of feedback are those of `common.scoring.batch`."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import zeros
from common.compiled.inner import inner
from common.compiled.kernel import kernel
from common.strategies.bayes.model import Floats

Table = NDArray[np.int32]


@kernel
def information(
    table: Table, weights: Floats, win: int, misses: int, truth: float, lie: float
) -> tuple[Floats, Floats]:
    """For each guess, the bits that its feedback is expected to give, and its chance to win.

    That is the entropy of the feedback as given, less the part of it that is only noise. Parts have
    weights, not sizes; NumPy takes 2.5 times as long only to add them up (benchmarks/scorers.py).
    """
    bits, wins = zeros(len(table), np.float64), zeros(len(table), np.float64)
    parts = zeros(win + 1, np.float64)
    noise = _entropy(truth) + (misses - 1) * _entropy(lie)
    for guess in range(len(table)):
        for code in range(len(weights)):
            parts[table[guess, code]] += weights[code]
        wins[guess], parts[win] = parts[win], 0
        missed, empty = max(0.0, 1 - wins[guess]), misses
        for feedback in range(win):
            if parts[feedback]:
                bits[guess] += _entropy(parts[feedback] * (truth - lie) + missed * lie)
                parts[feedback] = 0
                empty -= 1
        bits[guess] += empty * _entropy(missed * lie) + _entropy(wins[guess]) - missed * noise
    return bits, wins


@inner
def _entropy(chance: float) -> float:
    return -chance * np.log2(chance) if chance > 0 else 0.0


@kernel
def play_out(
    first: Table,
    table: Table,
    weights: Floats,
    secrets: NDArray[np.intp],
    lies: Table,
    spare_lie: int,
    win: int,
    truth: float,
    lie: float,
) -> NDArray[np.int64]:
    """The guesses that each play-out takes, or 0 if it runs out of rows.

    `first` has the first guess's feedback from each code; after it the likeliest code is played.
    `lies` has a feedback, or -1 for the truth, for each play-out and row. A lie that happens to be
    true becomes `spare_lie`, which is not otherwise drawn.
    """
    lengths = zeros(len(secrets), np.int64)
    belief = zeros(len(weights), np.float64)
    for game in range(len(secrets)):
        for code in range(len(weights)):
            belief[code] = weights[code]
        scores, scale = first, 1.0
        for row in range(lies.shape[1]):
            given = scores[secrets[game]]
            if given == win:
                lengths[game] = row + 1
                break
            if lies[game, row] >= 0:
                given = spare_lie if lies[game, row] == given else lies[game, row]
            likeliest, most = 0, 0.0
            for code in range(len(weights)):
                chance = truth if scores[code] == given else lie
                belief[code] *= 0 if scores[code] == win else chance * scale
                if belief[code] > most:
                    likeliest, most = code, belief[code]
            scores, scale = table[likeliest], 1 / most
    return lengths
