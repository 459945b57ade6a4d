"""The definition of a score. Every faster kernel and every model is tested against it."""

from collections import Counter
from collections.abc import Sequence
from operator import eq
from typing import NamedTuple

from common.errors import InputError

Code = tuple[int, ...]
"""One colour a peg. Colours are numbered from 1 everywhere, in arrays too."""


class Feedback(NamedTuple):
    """The key pegs for a guess. `white` is None on a board that gives none."""

    black: int
    white: int | None

    @property
    def brief(self) -> str:
        """Such as `1B 2W`."""
        return f"{self.black}B" if self.white is None else f"{self.black}B {self.white}W"


def score(secret: Sequence[int], guess: Sequence[int], *, whites: bool = True) -> Feedback:
    """Black for each right colour in the right place, white for each other shared peg."""
    if len(secret) != len(guess):
        raise InputError(f"the secret has {len(secret)} pegs but the guess has {len(guess)}")
    black = int(sum(map(eq, secret, guess)))
    if not whites:
        return Feedback(black, None)
    shared = (Counter(guess) & Counter(secret)).total()
    return Feedback(black, shared - black)
