"""The exact posterior: a weight for every code, updated row by row."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from common.deadline import Deadline
from common.game.weights import Weights
from common.rules.board import Board
from common.rules.codes import Codes, all_codes
from common.rules.history import History, Row
from common.strategies.bayes.belief import Belief
from common.strategies.bayes.model import Floats, Model


class Exact:
    """Bayes' rule over the whole board. With drift it is the forward algorithm."""

    def __init__(self, model: Model, prior: Weights | None) -> None:
        self._model, self._prior = model, prior
        self._rows: tuple[Row, ...] | None = None

    def __call__(self, history: History, deadline: Deadline) -> Belief:
        if self._rows is None or history.rows[: len(self._rows)] != self._rows:
            self._rows = ()
            self._codes, self._weights = _start(self._model.board, self._prior)
        new, evaluations = history.rows[len(self._rows) :], 0
        self._rows = None  # If the deadline cuts in, the next call starts again.
        for row in new:
            deadline.check()
            evaluations += len(self._codes)
            self._update(row)
        self._rows = history.rows
        return Belief.of(self._codes, self._weights, evaluations)

    def _update(self, row: Row) -> None:
        weights = self._weights * self._model.likelihoods(self._codes, row)
        if self._model.step:
            self._weights = _drifted(weights / (weights.sum() or 1), self._model)
        else:
            self._codes, self._weights, _ = Belief.of(self._codes, weights)


@lru_cache(maxsize=1)
def _start(board: Board, prior: Weights | None) -> tuple[Codes, Floats]:
    codes = all_codes(board)
    weights = prior.of(codes, board) if prior else np.ones(len(codes))
    return codes, weights / weights.max()


def _drifted(weights: Floats, model: Model) -> Floats:
    """The weights of all codes after the secret has had its chance to move."""
    moved = weights * (1 - model.drift)
    for family in _families(model.board):
        moved += model.step * (np.bincount(family, weights)[family] - weights)
    return moved


@lru_cache(maxsize=1)
def _families(board: Board) -> list[NDArray[np.int32]]:
    """For each peg, a label for each code, shared by the codes that differ in that peg alone."""
    digits = all_codes(board).T - 1
    places = board.colours ** np.arange(board.pegs, dtype=np.int64)
    numbers = sum(map(np.multiply, digits, places))
    return [
        np.unique(numbers - digit * place, return_inverse=True)[1].astype(np.int32)
        for digit, place in zip(digits, places, strict=True)
    ]
