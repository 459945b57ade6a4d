"""Codemakers who err, move the secret, or never choose one."""

from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import accumulate

import numpy as np
from numpy.random import Generator

from common.game.codemakers import Codemaker, Keeper
from common.options import option
from common.rules.board import Board
from common.rules.codes import Codes, all_codes, score_codes, to_code, why_not_listable
from common.rules.scorer import Code, Feedback


class Misses:
    """Every feedback but the win that one code of a board can give another, lowest first.

    They are numbered without being listed: a board of 10,000 pegs has 50 million.
    """

    def __init__(self, board: Board) -> None:
        self._whites = [_possible_whites(board, black) for black in range(board.pegs)]
        self._starts = [0, *accumulate(map(len, self._whites))]

    def __len__(self) -> int:
        return self._starts[-1]

    def __getitem__(self, number: int) -> Feedback:
        black = bisect_right(self._starts, number) - 1
        return Feedback(black, self._whites[black][number - self._starts[black]])

    def __iter__(self) -> Iterator[Feedback]:
        return map(self.__getitem__, range(len(self)))

    def other_than(self, truth: Feedback, rng: Generator) -> Feedback:
        """One of the others, uniformly, or `truth` itself where there is no other."""
        if len(self) < 2:
            return truth
        # One draw whatever the truth, so that solvers with one seed are lied to on the same rows.
        lie = self[int(rng.integers(len(self) - 1))]
        return self[len(self) - 1] if lie == truth else lie


def _possible_whites(board: Board, black: int) -> range | list[None]:
    """The white counts that can go with `black`, which is less than the number of pegs."""
    wrong = board.pegs - black
    most = wrong if wrong > 1 else 0  # A lone wrong peg has nowhere else to go.
    if board.colours == 1:
        counts = range(0)
    elif board.guess_repeats:
        # Against a permutation, one colour alone scores a black, and two score two keys.
        counts = range(2 if black == 0 and board.colours == board.pegs else 0, most + 1)
    elif not board.repeats:
        # A peg that earns no key takes one of the colours that the secret lacks.
        counts = range(max(0, wrong - (board.colours - board.pegs)), most + 1)
    else:
        # With two colours, misplaced pegs come in pairs.
        counts = range(0, most + 1, 2 if board.colours == 2 else 1)
    return [None] if counts and not board.whites else counts


def spare_colours(board: Board) -> int:
    """How many other colours one peg of a secret can take while the rest stay."""
    return board.colours - (1 if board.repeats else board.pegs)


@dataclass(frozen=True, kw_only=True)
class Noisy(Codemaker):
    """Sometimes gives another feedback, drawn uniformly. Never errs about a win.

    The false feedback is one that can occur on the board. With one seed, every solver is lied to on
    the same rows, so comparisons stay paired. The model is this project's own, so its results are
    not comparable with published ones on games with lies.
    """

    rate: float = option(0.1, "The probability that a row's feedback is wrong", least=0, most=1)

    def start(self, board: Board, secret: Code, rng: Generator) -> Keeper:
        return _Liar(board, secret, self.rate, rng, Misses(board))


@dataclass
class _Liar(Keeper):
    rate: float
    rng: Generator
    misses: Misses

    def answer(self, guess: Code) -> Feedback:
        truth = super().answer(guess)
        if truth.black == self.board.pegs or self.rng.random() >= self.rate:
            return truth
        return self.misses.other_than(truth, self.rng)


@dataclass(frozen=True, kw_only=True)
class Drifting(Codemaker):
    """Scores truly, but sometimes changes one peg of the secret between rows.

    The peg and its new colour are drawn uniformly. Without repeats the new colour is one that the
    secret lacks, and where there is none the secret stays.
    """

    rate: float = option(0.1, "The probability that a peg changes after a row", least=0, most=1)

    def start(self, board: Board, secret: Code, rng: Generator) -> Keeper:
        return _Drifter(board, secret, self.rate, rng)


@dataclass
class _Drifter(Keeper):
    rate: float
    rng: Generator

    def move_on(self) -> None:
        if not spare_colours(self.board) or self.rng.random() >= self.rate:
            return
        peg = int(self.rng.integers(self.board.pegs))
        taken = {self.secret[peg]} if self.board.repeats else set(self.secret)
        spare = [colour for colour in range(1, self.board.colours + 1) if colour not in taken]
        self.secret = (*self.secret[:peg], int(self.rng.choice(spare)), *self.secret[peg + 1 :])


@dataclass(frozen=True, kw_only=True)
class Adversary(Codemaker):
    """Commits to no secret, and gives the answer that leaves the most codes.

    Ties go to the fewest black pegs and then the fewest white. It looks one row ahead, so it need
    not find a solver's worst case; `tree` does. It lists every code, and so plays up to about 8x8.
    """

    def start(self, board: Board, secret: Code, rng: Generator) -> Keeper:
        return _Dodger(board, secret, all_codes(board))

    def why_not(self, board: Board) -> str | None:
        reason = why_not_listable(board)
        return reason and f"the adversary keeps every code in mind, and {reason}"


@dataclass
class _Dodger(Keeper):
    left: Codes

    def answer(self, guess: Code) -> Feedback:
        black, white = score_codes(self.left, guess)
        parts = black * (int(white.max()) + 1) + white if self.board.whites else black
        # Ties go to the fewest black pegs, so the win is given only when nothing else is left.
        self.left = self.left[parts == np.bincount(parts).argmax()]
        self.secret = to_code(self.left[0])
        return super().answer(guess)

    def secret_for(self, held: Code) -> Code:
        return self.secret
