"""Compiled scoring of a path of secrets: how far its score is from the one given in each row."""

import numpy as np
from numpy.typing import NDArray

from common.compiled.inner import inner, int64
from common.rules.codes import Codes

Ints = NDArray[np.int64]


@inner
def score_path(
    path: Codes, guesses: Codes, given: Ints, asked: Codes, held: Codes, keys: Ints
) -> None:
    """Count the path's colours into `held`, and write each row's black, shared and gap.

    `asked` counts the colours of each guess. `given` has each row's black and white counts, -1
    where unknown.
    """
    length, pegs = path.shape
    tally(path, held, int64(1))
    for row in range(len(guesses)):
        at = min(row, length - 1)
        black, shared = 0, 0.0
        for peg in range(pegs):
            colour = path[at, peg]
            black += guesses[row, peg] == colour
            # The pegs of a colour split between them what that colour shares with the guess.
            shared += min(1.0, asked[row, colour] / held[at, colour])
        keys[row, 0], keys[row, 1] = black, round(shared)
        keys[row, 2] = gap_of(keys[row, 0], keys[row, 1], given[row, 0], given[row, 1], pegs)


@inner
def gap_of(black: int, shared: int, given_black: int, given_white: int, pegs: int) -> int:
    """How far a score is from the one given: 0 if it fits. A win has a number of its own."""
    if black == pegs:
        return 2 * pegs + 1
    if given_black < 0:
        return 0 if given_white < 0 else abs(shared - black - given_white)
    gap = abs(black - given_black)
    return gap if given_white < 0 else gap + abs(shared - given_black - given_white)


@inner
def tally(codes: Codes, counts: Codes, change: int) -> None:
    """Add `change` to each code's count of a colour, once for each peg of that colour."""
    for at in range(len(codes)):
        for peg in range(codes.shape[1]):
            counts[at, codes[at, peg]] += change
