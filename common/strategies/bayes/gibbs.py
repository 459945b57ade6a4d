"""Compiled Gibbs steps, which change when and where a path of secrets drifts.

Given the other pegs, one peg's colours over the game are a small hidden Markov chain. A step draws
them all afresh, by filtering forwards and sampling backwards.
"""

import numpy as np
from numpy.typing import NDArray

from common.compiled.arrays import zeros
from common.compiled.inner import inner, int64
from common.compiled.kernel import kernel
from common.rules.codes import Codes
from common.strategies.bayes.gaps import Ints, gap_of, score_path, tally
from common.strategies.bayes.model import Floats

_TINY = 1e-150  # Keeps a colour from underflowing to 0, since it may be the only way on.


@kernel
def sweep(
    paths: NDArray[np.int16],
    guesses: Codes,
    given: Ints,
    chances: Floats,
    colours: int,
    repeats: bool,
    stay: float,
    move: float,
    dice: NDArray[np.float32],
) -> None:
    """Redraw the pegs of each path in turn, in place.

    `chances` has each row's likelihood by gap. Between rows the secret stays with probability
    `stay`, and goes to any one neighbour with probability `move`.
    """
    rows, (count, length, pegs) = len(guesses), paths.shape
    asked, held = zeros((rows, colours + 1), np.int16), zeros((length, colours + 1), np.int16)
    keys, mover = zeros((rows, 3), np.int64), zeros(length, np.int64)
    belief = zeros((length, colours + 1), np.float64)
    tally(guesses, asked, int64(1))
    for particle in range(count):
        path = paths[particle]
        score_path(path, guesses, given, asked, held, keys)
        for at in range(1, length):
            mover[at] = -1
            for peg in range(pegs):
                if path[at, peg] != path[at - 1, peg]:
                    mover[at] = peg

        for step in range(dice.shape[1]):
            peg = step % pegs
            for at in range(length):
                _count(int64(-1), path[at, peg], at, peg, guesses, asked, held, keys)
                free, total = mover[at] in (-1, peg), 0.0  # Only one peg moves at a time.
                for colour in range(1, colours + 1):
                    weight = belief[at - 1, colour] if at else 1.0
                    if at and free:
                        weight = stay * weight + move * (1 - weight)
                    if at < rows:
                        black = keys[at, 0] + (guesses[at, peg] == colour)
                        shared = keys[at, 1] + (held[at, colour] < asked[at, colour])
                        gap = gap_of(black, shared, given[at, 0], given[at, 1], pegs)
                        weight *= chances[at, gap]
                    legal = repeats or not held[at, colour]
                    belief[at, colour] = max(weight, _TINY) if legal else 0.0
                    total += belief[at, colour]
                for colour in range(1, colours + 1):
                    belief[at, colour] /= total

            last = length - 1
            colour = _draw(belief, last, int64(0), 1.0, 1.0, dice[particle, step, last])
            for at in range(last, -1, -1):
                path[at, peg] = colour
                _count(int64(1), path[at, peg], at, peg, guesses, asked, held, keys)
                if at and mover[at] in (-1, peg):
                    colour = _draw(belief, at - 1, colour, stay, move, dice[particle, step, at - 1])
                    mover[at] = -1 if colour == path[at, peg] else peg
        tally(path, held, int64(-1))


@inner
def _count(
    change: int,
    colour: int,
    at: int,
    peg: int,
    guesses: Codes,
    asked: Codes,
    held: Codes,
    keys: Ints,
) -> None:
    """Put a peg into the secret at `at` and into its score (1), or take it out (-1)."""
    others = held[at, colour] - (change < 0)
    held[at, colour] += change
    if at < len(guesses):
        keys[at, 0] += change * (guesses[at, peg] == colour)
        keys[at, 1] += change * (others < asked[at, colour])


@inner
def _draw(belief: Floats, at: int, later: int, stay: float, move: float, die: float) -> int:
    """A colour at `at`, given that the peg is of colour `later` at the next row."""
    left = die * (stay * belief[at, later] + move * (1 - belief[at, later]))
    drawn = later
    for colour in range(1, belief.shape[1]):
        weight = belief[at, colour] * (stay if colour == later else move)
        if weight > 0 and left >= 0:
            drawn, left = colour, left - weight
    return drawn
