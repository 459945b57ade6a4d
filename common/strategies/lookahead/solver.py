"""One-step lookahead: play the guess whose feedback best splits the codes that still fit."""

from dataclasses import dataclass
from functools import lru_cache
from typing import ClassVar, Literal

import numpy as np
from numpy.random import Generator

from common.deadline import Deadline
from common.game.solver import Move, Player, Solver
from common.options import option
from common.rules.board import Board
from common.rules.codes import Codes, score_codes, to_code
from common.rules.history import History
from common.scoring.measures import MEASURES, Measure
from common.search.listing.multisets import all_multisets
from common.strategies.consistent import Random, Simple
from common.strategies.lookahead.catalogue import catalogue_of, left_by, sieve_for
from common.strategies.lookahead.workload import why_not_move
from common.strategies.patterns import pattern_numbers, patterns


@dataclass(frozen=True, kw_only=True)
class Lookahead(Solver):
    """The best guess by a measure. Ties go to a code that may be the secret, then by `ties`."""

    guesses: Literal["any", "consistent"] = option("any", "Which codes may be guessed")
    ties: Literal["lowest", "random"] = option("lowest", "Which of equally good guesses to play")
    force: bool = option(False, "Start work that is estimated to take too long")

    measure: ClassVar[Measure]
    honours_rules = True

    @property
    def deterministic(self) -> bool:
        return self.ties == "lowest"

    def plays_last_codes(self, board: Board) -> bool:
        return type(self).start is Lookahead.start

    def why_not(self, board: Board) -> str | None:
        return self.why_not_hint(History(board))

    def why_not_hint(self, history: History) -> str | None:
        return why_not_move(history, self.measure == "minimax", self.guesses == "any", self.force)

    def warm_up(self) -> None:
        from common.strategies.lookahead.workers import warm_up

        warm_up()

    def start(self, board: Board, rng: Generator) -> Player:
        if board.pegs == 1:  # Every code that fits splits the rest alike, so only the ties matter.
            return (Simple() if self.ties == "lowest" else Random()).start(board, rng)
        from common.strategies.lookahead.workers import best_guesses

        sieve, any_guess = sieve_for(board), self.guesses == "any"

        def move(history: History, deadline: Deadline) -> Move:
            if self.ties == "random" and not (history.rows or history.rules):
                return Move(to_code(rng.choice(_best_openings(board, self.measure))))
            seed = int(rng.integers(1, 2**63)) if self.ties == "random" else 0
            sets = left_by(history, sieve, deadline)
            guesses, scorings = best_guesses(board, sets, self.measure, any_guess, deadline, seed)
            return Move(to_code(guesses[0]), scorings=scorings)

        return move


@dataclass(frozen=True, kw_only=True)
class Knuth(Lookahead):
    """Knuth's minimax: the guess whose largest part is smallest."""

    measure = "minimax"


@dataclass(frozen=True, kw_only=True)
class ExpectedSize(Lookahead):
    """Irving's rule: the guess that leaves the fewest codes on average."""

    measure = "expected-size"


@dataclass(frozen=True, kw_only=True)
class Entropy(Lookahead):
    """Bestavros and Belal's rule: the guess whose feedback carries the most information."""

    measure = "entropy"


@dataclass(frozen=True, kw_only=True)
class MostParts(Lookahead):
    """Kooi's rule: the guess that can draw the most different feedbacks."""

    measure = "most-parts"


@lru_cache(maxsize=2)
def _best_openings(board: Board, measure: Measure) -> Codes:
    """All the openings that tie for the best, so that one can be drawn fairly.

    Codes with the same pattern of colour counts, such as 1123 and 4565, split the whole board
    alike. One code of each pattern is therefore enough to measure.
    """
    catalogue, costs = catalogue_of(board), []
    for opening in patterns(board):
        black, white = score_codes(catalogue.codes, opening)
        sizes = np.bincount(black + white * board.whites * (board.pegs + 1))
        costs.append(MEASURES[measure](sizes[None].astype(np.float64))[0])
    best = np.array(costs) <= min(costs) + 1e-9 * board.size
    best_multisets = best[pattern_numbers(all_multisets(board))]
    return catalogue.codes.compress(best_multisets[catalogue.multisets], axis=0)
