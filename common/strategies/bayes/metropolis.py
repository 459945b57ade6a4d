"""Compiled Metropolis steps over paths of secrets.

A step recolours one peg or swaps two, all along the path, so the secret drifts at the same rows as
before. Every proposal is as likely as its reverse, and updates each row's score in constant time.
On 12x12, `feedback_table` would be as fast (benchmarks/scorers.py), but under drift each row faces
its own secret, which a table of all rows against all secrets does not suit.
"""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import zeros
from common.compiled.inner import int64
from common.compiled.kernel import kernel
from common.rules.codes import Codes
from common.strategies.bayes.gaps import Ints, gap_of, score_path, tally
from common.strategies.bayes.model import Floats

DICE = 3
"""The uniform random numbers that one step uses."""


@kernel
def walk(
    paths: NDArray[np.int16],
    gaps: Ints,
    guesses: Codes,
    given: Ints,
    table: Floats,
    colours: int,
    repeats: bool,
    dice: NDArray[np.float32],
) -> None:
    """Move each path in place, and write its gap from each row.

    `table` has each row's log-likelihood by gap.
    """
    rows, (count, length, pegs) = len(guesses), paths.shape
    asked, held = zeros((rows, colours + 1), np.int16), zeros((length, colours + 1), np.int16)
    keys, tried = zeros((rows, 3), np.int64), zeros((rows, 3), np.int64)
    trial = zeros(length, np.int16)
    tally(guesses, asked, int64(1))
    for particle in range(count):
        path = paths[particle]
        score_path(path, guesses, given, asked, held, keys)
        for step in range(dice.shape[1]):
            peg = int(dice[particle, step, 0] * float(pegs))
            # Half of the steps swap, if there is a peg to swap with, and the rest recolour.
            kind = 2.0 * dice[particle, step, 1]
            other = peg if kind >= 1 else (peg + 1 + int(kind * (pegs - 1))) % pegs
            shift = 1 + int(kind % 1 * (colours - 1))

            gain = 0.0
            for at in range(length):
                trial[at] = path[at, other]
                if other == peg:
                    trial[at] = (path[at, peg] - 1 + shift) % colours + 1
                    if not repeats and held[at, trial[at]]:
                        gain = -np.inf

            for row in range(rows):
                at = min(row, length - 1)
                old, new = path[at, peg], trial[at]
                black = keys[row, 0] + (guesses[row, peg] == new) - (guesses[row, peg] == old)
                shared = keys[row, 1]
                if other != peg:
                    black += int(guesses[row, other] == old) - int(guesses[row, other] == new)
                elif new != old:
                    shared += held[at, new] < asked[row, new]
                    shared -= held[at, old] <= asked[row, old]
                gap = gap_of(black, shared, given[row, 0], given[row, 1], pegs)
                tried[row, 0], tried[row, 1], tried[row, 2] = black, shared, gap
                gain += table[row, gap] - table[row, keys[row, 2]]

            if gain < 0 and dice[particle, step, 2] >= np.exp(gain):
                continue
            keys, tried = tried, keys
            for at in range(length):
                if other == peg:
                    held[at, path[at, peg]] -= 1
                    held[at, trial[at]] += 1
                path[at, other] = path[at, peg]
                path[at, peg] = trial[at]

        tally(path, held, int64(-1))
        for row in range(rows):
            gaps[particle, row] = keys[row, 2]
