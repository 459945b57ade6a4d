"""The two baselines, which play a code that may be the secret without looking ahead."""

from abc import abstractmethod
from dataclasses import dataclass

from numpy.random import Generator

from common.deadline import Deadline
from common.errors import Contradiction
from common.game.solver import Move, Player, Solver
from common.rules.board import Board
from common.rules.codes import Codes, all_codes, consistent_codes, to_code
from common.rules.history import History
from common.rules.scorer import Code
from common.search.listing.arrangements import arrangements, draws, why_not_arranged
from common.search.listing.multisets import all_multisets, could_fit, rows_on_order
from common.search.listing.sieve import Sieve

_FEW_PEGS = 3  # So few that a board has hardly more codes than multisets.


class _Consistent(Solver):
    honours_rules = True

    def plays_last_codes(self, board: Board) -> bool:
        return type(self).start is _Consistent.start

    def why_not(self, board: Board) -> str | None:
        return why_not_arranged(board)

    def start(self, board: Board, rng: Generator) -> Player:
        # Without white pegs a row rules out few multisets, so the codes themselves are sieved.
        listed = not board.whites or board.pegs <= _FEW_PEGS
        sieve = Sieve(all_codes(board)) if listed else Sieve(all_multisets(board), could_fit)

        def move(history: History, deadline: Deadline) -> Move:
            left = sieve.left_by(history, deadline)
            if listed:
                place = 0 if self.deterministic else rng.integers(len(left))
                return Move(to_code(sieve.codes[left[place]]))
            if guess := self._pick(history, sieve.codes[left], rng, deadline):
                return Move(guess)
            raise Contradiction

        return move

    @abstractmethod
    def _pick(
        self, history: History, multisets: Codes, rng: Generator, deadline: Deadline
    ) -> Code | None:
        """An arrangement of one of `multisets` that fits `history`, if there is one."""


@dataclass(frozen=True, kw_only=True)
class Simple(_Consistent):
    """The lowest code that fits the history."""

    @property
    def deterministic(self) -> bool:
        return True

    def _pick(
        self, history: History, multisets: Codes, rng: Generator, deadline: Deadline
    ) -> Code | None:
        for codes in arrangements(history, multisets):
            if len(codes):
                return to_code(codes[0])
            deadline.check()
        return None


@dataclass(frozen=True, kw_only=True)
class Random(_Consistent):
    """A uniformly random code among those that fit the history."""

    def _pick(
        self, history: History, multisets: Codes, rng: Generator, deadline: Deadline
    ) -> Code | None:
        # Drawing is quick when many codes fit and listing when few do, so they take turns.
        # Each gives a uniform choice, whichever ends first.
        rows, listed, chosen = rows_on_order(history), 0, None
        listing = arrangements(history, multisets)
        for drawn, codes in zip(draws(multisets, rng), listing, strict=False):
            if len(hits := consistent_codes(rows, drawn)):
                return to_code(hits[0])
            listed += len(codes)
            if len(codes) and (index := rng.integers(listed)) < len(codes):
                chosen = to_code(codes[index])
            deadline.check()
        return chosen
