"""Ranking guesses by the information that they are expected to give, and by their chance to win."""

from dataclasses import dataclass, field

import numpy as np
from numpy.random import Generator

from common.deadline import Deadline
from common.rules.board import Board
from common.rules.codes import Codes, all_codes, to_array, to_code
from common.rules.scorer import Code
from common.strategies.bayes.belief import Belief
from common.strategies.bayes.model import Model

_MOST_TRIED_ALL = 2000
_AT_ONCE = 200  # Guesses tried among the likely codes, and in each step of the climb.
_MOST_CLIMBS = 20
_SHORTLIST = 7


@dataclass
class Ranking:
    """The best guesses tried so far against `belief`, and what each is worth in bits."""

    belief: Belief
    model: Model
    win_weight: float
    worth: dict[Code, float] = field(default_factory=dict)
    scorings: int = 0

    @property
    def best(self) -> list[Code]:
        """A few guesses, best first."""
        return sorted(self.worth, key=self.worth.__getitem__, reverse=True)[:_SHORTLIST]

    def search(self, rng: Generator, deadline: Deadline) -> None:
        """Try every code if that is affordable, or else climb from the likely ones."""
        board, (codes, weights, _) = self.model.board, self.belief
        if board.size <= _MOST_TRIED_ALL:
            self.weigh(rng.permutation(all_codes(board)))
            return
        self.weigh(codes[np.lexsort((rng.random(len(codes)), -weights))[:_AT_ONCE]])
        for _ in range(_MOST_CLIMBS):
            deadline.check()
            best = self.best[0]
            self.weigh(_neighbours(best, board, rng))
            if self.best[0] == best:
                break

    def weigh(self, guesses: Codes) -> None:
        from common.scoring.batch import feedback_table
        from common.strategies.bayes.kernels import information

        model, board = self.model, self.model.board
        table = feedback_table(guesses, self.belief.codes, board.colours, board.whites)
        channel = model.win, len(model.misses), model.truth, model.lie
        bits, wins = information(table, self.belief.weights, *channel)
        # Even with no weight on winning, the chance to win settles ties, so that a game ends.
        worth = np.round(bits + (self.win_weight + 1e-6) * wins, 12)
        for index in np.argsort(-worth, kind="stable")[:_SHORTLIST]:
            self.worth[to_code(guesses[index])] = float(worth[index])
        self.scorings += table.size


def _neighbours(code: Code, board: Board, rng: Generator) -> Codes:
    """Random codes that differ from `code` by one peg's colour or by a swap of two pegs."""
    near, each = np.repeat(to_array([code], board), _AT_ONCE, axis=0), np.arange(_AT_ONCE)
    pegs, others = rng.integers(board.pegs, size=(2, _AT_ONCE))
    near[each, pegs], near[each, others] = near[each, others], near[each, pegs]
    recoloured = each[_AT_ONCE // 4 :]
    near[recoloured] = code
    near[recoloured, pegs[recoloured]] = rng.integers(1, board.colours + 1, len(recoloured))
    codes = set(map(tuple, near.tolist()))
    legal = (code for code in codes if board.repeats or len(set(code)) == board.pegs)
    return to_array(sorted(legal), board)
