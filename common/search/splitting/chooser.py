"""The chooser of a small game. A code that fits would waste most holes on colours out of play."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from common.rules.codes import Codes, to_code
from common.rules.scorer import Code
from common.scoring.measures import MEASURES
from common.search.problem import Problem
from common.search.splitting.small_game import SmallGame

# With so few codes left, trying one of them ends the game sooner than telling them apart first.
_FEW = 3


def choose(game: SmallGame, problem: Problem, codes: Codes) -> Code:
    """A guess that would prove one of `codes` if they are few, else one that tells them apart."""
    if len(codes) > _FEW or problem.eligible.full:
        return telling_guess(game, codes, problem.rng)
    return to_code(np.where(codes[0] > len(game.colours), game.filler, codes[0]))


def telling_guess(game: SmallGame, codes: Codes, rng: Generator) -> Code:
    """A colour of `game` in every hole, such that the black counts of `codes` differ widely.

    It changes one hole at a time, first for the variance of those counts and then for their
    entropy. Holes in which the codes make no difference are filled at random.
    """
    colours = np.arange(1, len(game.colours) + 1)
    hits = codes.T[:, None, :] == colours[:, None]  # By hole, colour and code.
    ties = 1e-6 * rng.random(hits.shape[:2])
    if np.count_nonzero(game.counts) > 1:  # Only a single colour needs the blank beside it.
        ties[:, game.counts == 0] = 1e-6
    guess = ties.argmin(axis=1)
    black = hits[np.arange(len(guess)), guess].sum(axis=0)
    blacks = int(game.counts.sum()) + 1
    offsets = blacks * (colours[:, None] - 1)
    for cost in _SWEEPS:
        for hole in rng.permutation(len(guess)):
            black -= hits[hole, guess[hole]]
            outcomes = (black + hits[hole] + offsets).ravel()
            sizes = np.bincount(outcomes, minlength=len(colours) * blacks).reshape(-1, blacks)
            guess[hole] = (cost(sizes) + ties[hole]).argmin()
            black += hits[hole, guess[hole]]
    return to_code(guess + 1)


def _narrowness(sizes: NDArray[Any]) -> Any:
    """Minus the variance of the black count, up to a factor, from how many codes give each."""
    black = np.arange(sizes.shape[1])
    return (sizes @ black) ** 2 - (sizes @ black**2) * sizes[0].sum()


_SWEEPS: list[Callable[[NDArray[Any]], Any]] = [_narrowness] * 3 + [MEASURES["entropy"]] * 2
