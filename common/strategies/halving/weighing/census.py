"""How often each colour occurs in the secret, on a board whose guesses may repeat.

A colour that fills t holes adds min(t, its count) to black plus white, wherever it stands. So
colours share a guess, and they can stand in any holes that the black count does not need.
"""

import math
from collections import deque
from contextlib import suppress
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from common.errors import Contradiction
from common.rules.board import Board
from common.rules.codes import Codes, to_code
from common.rules.scorer import Feedback
from common.strategies.halving.weighing.inquiry import Inquiry
from common.strategies.halving.weighing.scale import DEFAULT_CAPACITY, Prior, Scale

_SPREADS = 2.0  # A colour gets holes for its mean count and so many standard deviations.


class Question(NamedTuple):
    """What does `colour` add to black plus white when it fills so many `holes`?"""

    colour: int
    holes: int


class Census:
    """`counts` has the colours counted so far, in the order in which they were settled.

    `ask` spends a guess on counting. `lay` and then `learn` count in the spare holes of a guess.
    """

    def __init__(self, board: Board, capacity: int = DEFAULT_CAPACITY) -> None:
        self.counts: dict[int, int] = {}
        self.pegs_left = board.pegs
        self._board = board
        self._scale = Scale[Question](capacity)
        self._waiting = deque((colour, 0) for colour in range(1, board.colours + 1))
        self._signs: dict[Question, int] = {}
        self._fresh: dict[Question, Prior] = {}
        self._table = np.zeros(board.colours + 1, dtype=np.int64)  # `counts`, and 0 elsewhere.
        self._record({})

    @property
    def complete(self) -> bool:
        return len(self.counts) == self._board.colours

    def ask(self) -> Inquiry[None]:
        """Spend one guess on counting."""
        if self._board.whites and self.counts:
            guess = np.full(self._board.pegs, next(iter(self.counts)), dtype=np.int16)
            self.lay(guess, np.arange(self._board.pegs))
            self.learn(guess, (yield guess))
        else:
            colour, _ = self._waiting.popleft()
            black, _ = yield np.full(self._board.pegs, colour, dtype=np.int16)
            self._record({colour: black})

    def lay(self, guess: Codes, spare: NDArray[np.intp]) -> None:
        """Put questions into `spare` holes of `guess`, all of whose colours must be counted."""
        self._signs, self._fresh = {}, {}
        colours: list[int] = []
        for question in self._scale.choose():
            if len(colours) + question.holes <= len(spare):
                self._signs[question] = 1
                colours += [question.colour] * question.holes
        # All open questions must fit into one guess, so that `ask` can weigh any choice of them.
        unclaimed = self._board.pegs - sum(each.holes for each in self._scale.questions)
        while self._waiting:
            question, prior = self._question(*self._waiting[0])
            fits = question.holes <= min(unclaimed, len(spare) - len(colours))
            if not (fits and self._scale.has_room(self._fresh, prior)):
                break
            self._waiting.popleft()
            self._fresh[question] = prior
            colours += [question.colour] * question.holes
            unclaimed -= question.holes
        guess[spare[: len(colours)]] = colours

    def learn(self, guess: Codes, feedback: Feedback) -> None:
        """Take the feedback of the guess that `lay` has just filled."""
        known = np.minimum(np.bincount(guess, minlength=len(self._table)), self._table).sum()
        total = feedback.black + (feedback.white or 0) - int(known)
        self._scale.weigh(self._signs, self._fresh, total)
        counted = {}
        for (colour, holes), answer in self._scale.take_settled().items():
            if answer < holes or answer >= self._most:
                counted[colour] = answer
            else:  # It may occur more often than it was asked for.
                self._waiting.appendleft((colour, answer))
        self._record(counted)

    @property
    def _most(self) -> int:
        return self.pegs_left if self._board.repeats else 1

    def _question(self, colour: int, least: int) -> tuple[Question, Prior]:
        """The next question on a colour that occurs at least so often."""
        mean = self.pegs_left / (self._board.colours - len(self.counts))
        holes = max(round(mean + _SPREADS * math.sqrt(mean)), 2 * least, 1)
        holes = max(min(holes, self._most), least)
        poisson = [n * math.log(mean) - math.lgamma(n + 1) for n in range(least, holes + 1)]
        return Question(colour, holes), Prior.from_logs(least, poisson)

    def _record(self, counted: dict[int, int]) -> None:
        """Note some counts, and the rest as soon as they follow."""
        self.counts |= counted
        self._table[list(counted)] = list(counted.values())
        self.pegs_left -= sum(counted.values())
        colours_left = self._board.colours - len(self.counts)
        if not 0 <= self.pegs_left <= colours_left * self._most:
            raise Contradiction
        if colours_left and self.pegs_left in (0, colours_left * self._most):
            rest = (each for each in range(1, self._board.colours + 1) if each not in self.counts)
            self._record(dict.fromkeys(rest, self.pegs_left // colours_left))


@cache
def warm_up() -> None:
    """Count the colours of one secret, which compiles the kernels."""
    board, secret = Board(12, 12), tuple(range(1, 13))
    census = Census(board)
    while not census.complete:
        asking = census.ask()
        with suppress(StopIteration):
            asking.send(board.score(secret, to_code(next(asking))))
