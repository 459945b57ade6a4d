"""What the codebreaker believes about the codemaker, and so the likelihood of a row."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.game.imperfect import Misses, spare_colours
from common.rules.board import Board
from common.rules.codes import Codes, fits_row
from common.rules.history import Row

Floats = NDArray[np.float64]


class Likelihood(NamedTuple):
    """The probability of a row if the secret fits it, if it does not, and if it is the guess."""

    fit: float
    misfit: float
    guessed: float


@dataclass(frozen=True)
class Model:
    """A codemaker with the `noise` of `Noisy` and the `drift` of `Drifting`."""

    board: Board
    noise: float = 0.0
    drift: float = 0.0

    def __str__(self) -> str:
        """The codemaker as the command line names it."""
        if self.drift:
            return f"drifting:rate={self.drift:g}"
        return f"noisy:rate={self.noise:g}" if self.noise else "honest"

    @cached_property
    def misses(self) -> list[tuple[int, int | None]]:
        return list(Misses(self.board))

    @cached_property
    def _readings(self) -> Counter[tuple[int | None, int | None]]:
        """How many misses each pair of counts could stand for, None being unknown."""
        return Counter(
            shown
            for black, white in self.misses
            for shown in {*product((black, None), (white, None))}
        )

    @property
    def win(self) -> int:
        """All black, as a table of feedback numbers it."""
        return self.board.pegs * (self.board.pegs + 1)

    @property
    def truth(self) -> float:
        """The probability that a wrong guess gets its true feedback."""
        return 1 - self.noise if len(self.misses) > 1 else 1.0

    @property
    def lie(self) -> float:
        """The probability that it gets any one other feedback."""
        return (1 - self.truth) / max(1, len(self.misses) - 1)

    @property
    def step(self) -> float:
        """The probability that the secret moves to any one code that is a peg away."""
        neighbours = self.board.pegs * spare_colours(self.board)
        return self.drift / neighbours if neighbours else 0.0

    def likelihood(self, row: Row) -> Likelihood:
        """A row with an unknown count stands for every feedback that it could have been."""
        if row.black == self.board.pegs:
            return Likelihood(1.0, 0.0, 1.0)
        # Feedback that cannot occur is a slip like any other.
        readings = max(1, self._readings[row.black, row.white])
        fit = self.truth + (readings - 1) * self.lie
        return Likelihood(fit, readings * self.lie, float(row.fits(row.guess)))

    def likelihoods(self, codes: Codes, row: Row) -> Floats:
        """The probability of `row` for each of `codes` as the secret."""
        fit, misfit, guessed = self.likelihood(row)
        chances = np.where(fits_row(codes, row), fit, misfit)
        chances[fits_row(codes, Row(row.guess, self.board.pegs))] = guessed
        return chances


def log(chances: Floats) -> Floats:
    """The logarithm, which is -inf for what cannot happen."""
    with np.errstate(divide="ignore"):
        return np.log(chances)
